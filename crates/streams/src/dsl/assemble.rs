//! `build()`: optimises the plan, then turns its steps into nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::optimise::Search;
use super::plan::{Body, Processor, ROOT, Step};
use super::stream_joins::MUST_BE_VERSIONED;
use super::{Millis, Optimisations, Plan, StoreKind};
use crate::topology::{Backup, Subscription};
use crate::{Call, Name, Refusal, Result, Topology};

/// How many merges may each claim repartition topics before trying every order of them costs too much.
const MERGES_IN_ANY_ORDER: usize = 4;

impl Plan {
    pub fn build(mut self, optimisations: Optimisations) -> Result<Topology> {
        // Found first, while parents still precede their children, and thrown in Kafka's order.
        let suppressed_tables = self.check_suppressed_tables();
        self.share_sources()?;
        let finish = |mut plan: Self| {
            if optimisations.single_store_self_join {
                plan.share_self_join_stores()?;
            }
            suppressed_tables.clone()?;
            plan.assemble(optimisations)
        };
        if !optimisations.merge_repartition_topics {
            return finish(self);
        }

        let mut search = Search::default();
        let (after_key_changes, after_merges) = self.repartition_bundles(&mut search)?;
        for bundle in &after_key_changes {
            self.merge_bundle(bundle, &mut search)?;
        }
        let varies = || {
            Refusal::cannot_tell(
                "Kafka optimises these merges in an order that differs from run to run, and the result can differ with it.",
            )
        };
        if after_merges.len() > MERGES_IN_ANY_ORDER {
            return Err(varies());
        }
        let mut outcomes = after_merges.iter().permutations(after_merges.len()).map(|order| {
            let mut plan = self.clone();
            order.into_iter().try_for_each(|bundle| plan.merge_bundle(bundle, &mut search))?;
            finish(plan)
        });
        let first = outcomes.next().expect("there is always one order");
        let is_same = |other: Result<Topology>| match (&first, other) {
            (Ok(first), Ok(other)) => first.has_same_shape(&other),
            (first, other) => first.as_ref().err() == other.as_ref().err(),
        };
        if outcomes.all(is_same) { first } else { Err(varies()) }
    }

    fn assemble(mut self, optimisations: Optimisations) -> Result<Topology> {
        let mut topology = Topology::default();
        topology.nodes.reserve(self.steps.len() * 2);
        let mut waiting_for = self.steps.iter().map(|step| step.parents.len()).collect_vec();
        let mut ready = BinaryHeap::from([Reverse((0, ROOT))]);
        while let Some(Reverse((_, id))) = ready.pop() {
            let step = &self.steps[id];
            self.add_nodes(&mut topology, step, optimisations).map_err(|refusal| refusal.at(step.call.line))?;
            for &child in &step.children {
                waiting_for[child] -= 1;
                if waiting_for[child] == 0 {
                    ready.push(Reverse((self.steps[child].rank, child)));
                }
            }
        }
        topology.joined_sources = std::mem::take(&mut self.joined_sources);
        topology.check_fixed_partitions()?;
        self.check_explicit_names()?;
        Ok(topology)
    }

    fn add_nodes(&self, topology: &mut Topology, step: &Step, optimisations: Optimisations) -> Result<()> {
        let Step { name, call, .. } = step;
        let parents = step.parents.iter().map(|&parent| self.name_of(parent)).collect_vec();
        let one_topic = |topic: &Name| Subscription::Topics(vec![topic.clone()]);
        match &step.body {
            Body::Root => Ok(()),
            Body::Source { subscription, internal, .. } => {
                if let (Subscription::Topics(topics), Some(details)) = (subscription, internal) {
                    topology.repartitions.insert(topics[0].clone(), details.clone());
                }
                topology.add_source(name, subscription.clone(), *call)
            }
            Body::TableSource { source, topic, store } => {
                topology.add_source(source, one_topic(topic), *call)?;
                self.add_processor_node(
                    topology,
                    name,
                    std::slice::from_ref(source),
                    &Processor::default().owning([*store]),
                    *call,
                )?;
                let store = &self.stores[*store];
                if optimisations.reuse_source_topics && store.exists {
                    store.spec.clone().disable_logging()?;
                    topology.stores[&store.name].backup = Backup::SourceTopic(topic.clone());
                }
                Ok(())
            }
            Body::GlobalStore { source, topic, store } => {
                topology.add_global_store([source, name], topic, self.finished_store(*store), *call)
            }
            Body::Store(store) => {
                self.finished_store(*store).map_or(Ok(()), |(name, store)| topology.add_store(name, store))
            }
            Body::Processor(processor) => self.add_processor_node(topology, name, &parents, processor, *call),
            Body::Sink { topic } => topology.add_sink(name, &parents, topic.clone(), *call),
            Body::Repartition { topic, filter, sink, details } => {
                topology.repartitions.insert(topic.clone(), details.clone());
                if let Some(filter) = filter {
                    topology.add_processor(filter, &parents, "null-key filter", *call)?;
                }
                topology.add_sink(
                    sink,
                    filter.as_ref().map_or(&parents, std::slice::from_ref),
                    Some(topic.clone()),
                    *call,
                )?;
                topology.add_source(name, one_topic(topic), *call)
            }
            Body::Join { sides, merge, .. } => {
                for side in sides.iter() {
                    self.add_processor_node(
                        topology,
                        &side.name,
                        std::slice::from_ref(&side.parent),
                        &side.processor,
                        *call,
                    )?;
                }
                self.add_processor_node(topology, name, &[sides[0].name.clone(), sides[1].name.clone()], merge, *call)
            }
            Body::SelfJoin { window, store } => self.add_processor_node(
                topology,
                name,
                std::slice::from_ref(window),
                &Processor::labelled("self-join").owning([*store]),
                *call,
            ),
        }
    }

    fn add_processor_node(
        &self,
        topology: &mut Topology,
        name: &Name,
        parents: &[Name],
        processor: &Processor,
        call: Call,
    ) -> Result<()> {
        let label = if processor.label.is_empty() { call.operator } else { processor.label };
        let node = topology.add_processor(name, parents, label, call)?;
        for (name, store) in processor.owns.iter().filter_map(|&store| self.finished_store(store)) {
            topology.add_store(name, store)?;
            topology.connect_store(node, name)?;
        }
        for name in &processor.reads {
            topology.connect_store(node, name)?;
        }
        if let Some(grace) = processor.table_grace {
            for name in &processor.reads {
                check_history(self.stores[topology.stores[name].identity].spec.kind, grace)?;
            }
        }
        Ok(())
    }
}

fn check_history(table: Option<StoreKind>, grace: Millis) -> Result<()> {
    match table {
        Some(StoreKind::Versioned { history: Some(history) }) if grace > Some(history) => {
            Err(Refusal::illegal_argument("History retention must be at least grace period."))
        }
        Some(StoreKind::Versioned { .. }) => Ok(()),
        _ => Err(Refusal::illegal_argument(MUST_BE_VERSIONED)),
    }
}
