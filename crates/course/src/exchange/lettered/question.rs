//! One lettered question: what a learner may see, and the key and explanation that follow it.

use itertools::Itertools;

use super::key::stated;
use super::options::{Options, opens_options, start};
use super::{Line, Written, hidden};
use crate::exchange::item::{Answer, Choice, Item};
use crate::exchange::text::{is_rule, paragraphs};
use crate::problem::Report;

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
        // Above the options, "Response:" or `<details>` is part of the question.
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
        let mut after_options = hidden
            .iter()
            .skip_while(|line| stated(line.text).is_none())
            .skip_while(|line| !opens_options(line))
            .skip(2);
        let is_second_key = |line: &&Line<'_>| line.matches(pattern!(r"(?i)^\W*(correct )?answers?\W*:|<details"));
        if let Some(line) = after_options.find(is_second_key) {
            report.warn(
                line.number,
                "This looks like the answer to another question, which has no heading.",
                "Put a heading such as `## Question 2` above that question.",
            );
        }
        let (right, explanation) = hidden::read(hidden, &options, self.line, report)?;
        if let Some(line) = others.iter().find(|line| !is_filler(line)) {
            report.warn(
                line.number,
                "This text comes after the options, so it is moved to the explanation.",
                "Move it above them if it is part of the question.",
            );
        }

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
}

fn joined<'a>(lines: impl IntoIterator<Item = &'a Line<'a>>) -> String {
    lines
        .into_iter()
        .map(|line| if is_filler(line) && !line.text.contains("details") { "" } else { line.text })
        .join("\n")
}
