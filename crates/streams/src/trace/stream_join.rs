//! A stream-stream join. Each record looks for matches in the other side's window store, then goes into its own.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::retention::Retention;
use super::{Entry, Join, Operator, Record, Side, Step};

pub struct StreamJoin {
    join: Join,
    difference: i64,
    grace: i64,
    stream_time: Option<i64>,
    /// Values by side, key and timestamp.
    stored: BTreeMap<(Side, String, i64), Vec<String>>,
    retention: [Retention; 2],
    /// Records of a left or outer join that have no match yet, in the order in which Kafka scans them.
    unmatched: BTreeMap<(i64, Reverse<Side>, String), Vec<String>>,
    /// Kafka's note of the earliest unmatched time. A scan leaves it at the last time seen, which can delay results.
    earliest_unmatched: Option<i64>,
}

impl StreamJoin {
    pub fn new(join: Join, difference: i64, grace: i64) -> Self {
        let retention = [(); 2].map(|()| Retention::new(2 * difference + grace));
        Self {
            join,
            difference,
            grace,
            stream_time: None,
            stored: BTreeMap::new(),
            retention,
            unmatched: BTreeMap::new(),
            earliest_unmatched: None,
        }
    }

    fn closes_at(&self, timestamp: i64) -> i64 {
        timestamp + self.difference + self.grace + 1
    }

    fn give_up_on_closed(&mut self, now: i64, step: &mut Step) {
        if self.earliest_unmatched.is_some_and(|earliest| now < self.closes_at(earliest)) {
            return;
        }
        self.earliest_unmatched = None;
        while let Some(((timestamp, Reverse(side), key), values)) =
            self.unmatched.first_key_value().filter(|(first, _)| now >= self.closes_at(first.0))
        {
            for value in values {
                step.say(format!(
                    "{} {key}={value} found no match, and stream time {now} is past {timestamp} + difference {} + grace {}",
                    side.name(),
                    self.difference,
                    self.grace
                ));
                step.emit(Some(key), side.joined(Some(value), None), *timestamp);
            }
            self.earliest_unmatched = Some(*timestamp);
            self.unmatched.pop_first();
        }
        // The scan goes on until it has seen an open record of each side, and notes the time of the next one.
        let mut seen = [false; 2];
        for (timestamp, Reverse(side), _) in self.unmatched.keys() {
            self.earliest_unmatched = Some(*timestamp);
            if seen == [true; 2] {
                break;
            }
            seen[*side as usize] = true;
        }
    }

    fn match_up(&mut self, side: Side, key: &str, value: &str, timestamp: i64, step: &mut Step) -> bool {
        let (other, from, to) = (side.other(), timestamp - self.difference, timestamp + self.difference);
        let mut has_match = false;
        for ((.., time), values) in self.stored.range((other, key.to_owned(), from)..=(other, key.to_owned(), to)) {
            if *time < self.retention[other as usize].earliest() {
                step.say(format!(
                    "misses the {} record at {time}, which that side's store no longer keeps",
                    other.name()
                ));
                continue;
            }
            has_match = true;
            self.unmatched.remove(&(*time, Reverse(other), key.to_owned()));
            for matched in values {
                step.say(format!(
                    "matches {} {key}={matched} at {time}, which is within {}",
                    other.name(),
                    self.difference
                ));
                step.emit(Some(key), side.joined(Some(value), Some(matched)), timestamp.max(*time));
            }
        }
        has_match
    }
}

impl Operator for StreamJoin {
    fn process(&mut self, record: &Record, step: &mut Step) {
        let (side, timestamp) = (record.side.unwrap_or(Side::Left), record.timestamp);
        let now = self.stream_time.unwrap_or(0).max(timestamp);
        self.stream_time = Some(now);
        if let (true, None, Some(value)) = (self.join.keeps(side), &record.key, &record.value) {
            step.say("a null key can match nothing, so it is emitted alone at once");
            return step.emit(None, side.joined(Some(value), None), timestamp);
        }
        let Some((key, value)) = step.require_both(record) else { return };
        if timestamp == now {
            self.give_up_on_closed(now, step);
            if self.unmatched.keys().next().is_some_and(|first| now >= self.closes_at(first.0)) {
                step.is_quirk = true;
                step.say("Kafka 4.4 overlooks an unmatched record whose window has closed, and emits it later");
            }
        }

        if !self.match_up(side, key, value, timestamp, step) {
            let none = format!("no {} record of {key} is within {}", side.other().name(), self.difference);
            if !self.join.keeps(side) {
                step.say(format!("{none}, so it waits in the window store"));
            } else if timestamp + self.difference < now {
                step.say(format!("{none}, and its window has ended, so it is emitted alone at once"));
                step.emit(Some(key), side.joined(Some(value), None), timestamp);
            } else {
                step.say(format!(
                    "{none}, so it is held until a match comes or stream time reaches {}",
                    self.closes_at(timestamp)
                ));
                self.earliest_unmatched = Some(self.earliest_unmatched.unwrap_or(timestamp).min(timestamp));
                self.unmatched.entry((timestamp, Reverse(side), key.to_owned())).or_default().push(value.to_owned());
            }
        }
        if self.retention[side as usize].accepts(timestamp) {
            self.stored.entry((side, key.to_owned(), timestamp)).or_default().push(value.to_owned());
        } else {
            step.drop_record("it is too old to be kept in the window store");
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let entries = self.stored.iter().map(|((side, key, time), values)| Entry {
            side: Some(*side),
            key: key.clone(),
            value: values.join(", "),
            span: Some([(time - self.difference).max(0), time + self.difference]),
            closes_at: Some(self.closes_at(*time)),
            is_held: self.unmatched.contains_key(&(*time, Reverse(*side), key.clone())),
        });
        entries.collect()
    }

    fn stream_time(&self) -> Option<i64> {
        self.stream_time
    }
}
