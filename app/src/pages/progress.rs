//! A learner's progress, by chapter and by drill, and the latest attempts.

use course::{Page, PageKind, drills};
use leptos::prelude::*;

use crate::Site;
use crate::frame::Frame;
use crate::parts::{Table, link};
use crate::standings::Tally;

pub struct PastAttempt {
    pub id: uuid::Uuid,
    pub title: String,
    pub time: String,
    pub right: i64,
    pub answered: i64,
    pub total: i64,
}

pub struct DrillRecord {
    pub kind: &'static drills::Kind,
    pub right: i64,
    pub answered: i64,
}

pub fn render(site: Site<'_>, attempts: &[PastAttempt], drills: &[DrillRecord]) -> String {
    let Tally { right, answered, total } = site.standings.tally(site.course.all_pages());
    let drilled: i64 = drills.iter().map(|record| record.answered).sum();
    let lead = match site.standings.next_chapter(site.course).filter(|_| attempts.is_empty()) {
        Some(page) => {
            view! { "You have not answered a question yet. Begin with " {link(page.address(), page.title.clone())} "." }
                .into_any()
        }
        None => format!(
            "Answered: {answered} of {total} questions, with {right} right at the latest try. Drills done: {drilled}."
        )
        .into_any(),
    };
    let chapter = |page: &Page| {
        let others = site.course.family(&page.id).filter(|other| other.kind != PageKind::Chapter);
        vec![
            link(page.address(), page.title.clone()),
            bar(site.standings.tally([page])),
            bar(site.standings.tally(others)),
        ]
    };
    let chapters = site.course.pages(PageKind::Chapter).map(chapter).collect();
    let drill = |record: &DrillRecord| {
        vec![
            link(format!("/drills/{}", record.kind.id), record.kind.title.to_owned()),
            format!("{} of {}", record.right, record.answered).into_any(),
        ]
    };
    let drills: Vec<_> = drills.iter().map(drill).collect();
    let attempt = |past: &PastAttempt| {
        let rest =
            if past.answered < past.total { format!(", {} open", past.total - past.answered) } else { String::new() };
        vec![
            link(format!("/attempts/{}", past.id), past.title.clone()),
            format!("{} of {}{rest}", past.right, past.total).into_any(),
            past.time.clone().into_any(),
        ]
    };
    let attempts: Vec<_> = attempts.iter().map(attempt).collect();
    let content = view! {
        <h1>"Progress"</h1>
        <p class="lead">{lead}</p>
        <p class="aside">"Your progress is tied to a cookie in this browser. Clearing cookies, or using another browser, starts afresh."</p>
        <h2>"Chapters"</h2>
        <Table label="Chapters" headings=vec!["Chapter", "Quiz", "Pitfalls and practice"] rows=chapters />
        {(!drills.is_empty()).then(|| view! { <h2>"Drills"</h2><Table label="Drills" headings=vec!["Drill", "Right"] rows=drills /> })}
        {(!attempts.is_empty()).then(|| view! { <h2>"Latest attempts"</h2><Table label="Latest attempts" headings=vec!["Quiz", "Right", "Begun"] rows=attempts /> })}
    };
    Frame { title: "Progress", address: "/progress", ..Frame::default() }.render(site, content.into_any())
}

fn bar(Tally { right, total, .. }: Tally) -> AnyView {
    (total > 0).then(|| view! { <span class="bar"><progress max=total value=right aria-hidden="true"></progress>{format!("{right}/{total}")}</span> }).into_any()
}
