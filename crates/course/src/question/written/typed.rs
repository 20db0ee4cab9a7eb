//! Typed questions: the values after `Answer:`.

use std::sync::LazyLock;

use itertools::Itertools;
use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;

use super::{Core, Reader, without_comments};
use crate::markdown::plain_text;
use crate::question::grade::{as_number, normalised};
use crate::question::{Input, Solution};

static SEPARATORS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)^(?:[\s,;/.，、。]|or|또는)*$").expect("valid"));
static STYLED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"<(?:b|i|em|strong|code|kbd)>(.*?)</(?:b|i|em|strong|code|kbd)>").expect("valid"));

impl Reader<'_, '_> {
    pub(super) fn typed(&mut self) -> Option<Core> {
        let accepted = self.accepted_values()?;
        let is_number = accepted.iter().all(|value| as_number(&normalised(value)).is_some());
        Some(Core::new("typed", Input::Typed { is_number }, Solution::Typed { accepted: accepted.clone() }, accepted))
    }

    /// Each value in backticks, or else the whole text as it reads.
    pub(super) fn accepted_values(&mut self) -> Option<Vec<String>> {
        let (text, line) = self.value("answer")?;
        let (quoted, around): (Vec<_>, Vec<_>) =
            self.labelled_events("answer").into_iter().partition(|(event, _)| matches!(event, Event::Code(_)));
        let text = without_comments(&text);
        match (quoted.is_empty(), text.trim().lines().count()) {
            (false, _) if SEPARATORS.is_match(&plain_text(&around)) => Some(
                quoted
                    .into_iter()
                    .filter_map(|(event, _)| if let Event::Code(code) = event { Some(code.to_string()) } else { None })
                    .collect_vec(),
            ),
            (false, _) => self.fail(
                line,
                "This answer mixes values in backticks with other text.",
                "Keep only the accepted values, with commas between them, and start the rest with `Explanation:`.",
            ),
            (true, 1) => Some(vec![without_markup(text.trim())]),
            (true, 0) => self.fail(line, "`Answer:` has no value.", "Write the answer after it."),
            _ => self.fail(
                line,
                "This answer runs over several lines.",
                "Put each accepted value in backticks, and start other text with `Explanation:`.",
            ),
        }
    }
}

/// One line as a reader sees it, except that stars inside a word stay, as in `a*b*c`.
fn without_markup(line: &str) -> String {
    // With a word in front, `3.` is no list and `> 5` no quote.
    const LEAD: &str = "x ";
    let source = format!("{LEAD}{}", STYLED.replace_all(line, "$1"));
    let (mut text, mut kept_until, mut markup_end) = (String::new(), 0, 0);
    for (event, range) in Parser::new(&source).into_offset_iter() {
        match event {
            _ if range.start < kept_until => {}
            Event::Start(Tag::Emphasis | Tag::Strong)
                if !source[..range.start].trim_end_matches(['*', '_', '"', '[']).ends_with(' ')
                    || source[range.end..].starts_with(|next: char| next.is_ascii_alphanumeric()) =>
            {
                kept_until = range.end;
                text += &source[range];
            }
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. }) => markup_end = markup_end.max(range.end),
            // A full stop outside the markup ends the sentence. Any other may be part of the key, as in `consumer.`.
            Event::Text(_) if range.start == markup_end && &source[markup_end..] == "." => {}
            Event::Text(part) | Event::InlineHtml(part) => text += &part,
            _ => {}
        }
    }
    text.strip_prefix(LEAD).unwrap_or(line).to_owned()
}
