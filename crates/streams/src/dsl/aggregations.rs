//! Grouping and aggregating. Grouping alone makes no topic: each aggregation of a marked stream does.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::plan::{Body, Processor, Role, Sources, StepId};
use super::stores::{KEY_VALUE_POLICY, WINDOW_POLICY};
use super::{Plan, StoreId, StoreSpec, Stream, Table, Windows, names, repartition};
use crate::topology::Cause;
use crate::{Call, Name, Result};

pub struct GroupedStream {
    stream: Stream,
    /// From `Grouped`. A named topic is shared by all aggregations of the grouping.
    name: Option<Name>,
    shared_repartition: Cell<Option<StepId>>,
}

pub struct GroupedTable {
    step: StepId,
    call: Call,
    name: Option<Name>,
    shared_repartition: Cell<Option<StepId>>,
}

#[derive(Default)]
pub struct Cogroup {
    /// Each input, with the step that feeds its aggregator once there is one.
    inputs: RefCell<Vec<(Rc<GroupedStream>, Option<StepId>)>>,
}

/// The arguments of `count`, `reduce` or `aggregate`.
pub struct Aggregation<'a> {
    pub named: Option<&'a Name>,
    pub materialized: Option<StoreSpec>,
    pub windows: Option<Windows>,
}

impl Cogroup {
    pub fn add(&self, input: Rc<GroupedStream>) {
        let mut inputs = self.inputs.borrow_mut();
        if !inputs.iter().any(|(known, _)| Rc::ptr_eq(known, &input)) {
            inputs.push((input, None));
        }
    }
}

impl GroupedStream {
    pub fn new(input: &Stream, name: Option<Name>) -> Self {
        Self {
            stream: Stream::new(input.step, input.sources.clone(), input.mark),
            name,
            shared_repartition: Cell::new(None),
        }
    }
}

impl Plan {
    pub fn aggregate_stream(&mut self, input: &GroupedStream, aggregation: Aggregation<'_>) -> Result<Table> {
        let Aggregation { named, materialized, windows } = aggregation;
        let prefix = if self.call.operator == "reduce" { "KSTREAM-REDUCE-" } else { "KSTREAM-AGGREGATE-" };
        // `count` skips a number here to keep the names of old releases. Sliding windows came later.
        let unnamed_materialized = materialized.as_ref().is_some_and(|spec| spec.name.is_none());
        if self.call.operator == "count" && unnamed_materialized && !matches!(windows, Some(Windows::Sliding { .. })) {
            self.skip_number();
        }
        let store = self.aggregate_store(materialized, prefix, windows)?;
        let name = self.node_name(named, prefix)?;

        let (mut parent, mut sources) = (input.stream.step, input.stream.sources.clone());
        if let Some(pending) = self.prepare_for_grouping(input, store) {
            sources = [pending.source.clone()].into();
            let shared = input.shared_repartition.get().filter(|_| input.name.is_some());
            parent = shared.unwrap_or_else(|| self.add_implicit_repartition(&[], pending));
            self.append(input.stream.step, parent);
            input.shared_repartition.set(Some(parent));
        }
        let step = self.add_aggregator(parent, name, store, windows);
        Ok(self.table_over(step, sources, store))
    }

    /// Several groupings feed one store, each through its own aggregator.
    pub fn aggregate_cogroup(&mut self, cogroup: &Cogroup, aggregation: Aggregation<'_>) -> Result<Table> {
        const PREFIX: &str = "COGROUPKSTREAM-AGGREGATE-";
        let Aggregation { named, materialized, windows } = aggregation;
        let store = self.aggregate_store(materialized, PREFIX, windows)?;
        let mut inputs = cogroup.inputs.borrow_mut();
        let mut parents = Vec::new();
        for (input, feed) in inputs.iter_mut() {
            let pending = self.prepare_for_grouping(input, store);
            let upstream = input.stream.step;
            parents.push(*feed.get_or_insert_with(|| {
                pending.map_or(upstream, |pending| self.add_implicit_repartition(&[upstream], pending))
            }));
        }
        self.copartition(inputs.iter().map(|(input, _)| &input.stream.sources));

        let mut aggregators = Vec::new();
        for (index, parent) in parents.into_iter().enumerate() {
            let name = self.suffixed_name(named, &format!("-cogroup-agg-{index}"), PREFIX)?;
            let step = self.add_aggregator(parent, name, store, windows);
            self.steps[step].versioned = windows.is_none().then(|| self.stores[store].spec.is_versioned());
            aggregators.push(step);
        }
        let name = self.suffixed_name(named, "-cogroup-merge", "COGROUPKSTREAM-MERGE-")?;
        let step = self.add_processor(&aggregators, name, Processor::labelled("merge results"));
        Ok(Table { step, sources: self.own_source(step), backing: [store].into() })
    }

    /// Regrouping must take a row's old value out of its old group, so the table needs its store.
    pub fn group_table(&mut self, input: &Table, name: Option<Name>) -> Result<GroupedTable> {
        let select = self.node_name(name.as_ref(), "KTABLE-SELECT-")?;
        let step = self.add_processor(&[input.step], select, Processor::default());
        self.need_rows(input);
        Ok(GroupedTable { step, call: self.call, name, shared_repartition: Cell::new(None) })
    }

    /// A regrouped table always goes through a topic.
    pub fn aggregate_table(&mut self, input: &GroupedTable, aggregation: Aggregation<'_>) -> Result<Table> {
        const PREFIX: &str = "KTABLE-AGGREGATE-";
        let Aggregation { named, materialized, .. } = aggregation;
        let store = self.aggregate_store(materialized, PREFIX, None)?;
        let sink = self.suffixed_name(named, "-sink", names::SINK)?;
        let source = self.suffixed_name(named, "-source", names::SOURCE)?;
        let name = self.node_name(named, if self.call.operator == "reduce" { "KTABLE-REDUCE-" } else { PREFIX })?;

        let sources: Sources = [source.clone()].into();
        let parent = input.shared_repartition.get().filter(|_| input.name.is_some()).unwrap_or_else(|| {
            let topic = names::suffixed(input.name.as_ref().unwrap_or(&self.stores[store].name), repartition::SUFFIX);
            let details = self.details(
                Cause::TableRegrouped(input.call),
                input.name.is_none() && self.stores[store].name_is_generated,
            );
            self.add(&[], source, Body::Repartition { topic, filter: None, sink, details })
        });
        self.append(input.step, parent);
        input.shared_repartition.set(Some(parent));
        let step = self.add_aggregator(parent, name, store, None);
        Ok(self.table_over(step, sources, store))
    }

    fn aggregate_store(
        &mut self,
        materialized: Option<StoreSpec>,
        prefix: &str,
        windows: Option<Windows>,
    ) -> Result<StoreId> {
        let policy = if windows.is_some() { WINDOW_POLICY } else { KEY_VALUE_POLICY };
        let store = self.store(materialized.unwrap_or_default(), prefix, policy);
        if let Some(windows) = windows {
            windows.check_retention(&self.stores[store].name, self.stores[store].spec.retention)?;
        }
        Ok(store)
    }

    /// The topic is named after the grouping, or else after the store.
    fn prepare_for_grouping(&mut self, input: &GroupedStream, store: StoreId) -> Option<repartition::Pending> {
        let mark = input.stream.mark?;
        let prefix = input.name.clone().unwrap_or_else(|| self.store_name(store));
        Some(self.prepare_for_mark(&prefix, mark, input.name.is_none() && self.stores[store].name_is_generated))
    }

    fn add_aggregator(&mut self, parent: StepId, name: Name, store: StoreId, windows: Option<Windows>) -> StepId {
        let step = self.add_processor(&[parent], name, Processor::default().owning([store]));
        if windows.is_some() {
            self.steps[step].role = Role::WindowedAggregate;
        }
        step
    }
}
