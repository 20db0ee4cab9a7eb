//! Warnings about the bank as a whole: duplicate questions, and keys that can be guessed.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::question::{Listing, Question, content_id};
use crate::{Page, Problem, Severity};

/// Fewer questions than this say nothing about a habit.
const SMALLEST_BANK: usize = 10;

/// How much a guesser likes an option, by its place and its text.
type Rank = fn(usize, &str) -> i64;

/// `others` are pages that these may repeat, and that are not themselves reported on.
pub fn lint(pages: &[Page], others: &[&Page]) -> Vec<Problem> {
    let questions = pages
        .iter()
        .flat_map(|page| page.questions.iter().map(move |question| (page, &**question)))
        .unique_by(|(_, question)| &question.name)
        .collect_vec();
    let titles: HashSet<_> = questions.iter().map(|(_, question)| &question.version.shown.title).collect();
    let mut first_places: HashMap<_, _> =
        (others.iter().flat_map(|&page| page.questions.iter().map(move |question| (page, &**question))))
            .filter(|(_, question)| titles.contains(&question.version.shown.title))
            .map(|(page, question)| (content_id(&question.version.shown), (page, question)))
            .collect();
    let duplicates = questions.iter().filter_map(|&(page, question)| {
        let (first_page, first) = *first_places.entry(content_id(&question.version.shown)).or_insert((page, question));
        let message = format!("This question is the same as the one at {}:{}.", first_page.file, first.listing.line);
        (first.name != question.name).then(|| warning(page, question, message, "Remove one, or make them differ."))
    });
    duplicates.chain(guessable(&questions)).collect()
}

fn warning(page: &Page, question: &Question, message: String, fix: &str) -> Problem {
    let (file, line, excerpt) = (page.file.clone(), question.listing.line, format!("Q: {}", question.listing.title));
    Problem { file, line, severity: Severity::Warning, message, fix: fix.to_owned(), excerpt }
}

/// The chance of being right when picking among the options that `rank` puts first.
fn success(listing: &Listing, rank: Rank) -> f64 {
    let best = listing.options.iter().enumerate().max_set_by_key(|(index, text)| rank(*index, text));
    best.iter().filter(|(_, text)| listing.answer.contains(text)).count() as f64 / best.len() as f64
}

fn guessable(questions: &[(&Page, &Question)]) -> Vec<Problem> {
    const LENGTHS: &str = "Give the wrong options as much detail as the right one.";
    const PLACES: &str =
        "Vary where the right option stands. Readers of the file, and lettered questions, see this order.";
    let singles = questions.iter().filter(|(_, question)| question.listing.kind == "single").collect_vec();
    let count = singles.len() as f64;
    let chance = singles.iter().map(|(_, question)| 1.0 / question.listing.options.len() as f64).sum::<f64>() / count;
    // Ten points above chance, or in a small bank what luck alone would seldom give.
    let margin = (2.5 * (chance * (1.0 - chance) / count).sqrt()).max(0.1);
    let habits: [(&str, Rank, &str); 6] = [
        ("longest", |_, text| text.chars().count() as i64, LENGTHS),
        ("shortest", |_, text| -(text.chars().count() as i64), LENGTHS),
        ("first", |index, _| (index == 0).into(), PLACES),
        ("second", |index, _| (index == 1).into(), PLACES),
        ("third", |index, _| (index == 2).into(), PLACES),
        ("last", |index, _| index as i64, PLACES),
    ];
    let judge = |(name, rank, fix): (&str, Rank, &str)| {
        let rate = singles.iter().map(|(_, question)| success(&question.listing, rank)).sum::<f64>() / count;
        let (page, example) = singles.iter().find(|(_, question)| success(&question.listing, rank) > 0.5)?;
        let message = format!(
            "Always picking the {name} option scores {:.0}% on the single-choice questions, where chance gives {:.0}%. This is one of them.",
            rate * 100.0,
            chance * 100.0
        );
        (singles.len() >= SMALLEST_BANK && rate > chance + margin).then(|| warning(page, example, message, fix))
    };
    habits.into_iter().filter_map(judge).collect()
}
