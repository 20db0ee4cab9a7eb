//! A finished exam, by chapter and by question.

use std::collections::BTreeMap;

use course::Page;
use course::study::Tally;
use jiff::Timestamp;
use leptos::prelude::*;

use super::practise_button;
use crate::Site;
use crate::charts::Mastery;
use crate::frame::Frame;
use crate::parts::{Table, counted, link};
use crate::quiz::{Card, CardState, QuestionCard, Quiz, card_anchor};

pub fn score(right: usize, total: usize) -> String {
    format!("{right} of {total} ({:.0}%)", 100.0 * right as f64 / total.max(1) as f64)
}

fn mark(card: &Card) -> Option<bool> {
    if let CardState::Answered { is_right, .. } = card.state { Some(is_right) } else { None }
}

pub fn render(site: Site<'_>, title: &str, quiz: &Quiz) -> String {
    let Tally { right, answered, total } = quiz.cards.iter().map(mark).collect();
    let mut chapters: BTreeMap<usize, (&Page, Tally)> = BTreeMap::new();
    for card in &quiz.cards {
        if let Some(chapter) =
            site.course.question_of_history(&card.version.history).and_then(|(page, _)| site.course.chapter_of(page))
        {
            chapters.entry(site.course.chapter_place(chapter)).or_insert((chapter, Tally::default())).1.add(mark(card));
        }
    }
    let start = chapters.values().find(|(_, tally)| tally.right < tally.total).map(|(page, _)| {
        view! { <p id="sw-start">"The first chapter with a gap, and a good place to start: "{link(page.address(), page.title.clone())}"."</p> }
    });
    let row = |&(page, tally): &(&Page, Tally)| {
        let next = (tally.right < tally.total).then(|| practise_button(page, "Practise".to_owned()));
        vec![
            link(page.address(), page.title.clone()),
            view! { <span class="bar"><Mastery tally />{format!("{}/{}", tally.right, tally.total)}</span> }.into_any(),
            next.into_any(),
        ]
    };
    let rows: Vec<_> = chapters.values().map(row).collect();
    let by_chapter = (!rows.is_empty()).then(
        || view! { <h2>"By chapter"</h2><Table label="By chapter" headings=vec!["Chapter", "Right", "Next"] rows /> },
    );
    let is_reviewed = |card: &&Card| mark(card) == Some(false) && !site.course.is_kept_for_exams(&card.version.history);
    let reviewed = Some(quiz.cards.iter().filter(is_reviewed).count()).filter(|&count| count > 0).map(|count| {
        view! { <p>{format!("{} went to your ", counted(count, "missed question"))}<a href="/review">"review queue"</a>"."</p> }
    });
    let blank = if answered < total { format!(" Left blank: {}.", total - answered) } else { String::new() };
    let (heading, lead, questions) =
        (title.to_owned(), format!("Your score: {}.{blank}", score(right, total)), view! { <MarkedQuestions quiz /> });
    let content = view! { <p class="eyebrow"><a href="/exams">"Exams"</a></p><h1>{heading}</h1><p class="lead" id="sw-result">{lead}</p>{start}{reviewed}{by_chapter}{questions} };
    Frame::new(title, "/exams").render(site, content.into_any())
}

#[component]
pub fn MarkedQuestions<'a>(quiz: &'a Quiz) -> AnyView {
    let cell = |(position, card): (usize, &Card)| {
        let (class, sign, word) = match mark(card) {
            Some(true) => ("right", "✓", "right"),
            Some(false) => ("wrong", "✗", "not right"),
            None => ("", "–", "blank"),
        };
        view! { <a class=class href=format!("#{}", card_anchor(position)) aria-label=format!("{} {sign}, {word}", position + 1)>{format!("{} {sign}", position + 1)}</a> }
    };
    let grid = quiz.cards.iter().enumerate().map(cell).collect_view();
    let cards = (0..quiz.cards.len()).map(|position| view! { <QuestionCard quiz position /> }).collect_view();
    view! { <section class="quiz"><h2>"By question"</h2><nav class="grid" aria-label="Questions">{grid}</nav>{cards}</section> }.into_any()
}

/// While classmates can still sit it, a closed-book exam shows only the score.
pub fn withheld(site: Site<'_>, title: &str, right: usize, total: usize, until: Timestamp) -> String {
    let (heading, lead) = (title.to_owned(), format!("Your score: {}.", score(right, total)));
    let note =
        format!("The questions and their answers appear here on {}, when everyone has finished.", site.time(until));
    Frame::new(title, "/exams")
        .render(site, view! { <h1>{heading}</h1><p class="lead" id="sw-result">{lead}</p><p>{note}</p> }.into_any())
}
