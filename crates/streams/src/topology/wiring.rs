//! Adding nodes and stores, with the checks that Kafka makes as it does so.

use regex::{Regex, RegexBuilder};
use rustc_hash::FxHashSet;

use super::{Backup, Call, Name, Node, NodeKind, Store, Subscription, Topology};
use crate::{Refusal, Result, limits};

/// What is read already. No topic may be read by two sources.
#[derive(Clone, Debug, Default)]
pub(super) struct Subscriptions {
    topics: FxHashSet<Name>,
    global_topics: FxHashSet<Name>,
    patterns: Vec<Regex>,
}

impl Subscriptions {
    fn require_unread(&self, topic: &str) -> Result<()> {
        if self.topics.contains(topic) || self.global_topics.contains(topic) {
            return Err(Refusal::topology_exception(format!(
                "Topic {topic} has already been registered by another source."
            )));
        }
        if self.patterns.iter().any(|pattern| pattern.is_match(topic)) {
            return Err(Refusal::topology_exception(format!(
                "Topic {topic} matches a Pattern already registered by another source."
            )));
        }
        Ok(())
    }

    fn add_pattern(&mut self, pattern: &str) -> Result<()> {
        if self.patterns.len() == limits::PATTERN_SOURCES {
            return Err(Refusal::too_large(format!("The limit is {} pattern sources.", limits::PATTERN_SOURCES)));
        }
        let regex = whole_name_regex(pattern)?;
        if self.topics.iter().any(|topic| regex.is_match(topic)) {
            return Err(Refusal::topology_exception(format!(
                "Pattern {pattern} will match a topic that has already been registered by another source."
            )));
        }
        self.patterns.push(regex);
        Ok(())
    }
}

fn whole_name_regex(pattern: &str) -> Result<Regex> {
    // Topic names are ASCII, and Unicode classes would make each pattern slow to compile.
    let ascii = pattern.replace("\\w", "[[:word:]]").replace("\\d", "[0-9]");
    RegexBuilder::new(&format!("^(?:{ascii})$")).size_limit(1 << 17).build().map_err(|_| {
        Refusal::cannot_tell(format!(
            "The pattern `{pattern}` uses syntax that the model does not read, such as a look-around."
        ))
    })
}

impl Subscription {
    /// The topics that are read, given those that exist.
    pub fn resolve<'a>(&'a self, existing: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>> {
        match self {
            Self::Topics(topics) => Ok(topics.iter().map(|topic| &**topic).collect()),
            Self::Pattern(pattern) => {
                let regex = whole_name_regex(pattern)?;
                Ok(existing.filter(|topic| regex.is_match(topic)).collect())
            }
        }
    }
}

impl Topology {
    pub(crate) fn add_source(&mut self, name: &Name, subscription: Subscription, call: Call) -> Result<()> {
        self.require_new(name)?;
        match &subscription {
            Subscription::Topics(topics) if topics.is_empty() => {
                return Err(Refusal::topology_exception("topics cannot be empty"));
            }
            Subscription::Topics(topics) => {
                for topic in topics {
                    self.subscriptions.require_unread(topic)?;
                    self.subscriptions.topics.insert(topic.clone());
                }
            }
            Subscription::Pattern(pattern) => self.subscriptions.add_pattern(pattern)?,
        }
        self.insert(name, NodeKind::Source(subscription), Vec::new(), call.operator, call).map(drop)
    }

    pub(crate) fn add_processor(
        &mut self,
        name: &Name,
        parents: &[Name],
        label: &'static str,
        call: Call,
    ) -> Result<usize> {
        let parents = self.find_parents(name, parents)?;
        self.insert(name, NodeKind::Processor { stores: Vec::new() }, parents, label, call)
    }

    pub(crate) fn add_sink(&mut self, name: &Name, parents: &[Name], topic: Option<Name>, call: Call) -> Result<()> {
        let parents = self.find_parents(name, parents)?;
        self.insert(name, NodeKind::Sink { topic }, parents, call.operator, call).map(drop)
    }

    pub(crate) fn add_store(&mut self, name: &Name, store: Store) -> Result<()> {
        match self.stores.get(name) {
            Some(other) if other.identity != store.identity || other.is_global() || store.is_global() => {
                let kind = if other.is_global() { "GlobalStateStore" } else { "StateStore" };
                Err(Refusal::topology_exception(format!(
                    "A different {kind} has already been added with the name {name}"
                )))
            }
            Some(_) => Ok(()),
            None => {
                self.stores.insert(name.clone(), store);
                Ok(())
            }
        }
    }

    /// Adds a source, a processor and a store that every instance fills from the whole topic.
    pub(crate) fn add_global_store(
        &mut self,
        [source, processor]: [&Name; 2],
        topic: &Name,
        store: Option<(&Name, Store)>,
        call: Call,
    ) -> Result<()> {
        self.require_new(source)?;
        self.subscriptions.require_unread(topic)?;
        self.require_new(processor)?;
        let (name, store) = store.ok_or_else(|| {
            Refusal::illegal_argument("Global stores must pass in suppliers with exactly one store but got 0")
        })?;
        self.add_store(name, Store { backup: Backup::GlobalTopic(topic.clone()), ..store })?;
        self.subscriptions.global_topics.insert(topic.clone());
        let subscription = Subscription::Topics(vec![topic.clone()]);
        let source = self.insert(source, NodeKind::Source(subscription), Vec::new(), call.operator, call)?;
        let user = self.insert(
            processor,
            NodeKind::Processor { stores: vec![name.clone()] },
            vec![source],
            call.operator,
            call,
        )?;
        self.stores[name].users.push(user);
        Ok(())
    }

    pub(crate) fn connect_store(&mut self, processor: usize, name: &Name) -> Result<()> {
        let Some(store) = self.stores.get_mut(name) else {
            return Err(Refusal::topology_exception(format!("StateStore {name} is not added yet.")));
        };
        if store.is_global() {
            return Err(Refusal::topology_exception(format!(
                "Global StateStore {name} can be used by a Processor without being specified; it should not be explicitly passed."
            )));
        }
        let NodeKind::Processor { stores } = &mut self.nodes[processor].kind else {
            return Err(Refusal::topology_exception(format!(
                "cannot connect a state store {name} to a source node or a sink node."
            )));
        };
        if !stores.contains(name) {
            stores.push(name.clone());
            store.users.push(processor);
        }
        Ok(())
    }

    fn require_new(&self, name: &str) -> Result<()> {
        if self.nodes.contains_key(name) {
            return Err(Refusal::topology_exception(format!("Processor {name} is already added.")));
        }
        Ok(())
    }

    fn find_parents(&self, child: &str, names: &[Name]) -> Result<Vec<usize>> {
        self.require_new(child)?;
        if names.is_empty() {
            return Err(Refusal::topology_exception("predecessorNames cannot be empty"));
        }
        let find = |name: &Name| match self.nodes.get_full(name) {
            None if **name == *child => Err(format!("Parent node {name} is unknown (self-reference).")),
            None => Err(format!("Parent node {name} is unknown.")),
            Some((.., node)) if node.sink_topic().is_some() => Err(format!("Sink {name} cannot be used a parent.")),
            Some((index, ..)) => Ok(index),
        };
        names.iter().map(|name| find(name).map_err(Refusal::topology_exception)).collect()
    }

    fn insert(
        &mut self,
        name: &Name,
        kind: NodeKind,
        parents: Vec<usize>,
        label: &'static str,
        call: Call,
    ) -> Result<usize> {
        require_room(self.nodes.len())?;
        Ok(self.nodes.insert_full(name.clone(), Node { kind, parents, label, call: Some(call) }).0)
    }
}

pub(crate) fn require_room(nodes: usize) -> Result<()> {
    if nodes >= limits::NODES {
        return Err(Refusal::too_large(format!("The limit is {} nodes in a topology.", limits::NODES)));
    }
    Ok(())
}

impl Store {
    pub fn is_global(&self) -> bool {
        matches!(self.backup, Backup::GlobalTopic(_))
    }
}
