//! A class as its learners see it: joining, and what is due.

use jiff::Timestamp;
use leptos::prelude::*;
use uuid::Uuid;

use crate::Site;
use crate::forms::Action;
use crate::frame::Frame;
use crate::parts::{counted, link, listing};

const WHAT_IS_SEEN: &str = "The instructor sees your name, all your answers and attempts on this site, past ones too, and your assignment results. They do not see your password or your exam date. You can leave at any time, and then they see none of it.";

#[derive(Debug, serde::Deserialize)]
pub struct Assignment {
    pub id: Uuid,
    pub title: String,
    /// Its questions.
    pub histories: Vec<String>,
    /// Only an exam has a time limit.
    pub minutes: Option<i32>,
    pub is_open_book: bool,
    pub due_at: Timestamp,
}

/// A learner's one attempt at an assignment.
pub struct Work {
    pub attempt: Uuid,
    pub right: usize,
    pub total: usize,
    pub finished_at: Option<Timestamp>,
}

pub struct Assigned {
    pub class: String,
    pub assignment: Assignment,
    pub work: Option<Work>,
}

impl Assignment {
    pub fn terms(&self) -> String {
        let kind = self.minutes.map_or("Quiz".to_owned(), |minutes| format!("Exam of {minutes} minutes"));
        format!(
            "{kind}, {}, {}",
            counted(self.histories.len(), "question"),
            if self.is_open_book { "open-book" } else { "closed-book" }
        )
    }

    /// Its answers come out after the due date, so a closed-book exam cannot be begun late.
    pub fn is_closed(&self, now: Timestamp) -> bool {
        !self.is_open_book && now >= self.due_at
    }

    pub fn status(&self, work: Option<&Work>, now: Timestamp) -> &'static str {
        match work.map(|work| work.finished_at) {
            Some(Some(at)) if at > self.due_at && self.is_open_book => "Done late",
            Some(Some(_)) => "Done",
            Some(None) => "Under way",
            None if self.is_closed(now) => "Missed",
            None if now >= self.due_at => "Overdue",
            None => "Not begun",
        }
    }
}

fn row(site: Site<'_>, Assigned { class, assignment, work }: &Assigned) -> Vec<AnyView> {
    let status = assignment.status(work.as_ref(), site.visitor.now);
    let (status, next) = match work {
        Some(Work { attempt, finished_at: None, .. }) => {
            (status.to_owned(), link(format!("/attempts/{attempt}"), "Resume".to_owned()))
        }
        Some(Work { attempt, right, total, .. }) => {
            (format!("{status}: {right} of {total}"), link(format!("/attempts/{attempt}"), "Result".to_owned()))
        }
        None if assignment.is_closed(site.visitor.now) => (status.to_owned(), ().into_any()),
        None => (
            status.to_owned(),
            view! { <Action address=format!("/assignments/{}", assignment.id) label="Start" /> }.into_any(),
        ),
    };
    let (title, terms) =
        (assignment.title.clone(), format!("{class} · {}. The first attempt counts.", assignment.terms()));
    vec![
        view! { <b>{title}</b><small class="detail">{terms}</small> }.into_any(),
        site.time(assignment.due_at).into_any(),
        view! { <span class="detail">{status}</span>{next} }.into_any(),
    ]
}

const HEADINGS: [&str; 3] = ["Assignment", "Due", "Status"];

/// What is still to do, or not yet due.
#[component]
pub fn DueList<'a>(site: Site<'a>, assigned: &'a [Assigned]) -> AnyView {
    let now = site.visitor.now;
    let is_pending = |Assigned { assignment, work, .. }: &&Assigned| {
        now < assignment.due_at || work.as_ref().map_or(!assignment.is_closed(now), |work| work.finished_at.is_none())
    };
    listing(
        "Due for your classes",
        &HEADINGS,
        assigned.iter().filter(is_pending).map(|assigned| row(site, assigned)).collect(),
    )
}

pub fn class(site: Site<'_>, id: Uuid, name: &str, assigned: &[Assigned]) -> String {
    let empty = assigned.is_empty().then(|| view! { <p class="lead">"You are in this class. Nothing is assigned yet; what is due will be on your "<a href="/">"home page"</a>"."</p> });
    let (heading, list) = (
        name.to_owned(),
        listing("Assignments", &HEADINGS, assigned.iter().map(|assigned| row(site, assigned)).collect()),
    );
    let content = view! {
        <p class="eyebrow">"Class"</p>
        <h1>{heading}</h1>
        {empty}
        {list}
        <h2>"What the instructor sees"</h2>
        <p>{WHAT_IS_SEEN}</p>
        <Action address=format!("/classes/{id}/leave") label="Leave this class" />
    };
    Frame::new(name, "").render(site, content.into_any())
}

pub fn join(site: Site<'_>, code: Uuid, name: &str, instructor: Option<&str>) -> String {
    let address = format!("/join/{}", code.simple());
    let action = match site.visitor.name {
        Some(_) => view! { <Action address label="Join the class" is_primary=true /> }.into_any(),
        None => view! {
            <p>"A class needs an account, so that the instructor knows who you are."</p>
            <div class="actions"><a class="button primary" href=format!("/sign-up?next={address}")>"Sign up"</a><a class="button" href=format!("/sign-in?next={address}")>"Sign in"</a></div>
        }.into_any(),
    };
    let (heading, teacher) =
        (format!("Join {name}"), instructor.map(|name| view! { <p class="lead">{format!("Taught by {name}.")}</p> }));
    Frame::new("Join a class", "")
        .render(site, view! { <h1>{heading}</h1>{teacher}<p>{WHAT_IS_SEEN}</p>{action} }.into_any())
}
