//! Which topics must have the same number of partitions, because a join or a cogroup reads them together.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::java_order::{copied_hash_order, hash_order, string_hash};
use super::{Call, JoinedSources, Name, Topology};
use crate::{Refusal, Result};

#[derive(Clone, Debug)]
pub struct CopartitionGroup {
    /// Names on the broker, sorted.
    pub topics: Vec<String>,
    /// The last join that added to the group.
    pub call: Call,
}

impl Topology {
    /// The groups, in the order in which Kafka enforces them. `matched` gives a source node's topics.
    ///
    /// A join extends the first group that holds one of its topics. When it bridges two groups, Kafka leaves the
    /// second as it was, so groups can overlap.
    pub(crate) fn copartition_groups(
        &self,
        application_id: &str,
        matched: impl Fn(usize) -> Vec<Name>,
    ) -> Result<Vec<CopartitionGroup>> {
        let mut groups: Vec<CopartitionGroup> = Vec::new();
        let mut group_of: FxHashMap<String, usize> = FxHashMap::default();
        for join in &self.joined_sources {
            let sources = copied_hash_order(join.nodes.iter().collect(), |name| string_hash(name))?;
            let topics = sources.into_iter().filter_map(|name| self.nodes.get_index_of(name)).flat_map(&matched);
            let topics = topics.map(|topic| self.full_topic_name(application_id, &topic)).collect();
            let topics: Vec<String> = hash_order(topics, |topic| string_hash(topic))?;

            let index = topics.iter().find_map(|topic| group_of.get(topic).copied()).unwrap_or(groups.len());
            if index == groups.len() {
                groups.push(CopartitionGroup { topics: Vec::new(), call: join.call });
            }
            groups[index].call = join.call;
            for topic in topics {
                if group_of.insert(topic.clone(), index) != Some(index) {
                    groups[index].topics.push(topic);
                }
            }
        }
        let mut live = Vec::new();
        for index in group_of.into_values().sorted().dedup() {
            let topics = std::mem::take(&mut groups[index].topics).into_iter().sorted().dedup().collect();
            live.push(CopartitionGroup { topics, call: groups[index].call });
        }
        let distinct = live.into_iter().unique_by(|group| group.topics.clone()).collect();
        copied_hash_order(distinct, |group| {
            group.topics.iter().fold(0, |sum: u32, topic| sum.wrapping_add(string_hash(topic)))
        })
    }

    /// `build()` can compare a join's inputs only when each has its partition count fixed in the code.
    pub(crate) fn check_fixed_partitions(&self) -> Result<()> {
        if self.repartitions.values().all(|topic| topic.fixed_partitions.is_none()) {
            return Ok(());
        }
        for JoinedSources { nodes, call } in &self.joined_sources {
            let topics = nodes.iter().filter_map(|name| self.nodes.get(name)).flat_map(|node| node.topics());
            let fixed: Option<Vec<_>> =
                topics.map(|topic| Some((topic, self.repartitions.get(topic)?.fixed_partitions?))).collect();
            if let Some(fixed) = fixed.filter(|fixed| !fixed.iter().map(|(_, count)| count).all_equal()) {
                let counts = fixed.iter().sorted().map(|(topic, count)| format!("{topic}={count}")).join(", ");
                let message = format!("Following topics do not have the same number of partitions: [{{{counts}}}]");
                return Err(Refusal::topology_exception(message).at(call.line));
            }
        }
        Ok(())
    }
}
