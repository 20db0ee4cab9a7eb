//! Repartition topics: a filter, a sink, and a source that reads the records back.

use super::plan::{Body, Role, StepId};
use super::{Plan, Stream, names};
use crate::topology::{Cause, Repartition};
use crate::{Call, Name};

pub(super) const SUFFIX: &str = "-repartition";

/// A repartition that has its names but is not in the plan yet. Making one uses up three numbers.
pub(super) struct Pending {
    pub source: Name,
    body: Body,
}

impl Plan {
    /// `repartition()` always makes a topic, and the optimiser leaves it alone.
    pub fn repartition(&mut self, input: &Stream, named: Option<&Name>, fixed_partitions: Option<i64>) -> Stream {
        let prefix = named.cloned().unwrap_or_else(|| self.generate("KSTREAM-REPARTITION-"));
        let details = Repartition { fixed_partitions, ..self.details(Cause::Requested, named.is_none()) };
        let Pending { source, body } = self.prepare(&prefix, details);
        let step = self.add(&[input.step], source, body);
        Stream::new(step, self.own_source(step), None)
    }

    pub(super) fn details(&self, cause: Cause, name_is_generated: bool) -> Repartition {
        Repartition { cause, call: Some(self.call), fixed_partitions: None, name_is_generated }
    }

    pub(super) fn prepare_for_mark(&mut self, prefix: &str, mark: Call, name_is_generated: bool) -> Pending {
        self.prepare(prefix, self.details(Cause::Marked(mark), name_is_generated))
    }

    pub(super) fn prepare(&mut self, prefix: &str, details: Repartition) -> Pending {
        let topic = names::suffixed(prefix, if prefix.ends_with(SUFFIX) { "" } else { SUFFIX });
        if details.name_is_generated && !matches!(details.cause, Cause::Optimised { .. }) {
            self.generated.repartition_topics.push(topic.clone());
        }
        let numbered = [names::SINK, "KSTREAM-FILTER-", names::SOURCE].map(|prefix| self.generate(prefix));
        let [sink, filter, source] = if is_numbered_stream_name(prefix) {
            numbered
        } else {
            ["-sink", "-filter", "-source"].map(|suffix| names::suffixed(&topic, suffix))
        };
        Pending { source, body: Body::Repartition { topic, filter: Some(filter), sink, details } }
    }

    pub(super) fn add_implicit_repartition(&mut self, parents: &[StepId], pending: Pending) -> StepId {
        let step = self.add(parents, pending.source, pending.body);
        self.steps[step].role = Role::ImplicitRepartition;
        step
    }

    /// The stream as a join sees it: through a topic if it is marked.
    pub(super) fn repartition_for_join(&mut self, input: &Stream, given_name: Option<Name>) -> Stream {
        let Some(mark) = input.mark else { return Stream::new(input.step, input.sources.clone(), None) };
        let own_name = self.name_of(input.step);
        let prefix = given_name.as_ref().unwrap_or(&own_name);
        let pending = self.prepare_for_mark(prefix, mark, given_name.is_none());
        // When the earlier topic is taken again, Kafka still co-partitions the unused name, so the topic escapes that check.
        let sources = [pending.source.clone()].into();
        let earlier = input.join_repartition.get().filter(|_| *prefix == own_name);
        let step = earlier.unwrap_or_else(|| self.add_implicit_repartition(&[input.step], pending));
        input.join_repartition.set(Some(step));
        Stream::new(step, sources, None)
    }
}

/// Such as `KSTREAM-MAP-0000000003`.
fn is_numbered_stream_name(name: &str) -> bool {
    name.starts_with("KSTREAM")
        && name
            .rsplit_once('-')
            .is_some_and(|(_, number)| number.len() == 10 && number.bytes().all(|digit| digit.is_ascii_digit()))
}
