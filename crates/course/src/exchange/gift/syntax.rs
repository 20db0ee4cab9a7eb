//! GIFT's escapes and text formats.

use regex::Captures;

use crate::exchange::text::{from_html, from_plain, has_html};

/// Why a question cannot be converted, and what to do about it.
pub type Refusal = (&'static str, &'static str);

pub const ESCAPE_THEM: &str = "Put a backslash before each `~`, `=`, `#`, `{` or `}` that is part of the text.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Text that may have HTML in it.
    Moodle,
    Html,
    Plain,
    Markdown,
}

pub fn escape(text: &str) -> String {
    pattern!(r"[\\#=~{}:]").replace_all(text, r"\$0").replace('\n', r"\n")
}

pub fn unescape(text: &str) -> String {
    let character = |found: &Captures<'_>| if &found[1] == "n" { "\n".to_owned() } else { found[1].to_owned() };
    pattern!(r"\\([\\#=~{}:n])").replace_all(text, character).trim().to_owned()
}

/// The characters that no backslash escapes, with their offsets.
pub fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_escaped = false;
    text.char_indices().filter(move |&(_, character)| {
        let was_escaped = is_escaped;
        is_escaped = character == '\\' && !was_escaped;
        !was_escaped
    })
}

/// What is before and after the first `mark` that is not escaped.
pub fn split<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let (offset, _) = unescaped(text).find(|(offset, _)| text[*offset..].starts_with(mark))?;
    Some((&text[..offset], &text[offset + mark.len()..]))
}

impl Format {
    /// The format that a text names at its start, or else this one, and the rest of the text.
    pub fn of(self, text: &str) -> (Self, &str) {
        let named = [
            ("[moodle]", Self::Moodle),
            ("[html]", Self::Html),
            ("[plain]", Self::Plain),
            ("[markdown]", Self::Markdown),
        ];
        let found = named.into_iter().find_map(|(name, format)| Some((format, text.trim_start().strip_prefix(name)?)));
        found.unwrap_or((self, text))
    }

    pub fn markdown(self, text: &str) -> Result<String, Refusal> {
        const EMBEDS: Refusal =
            ("This question embeds media, or HTML that markdown cannot hold.", "Write it with text and images.");
        let (format, text) = self.of(text);
        let text = unescape(text);
        match format {
            Self::Markdown => Ok(text),
            Self::Html => from_html(&text).ok_or(EMBEDS),
            Self::Moodle if has_html(&text) => from_html(&text).ok_or(EMBEDS),
            Self::Moodle | Self::Plain => Ok(from_plain(&text)),
        }
    }
}
