//! A learner's progress: mastery by chapter, the weakest topics, activity and past results.

use course::study::{Schedule, Tally};
use course::{Page, PageKind, drills};
use jiff::Timestamp;
use leptos::prelude::*;
use uuid::Uuid;

use super::exams::{Sitting, practise_button, sittings, start_button};
use crate::Site;
use crate::charts::{Activity, Mastery};
use crate::forms::Action;
use crate::frame::Frame;
use crate::parts::{link, listing};

const WEAKEST_SHOWN: usize = 3;

pub struct PastAttempt {
    pub id: Uuid,
    pub title: String,
    pub started_at: Timestamp,
    pub tally: Tally,
}

pub fn render(site: Site<'_>, schedule: &Schedule, exams: &[Sitting], attempts: &[PastAttempt]) -> String {
    let Site { course, visitor } = site;
    let Tally { right, answered, total } =
        course.practice_questions().map(|(_, question)| visitor.standings.of(course, question)).collect();
    let lead = match visitor.standings.next_chapter(course).filter(|_| !visitor.standings.has_begun()) {
        Some(page) => view! {
            <p class="lead">"You have not answered a question yet. Begin with " {link(page.address(), page.title.clone())} ", or find out where to start."</p>
            {start_button("diagnostic", "Take the diagnostic", true)}
        }.into_any(),
        None => view! { <p class="lead">{format!("Answered: {answered} of {total} questions, with {right} right at the latest try.")}</p> }.into_any(),
    };
    let weak = |(page, tally): (&Page, Tally)| {
        let missed = format!("{} of {}", tally.answered - tally.right, tally.answered);
        vec![link(page.address(), page.title.clone()), missed.into_any(), practise_button(page, "Practise".to_owned())]
    };
    let weakest = visitor.standings.weakest(course).into_iter().take(WEAKEST_SHOWN).map(weak).collect();
    let chapter = |page: &Page| {
        let tally = Some(site.tally(course.family(&page.id))).filter(|tally| tally.total > 0)?;
        let figures = format!(
            "{} right, {} missed, {} unseen",
            tally.right,
            tally.answered - tally.right,
            tally.total - tally.answered
        );
        let reset = (tally.answered > 0).then(|| view! { <a href=format!("/progress/reset/{}", course::encode_path(&page.id)) aria-label=format!("Reset {}", page.title)>"Reset"</a> });
        Some(
            view! { <li>{link(page.address(), page.title.clone())}<Mastery tally /><small><span>{figures}</span>{reset}</small></li> },
        )
    };
    let chapters = course.pages(PageKind::Chapter).filter_map(chapter).collect_view();
    let drill = |kind: &drills::Kind| {
        let tally = schedule.memory(course, &kind.history())?.tally;
        Some(vec![
            link(format!("/drills/{}", kind.id), kind.title.to_owned()),
            format!("{} of {}", tally.right, tally.answered).into_any(),
        ])
    };
    let drills = listing("Drills", &["Drill", "Right"], drills::KINDS.iter().filter_map(drill).collect());
    let (activity, exams, guest_note) =
        (view! { <Activity schedule /> }, sittings(site, exams), super::account::guest_note(site));
    let attempts = attempt_list(site, attempts, "/attempts");
    let content = view! {
        <h1>"Progress"</h1>
        {lead}
        {guest_note}
        {listing("Weakest topics", &["Chapter", "Missed", "Next"], weakest)}
        <h2>"Mastery by chapter"</h2>
        <p class="aside">"Your latest answer to each question of a chapter, its pitfalls and its practice. Solid is right, and a thin line is missed."</p>
        <ul class="masteries">{chapters}</ul>
        <h2>"Activity"</h2>
        {activity}
        {exams}
        {drills}
        {attempts}
    };
    Frame::new("Progress", "/progress").render(site, content.into_any())
}

/// Each links to its id under `address`.
pub(super) fn attempt_list(site: Site<'_>, attempts: &[PastAttempt], address: &str) -> AnyView {
    let row = |PastAttempt { id, title, started_at, tally }: &PastAttempt| {
        let open = if tally.answered < tally.total {
            format!(", {} open", tally.total - tally.answered)
        } else {
            String::new()
        };
        vec![
            link(format!("{address}/{id}"), title.clone()),
            format!("{} of {}{open}", tally.right, tally.total).into_any(),
            site.time(*started_at).into_any(),
        ]
    };
    listing("Latest attempts", &["Quiz", "Right", "Begun"], attempts.iter().map(row).collect())
}

pub fn confirm_reset(site: Site<'_>, page: &Page) -> String {
    let (heading, address) =
        (format!("Reset {}?", page.title), format!("/progress/reset/{}", course::encode_path(&page.id)));
    let content = view! {
        <h1>{heading}</h1>
        <p>"Its quiz, pitfalls, practice questions and drills count as unseen again, and leave your reviews and your notebook. This cannot be undone."</p>
        <p>"Your past attempts, exam reports and assignment results stay as they are."</p>
        <div class="actions"><Action address label="Reset this chapter" is_primary=true /><a class="button" href="/progress">"Keep it"</a></div>
    };
    Frame::new("Reset a chapter", "/progress").render(site, content.into_any())
}
