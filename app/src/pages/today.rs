//! The home page's list of what to do today. With an exam date it is a plan.

use course::study::{Plan, Schedule};
use course::{Page, PageKind};
use leptos::prelude::*;

use super::exams::{Sitting, practise_button, start_button};
use crate::parts::{counted, link};
use crate::{Filled, Site};

#[component]
pub fn Today<'a>(
    site: Site<'a>,
    schedule: &'a Schedule,
    exams: &'a [Sitting],
    last_chapter: Option<&'a Page>,
) -> AnyView {
    let Site { course, visitor } = site;
    if course.pages(PageKind::Chapter).next().is_none() && course.practice_questions().next().is_none() {
        return view! { <p>"This course has no chapters yet. An instructor can write one under Teach, and " <code>"streamwise init"</code> " writes an example folder."</p> }.into_any();
    }
    let plan = visitor.exam_date.and_then(|exam| Plan::new(course, schedule, exam));
    let step = |is_done: bool, content: AnyView| view! { <li class=is_done.then_some("done")>{is_done.then_some("✓ Done: ")}{content}</li> };
    let mut steps = Vec::new();
    for exam in exams.iter().filter(|exam| exam.finished_at.is_none()) {
        steps.push(step(false, link(format!("/exams/{}", exam.id), format!("Resume: {}", exam.title))));
    }
    let due = schedule.queue(course).due.len();
    if due > 0 {
        steps.push(step(false, link("/review".to_owned(), format!("Review {}", counted(due, "item")))));
    }
    let under_way = last_chapter.filter(|page| visitor.standings.is_unfinished(page));
    match (&plan, under_way.or(visitor.standings.next_chapter(course))) {
        (Some(plan), _) => {
            let chapters = plan.chapters.iter().map(|(page, is_done)| {
                step(*is_done, link(page.address(), format!("Read and answer: {}", page.title)))
            });
            steps.extend(chapters);
        }
        (None, Some(page)) => {
            let verb = if under_way.is_some() { "Continue" } else { "Start" };
            steps.push(step(false, link(page.address(), format!("{verb}: {}", page.title))));
        }
        (None, None) => {
            let first = course.pages(PageKind::Chapter).next().filter(|_| !visitor.standings.has_begun());
            steps.extend(first.map(|page| step(false, link(page.address(), format!("Start: {}", page.title)))));
        }
    }
    let has_questions = course.practice_questions().next().is_some();
    let is_rehearsal = plan.as_ref().map_or(visitor.standings.next_chapter(course).is_none(), |plan| plan.is_rehearsal);
    if is_rehearsal && has_questions {
        let zone = visitor.time_zone();
        let sat_today = exams
            .iter()
            .filter(|exam| exam.is_timed)
            .find(|exam| exam.finished_at.is_some_and(|at| zone.to_datetime(at).date() == schedule.today));
        steps.push(match sat_today {
            Some(exam) => step(true, link(format!("/exams/{}", exam.id), exam.title.clone())),
            None => step(false, link("/exams".to_owned(), "Sit a mock exam".to_owned())),
        });
        let weakest = visitor.standings.weakest(course).into_iter().next();
        steps.extend(weakest.map(|(page, _)| {
            step(false, practise_button(page, format!("Practise your weakest topic: {}", page.title)))
        }));
    } else if has_questions && exams.is_empty() && !visitor.standings.has_begun() {
        steps.push(step(false, start_button("diagnostic", "Or find your level with 20 questions", false)));
    }
    let outlook = match (&plan, visitor.exam_date) {
        (Some(Plan { days_left: 0, .. }), _) => "Your exam is today. Keep it light, and good luck.".to_owned(),
        (Some(plan), _) => format!(
            "{} to your exam, with {} to go.",
            counted(plan.days_left, "day"),
            counted(plan.chapters_left, "chapter")
        ),
        (None, Some(_)) => "Your exam date has passed. Set a new one, or clear it.".to_owned(),
        (None, None) => String::new(),
    };
    let heading = if plan.is_some() { "Today's plan" } else { "Today" };
    view! { <h2>{heading}</h2>{(!outlook.is_empty()).then(|| view! { <p id="sw-outlook">{outlook}</p> })}<ol>{steps}</ol> }.into_any()
}

#[component]
pub fn ExamDateForm<'a>(site: Site<'a>, form: &'a Filled) -> AnyView {
    let summary = site.visitor.exam_date.map_or("Set your exam date to get a plan for each day".to_owned(), |date| {
        format!("Exam date: {}", date.strftime("%-d %B %Y"))
    });
    let (date, zone) = (
        form.input("Exam date", "date", "date", "off"),
        form.input("Time zone, such as Asia/Seoul", "zone", "text", "off"),
    );
    let is_open = form.mend.is_some();
    view! {
        <details open=is_open>
            <summary>{summary}</summary>
            <form method="post" action="/plan"><div class="fields">{date}{zone}</div><button>"Save"</button></form>
        </details>
    }
    .into_any()
}
