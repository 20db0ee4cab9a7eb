//! Joins whose left side is a stream. A marked side goes through a topic first, unless the other side is global.

use super::plan::{Body, JoinSide, Processor};
use super::stores::{KEY_VALUE_POLICY, WINDOW_POLICY};
use super::windows::sum;
use super::{JoinWindows, Millis, Plan, StoreId, StoreKind, StoreSpec, Stream, Supplier, Table, names, validate_name};
use crate::{Name, Refusal, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JoinKind {
    Inner,
    Left,
    Outer,
}

#[derive(Clone, Debug, Default)]
pub struct StreamJoined {
    /// Names the nodes and the repartition topics.
    pub name: Option<Name>,
    /// Its name is the start of each store's.
    pub stores: StoreSpec,
    pub suppliers: [Option<Supplier>; 2],
}

pub(super) const MUST_BE_VERSIONED: &str = "KTable must be versioned to use a grace period in a stream table join.";

impl Plan {
    /// Each side is kept in a window store and looked up by the other. A left or outer join keeps a third store of
    /// records that have no match yet.
    pub fn join_streams(
        &mut self,
        inputs: [&Stream; 2],
        kind: JoinKind,
        windows: JoinWindows,
        joined: &StreamJoined,
    ) -> Result<Stream> {
        let named = joined.name.as_ref();
        named.map_or(Ok(()), |name| validate_name(name))?;
        let left = self.repartition_for_join(inputs[0], named.map(|name| names::suffixed(name, "-left")));
        let right = self.repartition_for_join(inputs[1], named.map(|name| names::suffixed(name, "-right")));
        let sources = self.copartition([&left.sources, &right.sources]);

        let window_names = [
            self.suffixed_name(named, "-this-windowed", "KSTREAM-WINDOWED-")?,
            self.suffixed_name(named, "-other-windowed", "KSTREAM-WINDOWED-")?,
        ];
        let this = if kind == JoinKind::Outer {
            ("KSTREAM-OUTERTHIS-", "-outer-this-join")
        } else {
            ("KSTREAM-JOINTHIS-", "-this-join")
        };
        let other = if kind == JoinKind::Inner {
            ("KSTREAM-JOINOTHER-", "-other-join")
        } else {
            ("KSTREAM-OUTEROTHER-", "-outer-other-join")
        };
        let (generated, suffixes) = ([self.generate(this.0), self.generate(other.0)], [this.1, other.1]);
        let merge_name = self.suffixed_name(named, "-merge", "KSTREAM-MERGE-")?;

        check_suppliers(&joined.suppliers, windows)?;
        let stores = [0, 1].map(|side| self.window_store(joined, side, &generated[side], suffixes[side]));
        let unmatched =
            (kind != JoinKind::Inner).then(|| self.unmatched_store(joined, kind, &generated[0][this.0.len()..]));
        if joined.stores.name.is_none() {
            stores.into_iter().chain(unmatched).for_each(|store| self.note_generated_store(store));
        }
        let unmatched = unmatched.filter(|_| windows.waits_for_close);

        let parents = [left.step, right.step];
        let window_steps = [0, 1].map(|side| {
            self.add_processor(
                &[parents[side]],
                window_names[side].clone(),
                Processor::labelled("keep in window").owning([stores[side]]),
            )
        });
        let sides = [0, 1].map(|side| JoinSide {
            name: named.map_or_else(|| generated[side].clone(), |name| names::suffixed(name, suffixes[side])),
            parent: window_names[side].clone(),
            processor: Processor::labelled(["join from left", "join from right"][side])
                .owning([stores[1 - side]].into_iter().chain(unmatched)),
        });
        let body = Body::Join {
            sides: Box::new(sides),
            merge: Processor::labelled("merge results"),
            windows: Some(window_steps),
        };
        Ok(Stream::new(self.add(&parents, merge_name, body), sources, None))
    }

    /// With a grace period, the stream's records wait in a buffer store.
    pub fn join_stream_to_table(
        &mut self,
        input: &Stream,
        table: &Table,
        kind: JoinKind,
        named: Option<&Name>,
        grace: Option<Millis>,
    ) -> Result<Stream> {
        grace.map_or(Ok(()), |_| self.require_seen_stores())?;
        let input = self.repartition_for_join(input, named.cloned());
        let sources = self.copartition([&input.sources, &table.sources]);
        let name = self.node_name(named, if kind == JoinKind::Left { "KSTREAM-LEFTJOIN-" } else { "KSTREAM-JOIN-" })?;
        if grace.is_some() && self.steps[table.step].versioned == Some(false) {
            return Err(Refusal::illegal_argument(MUST_BE_VERSIONED));
        }
        let buffer = grace.map(|_| {
            self.named_store(names::suffixed(&name, "-Buffer"), StoreSpec::default(), KEY_VALUE_POLICY, named.is_none())
        });
        if let Some(buffer) = buffer.filter(|_| named.is_none()) {
            self.note_generated_store(buffer);
        }
        let processor =
            Processor { table_grace: grace, ..Processor::default() }.owning(buffer).reading(self.need_rows(table));
        Ok(Stream::new(self.add_processor(&[input.step], name, processor), sources, None))
    }

    /// Every instance has the whole table, so nothing moves and a mark stays as it is.
    pub fn join_stream_to_global(&mut self, input: &Stream, named: Option<&Name>) -> Result<Stream> {
        let name = self.node_name(named, "KSTREAM-LEFTJOIN-")?;
        Ok(self.follow(input, name, Processor::default(), false))
    }

    fn window_store(&mut self, joined: &StreamJoined, side: usize, generated: &str, suffix: &str) -> StoreId {
        if let Some(supplier) = &joined.suppliers[side] {
            return self.named_store(supplier.name.clone(), StoreSpec::default(), WINDOW_POLICY, false);
        }
        let given = joined.stores.name.as_ref();
        let name = given.map_or_else(|| format!("{generated}-store"), |name| format!("{name}{suffix}-store"));
        // The store keeps duplicates of a key, so compaction would lose records. Kafka overrules any other policy.
        let spec = StoreSpec { cleanup_policy: None, ..joined.stores.clone() };
        self.named_store(name.into(), spec, "delete", given.is_none())
    }

    fn unmatched_store(&mut self, joined: &StreamJoined, kind: JoinKind, number: &str) -> StoreId {
        let given = joined.suppliers[0].as_ref().map(|supplier| &supplier.name).or(joined.stores.name.as_ref());
        let which = if kind == JoinKind::Outer { "outer" } else { "left" };
        let name = given.map_or_else(
            || format!("KSTREAM-OUTERSHARED-{number}-store"),
            |name| format!("{name}-{which}-shared-join-store"),
        );
        self.named_store(name.into(), joined.stores.clone(), KEY_VALUE_POLICY, given.is_none())
    }
}

fn check_suppliers(suppliers: &[Option<Supplier>; 2], windows: JoinWindows) -> Result<()> {
    let throws = |message: &str| Err(Refusal::throws("StreamsException", message));
    if let [Some(this), Some(other)] = suppliers
        && this.name == other.name
    {
        return throws("Both StoreSuppliers have the same name. StoreSuppliers must provide unique names");
    }
    let differ = |a: Millis, b: Millis| a.zip(b).is_some_and(|(a, b)| a != b);
    for supplier in suppliers.iter().flatten() {
        let StoreKind::Window { retention, size, keeps_duplicates } = supplier.kind else {
            return Err(Refusal::invalid("A stream-stream join needs window stores."));
        };
        if keeps_duplicates == Some(false) {
            return throws("The StoreSupplier must set retainDuplicates=true, found retainDuplicates=false");
        }
        if differ(size, windows.size()) || differ(retention, sum(windows.size(), windows.grace)) {
            return throws(
                "Window settings mismatch. WindowBytesStoreSupplier settings … must match JoinWindows settings … for the window size and retention period",
            );
        }
    }
    Ok(())
}
