//! Cutting a GIFT file into questions, and each into its name, its text and its answers.

use itertools::Itertools;

use super::answers::Answers;
use super::syntax::{ESCAPE_THEM, Format, Refusal, split, unescape, unescaped};
use super::{EXAM_TAG, OWN_TAG};
use crate::exchange::item::Item;
use crate::exchange::text::{from_plain, paragraphs};
use crate::exchange::{Bank, within_limit};
use crate::problem::Report;

#[derive(Default)]
struct Block {
    line: u32,
    category: String,
    comments: String,
    text: String,
}

pub fn read(text: &str, report: &mut Report) -> Option<Bank> {
    let blocks = within_limit(blocks(text), report)?;
    let category = blocks.iter().map(|block| &block.category).all_equal_value().ok();
    let title = category.filter(|category| !category.is_empty()).map(|category| from_plain(category));
    let item = |block: &Block| block.item(report).map_err(|(message, fix)| report.error(block.line, message, fix)).ok();
    Some(Bank { title, items: blocks.iter().filter_map(item).collect() })
}

/// A blank line ends a question, unless more of its answers follow.
fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut category, mut comments) = (Vec::<Block>::new(), String::new(), String::new());
    let (mut is_after_gap, mut last_brace) = (true, None);
    for (number, line) in (1..).zip(text.lines()) {
        let trimmed = line.trim();
        if trimmed.is_empty() {
            is_after_gap = true;
            comments.clear();
        } else if trimmed.starts_with("//") {
            comments += trimmed;
        } else if let Some(path) = trimmed.strip_prefix("$CATEGORY:") {
            // A doubled slash is part of a name.
            let last = pattern!(r"(?:[^/]|//)+$").find(path).map_or("", |name| name.as_str());
            (category, is_after_gap) = (last.trim().replace("//", "/"), true);
        } else {
            let goes_on = match last_brace {
                Some('{') if is_after_gap => trimmed.starts_with(['=', '~', '#', '}']),
                Some('}') => !is_after_gap && !trimmed.starts_with("::"),
                _ => !is_after_gap || trimmed.starts_with('{') && !blocks.is_empty(),
            };
            if !goes_on {
                blocks.push(Block { line: number, category: category.clone(), ..Block::default() });
                last_brace = None;
            }
            let block = blocks.last_mut().expect("one is open");
            block.comments += &std::mem::take(&mut comments);
            block.text.extend([line, "\n"]);
            (is_after_gap, last_brace) = (false, braces(line).last().or(last_brace));
        }
    }
    blocks
}

fn braces(text: &str) -> impl Iterator<Item = char> {
    unescaped(text).map(|(_, character)| character).filter(|character| "{}".contains(*character))
}

impl Block {
    fn item(&self, report: &mut Report) -> Result<Item, Refusal> {
        let text = self.text.trim();
        let (name, text) = text.strip_prefix("::").and_then(|rest| split(rest, "::")).unwrap_or(("", text));
        let (before, (inside, after)) = match braces(text).collect::<String>().as_str() {
            "" => Err((
                "This text has no answers in braces.",
                "Add them, or remove the blank line that parts it from its question.",
            )),
            "{" => {
                Err(("These answers have no closing brace.", "End them with `}`, and leave no blank line among them."))
            }
            "{}" => {
                Ok(split(text, "{").and_then(|(before, rest)| Some((before, split(rest, "}")?))).unwrap_or_default())
            }
            _ => Err(("A question needs exactly one pair of braces, with a blank line after it.", ESCAPE_THEM)),
        }?;
        let (format, before) = Format::Moodle.of(before);
        let stem = match (before.trim(), after.trim()) {
            // Moodle would show no text at all, so the name is the question.
            ("", "") => Format::Plain.markdown(name)?,
            (_, "") => format.markdown(before)?,
            _ if format == Format::Markdown => format.markdown(&format!(r"{before}\_\_\_\_\_{after}"))?,
            _ => format.markdown(&format!("{before}_____{after}"))?,
        };
        let mut answers = Answers { format, explanation: Vec::new(), warnings: Vec::new() };
        let answer = answers.read(inside)?;
        if self.comments.contains(EXAM_TAG) {
            answers.warnings.push((
                "This question was kept for exams.",
                "Put it in a file with `use: exam`, or learners can practise it.",
            ));
        }
        for (message, fix) in answers.warnings.into_iter().unique() {
            report.warn(self.line, message, fix);
        }
        // Another tool's ids are unique only within a category.
        let written_id = pattern!(r"\[id:([^\]]+)\]").captures(&self.comments).map(|found| found[1].trim().to_owned());
        let (id, origin) = match written_id {
            Some(id) if self.comments.contains(OWN_TAG) => (Some(id), self.category.clone()),
            other => {
                let names = [self.category.clone(), unescape(name), other.unwrap_or_default()];
                (None, names.iter().filter(|name| !name.is_empty()).join(" / "))
            }
        };
        Ok(Item { line: self.line, id, origin, stem, answer, explanation: paragraphs(answers.explanation) })
    }
}
