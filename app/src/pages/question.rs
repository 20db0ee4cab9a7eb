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
    pub time: jiff::Timestamp,
    pub is_right: bool,
}

pub fn with_history(site: Site<'_>, page: &Page, quiz: &Quiz, history: &[PastAnswer]) -> String {
    let row = |past: &PastAnswer| {
        let address = format!("/attempts/{}#{}", past.attempt, card_anchor(past.position));
        vec![link(address, site.time(past.time)), if past.is_right { "✓ Right" } else { "✗ Not right" }.into_any()]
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
    Frame::new("Practice", "").render(site, content.into_any())
}

/// `source` is the page to go back to, if there is one.
pub fn attempt(site: Site<'_>, title: &str, source: Option<String>, quiz: &Quiz) -> String {
    let eyebrow = source.clone().map(|address| link(address, title.to_owned()));
    let heading = match source {
        Some(_) if quiz.level.is_some() => format!("Drill {}", quiz.round),
        Some(_) if quiz.can_retake => format!("Attempt {}", quiz.round),
        _ => title.to_owned(),
    };
    let section = view! { <QuizSection quiz heading=if quiz.can_retake { "As you saw it" } else { "Questions" } /> };
    let content =
        view! { {eyebrow.map(|eyebrow| view! { <p class="eyebrow">{eyebrow}</p> })}<h1>{heading}</h1>{section} };
    Frame::new(title, source.as_deref().unwrap_or_default()).render(site, content.into_any())
}

/// One card, for a browser without scripts.
pub fn sent_back(site: Site<'_>, quiz: &Quiz, position: usize, back: String) -> String {
    let (card, back) = (view! { <QuestionCard quiz position /> }, link(back, "Back to the quiz".to_owned()));
    let content =
        view! { <h1>"Your answer"</h1><section class="quiz"><h2>"The question"</h2>{card}</section><p>{back}</p> };
    Frame::new("Your answer", "").render(site, content.into_any())
}
