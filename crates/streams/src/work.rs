//! The work that a topology does, in a form that survives a fair rewrite but not a deletion.

use std::collections::{BTreeMap, BTreeSet};

use crate::topology::{NodeKind, Subscription};
use crate::{Analysis, Operation};

/// What records pass through: in all, on the way to each output topic, and on the way from each input topic.
#[derive(Debug, Default)]
pub struct Work {
    by_place: BTreeMap<Place, BTreeMap<String, usize>>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Anywhere,
    Before(String),
    After(String),
}

impl Work {
    pub fn of(analysis: &Analysis) -> Self {
        let nodes = &analysis.topology.nodes;
        let mut work = Self::default();
        work.by_place.insert(Place::Anywhere, tally(analysis, (0..nodes.len()).collect()));
        let mut ends: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, node) in nodes.values().enumerate() {
            if let Some(topic) = node.sink_topic().filter(|topic| !analysis.topology.is_repartition(topic)) {
                ends.entry(topic.to_string()).or_default().push(index);
            }
        }
        let feeds = feeding_nodes(analysis);
        for (topic, sinks) in ends {
            work.by_place.insert(Place::Before(topic), tally(analysis, reachable(sinks, &feeds)));
        }
        // Work that ends in a store or a side effect is on the way to no topic, so it is tied to its inputs.
        let mut fed = vec![Vec::new(); feeds.len()];
        for (node, feeders) in feeds.iter().enumerate() {
            feeders.iter().for_each(|&feeder| fed[feeder].push(node));
        }
        for (index, node) in nodes.values().enumerate() {
            for topic in node.topics().iter().filter(|topic| !analysis.topology.is_repartition(topic)) {
                let mut downstream = tally(analysis, reachable(vec![index], &fed));
                downstream.retain(|what, _| [AGGREGATION, SIDE_EFFECT].contains(&what.as_str()));
                work.by_place.insert(Place::After(topic.to_string()), downstream);
            }
        }
        work
    }

    /// What both do.
    pub fn shared_with(mut self, other: &Self) -> Self {
        for (place, tally) in &mut self.by_place {
            tally.iter_mut().for_each(|(what, count)| *count = (*count).min(other.count(place, what)));
        }
        self
    }

    /// The totals alone. Paths can change fairly: a join with a global table has no edge to its table.
    pub fn in_total(mut self) -> Self {
        self.by_place.retain(|place, _| *place == Place::Anywhere);
        self
    }

    /// What this work has and the other lacks, as phrases such as "a filter before `totals`".
    pub fn missing_from(&self, other: &Self) -> Vec<String> {
        let mut missing = BTreeMap::new();
        for (place, tally) in &self.by_place {
            for (what, _) in tally.iter().filter(|(what, count)| other.count(place, what) < **count) {
                if other.by_place.contains_key(place) {
                    missing.entry(what).or_insert_with(|| match place {
                        Place::Anywhere => what.clone(),
                        Place::Before(topic) => format!("{what} before `{topic}`"),
                        Place::After(topic) => format!("{what} after `{topic}`"),
                    });
                }
            }
        }
        missing.into_values().collect()
    }

    /// The same, leaving out key changes, which a rewrite may drop.
    pub fn without_key_changes(mut self) -> Self {
        for tally in self.by_place.values_mut() {
            tally.remove(KEY_CHANGE);
        }
        self
    }

    fn count(&self, place: &Place, what: &str) -> usize {
        self.by_place.get(place).and_then(|tally| tally.get(what)).copied().unwrap_or(0)
    }
}

const KEY_CHANGE: &str = "a change of key";
const AGGREGATION: &str = "an aggregation";
const SIDE_EFFECT: &str = "a side effect";

fn reachable(mut pending: Vec<usize>, edges: &[Vec<usize>]) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    while let Some(node) = pending.pop() {
        if reached.insert(node) {
            pending.extend(&edges[node]);
        }
    }
    reached
}

/// What flows into each node: from its parents, through a repartition topic, or out of a store that a join looks into.
fn feeding_nodes(analysis: &Analysis) -> Vec<Vec<usize>> {
    let topology = &analysis.topology;
    let writers: BTreeMap<_, _> =
        topology.nodes.values().enumerate().filter_map(|(index, node)| Some((node.sink_topic()?, index))).collect();
    let feeds = topology.nodes.values().map(|node| {
        let through_topics =
            node.topics().iter().filter(|topic| topology.is_repartition(topic)).filter_map(|topic| writers.get(topic));
        let is_join = node.call.is_some_and(|call| matches!(call.operator, "join" | "leftJoin" | "outerJoin"));
        let through_stores =
            node.stores().iter().filter(|_| is_join).filter_map(|store| topology.stores[store].users.first());
        node.parents.iter().chain(through_topics).chain(through_stores).copied().collect()
    });
    feeds.collect()
}

fn tally(analysis: &Analysis, nodes: BTreeSet<usize>) -> BTreeMap<String, usize> {
    let is_user_topic = |topic: &&crate::Name| !analysis.topology.is_repartition(topic);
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
        "flatMap" | "flatMapValues" => Some("a step that makes several records of one"),
        "map" | "mapValues" | "process" | "processValues" | "transformValues" => Some("a change of value"),
        "count" | "reduce" | "aggregate" => Some(AGGREGATION),
        "join" | "leftJoin" | "outerJoin" => Some("a join"),
        "suppress" => Some("a `suppress`"),
        "foreach" | "print" | "peek" => Some(SIDE_EFFECT),
        _ => None,
    };
    let changes_key =
        matches!(operator, "map" | "flatMap" | "selectKey" | "groupBy" | "process") && !operation.keeps_key;
    main.into_iter().chain(changes_key.then_some(KEY_CHANGE))
}
