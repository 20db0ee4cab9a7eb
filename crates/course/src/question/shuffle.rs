//! The order in which one attempt shows a question's options.

use super::{Arrangement, Input, Version, content_id};

/// Indexes into the options, items or rows. It rests on a hash, not on a generator, so that no release changes it.
pub fn shuffled(version: &Version, seed: i64) -> Vec<usize> {
    let (count, fixed) = match &version.shown.input {
        Input::Choice { options, arrangement: Arrangement::Shuffled { pinned }, .. } => (options.len(), *pinned),
        Input::Choice { options, .. } => (options.len(), options.len()),
        Input::Order { items: list } | Input::Match { rows: list, .. } => (list.len(), 0),
        Input::Typed { .. } | Input::Rewrite { .. } | Input::Recall { .. } => (0, 0),
    };
    let mut order: Vec<usize> = (0..count).collect();
    order[..count - fixed].sort_by_cached_key(|index| content_id(&(seed, version.id, index)));
    order
}
