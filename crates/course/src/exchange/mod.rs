//! Questions to and from other tools.
//!
//! A reader turns its format into [`Item`]s, and `page` writes those as markdown that is known to load.

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("valid"));
        &*PATTERN
    }};
}

mod anki;
mod gift;
mod item;
mod lettered;
mod page;
mod portable;
mod text;

use crate::Problem;
use crate::document::normalise;
use crate::problem::Report;
pub use anki::anki;
pub use gift::gift;
use item::Item;

pub const LARGEST_IMPORT: usize = 4 << 20;
const MOST_QUESTIONS: usize = 5_000;

pub struct Imported {
    /// One page of questions, or nothing if none was converted.
    pub markdown: String,
    pub converted: usize,
    /// An error is a question that is left out. A warning is about one that is kept, or about other text.
    pub problems: Vec<Problem>,
}

/// What a reader found.
#[derive(Default)]
struct Bank {
    title: Option<String>,
    items: Vec<Item>,
}

/// `name` goes into the problems and the ids, and is the title if the text has none. The format is told from the text.
pub fn import(name: &str, text: &str) -> Imported {
    let (text, mut report) = (normalise(text), Report::default());
    let (markdown, converted) =
        read(&text, &mut report).map(|bank| page::write(name, bank, &mut report)).unwrap_or_default();
    if converted == 0 && !report.has_errors() {
        report.error(
            1,
            "This file has no question that can be imported.",
            "Use GIFT, Aiken, or markdown with a heading such as `## Question 1` above lettered options.",
        );
    }
    let mut problems = report.finish(name, &text);
    problems.sort();
    Imported { markdown, converted, problems }
}

fn read(text: &str, report: &mut Report) -> Option<Bank> {
    if text.len() > LARGEST_IMPORT {
        return report.fail(1, format!("This file is over the limit of {} MiB.", LARGEST_IMPORT >> 20), "Split it.");
    }
    // One format's marks can occur in another's code or comments, so the most frequent ones decide.
    let (braces, headings, keys) =
        (gift::count_marks(text), lettered::count_headings(text), lettered::count_keys(text));
    if braces > headings.max(keys) {
        gift::read(text, report)
    } else if keys > 2 * headings && !text.contains("<details") {
        lettered::read_aiken(text, report)
    } else if headings > 0 {
        lettered::read_markdown(text, report)
    } else {
        None
    }
}

fn within_limit<T>(questions: Vec<T>, report: &mut Report) -> Option<Vec<T>> {
    if questions.len() > MOST_QUESTIONS {
        return report.fail(1, format!("This file is over the limit of {MOST_QUESTIONS} questions."), "Split it.");
    }
    Some(questions)
}
