//! What the first rebalance works out from the partition counts: internal topics' counts, co-partitioning and tasks.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::topology::{CopartitionGroup, NodeKind, SubTopology, Subscription};
use crate::{Analysis, Call, Name, Refusal, Result, limits};

/// Partitions by topic.
pub type Counts = BTreeMap<String, u32>;

pub enum Startup {
    /// The application runs, even where its layout cannot be told.
    Runs(Result<Layout>),
    FailsAtRebalance(Mismatch),
}

pub struct Layout {
    /// Of every topic that is read, by its name on the broker.
    pub partitions: Counts,
    pub sub_topologies: Vec<Tasks>,
    /// Inputs of a join that differ, where Kafka does not look.
    pub unchecked: Option<Mismatch>,
}

/// A sub-topology has one task for each partition of its largest input.
pub struct Tasks {
    pub id: usize,
    pub inputs: Vec<(String, u32)>,
    pub count: u32,
}

pub struct Mismatch {
    pub topics: Vec<(String, u32)>,
    pub join: Call,
}

/// What a repartition topic's count can come to. Kafka takes the largest of the inputs that it has counted so far,
/// in the order of a hash set.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Range {
    least: u32,
    most: u32,
    is_fixed: bool,
}

type Ranges = FxHashMap<String, Range>;

/// Reads `orders=6, customers=3`.
pub fn parse_counts(text: &str) -> Result<Counts> {
    let mut counts = Counts::new();
    for entry in text.split([',', ';', '\n']).map(str::trim).filter(|entry| !entry.is_empty()) {
        let parsed =
            entry.rsplit_once(['=', ':']).and_then(|(topic, count)| Some((topic.trim(), count.trim().parse().ok()?)));
        let Some((topic, count @ 1..=limits::PARTITIONS)) = parsed else {
            return Err(Refusal::invalid(format!(
                "Write `{entry}` as `topic=count`, with a count from 1 to {}.",
                limits::PARTITIONS
            )));
        };
        if counts.insert(topic.to_owned(), count).is_some_and(|earlier| earlier != count) {
            return Err(Refusal::invalid(format!("`{topic}` is given two partition counts.")));
        }
    }
    Ok(counts)
}

impl Analysis {
    /// The user topics whose counts decide the layout.
    pub fn input_topics(&self) -> impl Iterator<Item = &Name> {
        let nodes = self.working_sub_topologies().flat_map(|group| &group.nodes);
        nodes.flat_map(|&node| self.topology.nodes[node].topics()).filter(|topic| !self.topology.is_repartition(topic))
    }

    /// Under the classic protocol Kafka checks co-partitioning only if the topology has a repartition topic.
    pub fn checks_copartitioning(&self) -> Result<bool> {
        Ok(self.uses_streams_protocol()? || !self.topology.repartitions.is_empty())
    }

    fn uses_streams_protocol(&self) -> Result<bool> {
        match self.settings.get("group.protocol")?.map(str::to_lowercase).as_deref() {
            None | Some("classic") => Ok(false),
            Some("streams") => Ok(true),
            Some(other) => {
                Err(Refusal::invalid(format!("`group.protocol` must be `classic` or `streams`, and it is `{other}`.")))
            }
        }
    }

    pub fn startup(&self, counts: &Counts) -> Result<Startup> {
        let read = self.topics_read(counts)?;
        let inputs_of = |group: &SubTopology| {
            group.nodes.iter().flat_map(|&node| &read[node]).map(|topic| self.full_topic_name(topic)).collect_vec()
        };
        let inputs: Vec<(&SubTopology, Vec<String>)> =
            self.working_sub_topologies().map(|group| (group, inputs_of(group))).collect();
        let groups = self.topology.copartition_groups(self.application_id(), |node| read[node].clone())?;
        self.require_modelled(&inputs, &groups)?;

        let mut ranges = self.fixed_ranges(&read, counts)?;
        self.inherit_counts(&inputs, &mut ranges);
        let mut unchecked = None;
        for group in &groups {
            match self.enforce(group, &mut ranges) {
                Some(mismatch) if self.checks_copartitioning()? => return Ok(Startup::FailsAtRebalance(mismatch)),
                mismatch => unchecked = unchecked.or(mismatch),
            }
        }
        Ok(Startup::Runs(self.lay_out(inputs, ranges, unchecked)))
    }

    /// For each node, the topics that it reads.
    fn topics_read(&self, counts: &Counts) -> Result<Vec<Vec<Name>>> {
        let missing = self
            .input_topics()
            .filter(|topic| !counts.contains_key(&***topic))
            .map(|topic| format!("`{topic}`"))
            .join(", ");
        if !missing.is_empty() {
            return Err(Refusal::cannot_tell(format!("Give the number of partitions of {missing}.")));
        }
        let resolve = |kind: &NodeKind| {
            let NodeKind::Source(subscription) = kind else { return Ok(Vec::new()) };
            let topics = subscription.resolve(counts.keys().map(String::as_str))?;
            match subscription {
                Subscription::Pattern(pattern) if topics.is_empty() => {
                    Err(Refusal::cannot_tell(format!("Give the partitions of the topics that `{pattern}` matches.")))
                }
                _ => Ok(topics.into_iter().map(Name::from).collect()),
            }
        };
        let read: Vec<Vec<Name>> = self.topology.nodes.values().map(|node| resolve(&node.kind)).try_collect()?;
        match read.iter().flatten().duplicates().next() {
            Some(topic) => Err(Refusal::cannot_tell(format!("Two sources match `{topic}`."))),
            None => Ok(read),
        }
    }

    fn require_modelled(&self, inputs: &[(&SubTopology, Vec<String>)], groups: &[CopartitionGroup]) -> Result<()> {
        if self.uses_streams_protocol()? {
            let has_pattern = self
                .topology
                .nodes
                .values()
                .any(|node| matches!(node.kind, NodeKind::Source(Subscription::Pattern(_))));
            let is_local = |group: &CopartitionGroup| {
                inputs.iter().any(|(_, topics)| group.topics.iter().all(|topic| topics.contains(topic)))
            };
            if has_pattern || !groups.iter().all(is_local) {
                return Err(Refusal::cannot_tell(
                    "With `group.protocol=streams`, the model covers neither pattern sources nor co-partitioning across sub-topologies.",
                ));
            }
        }
        Ok(())
    }

    fn fixed_ranges(&self, read: &[Vec<Name>], counts: &Counts) -> Result<Ranges> {
        let mut ranges = Ranges::default();
        for topic in read.iter().flatten() {
            let count = match self.topology.repartitions.get(topic) {
                Some(internal) => internal.fixed_partitions,
                None => counts.get(&**topic).map(|&count| count.into()),
            };
            if let Some(count) = count {
                let out_of_range =
                    || Refusal::invalid(format!("`{topic}` must have from 1 to {} partitions.", limits::PARTITIONS));
                let count = u32::try_from(count)
                    .ok()
                    .filter(|count| (1..=limits::PARTITIONS).contains(count))
                    .ok_or_else(out_of_range)?;
                ranges.insert(self.full_topic_name(topic), Range { least: count, most: count, is_fixed: true });
            }
        }
        Ok(ranges)
    }

    /// A repartition topic without a fixed count takes that of the sub-topology that writes it.
    fn inherit_counts(&self, inputs: &[(&SubTopology, Vec<String>)], ranges: &mut Ranges) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (group, topics) in inputs {
                let known = topics.iter().filter_map(|topic| ranges.get(topic).copied()).collect_vec();
                let Some(most) = known.iter().map(|range| range.most).max() else { continue };
                let counted_from_the_start = known.iter().filter(|range| range.is_fixed).map(|range| range.least).max();
                let least = counted_from_the_start.or(known.iter().map(|range| range.least).min()).unwrap_or(most);
                let written = group.nodes.iter().filter_map(|&node| self.topology.nodes[node].sink_topic());
                for topic in written.filter(|topic| {
                    self.topology.repartitions.get(*topic).is_some_and(|internal| internal.fixed_partitions.is_none())
                }) {
                    let range = Range { least, most, is_fixed: false };
                    has_changed |= ranges.insert(self.full_topic_name(topic), range) != Some(range);
                }
            }
        }
    }

    /// User topics and fixed counts must agree, and the other topics follow them, or else the largest.
    fn enforce(&self, group: &CopartitionGroup, ranges: &mut Ranges) -> Option<Mismatch> {
        let members = group.topics.iter().filter_map(|topic| Some((topic, *ranges.get(topic)?))).collect_vec();
        let fixed = members
            .iter()
            .filter(|(_, range)| range.is_fixed)
            .map(|(topic, range)| ((*topic).clone(), range.most))
            .collect_vec();
        if !fixed.iter().map(|(_, count)| count).all_equal() {
            return Some(Mismatch { topics: fixed, join: group.call });
        }
        let largest = |bound: fn(&Range) -> u32| {
            fixed.first().map(|(_, count)| *count).or(members.iter().map(|(_, range)| bound(range)).max())
        };
        let (least, most) = (largest(|range| range.least)?, largest(|range| range.most)?);
        for (topic, range) in &members {
            ranges.insert((*topic).clone(), Range { least, most, ..*range });
        }
        None
    }

    fn lay_out(
        &self,
        inputs: Vec<(&SubTopology, Vec<String>)>,
        ranges: Ranges,
        unchecked: Option<Mismatch>,
    ) -> Result<Layout> {
        let mut layout = Layout { partitions: Counts::new(), sub_topologies: Vec::new(), unchecked };
        for (group, topics) in inputs {
            let count_of = |topic: String| match ranges.get(&topic) {
                Some(range) if range.least == range.most => Ok((topic, range.most)),
                _ => Err(Refusal::cannot_tell(format!(
                    "The partition count of `{topic}` depends on the order in which Kafka counts the topics before it. Fix it with `Repartitioned.numberOfPartitions`."
                ))),
            };
            let inputs: Vec<(String, u32)> = topics.into_iter().map(count_of).try_collect()?;
            let has_flexible_input = inputs.iter().any(|(topic, _)| !ranges[topic].is_fixed);
            if self.is_from_describe() && has_flexible_input && !inputs.iter().map(|(_, count)| count).all_equal() {
                return Err(Refusal::cannot_tell(format!(
                    "describe() text does not say which inputs of sub-topology {} are co-partitioned. Paste the Java.",
                    group.id
                )));
            }
            layout.partitions.extend(inputs.iter().cloned());
            layout.sub_topologies.push(Tasks {
                id: group.id,
                count: inputs.iter().map(|(_, count)| *count).max().unwrap_or(0),
                inputs,
            });
        }
        Ok(layout)
    }
}

impl Layout {
    pub fn tasks(&self) -> u32 {
        self.sub_topologies.iter().map(|tasks| tasks.count).sum()
    }

    /// Threads without an active task. Standby tasks are not counted.
    pub fn idle_threads(&self, threads: u64) -> u64 {
        threads.saturating_sub(self.tasks().into())
    }

    /// A changelog has one partition for each task of its store's sub-topology.
    pub fn partitions_of_store(&self, analysis: &Analysis, store: &crate::topology::Store) -> Option<u32> {
        let group = analysis.sub_topologies.iter().find(|group| group.nodes.binary_search(&store.users[0]).is_ok())?;
        self.sub_topologies.iter().find(|tasks| tasks.id == group.id).map(|tasks| tasks.count)
    }
}

impl Mismatch {
    /// Such as "`drivers` has 3 and `trips` has 12".
    pub fn counts(&self) -> String {
        self.topics.iter().map(|(topic, count)| format!("`{topic}` has {count}")).join(" and ")
    }
}
