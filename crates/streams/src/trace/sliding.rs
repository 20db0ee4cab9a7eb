//! Sliding windows: one for each distinct set of records that fit within the time difference. Both ends are inclusive.
//!
//! A record has a left window, which ends at it, and a right window, which starts just after it. A right window is made
//! only once it has a record in it.

use super::windowed::{KeyWindows, Kind, Span, Tally};

pub struct Sliding {
    pub difference: i64,
}

impl Kind for Sliding {
    fn counts_null_values(&self) -> bool {
        false
    }

    fn closing_delay(&self) -> i64 {
        1
    }

    fn retention(&self) -> i64 {
        2 * self.difference
    }

    fn why_closed(&self, end: i64, grace: i64) -> String {
        format!("is past end {end} + grace {grace}")
    }

    fn add(&self, windows: &mut KeyWindows<'_>, timestamp: i64) {
        if !windows.admit(self.starting(timestamp)) {
            return;
        }
        let earliest = (timestamp - 2 * self.difference).max(windows.retention.earliest());
        let near =
            windows.tallies.range(self.starting(earliest)..).take_while(|([start, _], _)| *start <= timestamp + 1);
        let near: Vec<(Span, Tally)> = near.map(|(&span, &tally)| (span, tally)).collect();
        if timestamp < self.difference {
            self.add_early(windows, &near, timestamp);
        } else {
            self.add_later(windows, &near, timestamp);
        }
    }
}

impl Sliding {
    fn starting(&self, start: i64) -> Span {
        [start, start + self.difference]
    }

    /// Updates the windows that hold the record, latest first, then makes the ones that it brings about.
    fn add_later(&self, windows: &mut KeyWindows<'_>, near: &[(Span, Tally)], timestamp: i64) {
        let holding = || near.iter().rev().filter(|([start, end], _)| (*start..=*end).contains(&timestamp));
        holding().for_each(|&(span, tally)| windows.count_in(span, Some(tally), timestamp));
        let left = near.iter().find(|([_, end], _)| *end == timestamp).map(|(_, tally)| *tally);
        if left.is_some_and(|left| left.timestamp >= timestamp) {
            return;
        }

        let before = near.iter().rfind(|([_, end], _)| *end < timestamp);
        let previous = before.map(|(_, tally)| *tally).or(left);
        if let Some(right_of_previous) = previous.map(|previous| self.starting(previous.timestamp + 1)) {
            let mut seen = near.iter().filter(|(span, _)| before.is_none_or(|(before, _)| span >= before));
            if right_of_previous[1] >= timestamp && !seen.any(|(span, _)| *span == right_of_previous) {
                windows.count_in(right_of_previous, None, timestamp);
            }
        }
        if left.is_none() {
            let inherited = previous.filter(|previous| previous.timestamp >= timestamp - self.difference);
            windows.count_in(self.starting(timestamp - self.difference), inherited, timestamp);
        }
        let latest = holding().find(|([_, end], _)| *end > timestamp).map(|(_, tally)| *tally);
        self.open_right_window(windows, near, latest, timestamp);
    }

    /// No window starts before 0, so records before the first full window share `[0, difference]`.
    fn add_early(&self, windows: &mut KeyWindows<'_>, near: &[(Span, Tally)], timestamp: i64) {
        let first = near.first().filter(|([start, _], _)| *start == 0).map(|(_, tally)| *tally);
        let holding = || near.iter().filter(|([start, _], _)| (1..=timestamp).contains(start));
        holding().for_each(|&(span, tally)| windows.count_in(span, Some(tally), timestamp));
        self.open_right_window(windows, near, holding().next_back().map(|(_, tally)| *tally).or(first), timestamp);

        let right_of_previous =
            first.filter(|first| first.timestamp < timestamp).map(|first| self.starting(first.timestamp + 1));
        if let Some(span) = right_of_previous.filter(|span| near.iter().all(|(known, _)| known != span)) {
            windows.count_in(span, None, timestamp);
        }
        windows.count_in(self.starting(0), first, timestamp);
    }

    /// An out-of-order record's right window takes the count of the latest window around the record.
    fn open_right_window(
        &self,
        windows: &mut KeyWindows<'_>,
        near: &[(Span, Tally)],
        latest: Option<Tally>,
        timestamp: i64,
    ) {
        let span = self.starting(timestamp + 1);
        if let Some(tally) =
            latest.filter(|latest| latest.timestamp > timestamp && near.iter().all(|(known, _)| *known != span))
        {
            windows.put(span, tally, span[0]);
        }
    }
}
