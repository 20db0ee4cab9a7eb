//! Questions that markdown would take for something else, and so would vanish without a word.

use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Tag};
use regex::Regex;

use super::MARK;
use crate::problem::Report;

/// The looser marks need two hashes, since `# Question: why?` is a likely comment in code.
static QUESTION_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"(?im)^[ \t]*(?:#+[ \t]*\**q ?:|##+[ \t]*\**{MARK})|^q:.*\n[-=]{{3,}}")).expect("valid")
});
static ONLY_A_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)^[ #*]*q(uestion)? ?\d+[ #*]*(\n|$)").expect("valid"));
static EXPLANATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)^[\s>#*_]*explanation[*_ ]*[:：]").expect("valid"));

/// An explanation just past the end of its question would be part of the page, for all to read.
pub fn check_after_question(rest: &str, line: u32, report: &mut Report) {
    if let Some(found) = EXPLANATION.find(rest) {
        report.error(
            line + found.as_str().matches('\n').count() as u32,
            "This explanation is outside its question, and would be shown before answering.",
            "Write a plain `Explanation:` above the `---` or the heading that ends the question.",
        );
    }
}

pub fn check(event: &Event<'_>, source: &str, line: u32, depth: i32, report: &mut Report) {
    let Event::Start(tag) = event else { return };
    let hidden_line =
        || QUESTION_HEADING.find(source).map(|found| line + source[..found.start()].matches('\n').count() as u32);
    match tag {
        Tag::CodeBlock(CodeBlockKind::Fenced(language)) => {
            let fence: String =
                source.trim_start().chars().take_while(|character| matches!(character, '`' | '~')).collect();
            let is_closed = source
                .trim_end()
                .rsplit_once('\n')
                .is_some_and(|(_, last)| last.trim_start_matches([' ', '\t', '>']).starts_with(&fence));
            let shows_markdown = fence != "```" || ["md", "markdown"].contains(&&**language);
            if !is_closed {
                report.error(line, "This code fence is never closed.", format!("End the code with a line of {fence}."));
            } else if let Some(hidden) = hidden_line().filter(|_| !shows_markdown) {
                let fix = format!(
                    "End the code with a line of {fence}. To show a question as an example, fence it as `markdown`."
                );
                report.error(line, format!("This code fence runs on over the question on line {hidden}."), fix);
            }
        }
        Tag::HtmlBlock if source.trim_start().starts_with("<!--") => {
            let is_unclosed = !source.contains("-->")
                || source.matches("<!--").count() > source.matches("-->").count()
                    && !source.trim_end().ends_with("\n-->");
            if is_unclosed {
                report.error(line, "This comment is never closed, and hides what follows.", "End it with `-->`.");
            }
        }
        Tag::HtmlBlock => {
            if let Some(hidden) = hidden_line() {
                report.error(
                    line,
                    format!("This HTML runs on over the question on line {hidden}."),
                    "Close the tag, and leave a blank line after it.",
                );
            }
        }
        Tag::Heading { .. } if depth > 0 && hidden_line().is_some() => {
            report.error(line, "This question is inside a list or a quote.", "Start its heading at the left margin.");
        }
        Tag::Heading { .. } if ONLY_A_NUMBER.is_match(source) => {
            report.error(
                line,
                "This heading starts no question, so a key under it would be shown.",
                "Write `## Q:` and then the question.",
            );
        }
        Tag::Paragraph | Tag::CodeBlock(CodeBlockKind::Indented) => {
            if let Some(hidden) = hidden_line() {
                report.error(
                    hidden,
                    "This line is not a heading, so its question would be lost.",
                    "Write `## Q: ...` at the left margin, with a space after the `##`.",
                );
            }
        }
        _ => {}
    }
}
