//! Counting what a topology is made of, and saying which line caused each part.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Reason, counted};
use crate::topology::{Backup, Cause, NodeKind, Repartition, Store, SubTopology, Subscription};
use crate::{Analysis, Call};

fn total(count: usize, noun: &str, mut reasons: Vec<Reason>) -> (usize, Vec<Reason>) {
    reasons.sort_by_key(|reason| reason.line.unwrap_or(u32::MAX));
    reasons.push(Reason::general(format!("That makes {}.", counted(count, noun))));
    (count, reasons)
}

fn operator(call: Option<Call>) -> &'static str {
    call.map_or("", |call| call.operator)
}

/// Why a repartition topic exists, as one sentence.
pub fn repartition_cause(topic: &Repartition) -> String {
    let caller = operator(topic.call);
    match topic.cause {
        Cause::Marked(mark) | Cause::Optimised { mark, replaced: 1 } => {
            format!("`{caller}` depends on the key, and `{}` on line {} marked the stream", mark.operator, mark.line)
        }
        Cause::Optimised { mark, replaced } => {
            format!(
                "{replaced} operators depend on the key that `{}` on line {} may change, and the optimiser gives them one topic",
                mark.operator, mark.line
            )
        }
        Cause::Requested => "`repartition()` always goes through a topic".to_owned(),
        Cause::TableRegrouped(group) => format!(
            "`{caller}` aggregates a table that `groupBy` on line {} regrouped, which always goes through a topic",
            group.line
        ),
        Cause::ForeignKeySubscription => {
            "A foreign-key join sends each left row's subscription to the right side's partition".to_owned()
        }
        Cause::ForeignKeyResponse => {
            "A foreign-key join sends the matches back to the left side's partition".to_owned()
        }
        Cause::Unknown => "It is written and read within the topology, under a name of Kafka's making".to_owned(),
    }
}

/// Why a store exists, as one sentence.
pub fn store_cause(store: &Store) -> String {
    match (operator(store.call), store.needed_by) {
        ("", _) => "It is listed in the text".to_owned(),
        (maker, Some(user)) => {
            format!("`{}` on line {} needs the rows of the table from `{maker}`", user.operator, user.line)
        }
        (maker @ ("count" | "reduce" | "aggregate"), _) => format!("`{maker}` keeps its running results"),
        (maker @ ("join" | "leftJoin" | "outerJoin"), _) => format!("`{maker}` keeps state"),
        ("suppress", _) => "`suppress` holds results back in a buffer".to_owned(),
        (maker @ ("globalTable" | "addGlobalStore"), _) => format!("`{maker}` keeps a whole topic on every instance"),
        (maker @ ("table" | "toTable" | "filter" | "filterNot" | "mapValues" | "transformValues"), _) => {
            format!("The table from `{maker}` has a named store")
        }
        _ => "A processor is connected to it".to_owned(),
    }
}

fn repartition_reasons(analysis: &Analysis) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let mut effective: FxHashSet<Call> = FxHashSet::default();
    for (name, topic) in &analysis.topology.repartitions {
        if let Cause::Marked(mark) | Cause::Optimised { mark, .. } = topic.cause
            && effective.insert(mark)
        {
            reasons.push(Reason::at(
                mark,
                format!("`{}` may change the key, so it marks the stream. That alone creates no topic.", mark.operator),
            ));
        }
        reasons.push(Reason::at(
            topic.call,
            format!("{}. This creates `{}`.", repartition_cause(topic), analysis.full_topic_name(name)),
        ));
    }
    let marks = analysis.operations.iter().filter(|operation| {
        operation.receiver == "KStream"
            && matches!(operation.call.operator, "map" | "flatMap" | "selectKey" | "groupBy" | "process")
    });
    for mark in marks.filter(|operation| !effective.contains(&operation.call)) {
        reasons.push(Reason::at(
            mark.call,
            format!("`{}` marks the stream, but this mark adds no topic of its own.", mark.call.operator),
        ));
    }
    if reasons.is_empty() {
        reasons.push(Reason::general("No aggregation, join or `toTable` reads a stream whose key may have changed, so the records stay in their partitions."));
    }
    reasons
}

fn changelog_reasons(analysis: &Analysis) -> Vec<Reason> {
    let reason = |(name, store): (&crate::Name, &Store)| {
        let fate = match &store.backup {
            Backup::Changelog { cleanup_policy } => {
                format!(
                    "Its store is backed up in `{}-{name}-changelog`, with `cleanup.policy={cleanup_policy}`.",
                    analysis.application_id()
                )
            }
            Backup::SourceTopic(topic) => {
                format!("The optimiser restores `{name}` from `{topic}`, so it has no changelog.")
            }
            Backup::GlobalTopic(topic) => format!("`{name}` is restored from `{topic}`, so it has no changelog."),
            Backup::LoggingDisabled | Backup::Unknown => {
                format!("Logging is disabled for `{name}`, so it has no changelog.")
            }
        };
        Reason::at(store.call, format!("{}. {fate}", store_cause(store)))
    };
    analysis.topology.live_stores().map(reason).chain(storeless_tables(analysis)).collect()
}

fn storeless_tables(analysis: &Analysis) -> Vec<Reason> {
    let makers: FxHashSet<Call> = analysis.topology.live_stores().filter_map(|(_, store)| store.call).collect();
    let tables = analysis
        .operations
        .iter()
        .map(|operation| operation.call)
        .filter(|call| matches!(call.operator, "table" | "toTable"));
    let reason = |call: Call| {
        Reason::at(
            call,
            format!(
                "The table from `{}` is not named and no operator needs its rows, so it has no store.",
                call.operator
            ),
        )
    };
    let mut reasons = tables.filter(|call| !makers.contains(call)).map(reason).collect_vec();
    if reasons.is_empty() && makers.is_empty() {
        reasons.push(Reason::general("No operator here keeps state."));
    }
    reasons
}

pub fn repartition_topics(analysis: &Analysis) -> (usize, Vec<Reason>) {
    total(analysis.topology.repartitions.len(), "repartition topic", repartition_reasons(analysis))
}

pub fn changelog_topics(analysis: &Analysis) -> (usize, Vec<Reason>) {
    total(analysis.changelogs().count(), "changelog topic", changelog_reasons(analysis))
}

pub fn internal_topics(analysis: &Analysis) -> (usize, Vec<Reason>) {
    let count = analysis.topology.repartitions.len() + analysis.changelogs().count();
    total(count, "internal topic", [repartition_reasons(analysis), changelog_reasons(analysis)].concat())
}

pub fn state_stores(analysis: &Analysis) -> (usize, Vec<Reason>) {
    let stores = analysis
        .topology
        .live_stores()
        .map(|(name, store)| Reason::at(store.call, format!("{}. Its store is `{name}`.", store_cause(store))));
    total(analysis.topology.live_stores().count(), "state store", stores.chain(storeless_tables(analysis)).collect())
}

pub fn sub_topologies(analysis: &Analysis) -> (usize, Vec<Reason>) {
    let reason = |group: &SubTopology| {
        let nodes = || group.nodes.iter().map(|&node| &analysis.topology.nodes[node]);
        let inputs = nodes().filter_map(|node| match &node.kind {
            NodeKind::Source(Subscription::Pattern(pattern)) => Some(format!("the topics that match `{pattern}`")),
            NodeKind::Source(_) => {
                Some(node.topics().iter().map(|topic| format!("`{}`", analysis.full_topic_name(topic))).join(" and "))
            }
            _ => None,
        });
        let inputs = inputs.collect_vec();
        let text = match (group.is_global, inputs.len()) {
            (true, _) => format!("The global store reads {}. It has no tasks, and is not counted.", inputs[0]),
            (_, 1) => format!("Sub-topology {} reads {}.", group.id, inputs[0]),
            _ => format!(
                "Sub-topology {} reads {}. An operator or a shared store links them.",
                group.id,
                inputs.join(" and ")
            ),
        };
        Reason::at(nodes().next().and_then(|node| node.call), text)
    };
    total(
        analysis.working_sub_topologies().count(),
        "sub-topology",
        analysis.sub_topologies.iter().map(reason).collect(),
    )
}
