//! Explaining what happens at start-up: the verdict, the tasks and the idle threads.

use itertools::Itertools;

use super::{Answer, Givens, Reason, counted};
use crate::partitions::{Layout, Mismatch, Startup};
use crate::{Analysis, Refusal, Result};

pub fn fails_at_build(thrown: &Refusal) -> Answer {
    let reason = Reason {
        line: thrown.line,
        text: format!("{} before any broker is contacted: {}", thrown.headline(), thrown.message),
    };
    Answer { value: "fails-at-build".into(), reasons: vec![reason], analysis: None }
}

fn mismatch_reason(mismatch: &Mismatch) -> Reason {
    Reason::at(
        mismatch.join,
        format!(
            "`{}` needs its inputs to have the same number of partitions, but {}.",
            mismatch.join.operator,
            mismatch.counts()
        ),
    )
}

/// What happens to a mismatch that Kafka does not look for.
pub fn unchecked_join(mismatch: &Mismatch) -> [Reason; 2] {
    let gap = "Under the default `group.protocol=classic`, Kafka 4.4 skips its co-partitioning check when the topology has no repartition topic, as here. \
               The application then runs, and the join silently misses matches. Kafka's documentation says that it throws.";
    [mismatch_reason(mismatch), Reason::general(gap)]
}

pub fn verdict(analysis: &Analysis, givens: &Givens) -> Result<(String, Vec<Reason>)> {
    const THROWS: &str = "`build()` and `start()` do not compare these counts. The first rebalance does, and throws a `TopologyException`. \
                          Streams never repartitions to mend a mismatch.";
    let (value, reasons) = match analysis.startup(&givens.partitions)? {
        Startup::FailsAtRebalance(mismatch) => {
            ("fails-at-rebalance", vec![mismatch_reason(&mismatch), Reason::general(THROWS)])
        }
        Startup::Runs(Ok(Layout { unchecked: Some(mismatch), .. })) => {
            let [cause, gap] = unchecked_join(&mismatch);
            // The question says to assume the check, unless it names the protocol.
            if givens.settings.contains("group.protocol") || analysis.settings.contains("group.protocol") {
                ("runs", vec![cause, gap])
            } else {
                (
                    "fails-at-rebalance",
                    vec![cause, Reason::general(THROWS), Reason::general(format!("Beware in practice. {}", gap.text))],
                )
            }
        }
        Startup::Runs(layout) => ("runs", copartition_reasons(analysis, layout.ok().as_ref())?),
    };
    Ok((value.into(), reasons))
}

fn copartition_reasons(analysis: &Analysis, layout: Option<&Layout>) -> Result<Vec<Reason>> {
    let prefix = format!("{}-", analysis.application_id());
    let is_flexible = |topic: &&String| {
        topic
            .strip_prefix(&prefix)
            .and_then(|name| analysis.topology.repartitions.get(name))
            .is_some_and(|internal| internal.fixed_partitions.is_none())
    };
    let mut reasons = Vec::new();
    for group in analysis
        .copartition_groups()?
        .iter()
        .filter(|group| group.topics.len() > 1)
        .sorted_by_key(|group| group.call.line)
    {
        let topics = group.topics.iter().map(|topic| format!("`{topic}`")).join(" and ");
        let count = layout
            .and_then(|layout| layout.partitions.get(&group.topics[0]))
            .map_or(String::new(), |count| format!(": {count} each"));
        let how = if group.topics.iter().any(|topic| is_flexible(&topic)) {
            "Streams creates the internal topics to match"
        } else {
            "They match"
        };
        reasons.push(Reason::at(
            group.call,
            format!("`{}` needs {topics} to have the same number of partitions. {how}{count}.", group.call.operator),
        ));
    }
    if reasons.is_empty() {
        reasons.push(Reason::general(
            "Kafka compares no partition counts here. A join with a global table, for one, needs no co-partitioning.",
        ));
    }
    Ok(reasons)
}

fn layout(analysis: &Analysis, givens: &Givens) -> Result<(Layout, Vec<Reason>)> {
    let layout = match analysis.startup(&givens.partitions)? {
        Startup::FailsAtRebalance(mismatch) | Startup::Runs(Ok(Layout { unchecked: Some(mismatch), .. })) => {
            return Err(Refusal::invalid(format!(
                "The inputs of this join are not co-partitioned: {}.",
                mismatch.counts()
            ))
            .at(mismatch.join.line));
        }
        Startup::Runs(layout) => layout?,
    };
    let mut reasons = Vec::new();
    for (name, topic) in &analysis.topology.repartitions {
        let name = analysis.full_topic_name(name);
        let rule = if topic.fixed_partitions.is_some() {
            "as the code asks"
        } else {
            "like the topics that it is joined with, or else the sub-topology that writes it"
        };
        reasons.push(Reason::at(
            topic.call,
            format!(
                "`{name}` starts a new part of the topology. It gets {}, {rule}.",
                counted(layout.partitions[&name] as usize, "partition")
            ),
        ));
    }
    for tasks in &layout.sub_topologies {
        let inputs = tasks.inputs.iter().map(|(topic, count)| format!("`{topic}` ({count})")).join(" and ");
        let rule =
            if tasks.inputs.len() > 1 { "one for each partition of the largest" } else { "one for each partition" };
        reasons.push(Reason::general(format!(
            "Sub-topology {} reads {inputs}, so it has {}: {rule}.",
            tasks.id,
            counted(tasks.count as usize, "task")
        )));
    }
    reasons.push(Reason::general(format!("That makes {} in all.", counted(layout.tasks() as usize, "task"))));
    Ok((layout, reasons))
}

pub fn tasks(analysis: &Analysis, givens: &Givens) -> Result<(usize, Vec<Reason>)> {
    layout(analysis, givens).map(|(layout, reasons)| (layout.tasks() as usize, reasons))
}

pub fn idle_threads(analysis: &Analysis, givens: &Givens) -> Result<(usize, Vec<Reason>)> {
    let (layout, mut reasons) = layout(analysis, givens)?;
    let instances = givens.instances.ok_or_else(|| Refusal::cannot_tell("Give the number of instances."))?;
    let each =
        u16::try_from(analysis.settings.number("num.stream.threads")?.unwrap_or(1)).ok().filter(|&each| each > 0);
    let each = each.ok_or_else(|| Refusal::invalid("`num.stream.threads` must be from 1 to 65535."))?;
    let threads = u64::from(instances) * u64::from(each);
    let idle = layout.idle_threads(threads);
    let text = format!(
        "{} with {} each: {threads} in all. A task runs on one thread and is never split, which leaves {idle} without one.",
        counted(instances as usize, "instance"),
        counted(each.into(), "thread"),
    );
    reasons.push(Reason::general(text));
    Ok((idle as usize, reasons))
}
