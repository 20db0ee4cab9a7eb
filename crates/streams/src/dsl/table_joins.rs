//! Joins of two tables. Both need their stores, since an update on either side looks up the other.

use itertools::Itertools;

use super::plan::{Body, JoinSide, Processor, StepId};
use super::stores::KEY_VALUE_POLICY;
use super::{Plan, StoreSpec, Table, names};
use crate::topology::{Cause, Subscription};
use crate::{Name, Result};

impl Plan {
    pub fn join_tables(
        &mut self,
        left: &Table,
        right: &Table,
        named: Option<&Name>,
        materialized: Option<StoreSpec>,
    ) -> Result<Table> {
        const PREFIX: &str = "KTABLE-MERGE-";
        let store = materialized.map(|spec| self.store(spec, PREFIX, KEY_VALUE_POLICY));
        let name = self.node_name(named, PREFIX)?;
        let sources = self.copartition([&left.sources, &right.sources]);
        let mut side = |own: &Table, other: &Table, suffix: &str, prefix: &str, label: &'static str| {
            let processor = Processor::labelled(label).reading(self.need_rows(other));
            Ok(JoinSide { name: self.suffixed_name(named, suffix, prefix)?, parent: self.name_of(own.step), processor })
        };
        let sides = [
            side(left, right, "-join-this", "KTABLE-JOINTHIS-", "join from left")?,
            side(right, left, "-join-other", "KTABLE-JOINOTHER-", "join from right")?,
        ];
        let merge = Processor::labelled("merge results").owning(store);
        let step =
            self.add(&[left.step, right.step], name, Body::Join { sides: Box::new(sides), merge, windows: None });
        if let Some(store) = store {
            return Ok(self.table_over(step, sources, store));
        }
        self.steps[step].versioned = Some(false);
        Ok(Table { step, sources, backing: left.backing.iter().chain(&*right.backing).copied().unique().collect() })
    }

    /// Each left row subscribes to its foreign key through one topic, and the matches come back through another.
    /// So the two tables need not be co-partitioned.
    pub fn join_on_foreign_key(
        &mut self,
        left: &Table,
        right: &Table,
        named: Option<&Name>,
        spec: StoreSpec,
    ) -> Result<Table> {
        const REGISTRATION: &str = "KTABLE-FK-JOIN-SUBSCRIPTION-REGISTRATION-";
        const PROCESSOR: &str = "KTABLE-FK-JOIN-SUBSCRIPTION-PROCESSOR-";
        const OUTPUT: &str = "KTABLE-FK-JOIN-OUTPUT-";
        let (right_rows, left_rows) = (self.need_rows(right), self.need_rows(left));
        let add = |plan: &mut Self, parent: StepId, suffix: &str, prefix: &str, processor: Processor| {
            let name = plan.suffixed_name(named, suffix, prefix)?;
            Ok(plan.add_processor(&[parent], name, processor))
        };

        let topic = self.suffixed_name(named, "-subscription-registration", REGISTRATION)?;
        let send = add(
            self,
            left.step,
            "-subscription-registration-processor",
            REGISTRATION,
            Processor::labelled("subscribe"),
        )?;
        let subscriptions =
            self.through_topic(&[send], &topic, named, "registration", Cause::ForeignKeySubscription)?;
        self.copartition([&right.sources, &self.own_source(subscriptions)]);

        let store_name =
            self.suffixed_name(named, "-subscription-store", "KTABLE-FK-JOIN-SUBSCRIPTION-STATE-STORE-")?;
        let subscribers = self.named_store(store_name, StoreSpec::default(), KEY_VALUE_POLICY, named.is_none());
        let receive = add(
            self,
            subscriptions,
            "-subscription-receive",
            PROCESSOR,
            Processor::labelled("keep subscriber").owning([subscribers]),
        )?;
        let look_up = add(
            self,
            receive,
            "-subscription-join-foreign",
            PROCESSOR,
            Processor::labelled("look up right").reading(right_rows),
        )?;
        let notify = add(
            self,
            right.step,
            "-foreign-join-subscription",
            PROCESSOR,
            Processor::labelled("tell subscribers").owning([subscribers]),
        )?;

        let topic = self.suffixed_name(named, "-subscription-response", "KTABLE-FK-JOIN-SUBSCRIPTION-RESPONSE-")?;
        let responses = self.through_topic(&[look_up, notify], &topic, named, "response", Cause::ForeignKeyResponse)?;
        let sources = self.copartition([&left.sources, &self.own_source(responses)]);

        let resolver = "KTABLE-FK-JOIN-SUBSCRIPTION-RESPONSE-RESOLVER-PROCESSOR-";
        let resolve = add(
            self,
            responses,
            "-subscription-response-resolver",
            resolver,
            Processor::labelled("join with left").reading(left_rows),
        )?;
        let name = self.suffixed_name(named, "-result", OUTPUT)?;
        let store = self.store_on_demand(spec, OUTPUT);
        let step = self.add_processor(&[resolve], name, Processor::labelled("join result").owning([store]));
        Ok(self.table_over(step, sources, store))
    }

    /// Adds a sink and a source for one of a foreign-key join's topics, and returns the source.
    fn through_topic(
        &mut self,
        parents: &[StepId],
        prefix: &str,
        named: Option<&Name>,
        part: &str,
        cause: Cause,
    ) -> Result<StepId> {
        let topic = names::suffixed(prefix, "-topic");
        let name = self.suffixed_name(named, &format!("-subscription-{part}-sink"), "KTABLE-SINK-")?;
        let sink = self.add(parents, name, Body::Sink { topic: Some(topic.clone()) });
        let name = self.suffixed_name(named, &format!("-subscription-{part}-source"), "KTABLE-SOURCE-")?;
        let internal = Some(self.details(cause, named.is_none()));
        Ok(self.add(
            &[sink],
            name,
            Body::Source { subscription: Subscription::Topics(vec![topic]), offset_reset: None, internal },
        ))
    }
}
