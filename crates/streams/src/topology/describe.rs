//! The text of `Topology.describe()`, byte for byte.
//!
//! Nodes sort by size, largest first, then by name. A node's size is 1 plus its successors' sizes. The `-->` and `<--`
//! lists use that order too, but are filled while the sizes still grow.

use std::cmp::Reverse;

use itertools::Itertools;

use super::java_order::{TreeSet, copied_hash_order, hash_order, string_hash};
use super::{Name, NodeKind, SubTopology, Subscription, Topology};
use crate::{Refusal, Result, limits};

#[derive(Default)]
struct Links {
    successors: TreeSet,
    predecessors: TreeSet,
    /// How many of the node's parents are linked so far.
    linked_parents: usize,
}

impl Topology {
    pub(crate) fn describe(&self, sub_topologies: &[SubTopology]) -> Result<String> {
        let (sizes, links) = self.link(sub_topologies)?;
        let names = |set: &TreeSet| match set.members().as_slice() {
            [] => "none".to_owned(),
            members => members.iter().map(|&member| self.node_name(member)).join(", "),
        };
        let mut text = String::from("Topologies:\n ");
        for group in sub_topologies {
            let global = if group.is_global { " for global store (will not generate tasks)" } else { "" };
            text += &format!("  Sub-topology: {}{global}\n", group.id);
            for &index in group.nodes.iter().sorted_by_key(|&&index| (Reverse(sizes[index]), self.node_name(index))) {
                let kind = &self.nodes[index].kind;
                text += &heading(self.node_name(index), kind)?;
                if !matches!(kind, NodeKind::Sink { .. }) {
                    text += &format!("      --> {}\n", names(&links[index].successors));
                }
                if !matches!(kind, NodeKind::Source(_)) {
                    text += &format!("      <-- {}\n", names(&links[index].predecessors));
                }
            }
            if !group.is_global {
                text.push('\n');
            }
        }
        Ok(text)
    }

    fn link(&self, sub_topologies: &[SubTopology]) -> Result<(Vec<i32>, Vec<Links>)> {
        let too_tangled =
            || Refusal::too_large("This topology has too many paths to put its describe() text in Kafka's order.");
        let mut sizes = vec![1_i32; self.nodes.len()];
        let mut links: Vec<Links> = self.nodes.iter().map(|_| Links::default()).collect();
        let mut budget = limits::GRAPH_STEPS;
        for group in sub_topologies {
            for node in hash_order(group.nodes.clone(), |&index| string_hash(self.node_name(index)))? {
                for &parent in &self.nodes[node].parents {
                    let rank = |index: usize| (Reverse(sizes[index]), self.node_name(index));
                    links[node].predecessors.insert(parent, |other| rank(parent) > rank(other));
                    links[parent].successors.insert(node, |other| rank(node) > rank(other));
                    links[node].linked_parents += 1;

                    let (growth, mut upstream) = (sizes[node], vec![parent]);
                    while let Some(ancestor) = upstream.pop() {
                        budget = budget.checked_sub(1).ok_or_else(too_tangled)?;
                        sizes[ancestor] = sizes[ancestor].checked_add(growth).ok_or_else(too_tangled)?;
                        upstream.extend(&self.nodes[ancestor].parents[..links[ancestor].linked_parents]);
                    }
                }
            }
        }
        Ok((sizes, links))
    }
}

fn heading(name: &str, kind: &NodeKind) -> Result<String> {
    let set = |names: &[Name]| Ok(copied_hash_order(names.to_vec(), |name| string_hash(name))?.join(", "));
    Ok(match kind {
        NodeKind::Source(Subscription::Topics(topics)) => format!("    Source: {name} (topics: [{}])\n", set(topics)?),
        NodeKind::Source(Subscription::Pattern(pattern)) => format!("    Source: {name} (topics: {pattern})\n"),
        NodeKind::Processor { stores } => format!("    Processor: {name} (stores: [{}])\n", set(stores)?),
        NodeKind::Sink { topic: Some(topic) } => format!("    Sink: {name} (topic: {topic})\n"),
        // Kafka prints the extractor's address in memory.
        NodeKind::Sink { topic: None } => format!("    Sink: {name} (extractor class: *)\n"),
    })
}
