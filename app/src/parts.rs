//! Small components that several pages use.

use course::study::Tally;
use course::{Html, escape};
use leptos::prelude::*;
pub use streams::ask::counted;

/// For the short rows that a chapter has by the hundred, which take several times as long as components.
/// Whatever goes into `markup` is a number, a constant or `Html`, or has been through `escape`.
pub fn rows(markup: String) -> AnyView {
    leptos::tachys::html::InertElement::new(markup).into_any()
}

#[component]
pub fn Prose(html: Html) -> AnyView {
    view! { <div class="prose" inner_html=html.shared()></div> }.into_any()
}

/// Text in which backticks mark code.
#[component]
pub fn Phrase(#[prop(into)] text: String) -> AnyView {
    view! { <span inner_html=Html::from_text(&text).shared()></span> }.into_any()
}

#[component]
pub fn Notice(#[prop(into)] text: String) -> AnyView {
    view! { <p class="notice" role="alert"><Phrase text /></p> }.into_any()
}

pub fn hidden(fields: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> AnyView {
    let field = |name: &str, value: &str| {
        [r#"<input type="hidden" name=""#, &escape(name), r#"" value=""#, &escape(value), r#"">"#].concat()
    };
    rows(fields.into_iter().map(|(name, value)| field(name.as_ref(), value.as_ref())).collect())
}

#[component]
pub fn CodeField(label: &'static str, name: &'static str, text: String, rows: usize) -> AnyView {
    view! {
        <label class="field">
            <span>{label}</span>
            <textarea name=name rows=rows spellcheck="false" autocapitalize="off" autocomplete="off" inner_html=Html::for_textarea(&text).shared()></textarea>
        </label>
    }
    .into_any()
}

#[component]
pub fn TextField(
    #[prop(into)] label: String,
    name: &'static str,
    #[prop(into)] value: String,
    #[prop(optional)] is_number: bool,
) -> AnyView {
    view! {
        <label class=if is_number { "field short" } else { "field" }>
            <span>{label}</span>
            <input type="text" name=name value=value inputmode=is_number.then_some("numeric") autocomplete="off" autocapitalize="off" spellcheck="false" />
        </label>
    }
    .into_any()
}

/// A link that fills a grid cell.
#[component]
pub fn Tile(
    #[prop(into)] address: String,
    #[prop(into)] title: String,
    text: Html,
    #[prop(optional)] tally: Tally,
) -> AnyView {
    let score = rows(crate::frame::score(tally, false));
    view! { <li><a href=address><b>{title}</b>{score}<span inner_html=text.shared()></span></a></li> }.into_any()
}

#[component]
pub fn Presets(label: &'static str, links: Vec<(String, &'static str)>) -> AnyView {
    let links = links.into_iter().map(|(address, name)| view! { <li><a href=address>{name}</a></li> }).collect_view();
    view! { <ul class="presets" aria-label=label>{links}</ul> }.into_any()
}

#[component]
pub fn Table(label: &'static str, headings: Vec<&'static str>, rows: Vec<Vec<AnyView>>) -> AnyView {
    let row = |cells: Vec<AnyView>| view! { <tr>{cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> };
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=label>
            <table>
                <thead><tr>{headings.into_iter().map(|heading| view! { <th>{heading}</th> }).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

pub fn link(address: String, text: String) -> AnyView {
    view! { <a href=address>{text}</a> }.into_any()
}

pub fn phrase(text: impl Into<String>) -> AnyView {
    view! { <Phrase text=text.into() /> }.into_any()
}

/// Each tab is an address and a name.
pub fn tabs(label: &'static str, tabs: &[(&'static str, &'static str)], current: &str) -> AnyView {
    let tabs = tabs
        .iter()
        .map(
            |&(address, name)| view! { <a href=address aria-current=(address == current).then_some("page")>{name}</a> },
        )
        .collect_view();
    view! { <nav class="tabs" aria-label=label>{tabs}</nav> }.into_any()
}

/// A heading and its table, or nothing when there are no rows.
pub fn listing(title: &'static str, headings: &[&'static str], rows: Vec<Vec<AnyView>>) -> AnyView {
    let headings = headings.to_vec();
    (!rows.is_empty()).then(|| view! { <h2>{title}</h2><Table label=title headings rows /> }).into_any()
}

/// Links to the pages before and after this one, counted from 1. `address` ends where the number goes.
pub fn pager(address: &str, number: usize, has_more: bool) -> AnyView {
    let step = |number: usize, rel: &'static str, text: &'static str| view! { <a rel=rel href=format!("{address}{number}")>{text}</a> };
    let (previous, next) = (
        (number > 1).then(|| step(number - 1, "prev", "Previous")),
        has_more.then(|| step(number + 1, "next", "Next")),
    );
    (number > 1 || has_more)
        .then(|| view! { <nav class="neighbours" aria-label="More of the list">{previous}{next}</nav> })
        .into_any()
}
