//! A course's questions as GIFT. Text goes out as HTML, which Moodle shows as this site does.

use std::collections::HashSet;

use itertools::Itertools;

use super::syntax::escape;
use super::{EXAM_TAG, OWN_TAG};
use crate::exchange::item::letter;
use crate::exchange::portable::portable;
use crate::exchange::text::one_line;
use crate::question::{Arrangement, Input, Question, Solution};
use crate::{Course, Html, PageKind};

/// Moodle takes only certain shares of the marks, and every 1/n up to this is one.
const MOST_RIGHT_OPTIONS: usize = 10;

/// Every question, with a category for each chapter. One that GIFT cannot express is named in a comment.
pub fn gift(course: &Course) -> String {
    let pages = course.all_pages().iter().map(|page| {
        let chapter = page.chapter.as_ref().and_then(|chapter| course.page(PageKind::Chapter, chapter));
        (one_line(&chapter.unwrap_or(page).title), page)
    });
    let categories = pages.clone().map(|(title, _)| title).unique().collect_vec();
    let (pages, mut written, mut blocks) = (pages.into_group_map(), HashSet::new(), Vec::new());
    for category in categories {
        let questions =
            pages[&category].iter().flat_map(|page| page.questions.iter().map(move |question| (page, question)));
        let questions = questions.filter(|(_, question)| written.insert(&question.name)).collect_vec();
        if !questions.is_empty() {
            blocks.push(format!("$CATEGORY: Streamwise/{}\n", category.replace('/', "//")));
        }
        blocks.extend(questions.into_iter().map(|(page, question)| block(question, page.is_for_exams)));
    }
    blocks.join("\n")
}

fn block(question: &Question, is_for_exams: bool) -> String {
    let (id, shown) = (&question.name, &question.version.shown);
    let answers = match answers(question) {
        Ok(answers) => answers,
        Err(reason) => return format!("// Left out: {id}, because GIFT cannot express {reason}.\n"),
    };
    let explanation = Some(text(&question.key.key.explanation)).filter(|text| !text.is_empty());
    format!(
        "// [id:{id}] {OWN_TAG}{}\n::{}::[html]<h4>{}</h4>{}{{{answers}\n{}}}\n",
        if is_for_exams { format!(" {EXAM_TAG}") } else { String::new() },
        escape(&question.listing.title),
        text(&shown.title),
        text(&shown.body),
        explanation.map_or(String::new(), |text| format!("\t####{text}\n")),
    )
}

/// At its start, `%` would be read as a weight and `[` as a format.
fn text(html: &Html) -> String {
    let html = portable(html);
    format!("{}{}", if html.starts_with(['%', '[']) { "[html]" } else { "" }, escape(&html))
}

fn answers(question: &Question) -> Result<String, &'static str> {
    let shown = &question.version.shown;
    if serde_json::to_string(shown).expect("plain data serialises").contains("<img ") {
        return Err("an image");
    }
    let lines = match (&shown.input, &question.key.key.solution) {
        (Input::Choice { .. }, Solution::Choice { right, .. }) if right.len() > MOST_RIGHT_OPTIONS => {
            return Err("so many right options");
        }
        (Input::Choice { options, takes_several, arrangement }, Solution::Choice { right, feedback }) => {
            let share = format!("{:.5}", 100.0 / right.len() as f64);
            let option = |(index, (option, feedback)): (usize, (&Html, &Html))| {
                let mark = match (takes_several, right.contains(&index)) {
                    (false, true) => "=".to_owned(),
                    (false, false) => "~".to_owned(),
                    (true, true) => format!("~%{}%", share.trim_end_matches('0').trim_end_matches('.')),
                    (true, false) => "~%-100%".to_owned(),
                };
                // GIFT cannot stop Moodle's shuffling, so a letter that is cited travels with its option.
                let option = match arrangement {
                    Arrangement::Lettered => escape(&format!("({}) {}", letter(index), portable(option))),
                    Arrangement::Shuffled { .. } => text(option),
                };
                format!("{mark}{option}{}{}", if feedback.is_empty() { "" } else { "#" }, text(feedback))
            };
            options.iter().zip(feedback).enumerate().map(option).collect_vec()
        }
        (Input::Match { rows, values }, Solution::Assigned { slots }) => {
            rows.iter().zip(slots).map(|(row, &slot)| format!("={} -> {}", text(row), escape(&values[slot]))).collect()
        }
        (Input::Typed { .. }, Solution::Typed { accepted }) => {
            if accepted.iter().all(|value| pattern!(r"^-?[0-9]+(\.[0-9]+)?$").is_match(value)) {
                return Ok(format!("#{}", accepted.iter().map(|value| format!("\n\t={value}:0")).join("")));
            } else if accepted.iter().any(|value| value.contains("->")) {
                return Err("`->` in a typed answer");
            }
            accepted.iter().map(|value| format!("=%100%{}", escape(&value.replace('*', r"\*")))).collect()
        }
        _ => return Err("its kind of question"),
    };
    Ok(lines.iter().map(|line| format!("\n\t{line}")).join(""))
}
