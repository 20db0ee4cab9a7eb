//! Tables. A `KTable` has a store only if it is named or an operator needs its rows.

use std::rc::Rc;

use itertools::Itertools;

use super::plan::{Body, Processor, ROOT, Role, Sources, StepId};
use super::stores::KEY_VALUE_POLICY;
use super::{Plan, StoreId, StoreSpec, Stream, names};
use crate::{Name, Refusal, Result};

pub struct Table {
    pub(super) step: StepId,
    pub(super) sources: Sources,
    /// The stores that a lookup in this table reads: its own, or else those upstream that its rows derive from.
    pub(super) backing: Rc<[StoreId]>,
}

impl Plan {
    pub fn table(&mut self, topic: Name, named: Option<&Name>, spec: StoreSpec) -> Result<Table> {
        let store = self.store_on_demand(spec, &format!("{topic}-"));
        let [source, processor] = self.table_source_names(named)?;
        let sources = [source.clone()].into();
        let step = self.add(&[ROOT], processor, Body::TableSource { source, topic, store });
        Ok(self.table_over(step, sources, store))
    }

    pub fn global_table(&mut self, topic: Name, named: Option<&Name>, materialized: Option<StoreSpec>) -> Result<()> {
        // An unnamed `Materialized` leaves a global table without its store, and the build fails.
        let is_default = materialized.is_none();
        let mut spec = materialized.unwrap_or_default();
        if spec.is_versioned() {
            return Err(Refusal::topology_exception("GlobalTables cannot be versioned."));
        }
        spec.disable_logging()?;
        let store = self.store_on_demand(spec, &format!("{topic}-"));
        self.stores[store].exists |= is_default;
        self.add_global_store(topic, named, store)
    }

    pub fn stream_to_table(&mut self, input: &Stream, named: Option<&Name>, spec: StoreSpec) -> Result<Table> {
        const PREFIX: &str = "KSTREAM-TOTABLE-";
        let name = self.node_name(named, PREFIX)?;
        let store = self.store_on_demand(spec, PREFIX);
        let (mut parent, mut sources) = (input.step, input.sources.clone());
        if let Some(mark) = input.mark {
            let pending = self.prepare_for_mark(&name, mark, named.is_none());
            parent = self.add_implicit_repartition(&[input.step], pending);
            sources = self.own_source(parent);
        }
        let step = self.add_processor(&[parent], name, Processor::default().owning([store]));
        Ok(self.table_over(step, sources, store))
    }

    pub fn table_to_stream(&mut self, input: &Table, named: Option<&Name>) -> Result<Stream> {
        let name = self.node_name(named, "KTABLE-TOSTREAM-")?;
        let step = self.add_processor(&[input.step], name, Processor::default());
        Ok(Stream::new(step, input.sources.clone(), None))
    }

    /// `filter`, `mapValues` and `transformValues` get a store only under a name. Otherwise they are worked out on each lookup.
    pub fn derive_table(
        &mut self,
        input: &Table,
        named: Option<&Name>,
        materialized: Option<StoreSpec>,
        reads: Vec<Name>,
    ) -> Result<Table> {
        let prefix = match self.call.operator {
            "mapValues" => "KTABLE-MAPVALUES-",
            "transformValues" => "KTABLE-TRANSFORMVALUES-",
            _ => "KTABLE-FILTER-",
        };
        let versioned = materialized.as_ref().map(StoreSpec::is_versioned);
        if materialized.as_ref().is_some_and(|spec| spec.name.is_none()) && self.call.operator != "transformValues" {
            self.skip_number();
        }
        let store =
            materialized.filter(|spec| spec.name.is_some()).map(|spec| self.store(spec, prefix, KEY_VALUE_POLICY));
        let name = self.node_name(named, prefix)?;
        let step = self.add_processor(&[input.step], name, Processor::default().owning(store).reading(reads));
        self.steps[step].versioned = versioned;
        let backing = store.map_or_else(|| input.backing.clone(), |store| [store].into());
        Ok(Table { step, sources: input.sources.clone(), backing })
    }

    pub fn suppress(
        &mut self,
        input: &Table,
        named: Option<&Name>,
        until_close: bool,
        buffer: StoreSpec,
    ) -> Result<Table> {
        const PREFIX: &str = "KTABLE-SUPPRESS-";
        self.require_seen_stores()?;
        if self.steps[input.step].versioned == Some(true) {
            return Err(Refusal::topology_exception("suppress() is only supported for non-versioned KTables"));
        }
        let name = named.cloned().unwrap_or_else(|| self.generate(PREFIX));
        if until_close {
            self.require_windows_upstream(input.step)?;
        }
        let store_name =
            named.map_or_else(|| self.generate("KTABLE-SUPPRESS-STATE-STORE-"), |name| names::suffixed(name, "-store"));
        if named.is_none() && !buffer.logging_disabled {
            self.generated.changelogs_of.push(store_name.clone());
        }
        let store = self.named_store(store_name, buffer, KEY_VALUE_POLICY, named.is_none());
        self.need_rows(input);
        let step = self.add_processor(&[input.step], name, Processor::default().owning([store]));
        self.steps[step].role = Role::Suppress;
        self.steps[step].versioned = Some(false);
        // Kafka forgets the sources here, so a later join does not co-partition them.
        let sources = self.own_source(input.step);
        Ok(Table { step, sources, backing: [store].iter().chain(&*input.backing).copied().collect() })
    }

    /// Makes the stores that back a table, and returns their names.
    pub(super) fn need_rows(&mut self, table: &Table) -> Vec<Name> {
        for &store in &*table.backing {
            let store = &mut self.stores[store];
            if !store.exists {
                (store.exists, store.needed_by) = (true, Some(self.call));
            }
        }
        table.backing.iter().map(|&store| self.store_name(store)).collect()
    }

    /// A table whose rows are in one store.
    pub(super) fn table_over(&mut self, step: StepId, sources: Sources, store: StoreId) -> Table {
        self.steps[step].versioned = Some(self.stores[store].spec.is_versioned());
        Table { step, sources, backing: [store].into() }
    }

    /// Every path upstream must meet a windowed aggregation, or there is no window to wait for.
    fn require_windows_upstream(&self, start: StepId) -> Result<()> {
        let mut seen = vec![false; self.steps.len()];
        let (mut path, mut pending) = (Vec::new(), vec![(start, 0)]);
        while let Some((step, depth)) = pending.pop() {
            if std::mem::replace(&mut seen[step], true) || self.steps[step].role == Role::WindowedAggregate {
                continue;
            }
            path.truncate(depth);
            path.push(step);
            if step == ROOT {
                let chain = path.iter().rev().map(|&step| &self.steps[step].name).join("->");
                return Err(Refusal::topology_exception(format!(
                    "Window close time is only defined for windowed computations. Got [{chain}]."
                )));
            }
            pending.extend(self.steps[step].parents.iter().rev().map(|&parent| (parent, depth + 1)));
        }
        Ok(())
    }

    /// A table inherits being versioned from upstream, and such a table cannot be suppressed.
    pub(super) fn check_suppressed_tables(&self) -> Result<()> {
        let mut versioned: Vec<bool> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let inherited = step.parents.iter().all(|&parent| versioned[parent]);
            if inherited && step.role == Role::Suppress {
                let message = "suppress() is only supported for non-versioned KTables (note that version semantics might be inherited from upstream)";
                return Err(Refusal::topology_exception(message).at(step.call.line));
            }
            versioned.push(step.versioned.unwrap_or(inherited));
        }
        Ok(())
    }
}
