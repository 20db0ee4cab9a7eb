//! What follows a lettered question's options: its key and its explanation.

use itertools::Itertools;

use super::Line;
use super::key::{Key, stated};
use super::options::Options;
use crate::exchange::text::{Fences, is_rule};
use crate::problem::Report;

const KEY_FIX: &str = "Write a line such as `Answer: B` or `Answer: A, C` under the options.";

/// The right options, and the explanation without the lines that only name them.
pub fn read(
    lines: &[Line<'_>],
    options: &Options,
    question_line: u32,
    report: &mut Report,
) -> Option<(Vec<usize>, String)> {
    let (lines, mut fences) = (without_wrapping(lines), Fences::default());
    let (places, texts): (Vec<usize>, Vec<&str>) = (lines.iter().map(|(_, text)| text.as_str()).enumerate())
        .filter(|(_, text)| !fences.hold(text) && !text.trim().is_empty())
        .unzip();
    let mut statements = texts.iter().enumerate().filter_map(|(at, text)| Some((at, stated(text)?))).collect_vec();
    if statements.is_empty() && opens_with_key(&texts, options) {
        statements.push((0, texts[0].to_owned()));
    }
    let (mut right, mut kept) = (options.marked.clone(), lines.iter().map(|(_, text)| text.as_str()).collect_vec());
    for (at, answer) in statements {
        let (number, is_label) = (lines[places[at]].0, answer.is_empty());
        let first = at + usize::from(is_label);
        if is_label {
            kept[places[at]] = "";
        }
        if is_label && texts.get(first).is_none_or(|next| stated(next).is_some()) {
            continue;
        }
        // Under a bare label, blank lines may part the right options.
        let below = (first + 1..texts.len()).take_while(|&next| is_label || places[next] == places[next - 1] + 1);
        let opening = if is_label { texts[first] } else { &answer };
        let Some(keys) = listed(opening, below.map(|next| texts[next]), options) else {
            if right.is_empty() {
                return report.fail(number, "It is not clear which options this answer means.", KEY_FIX);
            }
            continue;
        };
        let named = keys.iter().flat_map(|key| &key.right).copied().sorted().dedup().collect_vec();
        if !right.is_empty() && named != right {
            return report.fail(
                number,
                "This answer differs from the one given or ticked above it.",
                "Keep one, or put a heading above the second question.",
            );
        }
        right = named;
        for offset in keys.iter().positions(|key| key.is_bare) {
            kept[places[first + offset]] = "";
        }
    }
    if right.is_empty() {
        return report.fail(question_line, "This question has no answer.", KEY_FIX);
    }
    Some((right, without_label(&kept.join("\n"))))
}

/// Without "Answer:", the first line is the key only if it cannot be the start of a walk through the options.
fn opens_with_key(texts: &[&str], options: &Options) -> bool {
    let mut others = texts.iter().skip(1).map(|text| options.key(text));
    texts.first().is_some_and(|first| {
        options.key(first).is_some_and(|key| key.is_bare || first.contains("=>"))
            && (!first.contains('.') || !others.any(|key| key.is_some_and(|key| key.is_bare)))
    })
}

/// A key, and those that go on with it one a line. `None` if the lines may be remarks on right and wrong options alike.
fn listed<'a>(first: &str, below: impl Iterator<Item = &'a str>, options: &Options) -> Option<Vec<Key>> {
    let mut keys = vec![options.key(first)?];
    for key in below.map_while(|text| options.key(text)).take(options.texts.len()) {
        match (keys[0].is_bare, key.is_bare) {
            (true, true) => keys.push(key),
            (true, false) => break,
            (false, _) => return None,
        }
    }
    (keys.len() < options.texts.len()).then_some(keys)
}

/// The lines without the `<details>`, the summary and the quote marks that kept them out of sight.
fn without_wrapping(lines: &[Line<'_>]) -> Vec<(u32, String)> {
    let (mut is_in_summary, mut is_quoted, mut bare) = (false, None, Vec::new());
    for line in lines {
        let mut text = line.text.to_owned();
        if !line.is_code {
            let is_summary = is_in_summary || text.contains("<summary");
            is_in_summary = is_summary && !text.contains("</summary");
            let (summary, after) =
                if is_summary { text.split_once("</summary>").unwrap_or((&text, "")) } else { ("", text.as_str()) };
            let tags = pattern!(r"</?(details|summary|p|div)\b[^>]*>|^\s*<br ?/?>\s*$|(?i)^\W*(response|solution)\W*$");
            let summary = tags.replace_all(summary, "");
            bare.extend(
                stated(&summary).filter(|answer| !answer.is_empty()).map(|_| (line.number, summary.to_string())),
            );
            text = tags.replace_all(after, "").into_owned();
        }
        if !text.trim().is_empty() && *is_quoted.get_or_insert(text.trim_start().starts_with('>')) {
            text = pattern!(r"^\s*> ?").replace(&text, "").into_owned();
        }
        bare.push((line.number, text));
    }
    bare
}

/// The page adds its own `Explanation:`.
fn without_label(explanation: &str) -> String {
    let label = pattern!(
        r"(?im)^[ #]*(?:\*\*|<b>|<strong>)?(?:explanation|해설)(?:\*\*|</b>|</strong>)?(?: ?[:：](?:\*\*|</b>|</strong>)? *|\s*$)"
    );
    let mut fences = Fences::default();
    let lines = explanation
        .lines()
        .map(|line| if fences.hold(line) { (true, line.into()) } else { (false, label.replace(line, "")) });
    let is_gap =
        |(is_code, line): &(bool, std::borrow::Cow<'_, str>)| !is_code && (line.trim().is_empty() || is_rule(line));
    lines.dedup_by(|one, other| is_gap(one) && is_gap(other)).map(|(_, line)| line).join("\n").trim().to_owned()
}
