//! Starting the next round of a quiz, whole or with the missed questions only.

use axum::Form;
use course::question::Question;
use serde::Deserialize;

use super::results::source_of;
use super::{Attempt, Blanks, Sheet, lookup, questions_of, store};
use crate::web::{Caller, Failure, Reply, redirect};

#[derive(Deserialize)]
pub struct Retake {
    quiz: String,
    /// The round that the learner is looking at.
    round: i32,
    scope: Scope,
}

#[derive(Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum Scope {
    Whole,
    Missed,
}

pub async fn retake(caller: Caller, Form(form): Form<Retake>) -> Reply {
    let (visit, latest) = lookup::load(caller, &form.quiz, lookup::LATEST).await?;
    let questions = questions_of(&visit.course, &form.quiz);
    let (_, address) =
        source_of(&visit.course, &form.quiz).filter(|_| !questions.is_empty()).ok_or(Failure::NotFound)?;
    let back = redirect(&format!("{address}#sw-quiz"));
    // A second click, or an old tab, must not set aside a round that is under way.
    let Some((last, learner)) = latest.filter(|latest| latest.round == form.round).zip(visit.visitor.id) else {
        return back;
    };

    let seen = last.view(&visit, Blanks::Open).await?;
    let was_missed = |question: &&Question| {
        let mut missed = last.answers.iter().filter(|answer| !answer.is_right);
        missed.any(|answer| seen.cards[answer.position].version.history == question.version.history)
    };
    let missed = Sheet::new(&form.quiz, questions.iter().map(|question| &**question).filter(was_missed));
    let mut next = Attempt::after(&visit, &form.quiz, Some(&last));
    if form.scope == Scope::Missed && !missed.version_ids.is_empty() {
        (next.is_partial, next.sheet) = (true, missed);
    }
    store::begin(visit.pool(), learner, &next, store::Terms::default()).await?;
    back
}
