//! HTML in markdown. A few harmless tags are rebuilt, comments vanish, and all else is text, as in `Serde<String>`.

use std::sync::LazyLock;

use regex::Regex;

use crate::html::escape;

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<!--.*?-->|<(?<close>/)?(?<tag>details|summary|kbd|sub|sup|b|i|em|strong|code|br)(?<open> open)? ?/?>|<img\s(?<image>[^<>]*)>").expect("valid")
});
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))"#).expect("valid"));

/// The tags that are open, so that none can outlast its piece of the page.
#[derive(Default)]
pub struct OpenTags(Vec<(String, u32)>);

impl OpenTags {
    /// `image` turns a source and its description into markup.
    pub fn sanitise(&mut self, raw: &str, line: u32, mut image: impl FnMut(&str, &str) -> String) -> String {
        let (mut html, mut done) = (String::new(), 0);
        for markup in MARKUP.captures_iter(raw) {
            html += &escape(&raw[done..markup.get_match().start()]);
            done = markup.get_match().end();
            if let Some(attributes) = markup.name("image") {
                let value = |name: &str| {
                    let found = ATTRIBUTE.captures_iter(attributes.as_str()).find(|found| &found[1] == name);
                    found
                        .and_then(|found| found.get(2).or(found.get(3)).or(found.get(4)))
                        .map_or("", |value| value.as_str())
                };
                html += &image(value("src"), value("alt"));
            }
            match (markup.name("tag").map(|tag| tag.as_str()), markup.name("close")) {
                (None, _) => {}
                (Some("br"), _) => html += "<br>",
                (Some(tag), None) => {
                    self.0.push((tag.to_owned(), line));
                    html += &format!("<{tag}{}>", markup.name("open").map_or("", |open| open.as_str()));
                }
                (Some(tag), Some(_)) if self.0.last().is_some_and(|(open, _)| open == tag) => {
                    html += &self.close_last().unwrap_or_default().0
                }
                (Some(_), Some(_)) => html += &escape(&markup[0]),
            }
        }
        html + &escape(&raw[done..])
    }

    /// The closing tag, and the line that opened it.
    pub fn close_last(&mut self) -> Option<(String, u32)> {
        self.0.pop().map(|(tag, line)| (format!("</{tag}>"), line))
    }
}
