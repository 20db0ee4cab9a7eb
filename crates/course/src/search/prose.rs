//! The text that a reader sees, taken from the rendered pages and cut into sections.

use std::ops::Range;

use html_escape::decode_html_entities;
use unicode_normalization::UnicodeNormalization;

use crate::{Course, Page, PageKind, encode_path};

/// Pictures and the links under them, by how their tag starts, with the tag that ends them.
const CHROME: [(&str, &str); 3] =
    [("figure", "</figure>"), (r#"p class="open""#, "</p>"), (r#"p class="callout-title""#, "</p>")];
const INLINE: [&str; 14] =
    ["a", "b", "code", "del", "em", "i", "img", "kbd", "small", "span", "strong", "sub", "sup", "wbr"];

#[derive(Default)]
pub struct Prose {
    /// All sections, end to end. Every position in the index is an offset into this.
    pub text: String,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub address: String,
    pub kind: PageKind,
    /// It is in a chapter with a quiz, which teaches what pitfalls and reference pages take as known.
    pub is_lesson: bool,
    /// The index of its page's first section, whose heading is the title.
    pub opening: usize,
    pub heading: Range<usize>,
    pub body: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Bold,
    Code,
    Listing,
    Table,
    Link,
}

/// Where each style starts, in order.
pub type Styles = Vec<(usize, Style)>;

impl Prose {
    pub fn read(course: &Course) -> (Self, Styles) {
        let mut reader = Reader::default();
        for page in
            [PageKind::Chapter, PageKind::Pitfall, PageKind::Questions].iter().flat_map(|&kind| course.pages(kind))
        {
            reader.page(page);
        }
        reader.prose.text.shrink_to_fit();
        (reader.prose, reader.styles)
    }

    pub fn heading(&self, section: &Section) -> &str {
        &self.text[section.heading.clone()]
    }

    pub fn section_at(&self, position: usize) -> usize {
        self.sections.partition_point(|section| section.heading.start <= position) - 1
    }
}

#[derive(Default)]
struct Reader {
    prose: Prose,
    styles: Styles,
    open_styles: Vec<Style>,
    is_in_heading: bool,
    /// What goes before the next word.
    gap: &'static str,
}

impl Reader {
    fn page(&mut self, page: &Page) {
        let opening = self.prose.sections.len();
        self.start_section(page.address(), page, opening);
        self.text(&page.title);
        self.end_heading();
        for html in [&page.body].into_iter().chain(page.sides.iter().flatten()).chain([&page.after_sides]) {
            // The renderer escapes `<` and `>` everywhere but around its own tags.
            let mut rest = html.as_str();
            while let Some((text, (tag, after))) =
                rest.split_once('<').and_then(|(text, tag)| Some((text, tag.split_once('>')?)))
            {
                self.text(&decode_html_entities(text));
                let chrome = CHROME.iter().find(|(start, _)| tag.starts_with(start));
                rest = chrome.and_then(|(_, end)| after.split_once(end)).map_or(after, |(_, after)| after);
                self.tag(tag, page, opening);
            }
            self.text(&decode_html_entities(rest));
        }
    }

    fn tag(&mut self, tag: &str, page: &Page, opening: usize) {
        let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
        let (is_end, name) = (name.starts_with('/'), name.trim_start_matches('/'));
        if !INLINE.contains(&name) {
            self.end_block();
        }
        let style = match name {
            "h2" | "h3" | "h4" | "h5" | "h6" => {
                match attributes.strip_prefix(r#"id=""#) {
                    Some(anchor) => {
                        let anchor = encode_path(&decode_html_entities(anchor.trim_end_matches('"')));
                        self.start_section(format!("{}#{anchor}", page.address()), page, opening);
                    }
                    None => self.end_heading(),
                }
                return;
            }
            "strong" | "b" => Style::Bold,
            "code" => Style::Code,
            "pre" => Style::Listing,
            "table" => Style::Table,
            "a" => Style::Link,
            _ => return,
        };
        if is_end {
            self.open_styles.pop();
        } else {
            self.open_styles.push(style);
        }
        // The outermost counts: code in a table is part of the table.
        self.styles.push((self.prose.text.len(), self.open_styles.first().copied().unwrap_or(Style::Plain)));
    }

    fn start_section(&mut self, address: String, page: &Page, opening: usize) {
        let (kind, is_lesson) = (page.kind, page.kind == PageKind::Chapter && !page.quiz().is_empty());
        self.prose.text.push_str("\n\n");
        let start = self.prose.text.len();
        self.prose.sections.push(Section {
            address,
            kind,
            is_lesson,
            opening,
            heading: start..start,
            body: start..start,
        });
        (self.is_in_heading, self.gap) = (true, "");
    }

    fn end_heading(&mut self) {
        self.is_in_heading = false;
        self.end_block();
    }

    /// Cells, items and headings would run together in an excerpt.
    fn end_block(&mut self) {
        self.gap = if self.prose.text.ends_with(['.', ':', ';', '?', '!']) { " " } else { " · " };
    }

    fn text(&mut self, text: &str) {
        let normal = (!unicode_normalization::is_nfc(text)).then(|| text.nfc().collect::<String>());
        let Some(section) = self.prose.sections.last_mut() else { return };
        for (index, piece) in normal.as_deref().unwrap_or(text).split(char::is_whitespace).enumerate() {
            if index > 0 && self.gap.is_empty() {
                self.gap = " ";
            }
            if piece.is_empty() {
                continue;
            }
            let all = &mut self.prose.text;
            all.push_str(std::mem::take(&mut self.gap));
            let start = if section.body.is_empty() { all.len() } else { section.body.start };
            all.push_str(piece);
            if self.is_in_heading {
                (section.heading.end, section.body) = (all.len(), all.len()..all.len());
            } else {
                section.body = start..all.len();
            }
        }
    }
}
