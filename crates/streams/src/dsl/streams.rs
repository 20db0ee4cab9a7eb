//! Sources, sinks and the stateless operators of a `KStream`, and which of them mark it for repartitioning.

use std::cell::Cell;

use super::plan::{Body, Processor, ROOT, Role, Sources, StepId, union};
use super::{Plan, StoreId, names};
use crate::topology::Subscription;
use crate::{Call, Name, Result};

pub struct Stream {
    pub(super) step: StepId,
    pub(super) sources: Sources,
    /// The call that may have changed the key, unless a repartition has followed.
    pub mark: Option<Call>,
    /// The repartition made for this stream's last join, which an unnamed join takes again.
    pub(super) join_repartition: Cell<Option<StepId>>,
}

pub struct Split {
    splitter: Stream,
    branches: Cell<usize>,
}

impl Stream {
    pub(super) fn new(step: StepId, sources: Sources, mark: Option<Call>) -> Self {
        Self { step, sources, mark, join_repartition: Cell::new(None) }
    }
}

impl Plan {
    pub fn stream(
        &mut self,
        subscription: Subscription,
        named: Option<&Name>,
        offset_reset: Option<Name>,
    ) -> Result<Stream> {
        let name = self.node_name(named, names::SOURCE)?;
        let step = self.add(&[ROOT], name, Body::Source { subscription, offset_reset, internal: None });
        Ok(Stream::new(step, self.own_source(step), None))
    }

    /// The mark goes by the operator. Streams never looks at whether the key really changes.
    pub fn stateless(&mut self, input: &Stream, operator: &str, named: Option<&Name>) -> Result<Stream> {
        let (prefix, role) = match operator {
            "filter" | "filterNot" => ("KSTREAM-FILTER-", Role::Plain),
            "peek" => ("KSTREAM-PEEK-", Role::Plain),
            "foreach" => ("KSTREAM-FOREACH-", Role::Plain),
            "print" => ("KSTREAM-PRINTER-", Role::Plain),
            "mapValues" => ("KSTREAM-MAPVALUES-", Role::ChangesValue),
            "flatMapValues" => ("KSTREAM-FLATMAPVALUES-", Role::ChangesValue),
            "map" => ("KSTREAM-MAP-", Role::ChangesKey),
            "flatMap" => ("KSTREAM-FLATMAP-", Role::ChangesKey),
            "selectKey" | "groupBy" => ("KSTREAM-KEY-SELECT-", Role::ChangesKey),
            _ => unreachable!("{operator} is not a stateless operator"),
        };
        let name = self.node_name(named, prefix)?;
        let stream = self.follow(input, name, Processor::default(), role == Role::ChangesKey);
        self.steps[stream.step].role = role;
        Ok(stream)
    }

    /// `process` marks the stream, and `processValues` does not. Neither repartitions its own input.
    pub fn process(&mut self, input: &Stream, named: Option<&Name>, owns: Vec<StoreId>, reads: Vec<Name>) -> Stream {
        let changes_key = self.call.operator == "process";
        let (prefix, role) = if changes_key {
            ("KSTREAM-PROCESSOR-", Role::ChangesKey)
        } else {
            ("KSTREAM-PROCESSVALUES-", Role::ChangesValue)
        };
        // Unlike other operators, these use up no number when they are named.
        let name = named.cloned().unwrap_or_else(|| self.generate(prefix));
        let stream = self.follow(input, name, Processor::default().owning(owns).reading(reads), changes_key);
        if self.optimiser_sees_processors {
            self.steps[stream.step].role = role;
        }
        stream
    }

    pub fn merge(&mut self, left: &Stream, right: &Stream, named: Option<&Name>) -> Result<Stream> {
        let name = self.node_name(named, "KSTREAM-MERGE-")?;
        let step = self.add_processor(&[left.step, right.step], name, Processor::default());
        self.steps[step].role = Role::Merge;
        Ok(Stream::new(step, union([&left.sources, &right.sources]), left.mark.or(right.mark)))
    }

    pub fn sink(&mut self, input: &Stream, topic: Option<Name>, named: Option<&Name>) -> Result<()> {
        let name = self.node_name(named, names::SINK)?;
        self.add(&[input.step], name, Body::Sink { topic });
        Ok(())
    }

    pub fn split(&mut self, input: &Stream, named: Option<&Name>) -> Result<Split> {
        let name = self.node_name(named, "KSTREAM-BRANCH-")?;
        Ok(Split { splitter: self.follow(input, name, Processor::default(), false), branches: Cell::new(0) })
    }

    /// A branch and its name: the splitter's, followed by its own or by its position. The default branch is number 0.
    pub fn branch(&mut self, split: &Split, named: Option<&Name>, is_default: bool) -> (Name, Stream) {
        split.branches.update(|count| count + usize::from(!is_default));
        let position = if is_default { 0 } else { split.branches.get() };
        let suffix = named.map_or_else(|| position.to_string(), ToString::to_string);
        let name = names::suffixed(&self.name_of(split.splitter.step), &suffix);
        self.skip_number();
        (name.clone(), self.follow(&split.splitter, name, Processor::default(), false))
    }

    pub(super) fn follow(&mut self, input: &Stream, name: Name, processor: Processor, marks: bool) -> Stream {
        let step = self.add_processor(&[input.step], name, processor);
        Stream::new(step, input.sources.clone(), if marks { Some(self.call) } else { input.mark })
    }
}
