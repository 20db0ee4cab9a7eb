//! Session windows: a record joins, and so merges, every session of its key that is within the gap.

use itertools::Itertools;

use super::Emitted;
use super::windowed::{KeyWindows, Kind, Tally};

pub struct Sessions {
    pub gap: i64,
}

impl Kind for Sessions {
    fn closing_delay(&self) -> i64 {
        self.gap + 1
    }

    fn suppress_delay(&self) -> i64 {
        self.gap
    }

    fn retention(&self) -> i64 {
        self.gap
    }

    fn why_closed(&self, end: i64, grace: i64) -> String {
        format!("is past end {end} + gap {} + grace {grace}", self.gap)
    }

    fn add(&self, windows: &mut KeyWindows<'_>, timestamp: i64) {
        let near = windows
            .tallies
            .iter()
            .filter(|([start, end], _)| *end >= timestamp - self.gap && *start <= timestamp + self.gap);
        let (kept, forgotten): (Vec<_>, Vec<_>) =
            near.map(|(&span, &tally)| (span, tally)).partition(|([_, end], _)| *end >= windows.retention.earliest());
        let merged = kept.iter().fold([timestamp; 2], |[start, end], (span, _)| [start.min(span[0]), end.max(span[1])]);
        if !windows.admit(merged) {
            return;
        }
        for (span, _) in forgotten {
            windows.step.say(format!("cannot join {}, which the store no longer keeps", self.span_text(span)));
        }
        let count = 1 + kept.iter().map(|(_, tally)| tally.count).sum::<i64>();
        if merged != [timestamp; 2] {
            for (span, _) in kept.into_iter().sorted_by_key(|([start, end], _)| (*end, *start)) {
                windows.step.say(format!(
                    "is within the gap of {}, so a tombstone retracts that session",
                    self.span_text(span)
                ));
                windows.tallies.remove(&span);
                windows.emit(span, Emitted::Tombstone, span[1]);
            }
        }
        windows.put(merged, Tally { count, timestamp: merged[1] }, merged[1]);
    }
}
