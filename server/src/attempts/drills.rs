//! Drills. Each is a round of its kind's quiz, made from the round's seed and stored whole when it is answered.

use app::pages::drills as pages;
use axum::Extension;
use axum::extract::{Path, State};
use course::drills::{Kind, LEVELS, next_level};
use course::question::Question;

use super::{Attempt, Sheet};
use crate::web::{App, Failure, Guest, Reply};

pub async fn list(State(shared): App, Extension(guest): Extension<Guest>) -> Reply {
    shared.page(&guest, pages::list).await
}

pub async fn next(State(shared): App, Extension(guest): Extension<Guest>, Path(id): Path<String>) -> Reply {
    let (kind, quiz) = (Kind::find(&id).ok_or(Failure::NotFound)?, format!("drills/{id}"));
    let recent = sqlx::query!(
        r#"SELECT round, drill_level AS "level!", is_right
           FROM (SELECT * FROM attempts WHERE learner_id = (SELECT learner_id FROM sessions WHERE token_hash = $1) AND quiz = $2
                 ORDER BY round DESC LIMIT 3) AS attempts
           JOIN responses ON attempt_id = attempts.id JOIN marks ON response_id = responses.id
           ORDER BY round DESC"#,
        &guest.token_hash,
        quiz,
    )
    .fetch_all(&shared.pool)
    .await?;
    let level = next_level(&recent.iter().map(|row| (row.level as u8, row.is_right)).collect::<Vec<_>>());
    let (attempt, drill) =
        generate(&guest, &quiz, recent.first().map_or(1, |row| row.round + 1), level).ok_or(Failure::NotFound)?;
    let view = attempt.view(&shared.pool, &shared.course(), Some(&drill)).await?;
    shared.page(&guest, |site| pages::one(site, kind, &view)).await
}

pub(super) fn generate(guest: &Guest, quiz: &str, round: i32, level: u8) -> Option<(Attempt, Question)> {
    let kind = Kind::find(quiz.strip_prefix("drills/")?).filter(|_| (1..=LEVELS).contains(&level))?;
    let question = kind.generate(level, guest.seed(quiz, round).cast_unsigned()).question;
    let attempt = Attempt::unbegun(guest, Sheet::new(quiz, vec![question.version.id]), round);
    Some((Attempt { drill_level: Some(level), ..attempt }, question))
}
