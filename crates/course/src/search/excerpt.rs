//! The stretch of a section that shows most of the query's words, with those words marked.

use std::ops::Range;

use itertools::Itertools;

use super::prose::Section;
use super::query::{LONGER_WORD, Match};
use super::rank::weight;
use crate::Html;
use crate::html::escape;

/// In bytes, which also suits Korean: its syllables take three each, and say more than a letter.
const LENGTH: usize = 220;
/// How far before its first match an excerpt may start.
const LEAD: usize = 70;

pub fn excerpt(text: &str, section: &Section, matches: &[Vec<Match>]) -> Html {
    // The heading is shown anyway, so it is quoted only when nothing else matches.
    let has_body_match = matches.iter().any(|own| !starting_in(own, section.body.clone()).is_empty());
    let bounds = if has_body_match { section.body.clone() } else { section.heading.start..section.body.end };
    let matches = matches.iter().map(|own| starting_in(own, bounds.clone())).collect_vec();
    let marks = matches
        .iter()
        .flat_map(|own| telling(own))
        .map(|found| (found.place.start(), found.place.end()))
        .sorted()
        .collect_vec();
    let merit = |start: usize| {
        // One more word counts for more than a better mention of one.
        let best_mention = |own: &&[Match]| {
            let near = starting_in(own, start..start + LENGTH - LEAD);
            near.iter().map(|found| 3.0 * found.nearness + weight(found)).fold(0.0, f32::max)
        };
        matches.iter().map(best_mention).sum::<f32>()
    };
    let best = marks.iter().map(|&(start, end)| (merit(start), start..end)).min_by(|a, b| b.0.total_cmp(&a.0));
    let shown = around(text, &bounds, best.map_or(bounds.start..bounds.start, |(_, mark)| mark));

    let (mut html, mut done) = (String::with_capacity(2 * LENGTH), shown.start);
    if shown.start > bounds.start {
        html += "… ";
    }
    let visible = marks.into_iter().filter(|(start, _)| shown.contains(start));
    for (start, end) in visible.coalesce(|a, b| if b.0 <= a.1 + 1 { Ok((a.0, a.1.max(b.1))) } else { Err((a, b)) }) {
        let end = end.min(shown.end);
        html.extend([&*escape(&text[done..start]), "<mark>", &*escape(&text[start..end]), "</mark>"]);
        done = end;
    }
    html += &escape(&text[done..shown.end]);
    if shown.end < bounds.end {
        html += " …";
    }
    Html::trusted(html)
}

/// "timestamp" is marked for `time` only where "time" itself is not to be had.
fn telling(matches: &[Match]) -> impl Iterator<Item = &Match> {
    let has_word = matches.iter().any(|found| found.nearness > LONGER_WORD);
    matches.iter().filter(move |found| !has_word || found.nearness > LONGER_WORD)
}

fn starting_in(matches: &[Match], range: Range<usize>) -> &[Match] {
    let before = |position: usize| matches.partition_point(|found| found.place.start() < position);
    &matches[before(range.start)..before(range.end)]
}

/// Starts at a sentence if one starts near, and cuts no word if there are spaces to cut at.
fn around(text: &str, bounds: &Range<usize>, mark: Range<usize>) -> Range<usize> {
    let earliest = text.ceil_char_boundary(mark.start.saturating_sub(LEAD).max(bounds.start));
    let lead = &text[earliest..mark.start];
    let start = earliest
        + match lead.rfind(". ") {
            _ if earliest == bounds.start => 0,
            Some(stop) => stop + 2,
            None => lead.find(' ').map_or(0, |space| space + 1),
        };
    let latest = text.floor_char_boundary((start + LENGTH).max(mark.end).min(bounds.end));
    let last_space = text[mark.end..latest].rfind(' ').filter(|_| latest < bounds.end);
    start..last_space.map_or(latest, |space| mark.end + space)
}
