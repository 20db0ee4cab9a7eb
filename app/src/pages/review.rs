//! The review queue, one item at a time, and the notebook of mistakes.

use std::sync::Arc;

use course::question::{KeyRevision, Response, Version};
use course::study::Queue;
use jiff::Timestamp;
use leptos::prelude::*;

use crate::Site;
use crate::frame::Frame;
use crate::parts::{counted, link, pager};
use crate::quiz::{CardFrame, Feedback, Quiz, QuizSection};

/// The latest wrong answer to one question or kind of drill.
pub struct Mistake {
    pub version: Arc<Version>,
    pub key: Arc<KeyRevision>,
    pub seed: i64,
    pub response: Response,
    pub time: Timestamp,
    /// The address and title of the page that has the question.
    pub source: (String, String),
    pub is_mended: bool,
}

fn tabs(current: &str) -> AnyView {
    crate::parts::tabs("Review", &[("/review", "Due today"), ("/review/mistakes", "Notebook of mistakes")], current)
}

pub fn next(site: Site<'_>, queue: &Queue, quiz: Option<&Quiz>) -> String {
    let body = match (quiz, queue.later.first_key_value()) {
        (Some(quiz), _) => {
            let heading = match quiz.id.split_once('/') {
                Some(("cards", _)) => "A flashcard",
                Some(("drills", _)) => "A fresh drill",
                _ => "A question",
            };
            let (left, section) =
                (format!("{} due.", counted(queue.due.len(), "item")), view! { <QuizSection quiz heading /> });
            view! { <p class="lead" id="sw-due">{left}</p>{section} }.into_any()
        }
        (None, later) => {
            let outlook = later.map_or(
                "What you answer comes back here just before you would forget it.".to_owned(),
                |(day, &count)| format!("Next: {} on {}.", counted(count, "item"), day.strftime("%-d %B %Y")),
            );
            let onward = match site.visitor.standings.next_chapter(site.course) {
                Some(page) => link(page.address(), format!("Go on with {}", page.title)),
                None => link("/exams".to_owned(), "Sit a mock exam".to_owned()),
            };
            view! { <p class="lead" id="sw-due">{format!("Nothing is due. {outlook}")}</p><p>{onward}</p> }.into_any()
        }
    };
    Frame::new("Review", "/review").render(site, view! { <h1>"Review"</h1>{tabs("/review")}{body} }.into_any())
}

pub fn notebook(site: Site<'_>, mistakes: &[Mistake], number: usize, has_more: bool) -> String {
    let card = |(position, mistake): (usize, &Mistake)| {
        let (version, (address, title)) = (&*mistake.version, mistake.source.clone());
        let note =
            format!(" · {}{}", site.time(mistake.time), if mistake.is_mended { " · ✓ Got right since" } else { "" });
        let content = view! { <Feedback version seed=mistake.seed key=&mistake.key.key given=Some((&mistake.response, false)) /> }.into_any();
        let eyebrow = Some((link(address, title), note).into_any());
        view! { <CardFrame version position class="card wrong" eyebrow report=format!("/report/{}", version.id) content /> }.into_any()
    };
    let cards = mistakes.iter().enumerate().map(card).collect_view();
    let lead = if mistakes.is_empty() {
        "No mistakes here. Each question that you miss is kept on this page, with your answer and the section that teaches it."
    } else {
        "Your latest wrong answer to each question, the newest first."
    };
    let content = view! {
        <h1>"Review"</h1>
        {tabs("/review/mistakes")}
        <section class="quiz"><h2>"Notebook of mistakes"</h2><p class="aside">{lead}</p>{cards}</section>
        {pager("/review/mistakes?page=", number, has_more)}
    };
    Frame::new("Notebook of mistakes", "/review").render(site, content.into_any())
}
