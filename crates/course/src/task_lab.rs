//! The lab that spreads tasks over instances and threads.

use itertools::Itertools;
use streams::partitions::{Counts, Startup};
use streams::{Settings, analyse};

use crate::timeline::Lab;

pub const MOST_INSTANCES: usize = 12;
pub const MOST_THREADS: usize = 12;
const MOST_SUB_TOPOLOGIES: usize = 6;
const MOST_PARTITIONS: u32 = 48;

pub const PRESETS: [(&str, [(&str, &str); 3]); 4] = [
    ("Two sub-topologies, twice the tasks", [("partitions", "6, 6"), ("instances", "2"), ("threads", "3")]),
    ("More threads than tasks", [("partitions", "4"), ("instances", "2"), ("threads", "3")]),
    ("One thread runs them all", [("partitions", "6, 3"), ("instances", "1"), ("threads", "1")]),
    ("An instance with nothing to do", [("partitions", "3"), ("instances", "4"), ("threads", "1")]),
];

pub struct Spread {
    pub java: String,
    pub partitions: String,
    /// For each instance and each of its threads, its tasks as sub-topology and partition.
    pub instances: Vec<Vec<Vec<(usize, u32)>>>,
    pub tasks: u32,
    pub idle_threads: u64,
}

/// The counts are the model's. Which task lands where is only one even way: Kafka also weighs state and stickiness.
pub fn spread(lab: &Lab) -> Result<Spread, String> {
    let count = |name: &str, most: usize| {
        lab.get(name)
            .trim()
            .parse()
            .ok()
            .filter(|count| (1..=most).contains(count))
            .ok_or(format!("The number of {name} goes from 1 to {most}."))
    };
    let (instance_count, thread_count) = (count("instances", MOST_INSTANCES)?, count("threads", MOST_THREADS)?);
    let numbers = lab.get("partitions").split([',', ' ']).filter(|number| !number.is_empty());
    let counts: Option<Counts> = numbers
        .enumerate()
        .map(|(index, number)| {
            Some((format!("input-{index}"), number.parse().ok().filter(|count| (1..=MOST_PARTITIONS).contains(count))?))
        })
        .collect();
    let counts = counts.filter(|counts| (1..=MOST_SUB_TOPOLOGIES).contains(&counts.len()));
    let counts = counts.ok_or(format!(
        "Give up to {MOST_SUB_TOPOLOGIES} partition counts from 1 to {MOST_PARTITIONS}, with commas between them."
    ))?;

    let pipelines =
        (0..counts.len()).map(|index| format!("builder.stream(\"input-{index}\").to(\"output-{index}\");")).join("\n");
    let Ok(Startup::Runs(Ok(layout))) =
        analyse(&pipelines, &Settings::default()).and_then(|analysis| analysis.startup(&counts))
    else {
        unreachable!("independent pipelines always start")
    };
    let mut instances = vec![vec![Vec::new(); thread_count]; instance_count];
    let tasks = layout.sub_topologies.iter().flat_map(|tasks| (0..tasks.count).map(|partition| (tasks.id, partition)));
    for (turn, task) in tasks.enumerate() {
        instances[turn % instance_count][turn / instance_count % thread_count].push(task);
    }
    Ok(Spread {
        java: format!("props.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, {thread_count});\n\n{pipelines}"),
        partitions: counts.iter().map(|(topic, count)| format!("`{topic}` has {count}")).join(", "),
        instances,
        tasks: layout.tasks(),
        idle_threads: layout.idle_threads((instance_count * thread_count) as u64),
    })
}
