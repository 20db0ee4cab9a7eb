//! `merge.repartition.topics`: the topics that one key change causes become one topic, right after that change.
//!
//! A value change in between blocks it, since the serdes would no longer fit. When the changed streams meet in a
//! `merge` before all of their topics, the one topic goes after the merge.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::dsl::Plan;
use crate::dsl::plan::{Body, Role, StepId};
use crate::topology::{Cause, Repartition};
use crate::{Refusal, Result, limits};

/// Repartitions to replace by one, after `anchor`.
#[derive(Clone)]
pub struct Bundle {
    anchor: StepId,
    repartitions: Vec<StepId>,
}

/// Depth-first searches upstream, with one budget for all.
pub struct Search {
    budget: usize,
    visits: Vec<usize>,
    round: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self { budget: limits::GRAPH_STEPS, visits: Vec::new(), round: 0 }
    }
}

impl Search {
    fn upstream(&mut self, plan: &Plan, start: StepId, wanted: impl Fn(StepId) -> bool) -> Result<Option<StepId>> {
        self.round += 1;
        self.visits.resize(plan.steps.len().max(self.visits.len()), 0);
        let mut pending = vec![start];
        while let Some(step) = pending.pop() {
            self.budget = self
                .budget
                .checked_sub(1)
                .ok_or_else(|| Refusal::too_large("This topology is too tangled to optimise."))?;
            if std::mem::replace(&mut self.visits[step], self.round) == self.round {
                continue;
            }
            if wanted(step) {
                return Ok(Some(step));
            }
            pending.extend(plan.steps[step].parents.iter().rev());
        }
        Ok(None)
    }

    /// The child of `ancestor` through which `step` descends from it.
    fn branch(&mut self, plan: &Plan, ancestor: StepId, step: StepId) -> Result<Option<StepId>> {
        self.upstream(plan, step, |step| plan.steps[step].parents.contains(&ancestor))
    }
}

impl Plan {
    /// The bundles after key changes, and those after merges. Kafka takes the latter in no fixed order.
    pub(in crate::dsl) fn repartition_bundles(&self, search: &mut Search) -> Result<(Vec<Bundle>, Vec<Bundle>)> {
        let with_role = |role: Role| self.steps.iter().positions(move |step| step.role == role);
        let mut caused: IndexMap<StepId, Vec<StepId>> = IndexMap::new();
        for repartition in with_role(Role::ImplicitRepartition) {
            let change = search.upstream(self, repartition, |step| {
                matches!(self.steps[step].role, Role::ChangesKey | Role::ChangesValue)
            })?;
            if let Some(change) = change.filter(|&step| self.steps[step].role == Role::ChangesKey) {
                caused.entry(change).or_default().push(repartition);
            }
        }
        caused.sort_keys();

        let (mut after_merges, mut moved) = (Vec::new(), Vec::new());
        for merge in with_role(Role::Merge) {
            let mut repartitions = Vec::new();
            'changes: for (&change, topics) in &caused {
                for &topic in topics {
                    if search.branch(self, merge, topic)?.is_none() {
                        continue 'changes;
                    }
                }
                if search.branch(self, change, merge)?.is_some() {
                    repartitions.extend(topics);
                    moved.push(change);
                }
            }
            if !repartitions.is_empty() {
                after_merges.push(Bundle { anchor: merge, repartitions });
            }
        }
        caused.retain(|change, _| !moved.contains(change));
        Ok((caused.into_iter().map(|(anchor, repartitions)| Bundle { anchor, repartitions }).collect(), after_merges))
    }

    pub(in crate::dsl) fn merge_bundle(&mut self, bundle: &Bundle, search: &mut Search) -> Result<()> {
        let &Bundle { anchor, ref repartitions } = bundle;
        let first = self.steps[repartitions[0]].clone();
        let Body::Repartition { topic, details: details @ Repartition { cause: Cause::Marked(mark), .. }, .. } =
            first.body
        else {
            unreachable!("bundles hold repartitions of marked streams")
        };
        self.call = first.call;
        let pending = self
            .prepare(&topic, Repartition { cause: Cause::Optimised { mark, replaced: repartitions.len() }, ..details });
        let single = self.add_implicit_repartition(&[], pending);
        self.steps[single].rank = self.steps[anchor].rank;

        for &replaced in repartitions {
            let branch = search.branch(self, anchor, replaced)?.ok_or_else(|| self.lost_branch(replaced))?;
            self.link(single, branch);
            self.unlink(anchor, branch);
            self.bypass(replaced);
            let (old, new) = (self.name_of(replaced), self.name_of(single));
            for join in self.joined_sources.iter_mut().filter(|join| join.nodes.contains(&old)) {
                join.nodes.retain(|node| *node != old && *node != new);
                join.nodes.push(new.clone());
            }
        }
        self.link(anchor, single);
        Ok(())
    }

    fn bypass(&mut self, step: StepId) {
        let (parents, children) = (self.steps[step].parents.clone(), self.steps[step].children.clone());
        for (&child, &parent) in children.iter().cartesian_product(&parents) {
            self.link(parent, child);
        }
        parents.into_iter().for_each(|parent| self.unlink(parent, step));
        children.into_iter().for_each(|child| self.unlink(step, child));
    }

    /// Kafka moves a branch once for each of its topics, and fails on the second. It prints serdes as addresses, shown here as null.
    fn lost_branch(&self, replaced: StepId) -> Refusal {
        let step = &self.steps[replaced];
        let Body::Repartition { topic, filter: Some(filter), sink, .. } = &step.body else {
            unreachable!("bundles hold repartitions")
        };
        let (source, rank) = (&step.name, step.rank);
        let parents = step.parents.iter().map(|&parent| &self.steps[parent].name).join(", ");
        let message = format!(
            "Found a null keyChangingChild node for OptimizableRepartitionNode{{ BaseRepartitionNode{{keySerde=null, valueSerde=null, \
             sinkName='{sink}', sourceName='{source}', repartitionTopic='{topic}', processorParameters=ProcessorParameters{{processor \
             supplier class=null, fixed key processor supplier class=class org.apache.kafka.streams.kstream.internals.KStreamFilter, \
             processor name='{filter}'}}', partitioner=null, internalTopicProperties=InternalTopicProperties{{numberOfPartitions=null}}}} \
             StreamsGraphNode{{nodeName='{source}', buildPriority={rank}, hasWrittenToTopology=false, keyChangingOperation=false, \
             valueChangingOperation=false, mergeNode=false, parentNodes=[{parents}]}} }}"
        );
        Refusal::throws("StreamsException", message).at(step.call.line)
    }
}
