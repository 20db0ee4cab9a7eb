//! The list of exams, and custom practice.

pub mod paper;
pub mod report;

use course::study::draw::{FORMATS, Format};
use course::{Page, PageKind};
use jiff::Timestamp;
use leptos::prelude::*;
use uuid::Uuid;

use crate::forms::Action;
use crate::frame::Frame;
use crate::parts::{link, listing};
use crate::{Filled, Site};

const KINDS: [(&str, &str); 7] = [
    ("single", "One choice"),
    ("multiple", "Several choices"),
    ("computed", "Computed from code"),
    ("order", "Ordering"),
    ("match", "Matching"),
    ("typed", "Typed"),
    ("rewrite", "Mend the code"),
];

/// An exam that was begun.
pub struct Sitting {
    pub id: Uuid,
    pub title: String,
    pub is_timed: bool,
    pub finished_at: Option<Timestamp>,
    pub right: usize,
    pub total: usize,
}

pub fn list(site: Site<'_>, exams: &[Sitting], form: &Filled) -> String {
    let offer = |format: &Format| {
        let terms = match format.minutes {
            Some(minutes) => format!("{} questions in {minutes} minutes.", format.questions),
            None => format!("{} questions, with no clock, to show where to start.", format.questions),
        };
        let title = format.title;
        let is_under_way = exams.iter().any(|exam| exam.title == title && exam.finished_at.is_none());
        let label = format!("{} the {}", if is_under_way { "Resume" } else { "Start" }, title.to_lowercase());
        view! { <li><b>{title}</b><span>{terms}</span>{start_button(format.id, &label, true)}</li> }
    };
    let offers = FORMATS.iter().map(offer).collect_view();
    let chapters =
        site.course.pages(PageKind::Chapter).filter(|page| site.tally(site.course.family(&page.id)).total > 0);
    let chapters = chapters.map(|page| form.checkbox("chapter", page.id.clone(), page.title.clone())).collect_view();
    let kinds = KINDS.map(|(kind, text)| form.checkbox("kind", kind.to_owned(), text.to_owned()));
    let scope = form.choice(
        "Questions",
        "scope",
        &[("any", "Any, missed ones first"), ("unseen", "Only unseen ones"), ("missed", "Only missed ones")],
    );
    let count = form.choice("At most", "count", &[("10", "10"), ("20", "20"), ("40", "40")]);
    let (exams, no_exam, no_practice) = (sittings(site, exams), form.notice("format"), form.notice("practice"));
    let content = view! {
        <h1>"Exams"</h1>
        <p class="lead">"Mock exams draw on all the chapters, and favour questions that you have not seen. Answers are saved as you go, and feedback comes at the end."</p>
        {no_exam}
        <ul class="offers">{offers}</ul>
        {exams}
        <h2 id="sw-practice">"Custom practice"</h2>
        <p class="aside">"With feedback after each answer. Tick nothing to draw on everything."</p>
        <form method="post" action="/practice#sw-practice">
            {no_practice}
            <fieldset><legend>"Chapters"</legend>{chapters}</fieldset>
            <fieldset><legend>"Kinds"</legend>{kinds}</fieldset>
            <div class="fields">{scope}{count}</div>
            <button class="primary">"Start practising"</button>
        </form>
    };
    Frame::new("Exams", "/exams").render(site, content.into_any())
}

pub(super) fn sittings(site: Site<'_>, exams: &[Sitting]) -> AnyView {
    let row = |exam: &Sitting| {
        let (score, time) = match exam.finished_at {
            Some(at) => (report::score(exam.right, exam.total), site.time(at)),
            None => ("Under way".to_owned(), String::new()),
        };
        vec![link(format!("/exams/{}", exam.id), exam.title.clone()), score.into_any(), time.into_any()]
    };
    listing("Your exams", &["Exam", "Score", "Finished"], exams.iter().map(row).collect())
}

pub(super) fn start_button(format: &str, label: &str, is_primary: bool) -> AnyView {
    let (fields, label) = (vec![("format", format.to_owned())], label.to_owned());
    view! { <Action address="/exams" label fields is_primary /> }.into_any()
}

pub(super) fn practise_button(chapter: &Page, label: String) -> AnyView {
    let fields = vec![("chapter", chapter.id.clone())];
    view! { <Action address="/practice" label fields /> }.into_any()
}
