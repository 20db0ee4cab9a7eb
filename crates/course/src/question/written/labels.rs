//! Cutting a question's text at its labels. This goes by lines, so a label needs no blank line before it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::document::Document;
use crate::problem::Report;

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    const NAMES: &str =
        "order|match|answers?|ask|goal|solution|explanation|see|partitions|instances|brokers|broker config";
    Regex::new(&format!(
        r"(?i)^ {{0,3}}(?:(?:\*\*|__)({NAMES})(?: ?[:：] ?(?:\*\*|__)|(?:\*\*|__) ?[:：])|({NAMES}) ?[:：])"
    ))
    .expect("valid")
});
static ID: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)<!--\s*id\s*:\s*(.*?)\s*-->").expect("valid"));

/// Labels whose value is the rest of their paragraph. What follows belongs to the part that they interrupted.
const SHORT: [&str; 7] = ["answer", "ask", "goal", "partitions", "instances", "brokers", "broker config"];

pub fn has_label(line: &str) -> bool {
    LABEL.is_match(line)
}

#[derive(Default)]
pub struct Parts {
    /// What comes before the options or the first long label.
    pub stem: Vec<Range<usize>>,
    labelled: BTreeMap<String, Range<usize>>,
    /// The id, and the comment that holds it.
    pub id: Option<(String, Range<usize>)>,
}

impl Parts {
    pub fn cut(document: &Document, body: Range<usize>, report: &mut Report) -> Self {
        let is_code = |offset: usize| {
            document.code_ranges[document.code_ranges.partition_point(|code| code.end <= offset)..]
                .first()
                .is_some_and(|code| code.contains(&offset))
        };
        let id = ID
            .captures_iter(&document.text[body.clone()])
            .find(|found| !is_code(body.start + found.get_match().start()));
        let id = id.map(|found| {
            (found[1].to_owned(), body.start + found.get_match().start()..body.start + found.get_match().end())
        });
        let mut parts = Self { id, ..Self::default() };
        parts.stem.push(body.start..body.start);

        let (mut current, mut start): (Option<String>, usize) = (None, body.start);
        for line in document.text[body].split_inclusive('\n') {
            let end = start + line.len();
            let label = LABEL.captures(line).filter(|_| !is_code(start));
            let name = label
                .as_ref()
                .and_then(|label| label.get(1).or(label.get(2)))
                .map(|name| name.as_str().to_lowercase().replace("answers", "answer"));
            let has_ended = |open: &str| {
                SHORT.contains(&open)
                    && (line.trim().is_empty() || is_code(start))
                    && !document.text[parts.labelled[open].clone()].trim().is_empty()
            };
            if let (Some(name), Some(label)) = (name, label) {
                if parts.labelled.insert(name.clone(), start + label[0].len()..end).is_some() {
                    report.error(
                        document.line_at(start),
                        format!("This question has `{name}:` twice."),
                        "Keep one, or start a new question with `## Q:`.",
                    );
                }
                current = Some(name);
            } else if current.as_deref().is_some_and(has_ended) {
                current = None;
                parts.stem.push(start..end);
            } else if let Some(range) =
                current.as_ref().and_then(|open| parts.labelled.get_mut(open)).or(parts.stem.last_mut())
            {
                range.end = end;
            }
            start = end;
        }
        parts
    }

    pub fn get(&self, label: &str) -> Option<Range<usize>> {
        self.labelled.get(label).cloned()
    }
}

pub fn without_ids(text: &str) -> String {
    let is_only_an_id = |line: &str| ID.find(line).is_some_and(|id| id.len() == line.trim().len());
    text.split_inclusive('\n').filter(|line| !is_only_an_id(line)).map(|line| ID.replace_all(line, "")).collect()
}
