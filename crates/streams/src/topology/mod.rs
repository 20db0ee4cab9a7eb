//! The graph that Kafka runs: sources, processors, sinks and stores under Kafka's names.

mod copartition;
mod describe;
mod java_order;
pub(crate) mod read_describe;
mod sub_topologies;
mod wiring;

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use copartition::CopartitionGroup;
pub use sub_topologies::SubTopology;
pub(crate) use wiring::require_room;

pub type Name = Arc<str>;
pub type ByName<T> = IndexMap<Name, T, FxBuildHasher>;

/// A call in the source, such as `selectKey` on line 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Call {
    pub operator: &'static str,
    pub line: u32,
    /// Its place in `Analysis::operations`.
    pub index: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Topology {
    /// In the order of adding, so parents come before their children.
    pub nodes: ByName<Node>,
    pub stores: ByName<Store>,
    /// By name without the `application.id` prefix.
    pub repartitions: ByName<Repartition>,
    pub(crate) joined_sources: Vec<JoinedSources>,
    subscriptions: wiring::Subscriptions,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub kind: NodeKind,
    /// Indexes into `Topology::nodes`.
    pub parents: Vec<usize>,
    /// What the node does, in the DSL's words.
    pub label: &'static str,
    /// Absent when the topology was read from `describe()` text.
    pub call: Option<Call>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Source(Subscription),
    Processor {
        stores: Vec<Name>,
    },
    /// Without a topic, an extractor picks one for each record.
    Sink {
        topic: Option<Name>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subscription {
    Topics(Vec<Name>),
    Pattern(Name),
}

#[derive(Clone, Debug)]
pub struct Store {
    /// Tells apart two stores that were given one name.
    pub(crate) identity: usize,
    pub backup: Backup,
    pub name_is_generated: bool,
    pub call: Option<Call>,
    /// The later call without which a table would have had no store.
    pub needed_by: Option<Call>,
    /// Indexes of the processors that use it.
    pub users: Vec<usize>,
}

/// Where a store is restored from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backup {
    Changelog {
        cleanup_policy: Name,
    },
    SourceTopic(Name),
    GlobalTopic(Name),
    LoggingDisabled,
    /// `describe()` text does not say.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Repartition {
    pub cause: Cause,
    pub call: Option<Call>,
    pub fixed_partitions: Option<i64>,
    pub name_is_generated: bool,
}

/// Why a repartition topic exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// This call may have changed the key, and a later one depends on it.
    Marked(Call),
    /// The optimiser put one topic after this key change, in place of `replaced` topics.
    Optimised {
        mark: Call,
        replaced: usize,
    },
    Requested,
    TableRegrouped(Call),
    ForeignKeySubscription,
    ForeignKeyResponse,
    Unknown,
}

/// The source nodes that feed one join.
#[derive(Clone, Debug)]
pub(crate) struct JoinedSources {
    pub nodes: Vec<Name>,
    pub call: Call,
}

impl Node {
    pub fn topics(&self) -> &[Name] {
        match &self.kind {
            NodeKind::Source(Subscription::Topics(topics)) => topics,
            _ => &[],
        }
    }

    pub fn stores(&self) -> &[Name] {
        match &self.kind {
            NodeKind::Processor { stores } => stores,
            _ => &[],
        }
    }

    pub fn sink_topic(&self) -> Option<&Name> {
        match &self.kind {
            NodeKind::Sink { topic } => topic.as_ref(),
            _ => None,
        }
    }
}

impl Topology {
    pub fn is_repartition(&self, topic: &str) -> bool {
        self.repartitions.contains_key(topic)
    }

    pub fn node_name(&self, index: usize) -> &Name {
        self.nodes.get_index(index).expect("node indexes come from this topology").0
    }

    /// The stores that exist at run time. One that no processor is connected to is never made.
    pub fn live_stores(&self) -> impl Iterator<Item = (&Name, &Store)> {
        self.stores.iter().filter(|(_, store)| !store.users.is_empty())
    }

    /// Whether Kafka would run the two alike.
    pub(crate) fn has_same_shape(&self, other: &Self) -> bool {
        fn backups(topology: &Topology) -> impl Iterator<Item = (&Name, &Backup)> {
            topology.stores.iter().map(|(name, store)| (name, &store.backup))
        }
        self.nodes.iter().eq(&other.nodes) && backups(self).eq(backups(other))
    }

    /// A topic's name on the broker.
    pub fn full_topic_name(&self, application_id: &str, topic: &str) -> String {
        if self.is_repartition(topic) { format!("{application_id}-{topic}") } else { topic.to_owned() }
    }
}
