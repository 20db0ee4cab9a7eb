//! Nodes belong to one sub-topology when an edge or a shared store links them. A topic does not link them.

use super::Topology;

#[derive(Clone, Debug)]
pub struct SubTopology {
    pub id: usize,
    /// Indexes into `Topology::nodes`, rising.
    pub nodes: Vec<usize>,
    /// It fills a global store, and has no tasks.
    pub is_global: bool,
}

impl Topology {
    /// Numbered in the order of each one's first node.
    pub(crate) fn sub_topologies(&self) -> Vec<SubTopology> {
        let edges = self
            .nodes
            .values()
            .enumerate()
            .flat_map(|(index, node)| node.parents.iter().map(move |&parent| (parent, index)));
        let sharers = self.stores.values().flat_map(|store| store.users.windows(2).map(|pair| (pair[0], pair[1])));
        let mut leaders: Vec<usize> = (0..self.nodes.len()).collect();
        for (a, b) in edges.chain(sharers) {
            let (a, b) = (first_of_group(&mut leaders, a), first_of_group(&mut leaders, b));
            leaders[a.max(b)] = a.min(b);
        }

        let mut groups: Vec<SubTopology> = Vec::new();
        let mut ids = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.values().enumerate() {
            let first = first_of_group(&mut leaders, index);
            if first == index {
                ids[first] = groups.len();
                groups.push(SubTopology { id: groups.len(), nodes: Vec::new(), is_global: false });
            }
            let group = &mut groups[ids[first]];
            group.nodes.push(index);
            group.is_global |= node.stores().iter().any(|store| self.stores[store].is_global());
        }
        groups
    }
}

fn first_of_group(leaders: &mut [usize], mut node: usize) -> usize {
    while leaders[node] != node {
        leaders[node] = leaders[leaders[node]];
        node = leaders[node];
    }
    node
}
