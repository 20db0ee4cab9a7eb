//! A quiz: its question cards and its score.

mod answered;
mod open;

use std::sync::Arc;

use course::question::{Fields, KeyRevision, Response, Shown, Version};
use leptos::prelude::*;
use uuid::Uuid;

use crate::Site;
use crate::frame::score;
use crate::parts::{Notice, hidden, rows};
pub(crate) use answered::Feedback;
use open::AnswerForm;
pub(crate) use open::Inputs;

/// One attempt, begun or not.
#[derive(Default)]
pub struct Quiz {
    /// The address of its page, without the first slash and unescaped.
    pub id: String,
    pub round: i32,
    pub sheet: Uuid,
    pub seed: i64,
    /// For a drill.
    pub level: Option<u8>,
    /// The course has other questions by now.
    pub is_outdated: bool,
    /// It is the quiz of a page that the course has.
    pub can_retake: bool,
    /// It came up in the review queue, and leads back there.
    pub is_review: bool,
    pub cards: Vec<Card>,
}

/// An open card has no key, so no page can show one too early.
pub struct Card {
    pub version: Arc<Version>,
    pub state: CardState,
}

pub enum CardState {
    Open,
    /// It has since been set aside for exams.
    Withdrawn,
    /// What was sent was no answer yet. The form shows it again.
    SentBack {
        fields: Fields,
        message: String,
    },
    /// Shown with its key: left blank in an exam, or seen by an instructor.
    Unanswered {
        key: Arc<KeyRevision>,
    },
    Answered {
        key: Arc<KeyRevision>,
        response: Response,
        is_right: bool,
        notice: Option<&'static str>,
    },
}

impl Quiz {
    pub fn address(&self) -> String {
        format!("/{}", course::encode_path(&self.id))
    }

    fn marks(&self) -> impl Iterator<Item = bool> {
        self.cards.iter().filter_map(|card| {
            if let CardState::Answered { is_right, .. } = card.state { Some(is_right) } else { None }
        })
    }

    /// The elements that one answer changes, for the script to put in place by their ids.
    pub fn changes(&self, site: Site<'_>, position: usize) -> String {
        let chapter = self.id.strip_prefix("chapters/").and_then(|id| site.course.page(course::PageKind::Chapter, id));
        let score = chapter.map(|page| site.tally([page])).map(|tally| rows(score(tally, true)));
        (view! { <QuestionCard quiz=self position /> }, view! { <Outcome quiz=self /> }, score).to_html()
    }
}

pub fn card_anchor(position: usize) -> String {
    format!("sw-q{}", position + 1)
}

#[component]
pub fn QuizSection<'a>(quiz: &'a Quiz, heading: &'static str) -> AnyView {
    let cards = (0..quiz.cards.len()).map(|position| view! { <QuestionCard quiz position /> }).collect_view();
    let outcome = view! { <Outcome quiz /> };
    view! { <section class="quiz"><h2 id="sw-quiz">{heading}</h2>{cards}{outcome}</section> }.into_any()
}

#[component]
pub fn QuestionCard<'a>(quiz: &'a Quiz, position: usize) -> AnyView {
    let Card { version, state } = &quiz.cards[position];
    let blank = Fields::default();
    let (class, content) = match state {
        CardState::Withdrawn => {
            return view! { <p class="aside">{format!("Question {} has been withdrawn.", position + 1)}</p> }
                .into_any();
        }
        CardState::Open => ("card", view! { <AnswerForm quiz position fields=&blank message=None /> }.into_any()),
        CardState::SentBack { fields, message } => {
            ("card", view! { <AnswerForm quiz position fields message=Some(message.clone()) /> }.into_any())
        }
        CardState::Unanswered { key } => {
            ("card", view! { <Feedback version seed=quiz.seed key=&key.key given=None /> }.into_any())
        }
        CardState::Answered { key, response, is_right, notice } => {
            let feedback = view! { <Feedback version seed=quiz.seed key=&key.key given=Some((response, *is_right)) /> };
            let notice = notice.map(|text| view! { <Notice text /> });
            (if *is_right { "card right" } else { "card wrong" }, (notice, feedback).into_any())
        }
    };
    let number = (quiz.cards.len() > 1).then(|| format!("Question {} of {}", position + 1, quiz.cards.len()));
    let mut report = format!("/report/{}", version.id);
    if let Some(level) = quiz.level {
        report += &format!("?quiz={}&round={}&level={level}", quiz.id, quiz.round);
    }
    view! { <CardFrame version position class eyebrow=number.map(IntoAny::into_any) report content /> }.into_any()
}

/// What every question has around its form or its feedback.
#[component]
pub fn CardFrame<'a>(
    version: &'a Version,
    position: usize,
    class: &'static str,
    eyebrow: Option<AnyView>,
    report: String,
    content: AnyView,
) -> AnyView {
    let (anchor, Shown { title, body, .. }) = (card_anchor(position), &version.shown);
    let stem =
        [r#"<h3 id=""#, &anchor, r#"-title">"#, title.as_str(), r#"</h3><div class="prose">"#, body.as_str(), "</div>"]
            .concat();
    let report = [
        r#"<p class="report"><a href=""#,
        &course::escape(&report),
        r#"" target="_blank" rel="nofollow">Report a problem</a></p>"#,
    ]
    .concat();
    view! {
            <div id=anchor class=class>
                {eyebrow.map(|eyebrow| view! { <p class="eyebrow">{eyebrow}</p> })}
                {rows(stem)}
                {content}
                {rows(report)}
            </div>
    }
    .into_any()
}

#[component]
pub fn Outcome<'a>(quiz: &'a Quiz) -> AnyView {
    let total = quiz.cards.iter().filter(|card| !matches!(card.state, CardState::Withdrawn)).count();
    let (answered, right) = (quiz.marks().count(), quiz.marks().filter(|&is_right| is_right).count());
    let is_finished = answered == total;
    let text = match answered {
        _ if quiz.cards.len() == 1 => String::new(),
        0 => "Each answer is saved when you check it.".to_owned(),
        _ if is_finished => format!("Your score: {right} of {total}."),
        _ => format!("{answered} of {total} answered, {right} right."),
    };
    let outdated = quiz
        .is_outdated
        .then(|| view! { <p>"These questions have been edited since. Start again to get the new ones."</p> });
    let actions = if quiz.is_review {
        is_finished.then(|| view! { <a class="button primary" href="/review">"Next"</a> }).into_any()
    } else if quiz.level.is_some() {
        let address = quiz.address();
        is_finished.then(|| view! { <a class="button primary" href=address>"Next drill"</a> }).into_any()
    } else if !quiz.can_retake {
        is_finished.then(|| view! { <a class="button" href="/">"What next?"</a> }).into_any()
    } else if answered > 0 || quiz.is_outdated || quiz.round > 1 {
        let (id, round) = (quiz.id.clone(), quiz.round.to_string());
        let missed = (is_finished && (1..total).contains(&right)).then(|| view! { <button class="primary" name="scope" value="missed">{format!("Retake the {} missed", total - right)}</button> });
        let again = if total == 1 {
            "Try again"
        } else if is_finished {
            "Retake the whole quiz"
        } else {
            "Start again"
        };
        view! { <form method="post" action="/attempts" class="actions">{hidden([("quiz", id), ("round", round)])}{missed}<button name="scope" value="whole">{again}</button></form> }.into_any()
    } else {
        ().into_any()
    };
    view! { <div id="sw-outcome" class=if is_finished { "outcome finished" } else { "outcome" }><p>{text}</p>{outdated}{actions}</div> }.into_any()
}

/// An option's letter, where the question's text refers to letters.
fn letter(arrangement: course::question::Arrangement, index: usize) -> Option<String> {
    (arrangement == course::question::Arrangement::Lettered)
        .then(|| format!("<b>{}.</b>", char::from(b'A' + index as u8)))
}
