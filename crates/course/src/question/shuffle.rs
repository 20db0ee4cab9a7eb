//! The order in which one attempt shows a question's options.

use super::{Arrangement, Input, Version};

/// Indexes into the options, items or rows. It rests on a hash, not on a generator, so that no release changes it.
pub fn shuffled(version: &Version, seed: i64) -> Vec<usize> {
    let (count, fixed) = match &version.shown.input {
        Input::Choice { options, arrangement: Arrangement::Shuffled { pinned }, .. } => (options.len(), *pinned),
        Input::Choice { options, .. } => (options.len(), options.len()),
        Input::Order { items: list } | Input::Match { rows: list, .. } => (list.len(), 0),
        Input::Typed { .. } | Input::Rewrite { .. } | Input::Recall { .. } => (0, 0),
    };
    let mut order: Vec<usize> = (0..count).collect();
    let start = version.id.as_u64_pair().0 ^ mixed(seed.cast_unsigned());
    order[..count - fixed].sort_by_key(|&index| mixed(start ^ mixed(index as u64)));
    order
}

/// The output function of SplitMix64.
fn mixed(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}
