//! The iteration order of Java's collections, which shows in what Kafka prints.

use crate::{Refusal, Result};

pub(super) fn string_hash(text: &str) -> u32 {
    text.encode_utf16().fold(0, |hash: u32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

/// The order of a `HashSet` that these distinct items were added to, one by one.
pub(super) fn hash_order<T>(items: Vec<T>, hash: impl Fn(&T) -> u32) -> Result<Vec<T>> {
    let buckets = (items.len() * 4).div_ceil(3);
    by_bucket(items, buckets, hash)
}

/// The order of `new HashSet<>(items)` on JDK 17, which sizes its table up front.
pub(super) fn copied_hash_order<T>(items: Vec<T>, hash: impl Fn(&T) -> u32) -> Result<Vec<T>> {
    let buckets = items.len() * 4 / 3 + 1;
    by_bucket(items, buckets, hash)
}

fn by_bucket<T>(items: Vec<T>, wanted_buckets: usize, hash: impl Fn(&T) -> u32) -> Result<Vec<T>> {
    const LONGEST_LIST: usize = 8;
    if items.len() < 2 {
        return Ok(items);
    }
    let mask = wanted_buckets.max(16).next_power_of_two() - 1;
    let bucket = |hash: u32| (hash ^ (hash >> 16)) as usize & mask;
    let mut placed: Vec<(usize, T)> = items.into_iter().map(|item| (bucket(hash(&item)), item)).collect();
    placed.sort_by_key(|(bucket, _)| *bucket);
    if placed.chunk_by(|a, b| a.0 == b.0).any(|bucket| bucket.len() > LONGEST_LIST) {
        return Err(Refusal::cannot_tell("So many of these names share a hash that Java would reorder them."));
    }
    Ok(placed.into_iter().map(|(_, item)| item).collect())
}

/// A `TreeSet` of node indexes. Kafka changes the sort keys of members after adding them, so where a later member
/// lands depends on the shape of the red-black tree, and a sorted list would not give the same order.
#[derive(Default)]
pub(super) struct TreeSet {
    entries: Vec<Entry>,
    root: Option<usize>,
}

struct Entry {
    member: usize,
    parent: Option<usize>,
    children: [Option<usize>; 2],
    red: bool,
}

impl TreeSet {
    pub fn insert(&mut self, member: usize, sorts_after: impl Fn(usize) -> bool) {
        let (mut slot, mut next) = (None, self.root);
        while let Some(at) = next {
            if self.entries[at].member == member {
                return;
            }
            let side = usize::from(sorts_after(self.entries[at].member));
            (slot, next) = (Some((at, side)), self.entries[at].children[side]);
        }
        let new = self.entries.len();
        self.entries.push(Entry { member, parent: None, children: [None; 2], red: true });
        self.attach(slot, Some(new));
        self.rebalance(new);
    }

    pub fn members(&self) -> Vec<usize> {
        let mut members = Vec::with_capacity(self.entries.len());
        self.walk(self.root, &mut members);
        members
    }

    fn walk(&self, at: Option<usize>, members: &mut Vec<usize>) {
        if let Some(entry) = at.map(|at| &self.entries[at]) {
            self.walk(entry.children[0], members);
            members.push(entry.member);
            self.walk(entry.children[1], members);
        }
    }

    /// The entry's parent, and on which side of it the entry hangs.
    fn slot_of(&self, at: usize) -> Option<(usize, usize)> {
        self.entries[at].parent.map(|parent| (parent, usize::from(self.entries[parent].children[1] == Some(at))))
    }

    fn attach(&mut self, slot: Option<(usize, usize)>, child: Option<usize>) {
        match slot {
            Some((parent, side)) => self.entries[parent].children[side] = child,
            None => self.root = child,
        }
        if let Some(child) = child {
            self.entries[child].parent = slot.map(|(parent, _)| parent);
        }
    }

    /// Rotates an entry above its parent.
    fn lift(&mut self, at: usize) {
        let Some((parent, side)) = self.slot_of(at) else { return };
        self.attach(self.slot_of(parent), Some(at));
        self.attach(Some((parent, side)), self.entries[at].children[1 - side]);
        self.attach(Some((at, 1 - side)), Some(parent));
    }

    fn rebalance(&mut self, mut at: usize) {
        while let Some((parent, side)) = self.slot_of(at)
            && self.entries[parent].red
            && let Some((grandparent, parent_side)) = self.slot_of(parent)
        {
            self.entries[grandparent].red = true;
            if let Some(uncle) =
                self.entries[grandparent].children[1 - parent_side].filter(|&uncle| self.entries[uncle].red)
            {
                self.entries[parent].red = false;
                self.entries[uncle].red = false;
                at = grandparent;
            } else {
                let middle = if side == parent_side { parent } else { at };
                if middle == at {
                    self.lift(at);
                }
                self.lift(middle);
                self.entries[middle].red = false;
                break;
            }
        }
        if let Some(root) = self.root {
            self.entries[root].red = false;
        }
    }
}
