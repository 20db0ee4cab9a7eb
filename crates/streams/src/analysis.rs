//! From pasted text to a topology, and the facts that are read straight off it.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::dsl::{Optimisations, validate_name};
use crate::topology::{Backup, CopartitionGroup, Store, SubTopology, read_describe};
use crate::{Call, Name, Refusal, Result, Settings, Topology, java, limits};

#[derive(Clone, Debug)]
pub struct Analysis {
    pub topology: Topology,
    pub sub_topologies: Vec<SubTopology>,
    /// Those that came with the text, over those that the code sets.
    pub settings: Settings,
    /// The DSL calls in the order in which they ran. Empty for `describe()` text.
    pub operations: Vec<Operation>,
    /// Names that the text does not show, such as `‹ORDERS_TOPIC›`. Different stand-ins are taken to be different names.
    pub stand_ins: Vec<Name>,
    pub(crate) optimisations: Optimisations,
}

#[derive(Clone, Debug)]
pub struct Operation {
    pub call: Call,
    /// Such as `KStream`.
    pub receiver: &'static str,
    /// The function visibly returns the key, or the value, that it was given.
    pub keeps_key: bool,
    pub keeps_value: bool,
}

pub struct Changelog<'a> {
    pub topic: String,
    pub cleanup_policy: &'a str,
    pub store_name: &'a Name,
    pub store: &'a Store,
}

/// Reads Java, or the output of `describe()`. Without a `build()` in the text, the settings are passed to it.
pub fn analyse(source: &str, settings: &Settings) -> Result<Analysis> {
    if source.len() > limits::SOURCE_BYTES {
        return Err(Refusal::too_large(format!("The limit is {} KiB of source.", limits::SOURCE_BYTES / 1024)));
    }
    if read_describe::looks_like_describe(source) {
        let (topology, sub_topologies) = read_describe::read(source)?;
        let (operations, stand_ins, optimisations) = Default::default();
        return Ok(Analysis {
            topology,
            sub_topologies,
            settings: settings.clone(),
            operations,
            stand_ins,
            optimisations,
        });
    }
    let java::Program { topology, settings, optimisations, operations, stand_ins } = java::run(source, settings)?;
    require_legal_topic_names(&topology)?;
    Ok(Analysis { sub_topologies: topology.sub_topologies(), topology, settings, operations, stand_ins, optimisations })
}

/// Some names get past `build()` and then cannot become topics.
fn require_legal_topic_names(topology: &Topology) -> Result<()> {
    let logged = topology.live_stores().filter(|(_, store)| matches!(store.backup, Backup::Changelog { .. }));
    let mut names = topology
        .repartitions
        .iter()
        .map(|(name, topic)| (name, topic.call))
        .chain(logged.map(|(name, store)| (name, store.call)));
    let Some((name, call)) = names.find(|(name, _)| validate_name(name).is_err()) else { return Ok(()) };
    let message = format!(
        "`{name}` cannot be part of a topic's name, so this builds but never runs. Use only letters, digits, `.`, `_` and `-`."
    );
    Err(Refusal::cannot_tell(message).at(call.map_or(1, |call| call.line)))
}

impl Analysis {
    pub fn application_id(&self) -> &str {
        self.settings.get("application.id").ok().flatten().unwrap_or("app")
    }

    /// `describe()` text shows neither logging nor joins, so changelogs and co-partitioning are unknown for it.
    pub fn is_from_describe(&self) -> bool {
        self.operations.is_empty()
    }

    pub fn describe(&self) -> Result<String> {
        self.topology.describe(&self.sub_topologies)
    }

    pub fn full_topic_name(&self, topic: &str) -> String {
        self.topology.full_topic_name(self.application_id(), topic)
    }

    pub fn changelogs(&self) -> impl Iterator<Item = Changelog<'_>> {
        self.topology.live_stores().filter_map(|(store_name, store)| match &store.backup {
            Backup::Changelog { cleanup_policy } => Some(Changelog {
                topic: format!("{}-{store_name}-changelog", self.application_id()),
                cleanup_policy,
                store_name,
                store,
            }),
            _ => None,
        })
    }

    /// Those that have tasks, which a global store's does not.
    pub fn working_sub_topologies(&self) -> impl Iterator<Item = &SubTopology> {
        self.sub_topologies.iter().filter(|group| !group.is_global)
    }

    /// Before start-up, when a pattern has matched no topic yet.
    pub fn copartition_groups(&self) -> Result<Vec<CopartitionGroup>> {
        self.topology.copartition_groups(self.application_id(), |node| self.topology.nodes[node].topics().to_vec())
    }

    /// The facts as `streamwise topology --format json` prints them.
    pub fn facts(&self) -> Result<Value> {
        let working = self.working_sub_topologies().count();
        let changelogs =
            self.changelogs().sorted_by(|a, b| a.topic.cmp(&b.topic)).map(|log| (log.topic, log.cleanup_policy.into()));
        let groups = self.copartition_groups()?.into_iter().map(|group| group.topics).sorted().collect_vec();
        let from_code = |value: Value| if self.is_from_describe() { Value::Null } else { value };
        Ok(json!({
            "repartition_topics": self.topology.repartitions.keys().map(|topic| self.full_topic_name(topic)).sorted().collect_vec(),
            "changelog_topics": from_code(Value::Object(changelogs.collect())),
            "sub_topologies": working,
            "global_stores": self.sub_topologies.len() - working,
            "copartition_groups": from_code(groups.into()),
            "state_stores": self.topology.live_stores().map(|(name, _)| name).sorted().collect_vec(),
        }))
    }
}
