//! Starting the next round of a quiz, whole or with the missed questions only.

use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::{Extension, Form};
use serde::Deserialize;

use super::{Attempt, Sheet, questions_of, store};
use crate::content;
use crate::web::{App, Failure, Guest, Reply};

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

pub async fn retake(State(shared): App, Extension(guest): Extension<Guest>, Form(form): Form<Retake>) -> Reply {
    let course = shared.course();
    let questions =
        Some(questions_of(&course, &form.quiz)).filter(|questions| !questions.is_empty()).ok_or(Failure::NotFound)?;
    let back = Redirect::to(&format!("/{}#sw-quiz", course::encode_path(&form.quiz))).into_response();
    // A second click, or an old tab, must not set aside a round that is under way.
    let (_, latest) = store::load(&shared.pool, &guest, &form.quiz, store::LATEST).await?;
    let Some(last) = latest.filter(|latest| latest.round == form.round) else { return Ok(back) };

    let seen = last.view(&shared.pool, &course, None).await?;
    let missed: Vec<&str> = last
        .answers
        .iter()
        .filter(|answer| !answer.is_right)
        .map(|answer| seen.cards[answer.position].version.history.as_str())
        .collect();
    let missed: Vec<_> = questions
        .iter()
        .filter(|question| missed.contains(&question.version.history.as_str()))
        .map(|question| question.version.id)
        .collect();
    let is_partial = form.scope == Scope::Missed && !missed.is_empty();
    let sheet = if is_partial { Sheet::new(&form.quiz, missed) } else { Sheet::current(&course, &form.quiz) };
    let next = Attempt { is_partial, ..Attempt::unbegun(&guest, sheet, last.round + 1) };

    let mut transaction = shared.pool.begin().await?;
    content::store::save_sheets(&mut transaction, std::slice::from_ref(&next.sheet)).await?;
    store::begin(&mut transaction, &guest, &next).await?;
    transaction.commit().await?;
    Ok(back)
}
