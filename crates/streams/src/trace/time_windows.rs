//! Tumbling and hopping windows: aligned to the epoch, with an exclusive end.

use super::windowed::{KeyWindows, Kind, Span};

pub struct TimeWindows {
    pub size: i64,
    pub advance: i64,
}

impl Kind for TimeWindows {
    fn closing_delay(&self) -> i64 {
        0
    }

    fn retention(&self) -> i64 {
        self.size
    }

    fn span_text(&self, [start, end]: Span) -> String {
        format!("[{start}, {end})")
    }

    fn why_closed(&self, end: i64, grace: i64) -> String {
        format!("has reached end {end} + grace {grace}")
    }

    fn add(&self, windows: &mut KeyWindows<'_>, timestamp: i64) {
        let first = (timestamp - self.size + self.advance).max(0) / self.advance * self.advance;
        for start in (first..=timestamp).step_by(self.advance as usize) {
            let span = [start, start + self.size];
            windows.count_in(span, windows.tallies.get(&span).copied(), timestamp);
        }
    }
}
