//! The home page: what this is, and where to go on.

use course::{Html, Page, PageKind};
use leptos::prelude::*;

use crate::Site;
use crate::frame::{Frame, parts};
use crate::parts::Tile;

const TOOLS: [(&str, &str, &str); 4] = [
    ("/pitfalls", "Pitfall pairs", "Two things that are easy to mix up, side by side."),
    ("/drills", "Drills", "Fresh questions on topologies, windows and joins, as many as you like."),
    ("/labs", "Labs", "Step through windows and joins, record by record."),
    ("/playground", "Playground", "Paste Java and see its topology, its internal topics and its tasks."),
];

pub fn render(site: Site<'_>) -> String {
    let has_begun = !site.standings.0.is_empty();
    let first = site.course.pages(PageKind::Chapter).next();
    let next = match (site.standings.next_chapter(site.course), has_begun) {
        (Some(page), true) => Some((page.address(), format!("Continue: {}", page.title))),
        (None, true) => Some(("/drills".to_owned(), "Keep sharp with drills".to_owned())),
        (_, false) => first.map(|page| (page.address(), format!("Start: {}", page.title))),
    };
    let next = match next {
        Some((address, text)) => view! { <a class="button primary" href=address>{text}</a> }.into_any(),
        None => view! { "This course has no chapters yet. Put a markdown file in the content folder; " <code>"streamwise init"</code> " writes an example." }.into_any(),
    };
    let tools = TOOLS.map(|(address, title, text)| view! { <Tile address title text=Html::from_text(text) /> });
    let tile = |page: &Page| {
        let (address, title, text, tally) =
            (page.address(), page.title.clone(), page.summary.clone(), site.standings.tally([page]));
        view! { <Tile address title text tally /> }
    };
    let part = |(name, pages): (String, Vec<&Page>)| {
        let tiles = pages.into_iter().map(tile).collect_view();
        view! { <h2>{name}</h2><ul class="tiles">{tiles}</ul> }
    };
    let parts = parts(site.course).into_iter().map(part).collect_view();
    let content = view! {
        <h1>"Learn Kafka Streams"</h1>
        <p class="lead">
            "A course for the Streams part of the CCDAK exam. The answer to a code question is computed from the code, by a model that is tested against Kafka 4.4. "
            "You need no account: this browser keeps your place."
        </p>
        <p>{next}</p>
        <ul class="tiles">{tools}</ul>
        {parts}
    };
    Frame { title: "Learn Kafka Streams", address: "/", is_wide: true, ..Frame::default() }
        .render(site, content.into_any())
}
