//! Which of Kafka's settings a query is looking for, and where the course teaches each.

use itertools::Itertools;
use streams::definitions::{self, Definition};

use super::prose::{Prose, Style};
use super::query::{Match, Word, hints, near};
use super::rank::rank;
use super::terms::{Extent, Terms};
use super::words::fold;
use super::{MOST_SETTINGS, Setting};

/// Nearest to the learner first.
const SCOPES: [&str; 5] = ["streams", "producer", "consumer", "topic", "broker"];
/// Plain words that fit more names than this are about a subject, and not about a setting.
const MOST_FOR_PLAIN_WORDS: usize = 5;

pub struct Settings(Vec<Name>);

/// A name, which several scopes may have.
struct Name {
    folded: String,
    parts: Vec<String>,
    definitions: Vec<&'static Definition>,
    address: Option<String>,
}

/// Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Start,
    Inside,
    PlainWords,
}

impl Settings {
    pub fn new(prose: &Prose, terms: &Terms) -> Self {
        let scope = |definition: &Definition| SCOPES.iter().position(|&scope| scope == definition.scope);
        let by_name = definitions::all().iter().sorted_by_key(|own| scope(own)).into_group_map_by(|own| own.name);
        let names = by_name.into_iter().map(|(name, definitions)| {
            let parts = name.split(['.', '_', '-']).map(fold).collect_vec();
            Name { folded: parts.concat(), address: lesson(name, &parts, prose, terms), parts, definitions }
        });
        Self(
            names
                .sorted_by_key(|name| (name.address.is_none(), scope(name.definitions[0]), name.definitions[0].name))
                .collect(),
        )
    }

    pub fn find(&self, words: &[Word]) -> Vec<Setting> {
        if words.is_empty() {
            return Vec::new();
        }
        let whole: String = words.iter().map(|word| &*word.folded).collect();
        let mut found = self.0.iter().filter_map(|name| Some((name.fit(words, &whole)?, name))).collect_vec();
        let count = |wanted: Fit| found.iter().filter(|(fit, _)| *fit == wanted).count();
        let (has_exact, is_subject) = (count(Fit::Exact) > 0, count(Fit::PlainWords) > MOST_FOR_PLAIN_WORDS);
        found.retain(|(fit, name)| match fit {
            Fit::Exact | Fit::Start => true,
            Fit::Inside => name.address.is_some() || !has_exact,
            Fit::PlainWords => name.address.is_some() && !is_subject,
        });
        found.sort_by_key(|(fit, _)| *fit);
        let settings = found.into_iter().flat_map(|(_, name)| {
            name.definitions.iter().map(|&&Definition { scope, name: written, default }| Setting {
                name: written,
                scope,
                default,
                address: name.address.clone(),
            })
        });
        settings.take(MOST_SETTINGS).collect()
    }
}

impl Name {
    fn fit(&self, words: &[Word], whole: &str) -> Option<Fit> {
        let is_taught = self.address.is_some();
        let of_word = |word: &Word| match self.offset_of(&word.folded) {
            Some(0) if word.folded == self.folded && (word.is_dotted || is_taught) => Some(Fit::Exact),
            Some(0) if word.is_dotted => Some(Fit::Start),
            Some(_) if word.is_dotted && word.parts.len() > 1 => Some(Fit::Inside),
            _ => None,
        };
        let is_part =
            |typed: &String| self.parts.iter().any(|part| part.trim_end_matches('s') == typed.trim_end_matches('s'));
        if whole == self.folded {
            return Some(Fit::Exact);
        }
        let named = words.iter().filter(|word| word.is_dotted || word.folded == self.folded).filter_map(of_word).min();
        named.or_else(|| words.iter().flat_map(|word| &word.parts).all(is_part).then_some(Fit::PlainWords))
    }

    /// The start of the first part from which the name goes on as `typed` does.
    fn offset_of(&self, typed: &str) -> Option<usize> {
        let mut offsets = self.parts.iter().scan(0, |next, part| Some(std::mem::replace(next, *next + part.len())));
        offsets.find(|&offset| self.folded[offset..].starts_with(typed))
    }
}

/// The best section among those that write out this very name.
fn lesson(name: &str, parts: &[String], prose: &Prose, terms: &Terms) -> Option<String> {
    let is_mention = |Match { place, .. }: &Match| {
        // "listeners" and "retries" are also plain words.
        let is_name = name.contains('.') || place.style == Style::Code;
        is_name && place.extent == Extent::Whole && prose.text[place.start()..place.end()] == *name
    };
    let mentions = near(terms.exactly(&parts.concat()), 1.0).filter(is_mention).collect();
    rank(prose, &[mentions], &hints(parts, terms))
        .sections
        .first()
        .map(|&section| prose.sections[section].address.clone())
}
