//! `suppress(untilWindowCloses(..))`: keeps each window's latest result until later results move its clock past the close.

use std::collections::{BTreeMap, BTreeSet};

use super::windowed::{Kind, Span};
use super::{Emitted, Output, Step};

/// Results leave in the order of their window's end, then of their serialised key.
type Position = (i64, Vec<u8>);

pub struct Suppress {
    wait: i64,
    /// Only results move it, so a dropped record releases nothing.
    clock: i64,
    buffer: BTreeMap<Position, Output>,
    released: BTreeSet<Position>,
}

fn position(key: &str, [start, end]: Span) -> Position {
    (end, [key.as_bytes(), &start.to_be_bytes()].concat())
}

impl Suppress {
    pub fn new(wait: i64) -> Self {
        Self { wait, clock: -1, buffer: BTreeMap::new(), released: BTreeSet::new() }
    }

    pub fn holds(&self, key: &str, span: Span) -> bool {
        self.buffer.contains_key(&position(key, span))
    }

    /// Replaces the step's outputs by those that get through.
    pub fn filter(&mut self, step: &mut Step, kind: &dyn Kind) {
        let updates = std::mem::take(&mut step.outputs);
        let had_updates = !updates.is_empty();
        for update in updates {
            self.clock = self.clock.max(update.timestamp);
            let (key, span) = (update.key.as_deref().unwrap_or_default(), update.window.unwrap_or_default());
            let position = position(key, span);
            // Sliding and session windows stay open one millisecond longer than `suppress` waits.
            step.is_quirk |= self.released.contains(&position);
            self.buffer.insert(position, update);
            self.release(step, kind);
        }
        if had_updates && step.outputs.is_empty() {
            step.say("suppress holds the result back");
        }
    }

    fn release(&mut self, step: &mut Step, kind: &dyn Kind) {
        while let Some(first) = self.buffer.first_entry().filter(|first| first.key().0 + self.wait <= self.clock) {
            let (position, output) = first.remove_entry();
            if output.value != Emitted::Tombstone {
                let (key, span) =
                    (output.key.as_deref().unwrap_or_default(), kind.span_text(output.window.unwrap_or_default()));
                step.say(format!(
                    "suppress releases {key} {span}: stream time {} has reached {}",
                    self.clock,
                    position.0 + self.wait
                ));
                step.outputs.push(output);
                self.released.insert(position);
            }
        }
    }
}
