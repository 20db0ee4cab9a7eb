//! Parsing, with two repairs to what CommonMark makes of text as people type it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

/// An event, and the line of the file that it starts on.
pub type Located = (Event<'static>, u32);

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_GFM);

/// A noncharacter, which the parser takes for a letter.
const CUSHION: &str = "\u{fdd0}";

/// `references` are the file's link definitions, by their lower-case label.
pub fn parse(text: &str, first_line: u32, references: &HashMap<String, String>) -> Vec<Located> {
    let text = cushion_emphasis(text);
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(index, _)| index).collect();
    let resolve = |link: BrokenLink<'_>| {
        references.get(&link.reference.to_lowercase()).map(|url| (url.clone().into(), "".into()))
    };
    let parser = Parser::new_with_broken_link_callback(&text, OPTIONS, Some(resolve)).into_offset_iter();
    let located = parser.map(|(event, range)| {
        let event = match event {
            // `3~6, 1~2` is two ranges. Only a double tilde strikes text out.
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough)
                if !text[range.start..].starts_with("~~") =>
            {
                Event::Text("~".into())
            }
            Event::Text(text) => Event::Text(without_cushions(text)),
            Event::Code(text) => Event::Code(without_cushions(text)),
            Event::Html(text) => Event::Html(without_cushions(text)),
            Event::InlineHtml(text) => Event::InlineHtml(without_cushions(text)),
            other => other,
        };
        (event.into_static(), first_line + line_starts.partition_point(|&start| start < range.start) as u32)
    });
    located.collect()
}

/// CommonMark lets `**(x)**` end only before a space or punctuation, but a Korean particle follows with neither.
/// A letter between the punctuation and the stars makes them count.
fn cushion_emphasis(text: &str) -> Cow<'_, str> {
    const CJK: &str = r"[\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}]";
    const PUNCTUATION: &str = r"[[\p{P}\p{S}]--[*\\]]";
    static CLOSING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"({PUNCTUATION})(\*+{CJK})")).expect("valid"));
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"({CJK}\*+)({PUNCTUATION})")).expect("valid"));
    if !text.contains('*')
        || text.chars().all(|character| character < '\u{1100}' || ('\u{2000}'..'\u{2e80}').contains(&character))
    {
        return text.into();
    }
    let cushioned = format!("${{1}}{CUSHION}${{2}}");
    OPENING.replace_all(&CLOSING.replace_all(text, &cushioned), &cushioned).into_owned().into()
}

fn without_cushions(text: CowStr<'_>) -> CowStr<'_> {
    if text.contains(CUSHION) { text.replace(CUSHION, "").into() } else { text }
}

/// The index just past the element that starts at `start`.
pub fn element_end(events: &[Located], start: usize) -> usize {
    let mut depth = 0;
    for (index, (event, _)) in events.iter().enumerate().skip(start) {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return index + 1;
        }
    }
    events.len()
}

pub fn plain_text(events: &[Located]) -> String {
    let mut text = String::new();
    for (event, _) in events {
        match event {
            Event::InlineHtml(html) | Event::Html(html) if html.starts_with("<!--") => {}
            Event::Text(part) | Event::Code(part) | Event::InlineHtml(part) | Event::Html(part) => text += part,
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => text.push(' '),
            _ => {}
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
