//! From what was typed to the places that match each of its words.

use itertools::Itertools;

use super::language::{english_forms, is_filler, is_particles, korean_roots};
use super::terms::{Place, Terms};
use super::words::{self, fold};

/// The nearness of a longer word, when the course also has the word as it was typed.
pub const LONGER_WORD: f32 = 0.25;
const NEAR: f32 = 0.9;

pub struct Word {
    pub folded: String,
    pub parts: Vec<String>,
    /// Written as settings and their constants are, with dots or underscores.
    pub is_dotted: bool,
}

#[derive(Clone, Copy)]
pub struct Match {
    pub place: Place,
    /// 1 for the very word, and less for another form of it.
    pub nearness: f32,
}

/// The words that carry the meaning, each once.
pub fn read(query: &str) -> Vec<Word> {
    let mut all = Vec::new();
    words::for_each(query, |ranges| {
        let written = &query[ranges[0].start..ranges[ranges.len() - 1].end];
        let parts = ranges.iter().map(|range| fold(&query[range.clone()])).collect_vec();
        // `StreamsConfig.STATE_DIR_CONFIG` stands for `state.dir`.
        let is_constant = written.contains('_');
        let parts = match parts.as_slice() {
            [_, class, name @ .., last] if is_constant && class == "config" && last == "config" && !name.is_empty() => {
                name
            }
            [name @ .., last] if is_constant && last == "config" => name,
            parts => parts,
        };
        all.push(Word { folded: parts.concat(), parts: parts.to_vec(), is_dotted: written.contains(['.', '_']) });
    });
    if !all.iter().all(|word| is_filler(&word.folded)) {
        all.retain(|word| !is_filler(&word.folded));
    }
    all.into_iter().unique_by(|word| word.folded.clone()).collect()
}

/// For each word, its matches in the order of the text.
pub fn matches(words: &[Word], terms: &Terms) -> Vec<Vec<Match>> {
    let mut all = Vec::new();
    for (index, word) in words.iter().enumerate() {
        // A single letter starts too many words, unless it is still being typed.
        let mut found = of_word(&word.folded, terms, word.folded.len() > 1 || index + 1 == words.len());
        // `change log` finds `changelog`.
        for pair in words[index.saturating_sub(1)..words.len().min(index + 2)].windows(2) {
            found.extend(near(terms.exactly(&format!("{}{}", pair[0].folded, pair[1].folded)), NEAR));
        }
        if found.is_empty() {
            all.extend(pieces(word, terms).into_iter().map(|piece| of_word(piece, terms, piece.len() > 1)));
        } else {
            all.push(found);
        }
    }
    for found in &mut all {
        found.sort_by_key(|found| found.place.start());
        found.dedup_by(|later, kept| {
            let is_same = later.place.start() == kept.place.start();
            if is_same && later.nearness > kept.nearness {
                *kept = *later;
            }
            is_same
        });
    }
    all
}

/// Where the parts of a name stand as words of their own, in the singular and the plural.
pub fn hints<'a>(parts: &[String], terms: &'a Terms) -> Vec<&'a [Place]> {
    let forms = |part: &String| {
        let singular = part.strip_suffix('s').unwrap_or(part);
        [terms.exactly(singular), terms.exactly(&format!("{singular}s"))]
    };
    parts
        .iter()
        .filter(|part| parts.len() > 1 && part.len() > 2)
        .flat_map(forms)
        .filter(|places| !places.is_empty())
        .collect()
}

pub fn near(places: &[Place], nearness: f32) -> impl Iterator<Item = Match> {
    places.iter().map(move |&place| Match { place, nearness })
}

fn of_word(word: &str, terms: &Terms, may_be_unfinished: bool) -> Vec<Match> {
    let mut found = near(terms.exactly(word), 1.0).collect_vec();
    for (form, nearness) in english_forms(word).filter(|(form, _)| form != word).unique_by(|(form, _)| form.clone()) {
        found.extend(near(terms.exactly(&form), nearness));
    }
    for (_, places) in
        korean_roots(word).flat_map(|root| terms.starting_with(root)).filter(|(rest, _)| is_particles(rest))
    {
        found.extend(near(places, NEAR));
    }
    if may_be_unfinished {
        let nearness = if terms.exactly(word).is_empty() { NEAR } else { LONGER_WORD };
        for (_, places) in terms.starting_with(word).filter(|(rest, _)| !rest.is_empty()) {
            found.extend(near(places, nearness));
        }
    }
    found
}

/// What to look for in place of a word that the course lacks: its parts, or two words that were run together.
fn pieces<'a>(word: &'a Word, terms: &Terms) -> Vec<&'a str> {
    if word.parts.len() > 1 {
        return word.parts.iter().map(String::as_str).unique().collect();
    }
    let is_known = |piece: &str| piece.len() > 3 && !of_word(piece, terms, false).is_empty();
    let mut halves = word.folded.char_indices().map(|(cut, _)| word.folded.split_at(cut));
    halves
        .find(|(left, right)| is_known(left) && is_known(right))
        .map_or(vec![&word.folded], |(left, right)| vec![left, right])
}
