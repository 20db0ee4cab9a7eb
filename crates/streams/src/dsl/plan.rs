//! The graph of steps that the DSL calls leave behind, before Kafka turns it into nodes.

use std::rc::Rc;

use itertools::Itertools;

use super::names::GeneratedNames;
use super::stores::{PlannedStore, StoreId};
use super::windows::Millis;
use crate::topology::{JoinedSources, Repartition, Subscription};
use crate::{Call, Name};

pub type StepId = usize;
/// The names of the source nodes that feed a stream or a table.
pub type Sources = Rc<[Name]>;

pub const ROOT: StepId = 0;

#[derive(Clone)]
pub struct Plan {
    pub(super) steps: Vec<Step>,
    pub(super) stores: Vec<PlannedStore>,
    pub(super) joined_sources: Vec<JoinedSources>,
    pub(super) generated: GeneratedNames,
    links_made: usize,
    /// The call that is being applied.
    pub call: Call,
    /// `__enable.process.processValue.fix__`: the optimiser sees what `process` and `processValues` may change.
    pub optimiser_sees_processors: bool,
    /// `ensure.explicit.internal.resource.naming`
    pub requires_explicit_names: bool,
}

#[derive(Clone)]
pub(super) struct Step {
    pub name: Name,
    pub body: Body,
    pub call: Call,
    pub parents: Vec<StepId>,
    pub children: Vec<StepId>,
    /// Steps are assembled in this order, as far as their parents allow.
    pub rank: usize,
    pub role: Role,
    /// Whether the step's table is versioned. `None` inherits from upstream.
    pub versioned: Option<bool>,
}

/// What other rules need to know about a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    ChangesKey,
    ChangesValue,
    Merge,
    /// A repartition that Streams added by itself, and so may move.
    ImplicitRepartition,
    WindowedAggregate,
    Suppress,
}

#[derive(Clone)]
pub(super) enum Body {
    Root,
    Source {
        subscription: Subscription,
        offset_reset: Option<Name>,
        internal: Option<Repartition>,
    },
    TableSource {
        source: Name,
        topic: Name,
        store: StoreId,
    },
    GlobalStore {
        source: Name,
        topic: Name,
        store: StoreId,
    },
    Store(StoreId),
    Processor(Processor),
    Sink {
        topic: Option<Name>,
    },
    /// The step's own name is that of the source node that reads the topic back.
    Repartition {
        topic: Name,
        filter: Option<Name>,
        sink: Name,
        details: Repartition,
    },
    /// One processor for each input, and a merge that has the step's own name.
    Join {
        sides: Box<[JoinSide; 2]>,
        merge: Processor,
        windows: Option<[StepId; 2]>,
    },
    /// A stream joined to itself through one store.
    SelfJoin {
        window: Name,
        store: StoreId,
    },
}

#[derive(Clone, Default)]
pub(super) struct Processor {
    /// Empty for the operator's own name.
    pub label: &'static str,
    /// Stores that come with the processor.
    pub owns: Vec<StoreId>,
    /// Stores that must have been added before it.
    pub reads: Vec<Name>,
    /// The grace period of a stream-table join, which the table's history must cover.
    pub table_grace: Option<Millis>,
}

#[derive(Clone)]
pub(super) struct JoinSide {
    pub name: Name,
    pub parent: Name,
    pub processor: Processor,
}

impl Processor {
    pub fn labelled(label: &'static str) -> Self {
        Self { label, ..Self::default() }
    }

    pub fn owning(self, stores: impl IntoIterator<Item = StoreId>) -> Self {
        Self { owns: stores.into_iter().collect(), ..self }
    }

    pub fn reading(self, reads: Vec<Name>) -> Self {
        Self { reads, ..self }
    }
}

impl Default for Plan {
    fn default() -> Self {
        let mut plan = Self {
            steps: Vec::with_capacity(16),
            stores: Vec::new(),
            joined_sources: Vec::new(),
            generated: GeneratedNames::default(),
            links_made: 0,
            call: Call::default(),
            optimiser_sees_processors: false,
            requires_explicit_names: false,
        };
        let root = plan.add(&[], "root".into(), Body::Root);
        plan.steps[root].versioned = Some(false);
        plan
    }
}

impl Plan {
    pub fn step_count(&self) -> usize {
        self.steps.len() - 1
    }

    pub(super) fn add(&mut self, parents: &[StepId], name: Name, body: Body) -> StepId {
        let id = self.steps.len();
        let (call, role) = (self.call, Role::Plain);
        self.steps.push(Step {
            name,
            body,
            call,
            role,
            parents: Vec::new(),
            children: Vec::new(),
            rank: 0,
            versioned: None,
        });
        for &parent in parents {
            self.append(parent, id);
        }
        id
    }

    pub(super) fn add_processor(&mut self, parents: &[StepId], name: Name, processor: Processor) -> StepId {
        self.add(parents, name, Body::Processor(processor))
    }

    /// Links a step and moves it to the end of the order, even if it was linked before.
    pub(super) fn append(&mut self, parent: StepId, child: StepId) {
        self.link(parent, child);
        self.steps[child].rank = self.links_made;
        self.links_made += 1;
    }

    pub(super) fn link(&mut self, parent: StepId, child: StepId) {
        if !self.steps[child].parents.contains(&parent) {
            self.steps[child].parents.push(parent);
            self.steps[parent].children.push(child);
        }
    }

    pub(super) fn unlink(&mut self, parent: StepId, child: StepId) {
        self.steps[parent].children.retain(|&step| step != child);
        self.steps[child].parents.retain(|&step| step != parent);
    }

    pub(super) fn name_of(&self, step: StepId) -> Name {
        self.steps[step].name.clone()
    }

    pub(super) fn own_source(&self, step: StepId) -> Sources {
        Rc::new([self.name_of(step)])
    }

    /// Notes that the sources feed one join, and returns them all.
    pub(super) fn copartition<'a>(&mut self, inputs: impl IntoIterator<Item = &'a Sources>) -> Sources {
        let all = union(inputs);
        self.joined_sources.push(JoinedSources { nodes: all.to_vec(), call: self.call });
        all
    }
}

pub(super) fn union<'a>(inputs: impl IntoIterator<Item = &'a Sources>) -> Sources {
    inputs.into_iter().flat_map(|sources| sources.iter()).unique().cloned().collect()
}
