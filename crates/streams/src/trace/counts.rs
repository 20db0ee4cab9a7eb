//! Counting a stream, which only ever adds, and counting a regrouped table, which also subtracts.

use std::collections::BTreeMap;

use super::table_joins::Rows;
use super::{Emitted, Entry, Operator, Record, Step};

/// A count and its latest timestamp for each key.
#[derive(Default)]
pub struct StreamCount(BTreeMap<String, (i64, i64)>);

#[derive(Default)]
pub struct RegroupCount {
    rows: Rows,
    groups: StreamCount,
}

impl StreamCount {
    fn change(&mut self, key: &str, by: i64, timestamp: i64, step: &mut Step) {
        let (count, latest) = self.0.entry(key.to_owned()).or_default();
        (*count, *latest) = (*count + by, timestamp.max(*latest));
        let verb = ["subtracts 1 from", "subtracts 1 from and adds 1 to", "adds 1 to"][(by + 1) as usize];
        step.say(format!("{verb} {key}: the count is {count}"));
        step.emit(Some(key), Emitted::Count(*count), *latest);
    }
}

impl Operator for StreamCount {
    fn process(&mut self, record: &Record, step: &mut Step) {
        if let Some((key, _)) = step.require_both(record) {
            self.change(key, 1, record.timestamp, step);
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let entry = |key: &String, count: i64| Entry {
            side: None,
            key: format!("count of {key}"),
            value: count.to_string(),
            span: None,
            closes_at: None,
            is_held: false,
        };
        self.0.iter().map(|(key, (count, _))| entry(key, *count)).collect()
    }
}

impl Operator for RegroupCount {
    fn process(&mut self, record: &Record, step: &mut Step) {
        let Some(key) = step.require_key(record) else { return };
        let old = self.rows.apply(key, record, step);
        let changes = if old == record.value { [(&old, 0), (&None, 0)] } else { [(&old, -1), (&record.value, 1)] };
        for (group, by) in changes {
            if let Some(group) = group {
                self.groups.change(group, by, record.timestamp, step);
            }
        }
    }

    fn entries(&self) -> Vec<Entry> {
        self.rows.entries(None).chain(self.groups.entries()).collect()
    }
}
