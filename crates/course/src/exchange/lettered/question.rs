//! One lettered question: what a learner may see, and the key and explanation that follow it.

use itertools::Itertools;

use super::key::stated;
use super::options::{Options, opens_options, start};
use super::{Line, Written};
use crate::exchange::item::{Answer, Choice, Item};
use crate::exchange::text::{Fences, is_rule, paragraphs};
use crate::problem::Report;

const KEY_FIX: &str = "Write a line such as `Answer: B` or `Answer: A, C` under the options.";

/// A heading such as `### Answer`, which is part of a question whatever its level.
pub fn is_part_heading(line: &str) -> bool {
    pattern!(r"(?i)^#+\W*((correct )?answer|explanation|solution|response|options)\W*(:.*)?$").is_match(line)
}

fn is_answer(line: &Line<'_>) -> bool {
    line.matches(pattern!(r"(?i)^\W*(<\w+>)?(explanation|rationale|해설)\W*(:|$)"))
        || !line.is_code && stated(line.text).is_some()
}

fn hides_the_rest(line: &Line<'_>) -> bool {
    is_answer(line) || line.matches(pattern!(r"(?i)<details|^\W*(response|solution|feedback|reason)\W*(:|$)"))
}

fn is_filler(line: &Line<'_>) -> bool {
    line.matches(pattern!(r"(?i)^(\s|</?(br|hr|p|details)\s*/?>|&nbsp;)*$")) || !line.is_code && is_rule(line.text)
}

impl Written<'_> {
    /// `markdown` converts a piece of the file's text.
    pub fn item(&self, markdown: fn(&str) -> String, report: &mut Report) -> Option<Item> {
        // A numbered list in the text must not make a "Response:" in the text look like the answer.
        let first_option = self.lines.iter().position(|line| start(line).is_some()).unwrap_or(self.lines.len());
        let cut = (first_option..self.lines.len()).find(|&index| hides_the_rest(&self.lines[index]));
        let (visible, hidden) = self.lines.split_at(cut.unwrap_or(self.lines.len()));
        let options = Options::find(visible, self.line, report)?;
        let above = &visible[..options.range.start];
        if let Some(line) = above
            .iter()
            .find(|line| is_answer(line) || line.matches(pattern!("(?i)<summary.*(answer|response|solution)")))
        {
            return report.fail(
                line.number,
                "This answer or explanation has no options above it.",
                "Put the options first, each on its own line.",
            );
        }

        let is_instruction = |line: &&Line<'_>| line.matches(pattern!(r"(?i)^\W*(choose|select|pick)\b.{0,60}$"));
        let below = &visible[options.range.end..];
        let (instructions, others): (Vec<&Line<'_>>, Vec<_>) = below.iter().partition(is_instruction);
        let mut after_options = hidden.iter().skip_while(|line| !opens_options(line)).skip(2);
        let is_second_key = |line: &&Line<'_>| line.matches(pattern!(r"(?i)^\W*(correct )?answers?\W*:|<details"));
        if let Some(line) = after_options.find(is_second_key) {
            report.warn(
                line.number,
                "This looks like the answer to another question, which has no heading.",
                "Put a heading such as `## Question 2` above that question.",
            );
        }
        let mut explanation = without_wrapping(hidden);
        let right = self.take_key(&options, &mut explanation, report)?;
        if let Some(line) = others.iter().find(|line| !is_filler(line)) {
            report.warn(
                line.number,
                "This text comes after the options, so it is moved to the explanation.",
                "Move it above them if it is part of the question.",
            );
        }
        let explanation = without_label(&explanation.iter().map(|(_, text)| text).join("\n"));
        let choice = |(index, text): (usize, &String)| Choice {
            text: markdown(text),
            feedback: String::new(),
            is_right: right.contains(&index),
        };
        let is_label = |line: &&Line<'_>| line.matches(pattern!(r"(?i)^\W*(options|choices)\W*$"));
        let body = joined(above.iter().filter(|line| !is_label(line)));
        let body = pattern!(r"(?i)^\s*(\*\*)?question(:\*\*|\*\*:|:)\s*|^\s*\d+[.)] +(?<only>.*\s*\z)")
            .replace(&body, "$only");
        Some(Item {
            line: self.line,
            id: None,
            origin: String::new(),
            stem: markdown(&paragraphs([self.heading, &body, &joined(instructions)])),
            answer: Answer::Choice(options.texts.iter().enumerate().map(choice).collect(), options.labels),
            explanation: markdown(&paragraphs([joined(others), explanation])),
        })
    }

    /// Removes the lines that say only which options are right.
    fn take_key(&self, options: &Options, lines: &mut Vec<(u32, String)>, report: &mut Report) -> Option<Vec<usize>> {
        let mut fences = Fences::default();
        let filled = (0..lines.len())
            .filter(|&index| !fences.hold(&lines[index].1) && !lines[index].1.trim().is_empty())
            .collect_vec();
        let (mut right, mut spent) = (Some(options.marked.clone()).filter(|marked| !marked.is_empty()), Vec::new());
        let has_statement = filled.iter().any(|&index| stated(&lines[index].1).is_some());
        for (place, &index) in filled.iter().enumerate() {
            let (number, text) = &lines[index];
            // With no label at all, a numbered explanation must not pass for the key.
            let is_alone = || {
                place == 0
                    && !has_statement
                    && pattern!(r"^\W*\w\w?(\W+(and )?\w\w?)*\W*($|=>)").is_match(text)
                    && options.key(text).is_some()
            };
            let Some(answer) = stated(text).or_else(|| is_alone().then(|| text.clone())) else { continue };
            let after = filled[place + 1..].iter().map(|&index| (index, options.key(&lines[index].1)));
            let mut keys = Vec::new();
            if answer.is_empty() {
                spent.push(index);
                if filled.get(place + 1).is_some_and(|&next| stated(&lines[next].1).is_some()) {
                    continue;
                }
            } else {
                keys.push((index, options.key(&answer)));
            }
            // Right options may be listed one a line, under the label or right under the first.
            for (next, key) in after.take(options.texts.len()) {
                let is_listed = answer.is_empty() || keys.last().is_some_and(|(last, _)| last + 1 == next);
                match (keys.last(), &key) {
                    (None, _) => {}
                    (Some((_, Some(last))), Some(key)) if is_listed && last.is_bare && key.is_bare => {}
                    (Some((last, Some(_))), Some(_)) if answer.is_empty() && last + 1 == next => {
                        keys.push((next, None));
                        break;
                    }
                    _ => break,
                }
                keys.push((next, key));
            }
            let named: Option<Vec<_>> = keys.iter().map(|(_, key)| key.as_ref().map(|key| &key.right)).collect();
            let named = named
                .map(|named| named.into_iter().flatten().copied().sorted().dedup().collect_vec())
                .filter(|named| !named.is_empty());
            match (named, &right) {
                (None, None) => {
                    return report.fail(*number, "It is not clear which options this answer means.", KEY_FIX);
                }
                (None, Some(_)) => continue,
                (Some(named), Some(known)) if named != *known => {
                    return report.fail(
                        *number,
                        "This answer differs from the one given or ticked above it.",
                        "Keep one, or put a heading above the second question.",
                    );
                }
                (named, _) => right = named,
            }
            spent.extend(
                keys.iter().filter(|(_, key)| key.as_ref().is_some_and(|key| key.is_bare)).map(|(index, _)| index),
            );
        }
        spent.into_iter().for_each(|index| lines[index].1.clear());
        right.or_else(|| report.fail(self.line, "This question has no answer.", KEY_FIX))
    }
}

fn joined<'a>(lines: impl IntoIterator<Item = &'a Line<'a>>) -> String {
    lines
        .into_iter()
        .map(|line| if is_filler(line) && !line.text.contains("details") { "" } else { line.text })
        .join("\n")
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
