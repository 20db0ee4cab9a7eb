//! Cutting a GIFT question's answers apart, and each into its weight, its text and its feedback.

use itertools::Itertools;

use super::syntax::{ESCAPE_THEM, Refusal, split, unescaped};

pub struct Entry<'a> {
    /// The share of the marks, in per cent.
    pub weight: f64,
    pub text: &'a str,
    pub feedback: &'a str,
}

impl<'a> Entry<'a> {
    pub fn read(source: &'a str) -> Self {
        let parts =
            pattern!(r"(?s)^\s*(~?=|~?)\s*(?:%(-?\d+(?:\.\d*)?)%)?(.*)").captures(source).expect("it matches all");
        let rest = parts.get(3).map_or("", |rest| rest.as_str());
        let (text, feedback) = split(rest, "#").unwrap_or((rest, ""));
        let usual = if &parts[1] == "~" { 0.0 } else { 100.0 };
        Self { weight: parts.get(2).and_then(|weight| weight.as_str().parse().ok()).unwrap_or(usual), text, feedback }
    }
}

/// Cuts before each `=` and `~`. Where every answer has its own line, an `=` within one is text, as in `acks=all`.
pub fn cut<'a>(text: &'a str, warnings: &mut Vec<Refusal>) -> Result<Vec<&'a str>, Refusal> {
    // People write `~=` for the right option too.
    let is_mark = |&(offset, mark): &(usize, char)| {
        mark == '~' || mark == '=' && (!text[..offset].ends_with('~') || text[..offset].ends_with(r"\~"))
    };
    let marks = unescaped(text).filter(is_mark).map(|(offset, _)| offset).collect_vec();
    let opens_line = |offset: &usize| {
        text[..*offset].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|last| last == '\n')
    };
    let (opening, within): (Vec<usize>, Vec<usize>) = marks.iter().copied().partition(opens_line);
    let is_glued = |offset: &usize| !text[..*offset].ends_with(char::is_whitespace);
    let is_text = |offset: &usize| is_glued(offset) || text[*offset..].starts_with("= ");
    // Only choices and pairs are written wholly without spaces, as in `{~a=b~c}`.
    let is_compact = (text.contains('~') || text.contains("->"))
        && within.iter().all(|offset| is_glued(offset) || text[*offset..].starts_with('='));
    let starts = if opening.len() > 1 && !within.is_empty() && within.iter().all(is_text) {
        warnings.push((
            "An `=` or `~` within an answer is kept as text, where Moodle would start another answer.",
            ESCAPE_THEM,
        ));
        opening
    } else if marks.first().is_some_and(|&first| first > 0) || within.iter().any(is_glued) && !is_compact {
        return Err((
            "It is not clear where each of these answers starts.",
            "Give each its own line, and put a backslash before an `=` or `~` that is part of its text.",
        ));
    } else {
        marks
    };
    let bounds = [0].into_iter().chain(starts).chain([text.len()]).dedup();
    Ok(bounds.tuple_windows().map(|(start, end)| &text[start..end]).collect())
}
