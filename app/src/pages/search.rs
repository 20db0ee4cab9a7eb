//! Search results.

use course::PageKind;
use course::search::{Hit, LONGEST_QUERY, Results, Setting};
use leptos::prelude::*;

use crate::Site;
use crate::frame::Frame;
use crate::parts::{counted, link, listing};

pub fn render(site: Site<'_>, query: &str, results: Results) -> String {
    let summary = match results.total {
        _ if query.is_empty() => {
            "Search the chapters, the pitfalls and Kafka's settings. Press / on any page to get here.".to_owned()
        }
        _ if query.chars().count() > LONGEST_QUERY => format!("A search can have at most {LONGEST_QUERY} characters."),
        0 if results.settings.is_empty() => {
            "Nothing was found. Try fewer words, or the first letters of one.".to_owned()
        }
        0 => "No page mentions this, but Kafka has such a setting.".to_owned(),
        _ if results.is_partial => "No section has every word. These have most of them.".to_owned(),
        total if total > results.hits.len() => format!("The best {} of {total} sections.", results.hits.len()),
        total => format!("Found in {}.", counted(total, "section")),
    };
    let setting = |Setting { name, scope, default, address }: Setting| {
        let name = view! { <code>{name}</code> };
        let name = match address {
            Some(address) => view! { <a href=address>{name}</a> }.into_any(),
            None => name.into_any(),
        };
        vec![name, scope.into_any(), if matches!(default, "" | "null") { "none" } else { default }.into_any()]
    };
    let settings =
        listing("Settings", &["Name", "For", "Default"], results.settings.into_iter().map(setting).collect());
    let hit = |Hit { address, page, kind, section, excerpt }: Hit| {
        let kind = if kind == PageKind::Pitfall { "Pitfall pair" } else { "Chapter" };
        let (title, place) =
            section.map_or((page.clone(), kind.to_owned()), |section| (section, format!("{kind}: {page}")));
        view! { <li>{link(address, title)}<small class="detail">{place}</small><p inner_html=excerpt.shared()></p></li> }
    };
    let hits: Vec<_> = results.hits.into_iter().map(hit).collect();
    let (address, query) = (format!("/search?q={}", course::encode_path(query)), query.to_owned());
    let content = view! {
        <h1>"Search"</h1>
        <form action="/search" class="fields" data-live="sw-results">
            <label class="field"><span>"Words, a method or a setting"</span><input type="search" name="q" autofocus=query.is_empty() value=query autocomplete="off" /></label>
            <button class="primary">"Search"</button>
        </form>
        <section id="sw-results" aria-label="Results" data-address=address>
            <p class="aside" role="status">{summary}</p>
            {settings}
            {(!hits.is_empty()).then(|| view! { <h2>"Sections"</h2><ol class="hits">{hits}</ol> })}
        </section>
    };
    Frame::new("Search", "").render(site, content.into_any())
}
