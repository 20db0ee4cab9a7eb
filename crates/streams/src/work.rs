//! The work that a topology does, in a form that survives a fair rewrite but not a deletion.

use std::collections::{BTreeMap, BTreeSet};

use crate::topology::{NodeKind, Subscription};
use crate::{Analysis, Operation};

/// For each place where records end up, what they passed through on the way.
#[derive(Debug, Default)]
pub struct Work {
    /// The empty name stands for the topology as a whole.
    by_destination: BTreeMap<String, BTreeMap<String, usize>>,
}

impl Work {
    pub fn of(analysis: &Analysis) -> Self {
        let nodes = &analysis.topology.nodes;
        let mut work = Self::default();
        work.by_destination.insert(String::new(), tally(analysis, (0..nodes.len()).collect()));
        let mut ends: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, node) in nodes.values().enumerate() {
            if let Some(topic) = node.sink_topic().filter(|topic| !analysis.topology.repartitions.contains_key(*topic))
            {
                ends.entry(topic.to_string()).or_default().push(index);
            }
        }
        let feeds = feeding_nodes(analysis);
        for (topic, mut pending) in ends {
            let mut upstream = BTreeSet::new();
            while let Some(node) = pending.pop() {
                if upstream.insert(node) {
                    pending.extend(&feeds[node]);
                }
            }
            work.by_destination.insert(topic, tally(analysis, upstream));
        }
        work
    }

    /// What both do.
    pub fn shared_with(mut self, other: &Self) -> Self {
        for (destination, tally) in &mut self.by_destination {
            tally.iter_mut().for_each(|(what, count)| *count = (*count).min(other.count(destination, what)));
        }
        self
    }

    /// The totals alone. Paths can change fairly: a join with a global table has no edge to its table.
    pub fn in_total(mut self) -> Self {
        self.by_destination.retain(|destination, _| destination.is_empty());
        self
    }

    /// What this work has and the other lacks, as phrases such as "a filter before `totals`".
    pub fn missing_from(&self, other: &Self) -> Vec<String> {
        let mut missing = BTreeMap::new();
        for (destination, tally) in &self.by_destination {
            for (what, _) in tally.iter().filter(|(what, count)| other.count(destination, what) < **count) {
                let place = if destination.is_empty() { String::new() } else { format!(" before `{destination}`") };
                if destination.is_empty() || other.by_destination.contains_key(destination) {
                    missing.entry(what).or_insert(format!("{what}{place}"));
                }
            }
        }
        missing.into_values().collect()
    }

    /// The same, leaving out key changes, which a rewrite may drop.
    pub fn without_key_changes(mut self) -> Self {
        for tally in self.by_destination.values_mut() {
            tally.remove(KEY_CHANGE);
        }
        self
    }

    fn count(&self, destination: &str, what: &str) -> usize {
        self.by_destination.get(destination).and_then(|tally| tally.get(what)).copied().unwrap_or(0)
    }
}

const KEY_CHANGE: &str = "a change of key";

/// What flows into each node: from its parents, through a repartition topic, or out of a store that a join looks into.
fn feeding_nodes(analysis: &Analysis) -> Vec<Vec<usize>> {
    let topology = &analysis.topology;
    let writers: BTreeMap<_, _> =
        topology.nodes.values().enumerate().filter_map(|(index, node)| Some((node.sink_topic()?, index))).collect();
    let feeds = topology.nodes.values().map(|node| {
        let through_topics = node
            .topics()
            .iter()
            .filter(|topic| topology.repartitions.contains_key(*topic))
            .filter_map(|topic| writers.get(topic));
        let is_join = node.call.is_some_and(|call| matches!(call.operator, "join" | "leftJoin" | "outerJoin"));
        let through_stores =
            node.stores().iter().filter(|_| is_join).filter_map(|store| topology.stores[store].users.first());
        node.parents.iter().chain(through_topics).chain(through_stores).copied().collect()
    });
    feeds.collect()
}

fn tally(analysis: &Analysis, nodes: BTreeSet<usize>) -> BTreeMap<String, usize> {
    let is_user_topic = |topic: &&crate::Name| !analysis.topology.repartitions.contains_key(*topic);
    let (mut tally, mut calls) = (BTreeMap::new(), BTreeSet::new());
    for node in nodes.into_iter().map(|index| &analysis.topology.nodes[index]) {
        tally.extend(node.topics().iter().filter(is_user_topic).map(|topic| (format!("reading `{topic}`"), 1)));
        tally.extend(node.sink_topic().filter(is_user_topic).map(|topic| (format!("writing `{topic}`"), 1)));
        if let NodeKind::Source(Subscription::Pattern(pattern)) = &node.kind {
            tally.insert(format!("reading `{pattern}`"), 1);
        }
        calls.extend(node.call.map(|call| call.index));
    }
    for what in calls.into_iter().flat_map(|index| effects(&analysis.operations[index as usize])) {
        *tally.entry(what.to_owned()).or_default() += 1;
    }
    tally
}

fn effects(operation: &Operation) -> impl Iterator<Item = &'static str> {
    let operator = operation.call.operator;
    let main = match operator {
        "filter" | "filterNot" | "branch" => Some("a filter"),
        "map" | "mapValues" if operation.keeps_value => None,
        "map" | "mapValues" | "flatMap" | "flatMapValues" | "process" | "processValues" | "transformValues" => {
            Some("a change of value")
        }
        "count" | "reduce" | "aggregate" => Some("an aggregation"),
        "join" | "leftJoin" | "outerJoin" => Some("a join"),
        "suppress" => Some("a `suppress`"),
        "foreach" | "print" | "peek" => Some("a side effect"),
        _ => None,
    };
    let changes_key =
        matches!(operator, "map" | "flatMap" | "selectKey" | "groupBy" | "process") && !operation.keeps_key;
    main.into_iter().chain(changes_key.then_some(KEY_CHANGE))
}
