//! State stores: their names, whether they exist at all, and the cleanup policy of their changelogs.

use super::plan::{Body, ROOT};
use super::windows::Millis;
use super::{Plan, names};
use crate::topology::{Backup, Store};
use crate::{Call, Name, Refusal, Result};

pub type StoreId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreKind {
    KeyValue,
    Versioned {
        history: Millis,
    },
    Window {
        retention: Millis,
        size: Millis,
        keeps_duplicates: Option<bool>,
    },
    Session,
    /// Made by a supplier that is not in the text, so it may be versioned.
    Unseen,
}

/// What `Stores.persistentKeyValueStore("name")` and its kin return.
#[derive(Clone, Debug)]
pub struct Supplier {
    pub name: Name,
    pub kind: StoreKind,
}

/// What the code says about a store, in a `Materialized` or a `StoreBuilder`.
#[derive(Clone, Debug, Default)]
pub struct StoreSpec {
    pub name: Option<Name>,
    /// Set when a supplier makes the store.
    pub kind: Option<StoreKind>,
    pub logging_disabled: bool,
    pub cleanup_policy: Option<Name>,
    /// The topic configuration is a map such as `Map.of(..)`, which Kafka fails to clear.
    pub immutable_topic_config: bool,
    pub retention: Millis,
}

#[derive(Clone)]
pub(super) struct PlannedStore {
    pub name: Name,
    pub spec: StoreSpec,
    pub default_policy: &'static str,
    /// False for a table's store until the table is named or something needs its rows.
    pub exists: bool,
    pub name_is_generated: bool,
    pub call: Call,
    pub needed_by: Option<Call>,
}

pub(super) const KEY_VALUE_POLICY: &str = "compact";
pub(super) const WINDOW_POLICY: &str = "compact,delete";

impl StoreSpec {
    pub fn supplied_by(supplier: &Supplier) -> Self {
        Self { name: Some(supplier.name.clone()), kind: Some(supplier.kind), ..Self::default() }
    }

    pub fn is_versioned(&self) -> bool {
        matches!(self.kind, Some(StoreKind::Versioned { .. }))
    }

    pub fn disable_logging(&mut self) -> Result<()> {
        if self.immutable_topic_config {
            return Err(Refusal::throws("UnsupportedOperationException", ""));
        }
        self.logging_disabled = true;
        self.cleanup_policy = None;
        Ok(())
    }
}

impl Plan {
    pub(super) fn named_store(
        &mut self,
        name: Name,
        spec: StoreSpec,
        default_policy: &'static str,
        name_is_generated: bool,
    ) -> StoreId {
        let call = self.call;
        self.stores.push(PlannedStore {
            name,
            spec,
            default_policy,
            exists: true,
            name_is_generated,
            call,
            needed_by: None,
        });
        self.stores.len() - 1
    }

    /// A store that is made in any case, under a generated name if it has none.
    pub(super) fn store(&mut self, spec: StoreSpec, prefix: &str, default_policy: &'static str) -> StoreId {
        let name = spec.name.clone().unwrap_or_else(|| self.generate(&[prefix, "STATE-STORE-"].concat()));
        let name_is_generated = spec.name.is_none();
        let store = self.named_store(name, spec, default_policy, name_is_generated);
        if name_is_generated {
            self.note_generated_store(store);
        }
        store
    }

    /// A table's store. Unless it is named, it is made only once an operator needs the table's rows.
    pub(super) fn store_on_demand(&mut self, spec: StoreSpec, prefix: &str) -> StoreId {
        let store = self.store(spec, prefix, KEY_VALUE_POLICY);
        self.stores[store].exists = !self.stores[store].name_is_generated;
        store
    }

    pub(super) fn note_generated_store(&mut self, store: StoreId) {
        let PlannedStore { name, spec, .. } = &self.stores[store];
        self.generated.stores.push(name.clone());
        if !spec.logging_disabled {
            self.generated.changelogs_of.push(name.clone());
        }
    }

    /// For the rules that turn on whether a table is versioned.
    pub(super) fn require_seen_stores(&self) -> Result<()> {
        match self.stores.iter().find(|store| store.spec.kind == Some(StoreKind::Unseen)) {
            Some(store) => Err(Refusal::cannot_tell(format!(
                "This depends on whether the store {} is versioned, which the text does not show.",
                store.name
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn store_name(&self, store: StoreId) -> Name {
        self.stores[store].name.clone()
    }

    /// `Stores.keyValueStoreBuilder(..)` and its kin.
    pub fn store_builder(&mut self, supplier: &Supplier) -> StoreId {
        let windowed = matches!(supplier.kind, StoreKind::Window { .. } | StoreKind::Session);
        let policy = if windowed { WINDOW_POLICY } else { KEY_VALUE_POLICY };
        self.named_store(supplier.name.clone(), StoreSpec::supplied_by(supplier), policy, false)
    }

    pub fn store_spec(&mut self, store: StoreId) -> &mut StoreSpec {
        &mut self.stores[store].spec
    }

    pub fn add_state_store(&mut self, store: StoreId) {
        self.stores[store].call = self.call;
        self.add(&[ROOT], self.store_name(store), Body::Store(store));
    }

    pub fn add_global_store(&mut self, topic: Name, named: Option<&Name>, store: StoreId) -> Result<()> {
        let [source, processor] = self.table_source_names(named)?;
        self.add(&[ROOT], processor, Body::GlobalStore { source, topic, store });
        Ok(())
    }

    pub(super) fn table_source_names(&mut self, named: Option<&Name>) -> Result<[Name; 2]> {
        Ok([self.suffixed_name(named, "-source", names::SOURCE)?, self.node_name(named, "KTABLE-SOURCE-")?])
    }

    /// The store as the topology has it, if it exists.
    pub fn finished_store(&self, identity: StoreId) -> Option<(&Name, Store)> {
        let PlannedStore { name, spec, default_policy, exists, name_is_generated, call, needed_by } =
            &self.stores[identity];
        let backup = if spec.logging_disabled {
            Backup::LoggingDisabled
        } else {
            Backup::Changelog {
                cleanup_policy: spec.cleanup_policy.clone().unwrap_or_else(|| (*default_policy).into()),
            }
        };
        let (name_is_generated, call, needed_by) = (*name_is_generated, Some(*call), *needed_by);
        exists.then_some((name, Store { identity, backup, name_is_generated, call, needed_by, users: Vec::new() }))
    }
}
