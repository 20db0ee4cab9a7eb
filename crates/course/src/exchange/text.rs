//! Plain text, HTML and other people's markdown, as markdown that reads the same inside a question.

use std::collections::HashMap;
use std::sync::LazyLock;

use htmd::HtmlToMarkdown;
use htmd::element_handler::{Element, Handlers};
use htmd::options::{BulletListMarker, NestingDepthLimit, Options};
use itertools::Itertools;
use pulldown_cmark::{Event, Parser, Tag};
use regex::Captures;

use crate::markdown::{Located, OPTIONS, parse};
use crate::question::written::has_label;

const LONGEST_TITLE: usize = 240;
const DEEPEST: usize = 100;
const TAGS: &str = "a abbr b big blockquote br caption center cite code col colgroup dd del details div dl dt em figcaption \
    figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark o:p ol p pre s samp script small span strike strong style sub \
    summary sup table tbody td tfoot th thead tr tt u ul var wbr";

pub fn events(markdown: &str) -> Vec<Located> {
    parse(markdown, 1, &HashMap::new())
}

pub fn one_line(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).join(" ")
}

pub fn paragraphs(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    parts
        .into_iter()
        .map(|part| part.as_ref().trim_start_matches('\n').trim_end().to_owned())
        .filter(|part| !part.is_empty())
        .join("\n\n")
}

pub fn code_span(text: &str) -> String {
    match text.split(|character| character != '`').map(str::len).max() {
        Some(longest @ 1..) => format!("{0} {text} {0}", "`".repeat(longest + 1)),
        _ => format!("`{text}`"),
    }
}

/// Says of each line in turn whether it belongs to fenced code.
#[derive(Default)]
pub struct Fences(Option<String>);

impl Fences {
    pub fn hold(&mut self, line: &str) -> bool {
        let was_open = self.0.is_some();
        self.0 = match self.0.take() {
            Some(fence) => (!line.trim_end().ends_with(&fence)).then_some(fence),
            None => pattern!(r"^[^`]*?(`{3,})[^`]*$|^\s*(~{3,})")
                .captures(line)
                .and_then(|found| Some(found.get(1).or(found.get(2))?.as_str().to_owned())),
        };
        was_open || self.0.is_some()
    }
}

/// Backticks still mark code, since that is what people mean by them anywhere.
pub fn from_plain(text: &str) -> String {
    let markup = pattern!(concat!(
        r"(?<kept>``.+?``|`[^`]+`|[[:alnum:]]_+[[:alnum:]]| \*+ )|^[#>+=-]|^(?<number>\d+)(?<stop>[.)](?: |$))|[\\*_\[`|]|~~|&#?\w+;",
        r"|<(?:[!?]|/?(?:details|summary|kbd|sub|sup|b|i|em|strong|code|br|img)\b|[\w.+-]+[:@])|^<",
    ));
    let escape = |found: &Captures<'_>| match (found.name("kept"), found.name("number")) {
        (Some(_), _) => found[0].to_owned(),
        (_, Some(number)) => format!("{}\\{}", number.as_str(), &found["stop"]),
        _ => format!("\\{}", &found[0]),
    };
    let mut fences = Fences::default();
    let line = |line: &str| {
        if fences.hold(line) { line.to_owned() } else { markup.replace_all(line.trim(), escape).into_owned() }
    };
    let mut lines = text.trim().lines().map(line).collect_vec();
    // A break stays, as code needs it, unless it only wraps a sentence.
    let is_wrap = |above: &str, below: &str| {
        pattern!(r"^[^/]*[\p{L},]$").is_match(above) && below.starts_with(char::is_alphabetic)
    };
    let mut fences = Fences::default();
    let is_text = lines.iter().map(|line| !fences.hold(line) && !line.is_empty()).collect_vec();
    for index in 1..lines.len() {
        if is_text[index - 1] && is_text[index] && !is_wrap(&lines[index - 1], &lines[index]) {
            lines[index - 1] += "  ";
        }
    }
    lines.join("\n")
}

pub fn has_html(text: &str) -> bool {
    let outside_code = pattern!(r"(?s)```.*?```|`[^`\n]*`").replace_all(text, "");
    pattern!(r"</[a-zA-Z]\w*>|(?i)<(br|img)\b|&(lt|gt|amp|nbsp|quot|#\d+);").is_match(&outside_code)
}

/// `None` if it embeds something that markdown cannot hold.
pub fn from_html(html: &str) -> Option<String> {
    static CONVERTER: LazyLock<HtmlToMarkdown> = LazyLock::new(|| {
        let options = Options {
            bullet_list_marker: BulletListMarker::Dash,
            ul_bullet_spacing: 1,
            ol_number_spacing: 1,
            pad_table_cells: false,
            bare_pre_as_code_block: true,
            nesting_depth_limit: NestingDepthLimit::Error(DEEPEST),
            ..Options::default()
        };
        let keep = |handlers: &dyn Handlers, element: &Element<'_>| {
            Some(
                format!("<{0}>{1}</{0}>", element.tag, handlers.walk_children_content(element.node, element.context))
                    .into(),
            )
        };
        HtmlToMarkdown::builder()
            .options(options)
            .skip_tags(vec!["script", "style"])
            .add_handler(vec!["sub", "sup", "kbd"], keep)
            .build()
    });
    if pattern!(r"<(audio|video|iframe|object|embed|svg|math)[\s>]").is_match(html) || depth(html) > DEEPEST {
        return None;
    }
    // `Serde<String>` and `List<A>` are text. A tag in capitals counts only if such tags are closed too.
    let has_capital_tags = pattern!(r"</[A-Z]|<BR").is_match(html);
    let html = pattern!(r"<(/?)([A-Za-z][\w:.-]*)").replace_all(html, |tag: &Captures<'_>| {
        let name = if has_capital_tags { tag[2].to_lowercase() } else { tag[2].to_owned() };
        format!("{}{}{}", if TAGS.split(' ').any(|known| known == name) { "<" } else { "&lt;" }, &tag[1], &tag[2])
    });
    Some(CONVERTER.convert(html.replace("&nbsp;", " ").as_str()).ok()?.trim().to_owned())
}

/// Counted before parsing, whose time grows with the square of it.
fn depth(html: &str) -> usize {
    let tags =
        pattern!(r"(?i)<(/?)(div|span|b|i|u|em|strong|font|ul|ol|dl|table|blockquote|center)[\s>]").captures_iter(html);
    let depths = tags.scan(0usize, |depth, tag| {
        *depth = depth.saturating_add_signed(if tag[1].is_empty() { 1 } else { -1 });
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// Without the labels, rules and headings that would end a question or cut it up.
pub fn defused(markdown: &str) -> String {
    let mut fences = Fences::default();
    let line = |line: &str| {
        if fences.hold(line) {
            line.to_owned()
        } else if is_rule(line) {
            String::new()
        } else if let Some(colon) = line.find([':', '：']).filter(|_| has_label(line)) {
            format!(
                "{}{}",
                &line[..colon],
                line[colon..].replacen('：', ":", usize::from(line[colon..].starts_with('：'))).replacen(':', "\\:", 1)
            )
        } else {
            pattern!(r"^ {0,3}#{1,3} ").replace(line, "#### ").into_owned()
        }
    };
    paragraphs([markdown.lines().map(line).join("\n")])
}

pub fn is_rule(line: &str) -> bool {
    pattern!(r"^ {0,3}(-{2,}|={2,}|(?:[-*_] *){3,})\s*$").is_match(line)
}

/// The opening heading or paragraph, or the first sentence of a long one, and what follows.
pub fn split_title(stem: &str) -> (Option<String>, &str) {
    let mut events = Parser::new_ext(stem, OPTIONS).into_offset_iter();
    let end = match events.next() {
        Some((Event::Start(Tag::Heading { .. }), range)) => range.end,
        Some((Event::Start(Tag::Paragraph), range)) => {
            let first = stem[..range.end].trim_end();
            let is_whole =
                |end: &usize| ["`", "**", "\""].iter().all(|mark| first[..*end].matches(mark).count() % 2 == 0);
            let breaks = pattern!(r"(?:[\p{Ll}\p{Lo}\d`)]{2}[.?!:]) [\p{Lu}\p{Lo}]|  \n|[.?:]\n").find_iter(first);
            let mut ends = breaks.take(20).filter_map(|found| Some(found.start() + found.as_str().rfind([' ', '\n'])?));
            let is_long = first.chars().count() > LONGEST_TITLE || first.contains("  \n");
            ends.find(|end| is_long && is_whole(end)).unwrap_or(range.end)
        }
        _ => return (None, stem),
    };
    let title = one_line(pattern!(r"^\s*#+ ").replace(&stem[..end], "").as_ref());
    // A heading drops a closing `#`.
    (Some(pattern!(r" (#+)$").replace(&title, r" \$1").into_owned()), stem[end..].trim_start_matches(' '))
}
