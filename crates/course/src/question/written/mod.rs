//! A question as an instructor writes it, turned into what is shown and its key.

mod asked;
mod choices;
mod labels;
mod lists;
mod typed;

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;
use pulldown_cmark::{Event, Tag};
use regex::Regex;
use uuid::Uuid;

use super::{Input, Key, Listing, Shown, Solution, content_id};
use crate::Html;
use crate::document::{QuestionText, question_mark_length};
use crate::markdown::{CodeBlock, Context, Located, Renderer, code_blocks, plain_text};
pub use choices::MOST_OPTIONS;
use labels::Parts;
pub use labels::{has_label, without_ids};

/// A question that has no id yet.
pub struct Draft {
    pub written_id: Option<String>,
    /// The line that an id goes after.
    pub heading_end: u32,
    pub heading_hash: Uuid,
    pub body_hash: Uuid,
    pub shown: Shown,
    pub key: Key,
    pub listing: Listing,
}

/// What differs between the kinds of question.
struct Core {
    input: Input,
    solution: Solution,
    listing: Listing,
    /// Markup that goes under the stem.
    givens: String,
    /// Markup that goes before the author's explanation.
    working: String,
}

struct Reader<'a, 'b> {
    renderer: &'a mut Renderer<'b>,
    parts: Parts,
    stem: Vec<Located>,
    title: String,
    line: u32,
}

impl Core {
    fn new(kind: &'static str, input: Input, solution: Solution, answer: Vec<String>) -> Self {
        Self {
            input,
            solution,
            listing: Listing { kind, answer, ..Listing::default() },
            givens: String::new(),
            working: String::new(),
        }
    }
}

pub fn read(renderer: &mut Renderer<'_>, text: &QuestionText) -> Option<Draft> {
    let document = renderer.document;
    let parts = Parts::cut(document, text.body.clone(), renderer.report);
    let stem = parts.stem.iter().flat_map(|range| renderer.events(range.clone())).collect();
    let heading = title_events(renderer.events(text.heading.clone()));
    let mut reader =
        Reader { title: plain_text(&heading), line: document.line_at(text.heading.start), renderer, parts, stem };
    let written_id = reader.written_id();
    let Core { input, solution, listing, givens, working } = reader.core()?;

    let is_computed = matches!(listing.kind, "computed" | "rewrite");
    let blocks = code_blocks(&reader.stem).collect_vec();
    let title = reader.renderer.html(&heading, Context::Question { is_computed });
    let body =
        Html::trusted(format!("{}{givens}", reader.renderer.html(&reader.stem, Context::Question { is_computed })));
    let withheld = if is_computed { String::new() } else { reader.withheld_pictures(&blocks) };
    let (explanation, see) = (reader.labelled_events("explanation"), reader.labelled_events("see"));
    let explanation =
        Html::trusted(format!("{}{working}{withheld}", reader.renderer.html(&explanation, Context::Feedback)));
    let see = reader.renderer.inline(&see, Context::Feedback);

    let body_text = &document.text[text.body.clone()];
    let without_id = reader
        .parts
        .id
        .as_ref()
        .map_or(body_text.to_owned(), |(_, comment)| body_text.replacen(&document.text[comment.clone()], "", 1));
    let has_code = listing.kind == "rewrite" || blocks.iter().any(|block| block.language() != "timeline");
    Some(Draft {
        written_id: written_id?,
        heading_end: document.line_at(text.heading.end - 1),
        heading_hash: content_id(&reader.title),
        body_hash: content_id(&without_id.split_whitespace().collect_vec()),
        shown: Shown { title, body, input },
        key: Key { solution, explanation, see },
        listing: Listing { title: reader.title, has_code, line: reader.line, ..listing },
    })
}

/// A heading's content, less its `Q:`.
fn title_events(heading: Vec<Located>) -> Vec<Located> {
    let mut events = heading.get(1..heading.len().saturating_sub(1)).unwrap_or_default().to_vec();
    // Emphasis can cut the mark into pieces, as in `1. **Q**:`.
    let texts = events
        .iter_mut()
        .filter_map(|(event, _)| if let Event::Text(text) = event { Some(text) } else { None })
        .collect_vec();
    let mut left = question_mark_length(&texts.iter().join(""));
    for text in texts {
        if left == 0 {
            break;
        }
        let cut = left.min(text.len());
        *text = text[cut..].trim_start().to_owned().into();
        left -= cut;
    }
    events
}

fn without_comments(text: &str) -> Cow<'_, str> {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?s)<!--.*?-->").expect("valid"));
    COMMENT.replace_all(text, "")
}

/// Whether a learner would see nothing of the block.
fn is_blank(block: &[Located]) -> bool {
    let html = block.iter().filter_map(|(event, _)| if let Event::Html(html) = event { Some(html) } else { None });
    match block[0].0 {
        Event::Start(Tag::HtmlBlock) => without_comments(&html.format("").to_string()).trim().is_empty(),
        _ => plain_text(block).is_empty(),
    }
}

impl Reader<'_, '_> {
    fn fail<T>(&mut self, line: u32, message: impl Into<String>, fix: impl Into<String>) -> Option<T> {
        self.renderer.report.fail(line, message, fix)
    }

    /// The text after a label, and its line.
    fn value(&self, label: &str) -> Option<(String, u32)> {
        let (range, document) = (self.parts.get(label)?, self.renderer.document);
        Some((document.text[range.clone()].trim().to_owned(), document.line_at(range.start)))
    }

    fn labelled_events(&self, label: &str) -> Vec<Located> {
        let text = &self.renderer.document.text;
        let without_indent = |range: std::ops::Range<usize>| {
            range.end - text[range.clone()].trim_start_matches([' ', '\t']).len()..range.end
        };
        self.parts.get(label).map(|range| self.renderer.events(without_indent(range))).unwrap_or_default()
    }

    fn written_id(&mut self) -> Option<Option<String>> {
        let Some((id, comment)) = self.parts.id.clone() else { return Some(None) };
        let is_valid = id.starts_with(char::is_alphanumeric)
            && id.len() <= 200
            && id.chars().all(|character| character.is_alphanumeric() || "-_.".contains(character));
        if !is_valid {
            return self.fail(
                self.renderer.document.line_at(comment.start),
                format!("`{id}` cannot be an id."),
                "Use letters, digits and hyphens, at most 200 of them.",
            );
        }
        Some(Some(id))
    }

    fn core(&mut self) -> Option<Core> {
        let options_start = choices::find(&self.stem);
        let mut kinds =
            ["goal", "ask", "order", "match"].into_iter().filter(|label| self.parts.get(label).is_some()).collect_vec();
        kinds.extend(options_start.map(|_| "options"));
        kinds.extend(self.parts.get("answer").filter(|_| !kinds.contains(&"ask")).map(|_| "answer"));
        if self.title.is_empty() {
            return self.fail(self.line, "This question's heading has no text.", "Write the question after `Q:`.");
        }
        if let Some((_, line)) = self.value("solution").filter(|_| !kinds.contains(&"goal")) {
            return self.fail(
                line,
                "`Solution:` belongs to a rewrite question, and this has no `Goal:`.",
                "Add a `Goal:`, or write `Explanation:` here.",
            );
        }
        if matches!(kinds.as_slice(), ["answer" | "ask"]) {
            self.check_trailing_text()?;
        }
        let mut core = match (kinds.as_slice(), options_start) {
            (["options"], Some(start)) => self.choice(start),
            (["order"], _) => self.order(),
            (["match"], _) => self.matching(),
            (["answer"], _) => self.typed(),
            (["ask"], _) => return self.computed(),
            (["goal"], _) => return self.rewrite(),
            ([], _) => self.fail(self.line, "This question has nothing to answer.", "Add options such as `- [x] right` and `- [ ] wrong`, or one of `Answer:`, `Order:`, `Match:`, `Ask:` and `Goal:`."),
            (several, _) => self.fail(self.line, format!("This question is of two kinds at once: {}.", several.join(" and ")), "Keep one of them. A missing `## Q:` heading can cause this."),
        }?;
        core.givens = self.snippet(&[])?.givens_html(streams::ask::Ask::SubTopologies);
        Some(core)
    }

    /// Text after the key is likely to explain it, yet would be shown with the question. Code may stand there.
    fn check_trailing_text(&mut self) -> Option<()> {
        let is_code = |block: &[Located]| matches!(block[0].0, Event::Start(Tag::CodeBlock(_)));
        let blocks = choices::top_level(&self.stem).map(|block| &self.stem[block]).collect_vec();
        let (label, after) = match self.value("answer") {
            Some((_, line)) => ("Answer", line),
            // After `Ask:` alone, text may still lead up to the code.
            None => {
                let last_code = blocks.iter().rfind(|block| is_code(block)).map_or(0, |block| block[0].1);
                ("Ask", self.value("ask")?.1.max(last_code))
            }
        };
        match blocks.iter().find(|block| block[0].1 > after && !is_code(block) && !is_blank(block)) {
            Some(block) => self.fail(
                block[0].1,
                format!("This text comes after `{label}:`, and would be shown before answering."),
                "Move it above that line, start it with a plain `Explanation:`, or end the question with `---`.",
            ),
            None => Some(()),
        }
    }

    /// The diagrams, timelines and playground links that the stem could not show.
    fn withheld_pictures(&mut self, blocks: &[CodeBlock]) -> String {
        let properties =
            blocks.iter().filter(|block| block.language() == "properties").map(|block| &block.code).join("");
        let picture = |block: &CodeBlock| match block.language() {
            "java" => Some(block.extras(&properties, self.renderer.report)),
            "timeline" => crate::timeline::parse(&block.code)
                .and_then(|case| crate::pictures::timeline(&case, usize::MAX))
                .ok()
                .map(|html| html.to_string()),
            _ => None,
        };
        blocks.iter().filter_map(picture).collect()
    }
}

/// Sorts by a hash of the text, which no author's order and no key shows through.
fn by_hash<T>(mut items: Vec<T>, html: impl Fn(&T) -> &Html) -> Vec<T> {
    items.sort_by_cached_key(|item| content_id(html(item)));
    items
}
