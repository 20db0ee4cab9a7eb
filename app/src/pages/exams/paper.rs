//! An exam under way. The page holds every question and shows one, so that the script can go on while offline.
//! Without the script, each button saves the question in view and loads the page again.

use std::sync::Arc;

use course::question::{Fields, Version};
use jiff::Timestamp;
use leptos::prelude::*;
use uuid::Uuid;

use crate::Site;
use crate::frame::Frame;
use crate::parts::{Notice, hidden};
use crate::quiz::{CardFrame, Inputs, card_anchor};

/// It has no keys.
pub struct Paper {
    pub id: Uuid,
    pub title: String,
    pub seed: i64,
    pub deadline: Option<Timestamp>,
    /// Tells this load of the page from any other.
    pub tab: Uuid,
    /// The question in view. One past the last is the page that hands in.
    pub current: usize,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub version: Arc<Version>,
    pub fields: Fields,
    pub stamp: Uuid,
    pub is_answered: bool,
    pub notice: Option<&'static str>,
}

pub fn render(site: Site<'_>, paper: &Paper) -> String {
    let (total, address) = (paper.entries.len(), format!("/exams/{}", paper.id));
    let current_form = format!("{}-form", card_anchor(paper.current.min(total - 1)));
    let cell = |(position, entry): (usize, &Entry)| {
        let is_flagged = entry.fields.get("flag").is_some();
        let label = format!(
            "Question {}{}{}",
            position + 1,
            if entry.is_answered { ", answered" } else { "" },
            if is_flagged { ", flagged" } else { "" }
        );
        let class =
            format!("{} {}", if entry.is_answered { "answered" } else { "" }, if is_flagged { "flagged" } else { "" });
        let (form, is_current) = (current_form.clone(), position == paper.current);
        view! { <button form=form name="go" value=position class=class aria-label=label aria-current=is_current.then_some("step")>{position + 1}</button> }
    };
    let grid = paper.entries.iter().enumerate().map(cell).collect_view();
    let cards = (0..total).map(|position| view! { <Question paper position /> }).collect_view();
    let seconds = paper.deadline.map(|deadline| deadline.duration_since(site.visitor.now).as_secs_f64());
    let clock =
        paper.deadline.map_or("No time limit".to_owned(), |deadline| format!("Ends at {}", site.time(deadline)));
    let answered = paper.entries.iter().filter(|entry| entry.is_answered).count();
    let (title, is_at_end) = (paper.title.clone(), paper.current == total);
    let content = view! {
        <div id="sw-exam" class="exam" data-seconds=seconds>
            <div class="exam-bar"><h1>{title}</h1><span id="sw-saved" role="status">"✓ Saved"</span><b id="sw-clock" role="timer">{clock}</b></div>
            <section class="quiz">
                <h2 class="unseen">"Questions"</h2>
                {cards}
                <form class="card sheet" method="post" action=format!("{address}/finish") hidden=!is_at_end>
                    <h3>"Hand in?"</h3>
                    <p><span id="sw-answered">{answered}</span>{format!(" of {total} questions are answered. After handing in, you cannot change them.")}</p>
                    <p class="aside">"An entry that is no whole answer, such as words where a number is asked, counts as blank."</p>
                    <div class="actions"><button class="primary">"Hand in"</button></div>
                </form>
            </section>
            <nav class="overview" aria-label="Questions">
                <div class="grid">{grid}</div>
                <p class="aside">"Filled: answered. ⚑: flagged."</p>
                <button form=current_form name="go" value=total>"Finish…"</button>
            </nav>
        </div>
    };
    Frame { is_focused: true, ..Frame::new(&paper.title, "/exams") }.render(site, content.into_any())
}

#[component]
fn Question<'a>(paper: &'a Paper, position: usize) -> AnyView {
    let Entry { version, fields, stamp, notice, .. } = &paper.entries[position];
    let total = paper.entries.len();
    let identity = [
        ("position", position.to_string()),
        ("version", version.id.to_string()),
        ("seen", stamp.to_string()),
        ("tab", paper.tab.to_string()),
    ];
    let (inputs, is_flagged) =
        (view! { <Inputs version seed=paper.seed position fields /> }, fields.get("flag").is_some());
    let content = view! {
        <form id=format!("{}-form", card_anchor(position)) method="post" action=format!("/exams/{}", paper.id) autocomplete="off">
            {hidden(identity)}
            {inputs}
            {notice.map(|text| view! { <Notice text /> })}
            <div class="actions">
                <button class="primary" name="go" value=position + 1>"Next"</button>
                {(position > 0).then(|| view! { <button name="go" value=position - 1>"Previous"</button> })}
                <label class="toggle"><input type="checkbox" name="flag" value="yes" checked=is_flagged />"Flag for later"</label>
            </div>
        </form>
    }
    .into_any();
    let (eyebrow, is_hidden) =
        (Some(format!("Question {} of {total}", position + 1).into_any()), position != paper.current);
    let card =
        view! { <CardFrame version position class="card" eyebrow report=format!("/report/{}", version.id) content /> };
    view! { <div class="sheet" hidden=is_hidden>{card}</div> }.into_any()
}
