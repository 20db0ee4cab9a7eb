//! Drills that count the parts of a random pipeline.

use fastrand::Rng;
use itertools::Itertools;
use streams::ask::Ask;
use streams::partitions::{Layout, Startup, parse_counts};
use streams::topology::Cause;
use streams::{Analysis, Settings, analyse};

use super::pipeline::Move::{self, *};
use super::pipeline::Pipeline;
use super::{Candidate, pick};
use crate::markdown::highlighted;
use crate::question::Snippet;

const AGGREGATIONS: [Move; 7] =
    [Reduce, ReduceWithoutLog, ReduceByNewKey, Count, CountByNewKey, CountInWindows, FinalCounts];
const STREAM_JOINS: [Move; 2] = [JoinStream, LeftJoinStream];
const REGROUPINGS: [Move; 2] = [ReduceByNewKey, CountByNewKey];

impl Candidate {
    /// `None` if the model cannot answer.
    pub(super) fn of_snippet(
        title: &'static str,
        ask: Ask,
        snippet: Snippet,
        essence: String,
        mistakes: Vec<(String, &'static str)>,
    ) -> Option<Self> {
        let value = snippet.answer(ask).ok()?.value;
        let finish = move || {
            Some((
                highlighted("java", snippet.java.as_deref()?, true) + &snippet.givens_html(ask),
                snippet.work_out(ask).ok()?,
            ))
        };
        Some(Self {
            title,
            value,
            mistakes,
            verdicts: ask.verdicts(),
            finish: Box::new(finish),
            essence: format!("{title} {essence}"),
        })
    }
}

fn candidate(
    title: &'static str,
    ask: Ask,
    pipeline: Pipeline,
    partitions: String,
    mistakes: &[(usize, &'static str)],
) -> Option<Candidate> {
    let essence = format!("{:?} {}", pipeline.moves, partitions.matches(char::is_numeric).join(""));
    let snippet = Snippet { java: Some(pipeline.code), partitions, ..Snippet::default() };
    Candidate::of_snippet(
        title,
        ask,
        snippet,
        essence,
        mistakes.iter().map(|(value, why)| (value.to_string(), *why)).collect(),
    )
}

fn random(dice: &mut Rng, level: u8) -> Option<(Pipeline, Analysis)> {
    let pipeline = Pipeline::random(dice, level)?;
    let analysis = analyse(&pipeline.code, &Settings::default()).ok()?;
    Some((pipeline, analysis))
}

pub fn repartition_topics(dice: &mut Rng, level: u8) -> Option<Candidate> {
    let (pipeline, analysis) = random(dice, level)?;
    let topics = || analysis.topology.repartitions.values();
    let (right, asked_for) = (topics().count(), pipeline.count(&[Repartition]));
    let marks = || topics().filter_map(|topic| if let Cause::Marked(mark) = topic.cause { Some(mark) } else { None });
    let caused_by = |operators: &[&str]| {
        topics().filter(|topic| topic.call.is_some_and(|call| operators.contains(&call.operator))).count()
    };
    let needless = marks().filter(|mark| analysis.operations[mark.index as usize].keeps_key).count();
    let mistakes = [
        (
            right - needless,
            "This trusts a `map` that keeps the key. Streams goes by the operator, and never looks at the lambda.",
        ),
        (
            right - (marks().count() - marks().unique().count()),
            "This lets two branches share one topic. Without optimisation, each aggregation of a marked stream gets its own.",
        ),
        (
            pipeline.count(&[SelectKey, Map, MapKeepingKey, FlatMap]) + pipeline.count(&REGROUPINGS) + asked_for,
            "This gives every key change a topic. A key change only marks the stream, and the topic comes when a later step depends on the key.",
        ),
        (
            right - caused_by(&["join", "leftJoin"]),
            "This lets a join read a marked stream as it is. A join by key repartitions it first.",
        ),
        (
            right - caused_by(&["toTable"]),
            "This forgets `toTable`. A table keeps one row for each key, so a marked stream is repartitioned first.",
        ),
        (
            pipeline.count(&REGROUPINGS) + asked_for,
            "This counts only `groupBy` and `repartition()`. After a key change, `groupByKey`, a join and `toTable` repartition too.",
        ),
        (
            pipeline.count(&AGGREGATIONS) + pipeline.count(&[JoinTable, JoinStream, LeftJoinStream]) + asked_for,
            "This gives every aggregation and join a topic. They need one only if the stream is marked.",
        ),
        (
            right + pipeline.count(&[JoinGlobal]),
            "This repartitions for a join with a global table. Every instance has the whole table, so nothing moves.",
        ),
        (
            right + analysis.changelogs().count(),
            "This counts the changelogs too. They are internal topics, but not repartition topics.",
        ),
    ];
    candidate(
        "How many repartition topics does this create?",
        Ask::RepartitionTopics,
        pipeline,
        String::new(),
        &mistakes,
    )
}

pub fn stores(dice: &mut Rng, level: u8) -> Option<Candidate> {
    let (pipeline, analysis) = random(dice, level)?;
    let asks_changelogs = dice.bool();
    let (stores, changelogs) = (analysis.topology.live_stores().count(), analysis.changelogs().count());
    let right = if asks_changelogs { changelogs } else { stores };
    let mut mistakes = vec![
        (
            right - pipeline.count(&[LeftJoinStream]),
            "This forgets the third store of a left stream-stream join, which keeps the records that have no match yet.",
        ),
        (
            right - pipeline.count(&STREAM_JOINS) - pipeline.count(&[LeftJoinStream]),
            "This gives a stream-stream join one store. Each side has its own window store.",
        ),
        (
            right - pipeline.count(&[FinalCounts]),
            "This forgets the buffer of `suppress`, which is a store with a changelog.",
        ),
        (
            right - pipeline.count(&[JoinTable]),
            "This forgets the table in the join. Its rows are needed, so it has a store, and without optimisation a changelog.",
        ),
        (
            right + pipeline.count(&[ThroughTable]),
            "This gives every `KTable` a store. An unnamed table gets one only if an operator needs its rows.",
        ),
        (
            right + pipeline.count(&[SelectKey, Map, MapKeepingKey, FlatMap]),
            "This takes a change of key for stateful. It only marks the stream.",
        ),
        (
            right + pipeline.count(&[JoinTable]),
            "This gives a stream-table join a store of its own. It only reads the table's.",
        ),
        (
            pipeline.count(&AGGREGATIONS) - if asks_changelogs { pipeline.count(&[ReduceWithoutLog]) } else { 0 },
            "This counts only the aggregations. Joins, tables and `suppress` keep state too.",
        ),
        (
            right - pipeline.count(&[NamedTable]),
            "This forgets `toTable` with a name. A named table always has its store.",
        ),
    ];
    mistakes.extend(if asks_changelogs {
        [
            (
                right + pipeline.count(&[JoinGlobal]),
                "This gives a global table a changelog. It is restored from its own topic.",
            ),
            (
                right + pipeline.count(&[ReduceWithoutLog]),
                "This overlooks `withLoggingDisabled()`. That store has no changelog.",
            ),
            (
                right + analysis.topology.repartitions.len(),
                "This counts the repartition topics too. They are internal topics, but not changelogs.",
            ),
        ]
    } else {
        [
            (right - pipeline.count(&[JoinGlobal]), "This forgets the global table, which always has a store."),
            (
                right - pipeline.count(&[ReduceWithoutLog]),
                "This takes `withLoggingDisabled()` to remove the store. It removes only the changelog.",
            ),
            (
                right + pipeline.count(&[Repartition]),
                "This takes `repartition()` for stateful. It uses a topic, and no store.",
            ),
        ]
    });
    let (title, ask) = if asks_changelogs {
        ("How many changelog topics does this create?", Ask::ChangelogTopics)
    } else {
        ("How many state stores does this topology have?", Ask::StateStores)
    };
    candidate(title, ask, pipeline, String::new(), &mistakes)
}

pub fn tasks(dice: &mut Rng, level: u8) -> Option<Candidate> {
    let (pipeline, analysis) = random(dice, level)?;
    let (groups, globals) = (analysis.working_sub_topologies().count(), pipeline.global_topics.len());
    if dice.u8(..3) == 0 {
        let mistakes = [
            (
                groups + globals,
                "This counts the global store. It has no tasks, and is not one of the sub-topologies that do the work.",
            ),
            (
                pipeline.topics.len() + analysis.topology.repartitions.len(),
                "This gives every topic that is read its own sub-topology. A join or a merge puts its inputs in one.",
            ),
            (
                1 + pipeline.count(&AGGREGATIONS) + pipeline.count(&[Repartition]),
                "This cuts at every aggregation. Only a repartition topic cuts, and it needs a marked stream.",
            ),
            (
                1 + pipeline.count(&[SelectKey, Map, MapKeepingKey, FlatMap, Repartition])
                    + pipeline.count(&REGROUPINGS),
                "This cuts at every key change. A key change only marks the stream.",
            ),
            (
                1 + pipeline.count(&[Repartition]),
                "This cuts only at `repartition()`. Streams adds repartition topics by itself, and each one cuts too.",
            ),
            (1, "This takes the application for one sub-topology. Each repartition topic cuts it."),
        ];
        return candidate(
            "How many sub-topologies with tasks does this have?",
            Ask::SubTopologies,
            pipeline,
            String::new(),
            &mistakes,
        );
    }

    let usual = pick(dice, &[2, 3, 4, 5, 6, 8]);
    let counts = pipeline
        .topics
        .iter()
        .chain(&pipeline.global_topics)
        .map(|topic| (topic, if dice.u8(..3) == 0 { dice.usize(1..=9) } else { usual }))
        .collect_vec();
    let partitions = counts.iter().map(|(topic, count)| format!("{topic}={count}")).join(", ");
    let Ok(Startup::Runs(Ok(layout @ Layout { unchecked: None, .. }))) =
        analysis.startup(&parse_counts(&partitions).ok()?)
    else {
        return None;
    };
    let (inputs, global_inputs) = counts.split_at(pipeline.topics.len());
    let total = |counts: &[(&String, usize)]| counts.iter().map(|(_, count)| count).sum::<usize>();
    let (right, largest) = (layout.tasks() as usize, inputs.iter().map(|(_, count)| *count).max()?);
    let mistakes = [
        (
            largest,
            "This takes the largest input for the whole application. That rule holds for each sub-topology, and their tasks add up.",
        ),
        (
            layout.partitions.values().sum::<u32>() as usize,
            "This adds up every topic that is read. A sub-topology has as many tasks as its largest input has partitions.",
        ),
        (
            total(inputs),
            "This adds up the partitions of the input topics. Go by sub-topology: take its largest input, repartition topics included.",
        ),
        (
            right + total(global_inputs),
            "This gives the global table tasks. A thread of its own fills it, outside the tasks.",
        ),
        (
            groups * inputs[0].1,
            "This gives every sub-topology the count of the first topic. A repartition topic that is joined takes the count of its partner.",
        ),
        (groups, "This gives each sub-topology one task. It has one for each partition."),
        (
            right
                + analysis
                    .changelogs()
                    .filter_map(|changelog| layout.partitions_of_store(&analysis, changelog.store))
                    .sum::<u32>() as usize,
            "This gives changelogs tasks. A changelog only backs up the stores of tasks that exist.",
        ),
    ];
    candidate("How many tasks does this application have?", Ask::Tasks, pipeline, partitions, &mistakes)
}
