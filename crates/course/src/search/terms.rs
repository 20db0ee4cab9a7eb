//! The inverted index: every word and every run of its parts, folded and sorted, with the places where it stands.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::prose::{Style, Styles};
use super::words;

/// These keep the index linear in the text, whatever a code block holds.
const MOST_PARTS: usize = 10;
const LONGEST_EASTERN_TERM: usize = 12;

pub struct Terms(Vec<(Box<str>, Box<[Place]>)>);

#[derive(Clone, Copy)]
pub struct Place {
    start: u32,
    length: u8,
    pub style: Style,
    pub extent: Extent,
}

/// How much of a word a term is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// `standby` in `num.standby.replicas`.
    Segment,
    /// `Key` in `selectKey`.
    Fragment,
}

impl Place {
    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.start() + usize::from(self.length)
    }
}

impl Terms {
    pub fn new(text: &str, styles: &Styles) -> Self {
        let (mut places, mut term) = (HashMap::<Box<str>, Vec<Place>>::new(), String::new());
        let (mut styles, mut style) = (styles.iter().peekable(), Style::Plain);
        words::for_each(text, |parts| {
            while let Some(next) = styles.next_if(|(start, _)| *start <= parts[0].start) {
                style = next.1;
            }
            for_each_run(text, parts, |run, extent| {
                let (Ok(start), Ok(length)) = (run.start.try_into(), run.len().try_into()) else { return };
                let place = Place { start, length, style, extent };
                term.clear();
                words::fold_into(&mut term, &text[run]);
                match places.get_mut(term.as_str()) {
                    Some(known) => known.push(place),
                    None => drop(places.insert(term.as_str().into(), vec![place])),
                }
            });
        });
        let terms = places.into_iter().map(|(term, places)| (term, places.into_boxed_slice()));
        Self(terms.sorted_unstable_by(|a, b| a.0.cmp(&b.0)).collect())
    }

    pub fn exactly(&self, term: &str) -> &[Place] {
        self.0.binary_search_by(|(own, _)| (**own).cmp(term)).map_or(&[], |index| &self.0[index].1)
    }

    /// What follows the prefix in each term that has it, and that term's places.
    pub fn starting_with(&self, prefix: &str) -> impl Iterator<Item = (&str, &[Place])> {
        let first = self.0.partition_point(|(term, _)| **term < *prefix);
        self.0[first..].iter().map_while(move |(term, places)| Some((term.strip_prefix(prefix)?, &**places)))
    }
}

fn for_each_run(text: &str, parts: &[Range<usize>], mut visit: impl FnMut(Range<usize>, Extent)) {
    let word = &text[parts[0].clone()];
    if words::is_eastern(word) {
        // Nothing shows where the nouns of `상태저장소` meet, so a term starts at every syllable.
        for (offset, _) in word.char_indices() {
            let length: usize = word[offset..].chars().take(LONGEST_EASTERN_TERM).map(char::len_utf8).sum();
            let start = parts[0].start + offset;
            visit(start..start + length, if offset == 0 { Extent::Whole } else { Extent::Fragment });
        }
        return;
    }
    let touches_next = |index: usize| parts.get(index + 1).is_some_and(|next| next.start == parts[index].end);
    for first in 0..parts.len() {
        for last in first..parts.len().min(first + MOST_PARTS) {
            let extent = if first > 0 && touches_next(first - 1) || touches_next(last) {
                Extent::Fragment
            } else if last - first + 1 < parts.len() {
                Extent::Segment
            } else {
                Extent::Whole
            };
            visit(parts[first].start..parts[last].end, extent);
        }
    }
}
