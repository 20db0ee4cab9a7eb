//! Questions with lettered or numbered options and a stated key: Aiken, and the markdown of public banks.
//!
//! The two differ in how a file is cut into questions. Each question is then read the same way.

mod aiken;
mod hidden;
mod key;
mod markdown;
mod options;
mod question;

pub(super) use aiken::{count_keys, read as read_aiken};
pub(super) use markdown::{count_headings, read as read_markdown};

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u32,
    text: &'a str,
    is_code: bool,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn matches(&self, pattern: &regex::Regex) -> bool {
        !self.is_code && pattern.is_match(self.text)
    }
}

/// One question's part of the file.
struct Written<'a> {
    line: u32,
    /// What its heading says after the number.
    heading: &'a str,
    lines: Vec<Line<'a>>,
}
