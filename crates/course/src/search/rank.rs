//! Which sections match, and in what order: BM25, with more for headings and for words that stand together.

use itertools::Itertools;

use super::prose::{Prose, Section, Style};
use super::query::Match;
use super::terms::{Extent, Place};

/// BM25's `k1` and `b`. The second is low because a long section is more often the lesson than a short one.
const SATURATION: f32 = 1.6;
const LENGTH_PENALTY: f32 = 0.25;
/// What a word adds by being in the heading, by being all of it, in the page's title, and next to the word before it.
const IN_HEADING: f32 = 1.0;
const WHOLE_HEADING: f32 = 1.2;
const IN_TITLE: f32 = 0.6;
const IN_PHRASE: f32 = 1.0;
const OUTSIDE_A_LESSON: f32 = 0.65;

pub struct Ranking {
    /// Best first.
    pub sections: Vec<usize>,
    pub is_partial: bool,
}

/// One word's matches in one section.
struct Tally<'a> {
    section: usize,
    matches: &'a [Match],
}

/// `matches` has a list for each word, and `hints` one for each part of a name. Both are in the order of the text.
pub fn rank(prose: &Prose, matches: &[Vec<Match>], hints: &[&[Place]]) -> Ranking {
    let tallies = matches.iter().map(|matches| by_section(prose, matches)).collect_vec();
    let count = prose.sections.len() as f32;
    let rarities = tallies.iter().map(|own| (1.0 + count / (own.len() as f32 + 0.5)).ln()).collect_vec();
    let candidates = tallies.iter().flatten().map(|tally| tally.section).sorted().dedup();
    let judge = |index: usize| {
        let section = &prose.sections[index];
        let (mut score, mut words, mut previous) = (0.0, 0, &[][..]);
        for (tallies, rarity) in tallies.iter().zip(&rarities) {
            let own = within(tallies, index);
            // Every section of "Joins" is about joins, whether it says so or not.
            let in_title =
                heading_match(&prose.sections[section.opening], within(tallies, section.opening)).map_or(0.0, strength);
            words += usize::from(!own.is_empty() || in_title > 0.0);
            score += rarity * (worth(prose, section, own) + IN_TITLE * in_title + IN_PHRASE * phrase(previous, own));
            previous = own;
        }
        score *= 1.0 + hinted(section, hints) + IN_TITLE * hinted(&prose.sections[section.opening], hints);
        (index, words, if section.is_lesson { score } else { score * OUTSIDE_A_LESSON })
    };
    let mut judged = candidates.map(judge).collect_vec();
    let has_all = judged.iter().any(|&(_, words, _)| words == matches.len());
    judged.retain(|&(_, words, _)| if has_all { words == matches.len() } else { 2 * words >= matches.len() });
    judged.sort_by(|a, b| b.2.total_cmp(&a.2));
    Ranking { is_partial: !has_all && !judged.is_empty(), sections: judged.iter().map(|&(index, ..)| index).collect() }
}

fn by_section<'a>(prose: &Prose, mut rest: &'a [Match]) -> Vec<Tally<'a>> {
    let mut tallies = Vec::new();
    while let Some(first) = rest.first() {
        let section = prose.section_at(first.place.start());
        let end = prose.sections[section].body.end;
        let matches;
        (matches, rest) = rest.split_at(1 + rest[1..].iter().take_while(|found| found.place.start() < end).count());
        tallies.push(Tally { section, matches });
    }
    tallies
}

fn within<'a>(tallies: &[Tally<'a>], section: usize) -> &'a [Match] {
    tallies.binary_search_by_key(&section, |tally| tally.section).map_or(&[], |index| tallies[index].matches)
}

fn heading_match<'a>(section: &Section, matches: &'a [Match]) -> Option<&'a Match> {
    let in_heading = matches.iter().take_while(|found| found.place.start() < section.heading.end);
    in_heading.max_by(|a, b| strength(a).total_cmp(&strength(b)))
}

/// The share of the hints that the heading has.
/// Of the sections that name `num.standby.replicas`, this picks "Standby replicas".
fn hinted(section: &Section, hints: &[&[Place]]) -> f32 {
    let is_in_heading = |places: &&&[Place]| {
        let first = places.partition_point(|place| place.start() < section.heading.start);
        places.get(first).is_some_and(|place| place.start() < section.heading.end && place.extent == Extent::Whole)
    };
    hints.iter().filter(is_in_heading).count() as f32 / hints.len().max(1) as f32
}

fn worth(prose: &Prose, section: &Section, matches: &[Match]) -> f32 {
    let frequency: f32 = matches.iter().map(weight).sum();
    let length = (section.body.len() * prose.sections.len()) as f32 / prose.text.len() as f32;
    let damping = SATURATION * (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * length);
    let for_heading = heading_match(section, matches).map_or(0.0, |found| {
        let share = (found.place.end() - found.place.start()) as f32 / section.heading.len() as f32;
        strength(found) * (IN_HEADING + WHOLE_HEADING * share)
    });
    frequency * (SATURATION + 1.0) / (frequency + damping) + for_heading
}

/// From 0 towards 2, as the second word follows the first more often.
fn phrase(firsts: &[Match], seconds: &[Match]) -> f32 {
    let follows = |second: &&Match| {
        let before = &firsts[..firsts.partition_point(|first| first.place.start() <= second.place.start())];
        before.last().is_some_and(|first| first.place.end() + 1 >= second.place.start())
    };
    let frequency: f32 = seconds.iter().filter(follows).map(weight).sum();
    2.0 * frequency / (frequency + 1.0)
}

fn strength(found: &Match) -> f32 {
    found.nearness
        * match found.place.extent {
            Extent::Whole => 1.0,
            Extent::Segment => 0.8,
            Extent::Fragment => 0.35,
        }
}

/// A term is bold where it is defined. A table only lists it, and a link says that it is taught elsewhere.
pub fn weight(found: &Match) -> f32 {
    strength(found)
        * match found.place.style {
            Style::Bold => 3.0,
            Style::Plain | Style::Code => 1.0,
            Style::Listing | Style::Table => 0.6,
            Style::Link => 0.15,
        }
}
