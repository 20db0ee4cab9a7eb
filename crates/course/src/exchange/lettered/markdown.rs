//! Cutting a markdown bank into questions: each starts at a heading such as `## Question 7`.

use itertools::Itertools;

use super::question::is_part_heading;
use super::{Line, Written};
use crate::exchange::text::{Fences, is_rule};
use crate::exchange::{Bank, within_limit};
use crate::problem::Report;

/// The level of a question that starts at a line of text, below every heading.
const TEXT_LEVEL: usize = 7;

/// A question's level, and the text after its number.
fn question_heading(line: &str) -> Option<(usize, &str)> {
    let found = pattern!(concat!(
        r"(?i)^ {0,3}(?:(?<hashes>#{1,6})[^\w#]*|(?:\*\*)?)(?:question|q|문제|질문) ?(?:#|no\.? ?)?\d+(?:[.-]\d+)*",
        r"(?<rest>(?<stop>\**\s*(?:[:：.)–—-]|$)|\*\*)?.*)",
    ))
    .captures(line)?;
    let level = found.name("hashes").map(|hashes| hashes.len()).or(found.name("stop").map(|_| TEXT_LEVEL))?;
    let rest = found.name("rest")?.as_str().trim_start_matches([':', '：', '.', ')', '–', '—', '-', ' ']).trim_end();
    // The stars that opened before the number close after it, or at the end.
    let rest = match (line[..found.name("rest")?.start()].contains("**"), rest.strip_prefix("**")) {
        (true, Some(rest)) => rest.trim_start_matches([':', '.', ' ']),
        (true, None) => rest.strip_suffix("**").unwrap_or(rest),
        (false, _) => rest,
    };
    Some((level, rest))
}

/// Headings such as `### 7. Why?` are questions only in a file that has no other kind.
fn numbered_heading(line: &str) -> Option<(usize, &str)> {
    let found = pattern!(r"^(#{2,6}) +\d+\\?[.)] +(.*)").captures(line)?;
    Some((found[1].len(), found.get(2)?.as_str()))
}

pub fn count_headings(text: &str) -> usize {
    let count = |heading: fn(&str) -> Option<(usize, &str)>| text.lines().filter_map(heading).count();
    // Aiken questions may start with "Q1." too.
    let is_aiken = !pattern!(r"(?m)^(#+ |\*\*|<details)").is_match(text) && text.contains("\nANSWER:");
    if is_aiken { 0 } else { count(question_heading).max(count(numbered_heading)) }
}

/// A line, cut where a heading or an answer is stuck to what comes before it, as in `</details>## Question 5`.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let marks = pattern!(r"(?i)#{2,6} ?question \d|<details|\*\*(?:correct )?answers?(?::\*\*|\*\*:)");
    let is_stuck = |&start: &usize| {
        line[..start].contains(char::is_alphanumeric) && line[..start].matches('`').count().is_multiple_of(2)
    };
    let starts = marks.find_iter(line).take(8).map(|mark| mark.start()).filter(is_stuck).collect_vec();
    [0].into_iter().chain(starts).chain([line.len()]).tuple_windows().map(|(start, end)| &line[start..end])
}

pub fn read(text: &str, report: &mut Report) -> Option<Bank> {
    let top_level = text.lines().filter_map(question_heading).map(|(level, _)| level).min();
    let (mut bank, mut questions, mut strays) = (Bank::default(), Vec::<Written<'_>>::new(), Vec::new());
    let (mut fences, mut open_level, mut is_in_details, mut is_straying) = (Fences::default(), None, false, false);
    for (number, text) in
        (1..).zip(text.lines()).flat_map(|(number, line)| pieces(line).map(move |piece| (number, piece)))
    {
        let heading = match top_level {
            Some(top) => question_heading(text).filter(|(level, _)| *level < TEXT_LEVEL || top == TEXT_LEVEL),
            None => numbered_heading(text),
        };
        let is_code = fences.hold(text);
        // Neither an open fence nor an open `<details>` hides the next question, but `# Q1` in code is a comment.
        if let Some((level, heading)) = heading.filter(|(level, _)| !is_code || (2..TEXT_LEVEL).contains(level)) {
            questions.push(Written { line: number, heading, lines: Vec::new() });
            (fences, open_level, is_in_details, is_straying) = (Fences::default(), Some(level), false, false);
            continue;
        }
        let line = Line { number, text, is_code };
        is_in_details = (is_in_details || line.matches(pattern!("<details"))) && !line.matches(pattern!("</details"));
        let section = pattern!(r"^(#{1,6}) +(.*)")
            .captures(text)
            .filter(|_| !is_code && !is_in_details && !is_part_heading(text));
        open_level = open_level.filter(|level| section.as_ref().is_none_or(|section| section[1].len() > *level));
        match (questions.last_mut().filter(|_| open_level.is_some()), section) {
            (Some(question), _) => question.lines.push(line),
            (None, Some(section)) if bank.title.is_none() && section[1].len() == 1 => {
                bank.title = Some(section[2].to_owned())
            }
            (None, Some(_)) => {}
            (None, None) if line.is_blank() || is_rule(text) || is_straying => {}
            (None, None) => {
                strays.push(number);
                is_straying = true;
            }
        }
    }
    for line in strays {
        report.warn(
            line,
            "This text is no part of a question, and is left out.",
            "If it is a question, put a heading such as `## Question 1` above it.",
        );
    }
    bank.items =
        within_limit(questions, report)?.iter().filter_map(|question| question.item(str::to_owned, report)).collect();
    Some(bank)
}
