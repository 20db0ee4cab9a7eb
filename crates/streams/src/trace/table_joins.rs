//! Joins with a table on the right. They look up the row as it is now, whatever the timestamps say.

use std::collections::BTreeMap;

use super::{Emitted, Entry, Join, Operator, Record, Side, Step};

/// A table's latest value and timestamp for each key.
#[derive(Default)]
pub struct Rows(BTreeMap<String, (String, i64)>);

impl Rows {
    /// Applies an upsert or a tombstone, and returns the old value.
    pub fn apply(&mut self, key: &str, record: &Record, step: &mut Step) -> Option<String> {
        let old = match &record.value {
            Some(value) => self.0.insert(key.to_owned(), (value.clone(), record.timestamp)),
            None => self.0.remove(key),
        };
        step.say(match (&record.value, &old) {
            (Some(value), Some((old, _))) => format!("changes the row {key} from {old} to {value}"),
            (Some(value), None) => format!("adds the row {key}={value}"),
            (None, Some(_)) => format!("a tombstone deletes the row {key}"),
            (None, None) => format!("a tombstone for {key}, which has no row"),
        });
        old.map(|(value, _)| value)
    }

    pub fn entries(&self, side: Option<Side>) -> impl Iterator<Item = Entry> {
        self.0.iter().map(move |(key, (value, _))| Entry {
            side,
            key: key.clone(),
            value: value.clone(),
            span: None,
            closes_at: None,
            is_held: false,
        })
    }
}

pub struct TableJoin {
    join: Join,
    left_is_stream: bool,
    tables: [Rows; 2],
}

impl TableJoin {
    pub fn new(join: Join, left_is_stream: bool) -> Self {
        Self { join, left_is_stream, tables: Default::default() }
    }

    fn look_up(&self, record: &Record, step: &mut Step) {
        let keeps = self.join.keeps(Side::Left);
        if !(keeps && record.value.is_some()) && step.require_both(record).is_none() {
            return;
        }
        let row = record
            .key
            .as_ref()
            .and_then(|key| self.tables[Side::Right as usize].0.get(key))
            .map(|(value, _)| value.as_str());
        step.say(match (row, keeps) {
            (Some(value), _) => format!("finds {value} in the table"),
            (None, true) => "the table has no such row now, so the left join passes null".to_owned(),
            (None, false) => {
                "the table has no such row now, and a later row will not bring this record back".to_owned()
            }
        });
        if keeps || row.is_some() {
            step.emit(record.key.as_deref(), Side::Left.joined(record.value.as_deref(), row), record.timestamp);
        }
    }
}

impl Operator for TableJoin {
    fn process(&mut self, record: &Record, step: &mut Step) {
        let side = record.side.unwrap_or(Side::Left);
        if self.left_is_stream && side == Side::Left {
            return self.look_up(record, step);
        }
        let Some(key) = step.require_key(record) else { return };
        let old = self.tables[side as usize].apply(key, record, step);
        if self.left_is_stream {
            return step.say("only the stream triggers this join");
        }

        let (own, other) = (record.value.as_deref(), self.tables[side.other() as usize].0.get(key));
        if other.is_none() && (!self.join.keeps(side) || own.is_none() && old.is_none()) {
            return step
                .say(format!("the {} table has no row {key}, so there is no result to change", side.other().name()));
        }
        let timestamp = other.map_or(record.timestamp, |(_, time)| record.timestamp.max(*time));
        if own.is_some() || other.is_some() && self.join.keeps(side.other()) {
            step.say("the joined row is updated");
            step.emit(Some(key), side.joined(own, other.map(|(value, _)| value.as_str())), timestamp);
        } else {
            step.say(if old.is_some() {
                "the joined row is deleted"
            } else {
                "there was no joined row, but Kafka passes the delete on all the same"
            });
            step.emit(Some(key), Emitted::Tombstone, timestamp);
        }
    }

    fn entries(&self) -> Vec<Entry> {
        [Side::Left, Side::Right].into_iter().flat_map(|side| self.tables[side as usize].entries(Some(side))).collect()
    }
}
