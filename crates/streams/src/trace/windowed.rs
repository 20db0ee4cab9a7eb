//! What all four kinds of window share: a count for each key and window, stream time, and closing.

use std::collections::BTreeMap;

use super::retention::Retention;
use super::suppress::Suppress;
use super::{Emitted, Entry, Operator, Output, Record, Step};

pub type Span = [i64; 2];

#[derive(Clone, Copy)]
pub struct Tally {
    pub count: i64,
    /// The latest timestamp among the window's records.
    pub timestamp: i64,
}

pub trait Kind {
    fn counts_null_values(&self) -> bool {
        true
    }
    /// How long after its end, grace aside, a window closes.
    fn closing_delay(&self) -> i64;
    /// How long after its end, grace aside, `suppress` lets a window's result go.
    fn suppress_delay(&self) -> i64 {
        0
    }
    /// The store's retention, grace aside.
    fn retention(&self) -> i64;
    fn span_text(&self, [start, end]: Span) -> String {
        format!("[{start}, {end}]")
    }
    /// The comparison that closed a window with this end.
    fn why_closed(&self, end: i64, grace: i64) -> String;
    fn add(&self, windows: &mut KeyWindows<'_>, timestamp: i64);
}

/// One key's windows, while one record is added.
pub struct KeyWindows<'a> {
    kind: &'a dyn Kind,
    key: &'a str,
    pub tallies: &'a mut BTreeMap<Span, Tally>,
    pub retention: &'a mut Retention,
    grace: i64,
    stream_time: i64,
    pub step: &'a mut Step,
}

struct Counting<K> {
    kind: K,
    grace: i64,
    stream_time: Option<i64>,
    tallies: BTreeMap<String, BTreeMap<Span, Tally>>,
    retention: Retention,
    suppress: Option<Suppress>,
}

pub fn counting(kind: impl Kind + 'static, grace: i64, suppress: bool) -> Box<dyn Operator> {
    let (retention, suppress) =
        (Retention::new(kind.retention() + grace), suppress.then(|| Suppress::new(kind.suppress_delay() + grace)));
    Box::new(Counting { kind, grace, stream_time: None, tallies: BTreeMap::new(), retention, suppress })
}

impl KeyWindows<'_> {
    /// Drops the record for this window if it is closed.
    pub fn admit(&mut self, span: Span) -> bool {
        let is_open = self.stream_time < span[1] + self.kind.closing_delay() + self.grace;
        if !is_open {
            let why = self.kind.why_closed(span[1], self.grace);
            self.step.drop_record(format_args!(
                "stream time {} {why}, so {} is closed",
                self.stream_time,
                self.kind.span_text(span)
            ));
        }
        is_open
    }

    /// Adds the record to a window, on top of `base`.
    pub fn count_in(&mut self, span: Span, base: Option<Tally>, timestamp: i64) {
        if self.admit(span) {
            let tally = base.map_or(Tally { count: 1, timestamp }, |base| Tally {
                count: base.count + 1,
                timestamp: base.timestamp.max(timestamp),
            });
            self.put(span, tally, span[0]);
        }
    }

    /// `stored_at` is the time under which the store files the window.
    pub fn put(&mut self, span: Span, tally: Tally, stored_at: i64) {
        let verb = if self.tallies.contains_key(&span) { "counted in" } else { "opens" };
        self.step.say(format!("{verb} {}: the count is {}", self.kind.span_text(span), tally.count));
        if self.retention.accepts(stored_at) {
            self.tallies.insert(span, tally);
        } else {
            self.step.drop_record("the store no longer keeps that time");
        }
        self.emit(span, Emitted::Count(tally.count), tally.timestamp);
    }

    pub fn emit(&mut self, span: Span, value: Emitted, timestamp: i64) {
        self.step.outputs.push(Output { key: Some(self.key.to_owned()), window: Some(span), value, timestamp });
    }
}

impl<K: Kind> Operator for Counting<K> {
    fn process(&mut self, record: &Record, step: &mut Step) {
        let key = if self.kind.counts_null_values() {
            step.require_key(record)
        } else {
            step.require_both(record).map(|(key, _)| key)
        };
        let Some(key) = key else { return };
        let stream_time = self.stream_time.unwrap_or(0).max(record.timestamp);
        self.stream_time = Some(stream_time);
        let tallies = self.tallies.entry(key.to_owned()).or_default();
        let mut windows = KeyWindows {
            kind: &self.kind,
            key,
            tallies,
            retention: &mut self.retention,
            grace: self.grace,
            stream_time,
            step,
        };
        self.kind.add(&mut windows, record.timestamp);
        if let Some(suppress) = &mut self.suppress {
            suppress.filter(step, &self.kind);
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let entry = |key: &str, span: Span, tally: &Tally| Entry {
            side: None,
            key: key.to_owned(),
            value: tally.count.to_string(),
            span: Some(span),
            closes_at: Some(span[1] + self.kind.closing_delay() + self.grace),
            is_held: self.suppress.as_ref().is_some_and(|suppress| suppress.holds(key, span)),
        };
        self.tallies
            .iter()
            .flat_map(|(key, tallies)| tallies.iter().map(|(&span, tally)| entry(key, span, tally)))
            .collect()
    }

    fn stream_time(&self) -> Option<i64> {
        self.stream_time
    }
}
