//! What stands between a GIFT question's braces.

use itertools::Itertools;

use super::entries::{Entry, cut};
use super::syntax::{Format, Refusal, split, unescape, unescaped};
use crate::exchange::item::{Answer, Choice, Labels, letter};
use crate::exchange::text::{code_span, from_plain, one_line};

const PART_MARKS: Refusal = ("An answer that earned part of the marks now counts as wrong.", "Check the key.");

pub struct Answers {
    pub format: Format,
    /// Its paragraphs.
    pub explanation: Vec<String>,
    pub warnings: Vec<Refusal>,
}

impl Answers {
    /// The kinds are told apart in Moodle's order.
    pub fn read(&mut self, text: &str) -> Result<Answer, Refusal> {
        let general = unescaped(text).filter(|(offset, _)| text[*offset..].starts_with("####")).last();
        let (text, general) = general.map_or((text, ""), |(offset, _)| (&text[..offset], &text[offset + 4..]));
        self.explanation.push(self.format.markdown(general)?);
        let text = text.trim();
        let (first, feedback) = split(text, "#").unwrap_or((text, ""));
        if text.is_empty() {
            Err(("This is an essay question, which has no key.", "Give it answers, or leave it out."))
        } else if let Some(numbers) = text.strip_prefix('#') {
            self.typed(numbers.trim(), number)
        } else if split(text, "~").is_some() {
            self.choice(text)
        } else if text.starts_with('=') && first.contains("->") {
            self.matching(text)
        } else if pattern!(r"^(T|F|(?i:true|false))$").is_match(first.trim()) {
            self.true_or_false(first.starts_with(['T', 't']), feedback)
        } else {
            self.typed(text, short_answer)
        }
    }

    fn choice(&mut self, text: &str) -> Result<Answer, Refusal> {
        let entries = cut(text, &mut self.warnings)?.into_iter().map(Entry::read).collect_vec();
        let full = entries.iter().filter(|entry| entry.weight >= 100.0).count();
        if full > 1 {
            return Err((
                "Several options earn full marks alone, and a question here has one key.",
                "Keep one `=`, or write `~%50%` before each of two options that must both be chosen.",
            ));
        } else if entries.iter().all(|entry| entry.weight <= 0.0) {
            return Err(("No option is marked as right.", "Start the right one with `=`."));
        } else if full == 1 && entries.iter().filter(|entry| entry.weight > 0.0).count() > 1 {
            self.warnings.push(PART_MARKS);
        }
        let choice = |entry: &Entry<'_>| -> Result<Choice, Refusal> {
            Ok(Choice {
                text: self.format.markdown(entry.text)?,
                feedback: self.format.markdown(entry.feedback)?,
                is_right: entry.weight >= 100.0 || full == 0 && entry.weight > 0.0,
            })
        };
        let mut choices: Vec<Choice> = entries.iter().map(choice).try_collect()?;
        // Letters in the options' own text are there to be cited.
        let bare: Option<Vec<String>> = (choices.iter().enumerate())
            .map(|(index, choice)| {
                let found = pattern!(r"(?s)^\(?([A-Za-z])[.)]\s+(.+)").captures(&choice.text)?;
                found[1].starts_with([letter(index), letter(index).to_ascii_lowercase()]).then(|| found[2].to_owned())
            })
            .collect();
        let labels = bare.as_ref().map(|_| Labels::of(choices[0].text.trim_start_matches('(')));
        for (choice, text) in choices.iter_mut().zip(bare.into_iter().flatten()) {
            choice.text = text;
        }
        Ok(Answer::Choice(choices, labels))
    }

    /// The first feedback is for a wrong response, and the second for a right one.
    fn true_or_false(&self, is_true: bool, feedback: &str) -> Result<Answer, Refusal> {
        let (if_wrong, if_right) = split(feedback, "#").unwrap_or((feedback, ""));
        let choice = |(text, is_right): (&str, bool)| -> Result<Choice, Refusal> {
            let feedback = self.format.markdown(if is_right { if_right } else { if_wrong })?;
            Ok(Choice { text: text.to_owned(), feedback, is_right })
        };
        Ok(Answer::Choice([("True", is_true), ("False", !is_true)].into_iter().map(choice).try_collect()?, None))
    }

    fn matching(&mut self, text: &str) -> Result<Answer, Refusal> {
        let mut rows = Vec::new();
        for pair in cut(text, &mut self.warnings)? {
            let (left, right) = pair[1..]
                .split_once("->")
                .ok_or(("One of these pairs has no `->`.", "Write each as `=item -> match`."))?;
            match self.format.markdown(left)? {
                left if left.is_empty() => self.warnings.push((
                    "A value that matches no item is left out.",
                    "Check that the question is still hard enough.",
                )),
                left if left.contains("```") => {
                    return Err((
                        "An item of this match is a block of code, which a table cannot hold.",
                        "Move the code into the question's text.",
                    ));
                }
                left => rows.push((left, from_plain(&unescape(right)))),
            }
        }
        Ok(Answer::Match(rows))
    }

    /// Feedback has no option to stand under, so it joins the explanation.
    fn typed(&mut self, text: &str, value: fn(&str) -> Result<String, Refusal>) -> Result<Answer, Refusal> {
        let mut accepted = Vec::new();
        for entry in cut(text, &mut self.warnings)?.into_iter().map(Entry::read) {
            let written = one_line(&unescape(entry.text));
            match self.format.markdown(entry.feedback)? {
                feedback if feedback.is_empty() => {}
                feedback if written.is_empty() || written == "*" => {
                    self.explanation.push(format!("For another answer: {feedback}"))
                }
                feedback => self
                    .explanation
                    .push(format!("For {}: {feedback}", code_span(&value(&written).unwrap_or(written.clone())))),
            }
            if entry.weight >= 100.0 {
                accepted.push(value(&written)?);
            } else if entry.weight > 0.0 {
                self.warnings.push(PART_MARKS);
            }
        }
        if accepted.is_empty() || accepted.contains(&String::new()) {
            return Err(("No answer earns full marks, or one is empty.", "Write the right one after `=`."));
        }
        Ok(Answer::Typed(accepted))
    }
}

fn short_answer(text: &str) -> Result<String, Refusal> {
    if text.replace(r"\*", "").contains('*') {
        return Err((
            "This answer has the wildcard `*`, and typed answers here are exact.",
            r"List each right answer, or write `\*` for a star.",
        ));
    }
    Ok(text.replace(r"\*", "*"))
}

fn number(text: &str) -> Result<String, Refusal> {
    let read = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let (value, is_exact) = match (text.split_once(".."), text.split_once(':')) {
        (Some((least, most)), _) => (least, read(least) == read(most)),
        (_, Some((value, tolerance))) => (value, read(tolerance) == Some(0.0)),
        _ => (text, true),
    };
    match read(value) {
        None => Err(("This numerical answer is not a number.", "Write digits, with a point for decimals.")),
        Some(_) if !is_exact => Err((
            "This number has a tolerance, and typed answers here are exact.",
            "Ask for a rounded value, and remove the tolerance.",
        )),
        Some(number) if value.contains(['e', 'E']) || value.trim().starts_with('.') => Ok(number.to_string()),
        Some(_) => Ok(value.trim().to_owned()),
    }
}
