//! Events to HTML. This is the one place where an author's text becomes markup.

use std::ops::Range;

use pulldown_cmark::{Alignment, Event, LinkType, Tag, TagEnd};

use super::raw_html::OpenTags;
use super::{CodeBlock, Located, Site, Target, element_end, plain_text};
use crate::Html;
use crate::document::Document;
use crate::html::{escape, scroll_box};
use crate::problem::Report;

pub struct Renderer<'a> {
    pub document: &'a Document,
    pub site: &'a Site,
    pub report: &'a mut Report,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Page,
    /// What the learner sees before answering.
    Question {
        is_computed: bool,
    },
    Feedback,
}

/// What one piece of markdown has open.
#[derive(Default)]
struct Open {
    tags: OpenTags,
    link_ends: Vec<&'static str>,
    alignments: Vec<Alignment>,
    column: usize,
    is_in_head: bool,
}

impl Renderer<'_> {
    pub fn events(&self, range: Range<usize>) -> Vec<Located> {
        super::parse(&self.document.text[range.clone()], self.document.line_at(range.start), &self.document.references)
    }

    /// Without the `<p>` when all is one paragraph.
    pub fn inline(&mut self, events: &[Located], context: Context) -> Html {
        let is_one_paragraph =
            matches!(events.first(), Some((Event::Start(Tag::Paragraph), _))) && element_end(events, 0) == events.len();
        self.html(if is_one_paragraph { &events[1..events.len() - 1] } else { events }, context)
    }

    pub fn html(&mut self, events: &[Located], context: Context) -> Html {
        let (mut open, mut safe, mut index) = (Open::default(), Vec::with_capacity(events.len()), 0);
        while let Some((event, line)) = events.get(index) {
            let is_whole = matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Image { .. }));
            let end = if is_whole { element_end(events, index) } else { index + 1 };
            let markup = if is_whole {
                Some(self.whole_element(&events[index..end], context, &mut open))
            } else {
                self.own_markup(event, *line, context, &mut open)
            };
            safe.push(markup.map_or_else(|| event.clone(), |markup| Event::Html(markup.into())));
            index = end;
        }
        while let Some((closing, line)) = open.tags.close_last() {
            self.report.warn(
                line,
                format!("This tag has no `{closing}`."),
                "Close it, or put it in backticks to show it as text.",
            );
            safe.push(Event::Html(closing.into()));
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, safe.into_iter());
        // An empty corner cell heads nothing.
        Html::trusted(html.trim().replace("<th></th>", "<td></td>"))
    }

    fn whole_element(&mut self, events: &[Located], context: Context, open: &mut Open) -> String {
        let (first, line) = &events[0];
        if let Some(block) = CodeBlock::at(events, 0) {
            return block.render(context, self.report);
        }
        if let Event::Start(Tag::Image { dest_url, .. }) = first {
            return self.image(dest_url, &plain_text(events), *line);
        }
        let raw: String = events
            .iter()
            .filter_map(|(event, _)| if let Event::Html(raw) | Event::Text(raw) = event { Some(&**raw) } else { None })
            .collect();
        let html = open.tags.sanitise(&raw, *line, |source, text| self.image(source, text, *line));
        if html.trim_start().starts_with("&lt;") { format!("<p>{html}</p>") } else { html }
    }

    /// Markup in place of the parser's own, where that would be unsafe or would not fit the pages.
    fn own_markup(&mut self, event: &Event<'_>, line: u32, context: Context, open: &mut Open) -> Option<String> {
        let cell = if open.is_in_head { "th" } else { "td" };
        // Headings within a question rank below its title, and a page has one first-level heading.
        let level =
            |level: pulldown_cmark::HeadingLevel| (level as u8).max(if context == Context::Page { 2 } else { 4 });
        Some(match event {
            Event::InlineHtml(raw) | Event::Html(raw) => {
                open.tags.sanitise(raw, line, |source, text| self.image(source, text, line))
            }
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                let address = self.address(
                    &format!("{}{dest_url}", if *link_type == LinkType::Email { "mailto:" } else { "" }),
                    line,
                );
                open.link_ends.push(if address.is_some() { "</a>" } else { "" });
                address.map_or(String::new(), |address| format!(r#"<a href="{}">"#, escape(&address)))
            }
            Event::End(TagEnd::Link) => open.link_ends.pop()?.to_owned(),
            Event::Start(Tag::Heading { level: written, .. }) => {
                let anchor = self.document.anchor_on_line(line).filter(|_| context == Context::Page);
                format!(
                    "<h{}{}>",
                    level(*written),
                    anchor.map_or(String::new(), |anchor| format!(r#" id="{}""#, escape(anchor)))
                )
            }
            Event::End(TagEnd::Heading(written)) => format!("</h{}>", level(*written)),
            Event::Start(Tag::BlockQuote(Some(kind))) => {
                let name = format!("{kind:?}");
                format!(r#"<div class="callout {}"><p class="callout-title">{name}</p>"#, name.to_lowercase())
            }
            Event::End(TagEnd::BlockQuote(Some(_))) => "</div>".to_owned(),
            Event::TaskListMarker(is_ticked) => if *is_ticked { "☑ " } else { "☐ " }.to_owned(),
            // The parser aligns cells with style attributes, which the content security policy forbids.
            Event::Start(Tag::Table(alignments)) => {
                open.alignments.clone_from(alignments);
                format!("{}<table{}>", scroll_box("Table"), if alignments.len() > 3 { r#" class="wide""# } else { "" })
            }
            Event::End(TagEnd::Table) => "</tbody></table></div>".to_owned(),
            Event::Start(row @ (Tag::TableHead | Tag::TableRow)) => {
                (open.column, open.is_in_head) = (0, *row == Tag::TableHead);
                if open.is_in_head { "<thead><tr>" } else { "<tr>" }.to_owned()
            }
            Event::Start(Tag::TableCell) => match open.alignments.get(open.column) {
                Some(Alignment::Center) => format!(r#"<{cell} class="centre">"#),
                Some(Alignment::Right) => format!(r#"<{cell} class="right">"#),
                _ => format!("<{cell}>"),
            },
            Event::End(TagEnd::TableCell) => {
                open.column += 1;
                format!("</{cell}>")
            }
            _ => return None,
        })
    }

    fn target(&self, link: &str) -> Target {
        self.site.resolve(&self.document.path, (self.document.kind, &self.document.id), link)
    }

    fn address(&mut self, link: &str, line: u32) -> Option<String> {
        match self.target(link) {
            Target::Here(address) | Target::OtherSite(address) => Some(address),
            Target::DeadAnchor(page) => {
                self.report.warn(
                    line,
                    format!("`{link}` points to a heading that does not exist."),
                    "Write the heading in lower case, with hyphens for spaces.",
                );
                Some(page)
            }
            Target::Dead => {
                self.report.warn(
                    line,
                    format!("`{link}` is no page or image of the course."),
                    "Give the path from this file's folder, or a full https:// address.",
                );
                None
            }
        }
    }

    fn image(&mut self, source: &str, text: &str, line: u32) -> String {
        let text = escape(text);
        if let Target::OtherSite(address) = self.target(source) {
            self.report.warn(
                line,
                "Pages load nothing from other sites, so this image is shown as a link.",
                "Copy the image into the course's folder.",
            );
            return format!(r#"<a href="{}">Image: {text}</a>"#, escape(&address));
        }
        let Some(address) = self.address(source, line) else { return text.into_owned() };
        if !address.starts_with("/files/") {
            self.report.warn(
                line,
                "This image's address is empty or leads to a page.",
                "Give the path of an image file.",
            );
            return text.into_owned();
        }
        let size =
            self.site.image_size(&address).map(|(width, height)| format!(r#" width="{width}" height="{height}""#));
        format!(r#"<img src="{}" alt="{text}"{}>"#, escape(&address), size.unwrap_or_default())
    }
}
