//! The outline of one file: its title, its headings, and where each question starts and ends.

mod file_name;
mod front_matter;
mod swallowed;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::markdown::{self, OPTIONS, plain_text};
use crate::problem::Report;
use crate::question::written::has_label;
use crate::{Heading, PageKind};
pub use file_name::{FileName, identifier};
pub use front_matter::{FrontMatter, with_front_matter};

/// Where a link to a question's heading leads.
pub const QUIZ_ANCHOR: &str = "sw-quiz";

/// `Q:`, and what people write for it: `Q1:`, `Q.`, `Question 2:`, `3. Q:`.
const MARK: &str = r"(?:[0-9]+[.)] ?)?q(?:uestion)?(?: ?#?[0-9]+(?:[.-][0-9]+)*)?(?: ?[:：]|[.)](?: |$))";

static QUESTION_MARK: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!("(?i)^{MARK}")).expect("valid"));

pub struct Document {
    pub path: String,
    /// With plain line ends, in composed Unicode.
    pub text: String,
    pub kind: PageKind,
    pub id: String,
    pub number: Option<u32>,
    pub front_matter: FrontMatter,
    pub title: String,
    /// The stretches that are neither the title nor a question.
    pub prose: Vec<Range<usize>>,
    pub sections: Vec<Section>,
    pub questions: Vec<QuestionText>,
    /// Where each anchor leads.
    pub anchors: HashMap<String, String>,
    pub references: HashMap<String, String>,
    pub code_ranges: Vec<Range<usize>>,
    line_ends: Vec<usize>,
}

pub struct Section {
    pub heading: Heading,
    pub start: usize,
    pub line: u32,
}

pub struct QuestionText {
    pub heading: Range<usize>,
    pub body: Range<usize>,
}

/// A heading or a rule at the top level of the file.
struct Divider {
    range: Range<usize>,
    heading: Option<(u8, String)>,
}

/// The same text however it was saved. Postgres cannot store a NUL.
pub fn normalise(text: &str) -> String {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\0', "\u{fffd}")
        .replace('\u{a0}', " ");
    if text.is_ascii() { text } else { text.nfc().collect() }
}

impl Document {
    pub fn read(path: &str, name: FileName, text: String, report: &mut Report) -> Self {
        let (front_matter, start) = FrontMatter::read(&text, report);
        let mut document = Self {
            path: path.to_owned(),
            kind: name.kind,
            id: front_matter.page_id(name.id),
            number: front_matter.order.or(name.number),
            title: front_matter.title.clone().unwrap_or_default(),
            front_matter,
            line_ends: text.match_indices('\n').map(|(index, _)| index).collect(),
            text,
            prose: Vec::new(),
            sections: Vec::new(),
            questions: Vec::new(),
            anchors: HashMap::new(),
            references: HashMap::new(),
            code_ranges: Vec::new(),
        };
        let dividers = document.scan(start, report);
        document.divide(start, dividers, report);
        if document.id.is_empty() {
            report.error(
                1,
                "This file's name gives it no id.",
                "Put a letter in the name, or set `id:` in the front matter.",
            );
        }
        if document.text[start..].trim().is_empty() {
            report.error(1, "This file is empty.", "Start with a title, such as `# Windows`.");
        } else if document.title.is_empty() {
            document.title.clone_from(&document.id);
        }
        document
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        self.line_ends.partition_point(|&end| end < offset) as u32 + 1
    }

    pub fn anchor_on_line(&self, line: u32) -> Option<&str> {
        let index = self.sections.binary_search_by_key(&line, |section| section.line).ok()?;
        Some(&self.sections[index].heading.anchor)
    }

    fn scan(&mut self, start: usize, report: &mut Report) -> Vec<Divider> {
        let parser = Parser::new_ext(&self.text[start..], OPTIONS).into_offset_iter();
        self.references = parser
            .reference_definitions()
            .iter()
            .map(|(label, link)| (label.to_lowercase(), link.dest.to_string()))
            .collect();
        let (mut dividers, mut depth) = (Vec::new(), 0);
        for (event, range) in parser {
            let range = range.start + start..range.end + start;
            swallowed::check(&event, &self.text[range.clone()], self.line_at(range.start), depth, report);
            match &event {
                Event::Start(Tag::Heading { level, .. }) if depth == 0 => {
                    let text = plain_text(&markdown::parse(&self.text[range.clone()], 1, &self.references));
                    dividers.push(Divider { range, heading: Some((*level as u8, text)) });
                }
                Event::Rule if depth == 0 => dividers.push(Divider { range, heading: None }),
                Event::Start(Tag::CodeBlock(_)) => self.code_ranges.push(range),
                _ => {}
            }
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        }
        dividers
    }

    fn divide(&mut self, start: usize, dividers: Vec<Divider>, report: &mut Report) {
        let (mut open_question, mut prose_start, mut has_title) = (None, start, false);
        for mut divider in dividers {
            // `Answer: 1` with `---` right under it is an underlined heading to the parser, and the end of a question to its author.
            let source = self.text[divider.range.clone()].trim_end();
            if let Some((above, _)) =
                source.rsplit_once('\n').filter(|(above, _)| open_question.is_some() && above.lines().any(has_label))
            {
                divider = Divider { range: divider.range.start + above.len()..divider.range.end, heading: None };
            }
            let is_question = divider.heading.as_ref().is_some_and(|(_, text)| QUESTION_MARK.is_match(text));
            if let Some(level) = open_question {
                if !is_question && divider.heading.as_ref().is_some_and(|(own, _)| *own > level) {
                    continue;
                }
                self.questions.last_mut().expect("one is open").body.end = divider.range.start;
                (open_question, prose_start) =
                    (None, if divider.heading.is_some() { divider.range.start } else { divider.range.end });
                if !is_question {
                    swallowed::check_after_question(&self.text[prose_start..], self.line_at(prose_start), report);
                }
            }
            let Some((level, text)) = divider.heading else { continue };
            // A pitfall's sides are second-level headings, so one of those is not its title.
            let is_title =
                !is_question && !has_title && (level == 1 || self.kind != PageKind::Pitfall && self.title.is_empty());
            let anchor = self.add_anchor(&text, is_question, is_title);
            has_title |= !is_question;
            if is_question || is_title {
                self.prose.push(prose_start..divider.range.start);
                prose_start = divider.range.end;
            }
            if is_question {
                open_question = Some(level);
                self.questions.push(QuestionText { body: divider.range.end..self.text.len(), heading: divider.range });
            } else if !is_title {
                let (start, line) = (divider.range.start, self.line_at(divider.range.start));
                self.sections.push(Section { heading: Heading { level: level.max(2), text, anchor }, start, line });
            } else if self.title.is_empty() {
                self.title = text;
            }
        }
        if open_question.is_none() {
            self.prose.push(prose_start..self.text.len());
        }
    }

    /// As on GitHub, a repeated heading's anchor gets a number.
    fn add_anchor(&mut self, heading: &str, is_question: bool, is_title: bool) -> String {
        let plain = file_name::anchor(heading);
        let anchor = if is_question || !self.anchors.contains_key(&plain) {
            plain
        } else {
            (1..)
                .map(|number| format!("{plain}-{number}"))
                .find(|anchor| !self.anchors.contains_key(anchor))
                .unwrap_or_default()
        };
        let target = if is_question {
            QUIZ_ANCHOR
        } else if is_title {
            "sw-main"
        } else {
            &anchor
        };
        self.anchors.insert(anchor.clone(), target.to_owned());
        anchor
    }
}

/// How many bytes of a heading's text its `Q:` takes.
pub fn question_mark_length(text: &str) -> usize {
    QUESTION_MARK.find(text).map_or(0, |mark| mark.end())
}
