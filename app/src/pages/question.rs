//! Questions away from their page: one with its history, a past attempt, or a form that was sent back.

use course::Page;
use leptos::prelude::*;

use crate::Site;
use crate::frame::Frame;
use crate::parts::{Table, link};
use crate::quiz::{QuestionCard, Quiz, QuizSection, card_anchor};

/// An earlier answer to the question, in any of its wordings.
pub struct PastAnswer {
    pub attempt: uuid::Uuid,
    pub position: usize,
    pub time: String,
    pub is_right: bool,
}

pub fn with_history(site: Site<'_>, page: &Page, quiz: &Quiz, history: &[PastAnswer]) -> String {
    let row = |past: &PastAnswer| {
        let address = format!("/attempts/{}#{}", past.attempt, card_anchor(past.position));
        vec![link(address, past.time.clone()), if past.is_right { "✓ Right" } else { "✗ Not right" }.into_any()]
    };
    let rows: Vec<_> = history.iter().map(row).collect();
    let history = (!rows.is_empty())
        .then(|| view! { <h2>"Your answers"</h2><Table label="Your answers" headings=vec!["When", "Result"] rows /> });
    let (source, section, lang) = (
        link(page.address(), page.title.clone()),
        view! { <QuizSection quiz heading="The question" /> },
        page.lang.clone(),
    );
    let content = view! { <p class="eyebrow">{source}</p><h1>"Practice"</h1><div lang=lang>{section}</div>{history} };
    Frame { title: "Practice", ..Frame::default() }.render(site, content.into_any())
}

/// `title` is that of the quiz's page, if it is still in the course.
pub fn attempt(site: Site<'_>, title: Option<String>, quiz: &Quiz) -> String {
    let source = title.clone().map(|title| link(quiz.address(), title));
    let title = title.unwrap_or_else(|| "A page that has left the course".to_owned());
    let section = view! { <QuizSection quiz heading="As you saw it" /> };
    let content = view! { <p class="eyebrow">{source}</p><h1>{format!("{} {}", if quiz.level.is_some() { "Drill" } else { "Attempt" }, quiz.round)}</h1>{section} };
    Frame { title: &title, address: &quiz.address(), ..Frame::default() }.render(site, content.into_any())
}

/// One card, for a browser without scripts.
pub fn sent_back(site: Site<'_>, quiz: &Quiz, position: usize) -> String {
    let (card, back) = (
        view! { <QuestionCard quiz position /> },
        link(format!("{}#sw-quiz", quiz.address()), "Back to the quiz".to_owned()),
    );
    let content =
        view! { <h1>"Your answer"</h1><section class="quiz"><h2>"The question"</h2>{card}</section><p>{back}</p> };
    Frame { title: "Your answer", ..Frame::default() }.render(site, content.into_any())
}
