//! Search over the prose of the pages, and over Kafka's settings. Questions are never read, so no key can be found.

mod excerpt;
mod language;
mod prose;
mod query;
mod rank;
mod settings;
mod terms;
mod words;

use unicode_normalization::UnicodeNormalization;

use crate::{Course, Html, PageKind};
use prose::Prose;
use settings::Settings;
use terms::Terms;

/// In characters. A longer query finds nothing.
pub const LONGEST_QUERY: usize = 200;
pub const MOST_HITS: usize = 20;
pub const MOST_SETTINGS: usize = 8;

pub struct Index {
    prose: Prose,
    terms: Terms,
    settings: Settings,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// The best sections, best first.
    pub hits: Vec<Hit>,
    /// How many sections match.
    pub total: usize,
    /// No section has every word, so the hits are those that have at least half.
    pub is_partial: bool,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Percent-encoded, with the section's anchor.
    pub address: String,
    /// The page's title.
    pub page: String,
    pub kind: PageKind,
    /// `None` for what stands above the first heading, which needs no anchor.
    pub section: Option<String>,
    pub excerpt: Html,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: &'static str,
    /// `streams`, `producer`, `consumer`, `topic` or `broker`.
    pub scope: &'static str,
    /// `null` or empty when there is none, and `required` when the setting must be given.
    pub default: &'static str,
    /// The section that teaches it best.
    pub address: Option<String>,
}

impl Index {
    pub fn new(course: &Course) -> Self {
        let (prose, styles) = Prose::read(course);
        let terms = Terms::new(&prose.text, &styles);
        let settings = Settings::new(&prose, &terms);
        Self { prose, terms, settings }
    }

    pub fn search(&self, query: &str) -> Results {
        if query.chars().nth(LONGEST_QUERY).is_some() {
            return Results::default();
        }
        let words = query::read(&query.nfkc().collect::<String>());
        let matches = query::matches(&words, &self.terms);
        let hints: Vec<_> = words.iter().flat_map(|word| query::hints(&word.parts, &self.terms)).collect();
        let ranking = rank::rank(&self.prose, &matches, &hints);
        let hit = |&index: &usize| {
            let section = &self.prose.sections[index];
            Hit {
                address: section.address.clone(),
                page: self.prose.heading(&self.prose.sections[section.opening]).to_owned(),
                kind: section.kind,
                section: (section.opening != index).then(|| self.prose.heading(section).to_owned()),
                excerpt: excerpt::excerpt(&self.prose.text, section, &matches),
            }
        };
        Results {
            hits: ranking.sections.iter().take(MOST_HITS).map(hit).collect(),
            total: ranking.sections.len(),
            is_partial: ranking.is_partial,
            settings: self.settings.find(&words),
        }
    }
}
