//! Cutting an Aiken file into questions: each ends with its `ANSWER:` line.

use itertools::Itertools;

use super::options::opens_options;
use super::{Line, Written};
use crate::exchange::text::{Fences, from_plain};
use crate::exchange::{Bank, within_limit};
use crate::problem::Report;

fn is_key(line: &str) -> bool {
    pattern!(r"(?i)^\s*answer ?[:：]").is_match(line)
}

pub fn count_keys(text: &str) -> usize {
    text.lines().filter(|line| is_key(line)).count()
}

pub fn read(text: &str, report: &mut Report) -> Option<Bank> {
    let mut fences = Fences::default();
    let line = |(number, text)| {
        // A fence that is never closed ends with its question.
        if is_key(text) {
            fences = Fences::default();
        }
        Line { number, text, is_code: fences.hold(text) }
    };
    let lines = (1..).zip(text.lines()).map(line).collect_vec();
    let (mut questions, mut rest) = (Vec::new(), &lines[..]);
    while let Some(start) = rest.iter().position(|line| !line.is_blank()) {
        let (own, after) = rest[start..].split_at(length(&rest[start..]));
        let mut above_options = own.iter().take_while(|line| !opens_options(line)).filter(|line| !line.is_code);
        if above_options.any(Line::is_blank) && above_options.any(|line| !line.is_blank()) {
            report.warn(
                own[0].number,
                "This paragraph is taken as the start of the question below it.",
                "If it explains the question above, start it with `Explanation:`.",
            );
        }
        questions.push(Written { line: own[0].number, heading: "", lines: own.to_vec() });
        rest = after;
    }
    let questions = within_limit(questions, report)?;
    Some(Bank {
        title: None,
        items: questions.iter().filter_map(|question| question.item(from_plain, report)).collect(),
    })
}

/// How many lines the first question takes.
fn length(lines: &[Line<'_>]) -> usize {
    let mut has_options = false;
    for (index, line) in lines.iter().enumerate() {
        if is_key(line.text) {
            return index + 1 + explanation_length(&lines[index + 1..]);
        } else if opens_options(line) && std::mem::replace(&mut has_options, true) {
            // The key is missing, and the line above these options is the next question.
            return lines[..index].iter().rposition(|line| !line.is_blank()).unwrap_or(index).max(1);
        }
    }
    lines.len()
}

/// Aiken has no explanations, but people add them, and one must not become the start of the next question.
fn explanation_length(lines: &[Line<'_>]) -> usize {
    let next = lines.iter().position(|line| opens_options(line) || is_key(line.text));
    let before_next = &lines[..next.unwrap_or(lines.len())];
    let Some(first) = before_next.iter().position(|line| !line.is_blank()) else { return 0 };
    let is_labelled = lines[first].matches(pattern!(r"(?i)^\s*(explanation|feedback|rationale|reason|해설) ?[:：]"));
    if first > 0 && !is_labelled {
        return 0;
    }
    let last = before_next.iter().rposition(|line| !line.is_blank()).unwrap_or(first);
    match (next, before_next[first..last].iter().position(Line::is_blank)) {
        (None, _) if is_labelled => lines.len(),
        (_, Some(gap)) => first + gap,
        _ if is_labelled => last.max(first + 1),
        _ => 0,
    }
}
