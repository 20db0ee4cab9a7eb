//! Writing imported questions as one page. Each is loaded as a course would load it, and kept only if it comes back whole.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use super::Bank;
use super::item::{Answer, Item, Labels};
use super::text::{events, from_plain, one_line, paragraphs};
use crate::Severity;
use crate::document::identifier;
use crate::load::{File, LARGEST_PAGE, Loaded, Memory, load};
use crate::markdown::plain_text;
use crate::problem::Report;
use crate::question::{Arrangement, Input, Question, Solution, content_id};

/// The page, and how many questions it has.
pub fn write(name: &str, bank: Bank, report: &mut Report) -> (String, usize) {
    let file = Path::new(name).file_stem().and_then(|stem| stem.to_str()).filter(|stem| *stem != "-");
    let mut page = heading(file, bank.title);
    // A bank is known by its name and its first question, so that editing or adding another changes no other id.
    let bank_id = content_id(&(file, bank.items.first().map(Item::wording)));
    let mut ids = HashSet::new();
    let total = bank.items.len();
    for (number, mut item) in (1..).zip(bank.items) {
        let wanted = item.id.clone().unwrap_or_else(|| {
            let hash = content_id(&(bank_id, item.wording())).simple().to_string();
            let words = identifier(&plain_text(&events(&item.stem))).split('-').take(5).join("-");
            identifier(&format!("{} {}", words.chars().take(40).collect::<String>().replace('_', " "), &hash[..10]))
        });
        let id = if ids.contains(&wanted) { format!("{wanted}-{number}") } else { wanted };
        let Some(markdown) = checked(&mut item, &id, number, report) else { continue };
        if page.len() + markdown.len() >= LARGEST_PAGE {
            report.error(
                item.line,
                format!(
                    "A page holds {} MiB, so the last {} questions are left out.",
                    LARGEST_PAGE >> 20,
                    total + 1 - number
                ),
                "Import the rest, from this line on, as another file.",
            );
            break;
        }
        page += &format!("\n{markdown}");
        ids.insert(id);
    }
    if ids.is_empty() { Default::default() } else { (page, ids.len()) }
}

fn heading(file: Option<&str>, title: Option<String>) -> String {
    let headings = title.into_iter().chain(file.map(from_plain)).map(|title| format!("# {}\n", one_line(&title)));
    let is_title = |heading: &String| loaded(heading).problems.is_empty();
    headings.into_iter().find(is_title).unwrap_or_else(|| "# Imported questions\n".to_owned())
}

fn loaded(markdown: &str) -> Loaded {
    let file = File { path: "questions/imported.md".into(), bytes: Ok(markdown.as_bytes().into()) };
    load(&[&[file]], Memory::default())
}

fn only_question(loaded: &Loaded) -> Option<&Question> {
    loaded.course.all_pages().iter().flat_map(|page| &page.questions).exactly_one().ok().map(|question| &**question)
}

fn checked(item: &mut Item, id: &str, number: usize, report: &mut Report) -> Option<String> {
    if item.stem.trim().is_empty() {
        return report.fail(item.line, "This question has no text.", "Write the question above its answers.");
    }
    let mut markdown = item.markdown(id, number);
    let mut result = loaded(&markdown);
    if let Some(legend) = item.legend() {
        let is_lettered = only_question(&result).is_some_and(|question| {
            matches!(question.version.shown.input, Input::Choice { arrangement: Arrangement::Lettered, .. })
        });
        let is_numbered = matches!(item.answer, Answer::Choice(_, Some(Labels::Numbers)));
        if is_numbered || !is_lettered {
            if item.options_cite_numbers() {
                item.stem = paragraphs([&item.stem, &legend]);
            }
            item.explanation = paragraphs([&legend, &item.explanation]);
            markdown = item.markdown(id, number);
            result = loaded(&markdown);
        }
    }
    if let Some(error) = result.problems.iter().find(|problem| problem.severity == Severity::Error) {
        return report.fail(item.line, &error.message, "Mend it here, and import the file again.");
    }
    let is_all_inside = result.course.all_pages().iter().all(|page| page.body.is_empty());
    if !is_all_inside || !only_question(&result).is_some_and(|question| has_same_answers(item, question)) {
        return report.fail(
            item.line,
            "Part of this question would be read as another option, as feedback or as text outside it.",
            "Take lists and quotes out of its options, and boxes out of its text.",
        );
    }
    for warning in &result.problems {
        report.warn(item.line, &warning.message, &warning.fix);
    }
    Some(markdown)
}

fn has_same_answers(item: &Item, question: &Question) -> bool {
    match (&item.answer, &question.key.key.solution) {
        (Answer::Choice(choices, _), Solution::Choice { right, feedback }) => {
            feedback.len() == choices.len()
                && right.len() == choices.iter().filter(|choice| choice.is_right).count()
                && feedback.iter().filter(|html| !html.is_empty()).count()
                    <= choices.iter().filter(|choice| !choice.feedback.is_empty()).count()
        }
        (Answer::Match(rows), Solution::Assigned { slots }) => rows.len() == slots.len(),
        (Answer::Typed(values), Solution::Typed { accepted }) => values == accepted,
        _ => false,
    }
}
