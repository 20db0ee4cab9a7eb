//! A course's HTML, without what works only on this site.

use regex::Captures;

use crate::Html;

/// A timeline keeps its log. Diagrams go, and links and images of the site leave their text.
pub fn portable(html: &Html) -> String {
    let html =
        pattern!(r#"(?s)<figure class="timeline">.*?</figure>"#).replace_all(html.as_str(), |figure: &Captures<'_>| {
            pattern!(r#"(?s)<ol class="log">.*?</ol>"#).find(&figure[0]).map_or("", |log| log.as_str()).to_owned()
        });
    let steps = [
        (pattern!(r#"(?s)<figure class="topology">.*?</figure>|<p class="open">.*?</p>|<i></i>|<wbr>"#), ""),
        (pattern!(r#"(?s)<a href="/(?:[^/"][^"]*)?">(.*?)</a>"#), "$1"),
        (pattern!(r#"<img src="[^"]*" alt="([^"]*)"[^>]*>"#), "$1"),
        // The style sheet sets these apart.
        (pattern!(r#"<span class="place">(.*?)</span>"#), "$1: "),
        (pattern!(r"<dt>(.*?)</dt><dd>(.*?)</dd>"), "<p><b>$1:</b> $2</p>"),
        (pattern!(r#"</?(?:span|dl|div)\b[^>]*>| tabindex="0"| class="(?:aside|steps|log|settings|wide)""#), ""),
    ];
    let html = steps.iter().fold(html.into_owned(), |html, (from, to)| from.replace_all(&html, *to).into_owned());
    html.trim().to_owned()
}
