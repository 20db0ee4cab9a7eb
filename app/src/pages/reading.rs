//! A chapter, a pitfall pair or a file of practice questions.

use course::{Heading, Page, PageKind, drills};
use leptos::prelude::*;

use super::teach::editor;
use crate::frame::Frame;
use crate::parts::{Prose, link};
use crate::quiz::{Quiz, QuizSection};
use crate::{Role, Site};

const QUIZ_HEADINGS: [&str; 3] = ["Mini quiz", "Check yourself", "Questions"];

pub fn render(site: Site<'_>, page: &Page, quiz: &Quiz) -> String {
    let (article, further, neighbours) =
        (view! { <Article site page quiz /> }, view! { <Further site page /> }, view! { <Neighbours site page /> });
    let edit =
        (site.visitor.role >= Role::Instructor).then(|| link(editor::address(&page.file), "Edit this page".to_owned()));
    let content = (article, edit.map(|edit| view! { <p class="open">{edit}</p> }), further, neighbours);
    let text = QUIZ_HEADINGS[page.kind as usize].to_owned();
    let quiz_entry = (!quiz.cards.is_empty()).then(|| Heading { level: 2, text, anchor: "sw-quiz".to_owned() });
    let is_wide = page.kind == PageKind::Pitfall;
    let contents = page.contents.iter().cloned().chain(quiz_entry).filter(|_| !is_wide).collect();
    Frame { title: &page.title, address: &page.address(), contents, is_wide, is_focused: false }
        .render(site, content.into_any())
}

#[component]
pub(super) fn Article<'a>(site: Site<'a>, page: &'a Page, quiz: &'a Quiz) -> AnyView {
    let heading = QUIZ_HEADINGS[page.kind as usize];
    let quiz = (!quiz.cards.is_empty()).then(|| view! { <QuizSection quiz heading /> });
    let sides = page.sides.clone().map(|[left, right]| view! { <div class="sides"><Prose html=left /><Prose html=right /></div><Prose html=page.after_sides.clone() /> }.into_any());
    let chapter = page.chapter.as_ref().and_then(|id| site.course.page(PageKind::Chapter, id));
    let eyebrow = chapter
        .map(|chapter| link(chapter.address(), chapter.title.clone()))
        .or_else(|| page.part.clone().map(IntoAny::into_any));
    let (lang, id, title, body) = (page.lang.clone(), page.id.clone(), page.title.clone(), page.body.clone());
    view! {
        <article lang=lang data-page=id>
            {eyebrow.map(|eyebrow| view! { <p class="eyebrow">{eyebrow}</p> })}
            <h1>{title}</h1>
            <Prose html=body />
            {sides}
            {quiz}
        </article>
    }
    .into_any()
}

/// More practice on a chapter.
#[component]
fn Further<'a>(site: Site<'a>, page: &'a Page) -> AnyView {
    let banks = site.course.family(&page.id).filter(|other| other.kind == PageKind::Questions);
    let banks = banks.map(|bank| link(bank.address(), format!("{} ({} questions)", bank.title, bank.quiz().len())));
    let drills = drills::KINDS
        .iter()
        .filter(|kind| kind.chapter == page.id)
        .map(|kind| link(format!("/drills/{}", kind.id), format!("Drill: {}", kind.title)));
    let links: Vec<_> =
        banks.chain(drills).filter(|_| page.kind == PageKind::Chapter).map(|link| view! { <li>{link}</li> }).collect();
    (!links.is_empty())
        .then(|| view! { <section class="further"><h2>"More practice"</h2><ul>{links}</ul></section> })
        .into_any()
}

#[component]
fn Neighbours<'a>(site: Site<'a>, page: &'a Page) -> AnyView {
    let pages: Vec<&Page> = site.course.pages(page.kind).collect();
    let here = pages.iter().position(|other| other.id == page.id).unwrap_or(0);
    let neighbour = |index: Option<usize>, rel: &'static str, label: &'static str| {
        let (address, title) = pages.get(index?).map(|page| (page.address(), page.title.clone()))?;
        Some(view! { <a rel=rel href=address><small>{label}</small>{title}</a> })
    };
    let (previous, next) =
        (neighbour(here.checked_sub(1), "prev", "Previous"), neighbour(Some(here + 1), "next", "Next"));
    view! { <nav class="neighbours" aria-label="Previous and next">{previous}{next}</nav> }.into_any()
}
