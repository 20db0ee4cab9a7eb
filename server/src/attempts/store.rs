//! The SQL of attempts.

use std::sync::Arc;

use course::Course;
use course::question::{Key, KeyRevision, Response, Shown, Version};
use course::study::Standings;
use sqlx::types::Json;
use sqlx::{PgExecutor, PgPool, Result};
use uuid::Uuid;

use super::{Answer, Attempt, Sheet};
use crate::database::moment;
use crate::web::Visit;

#[derive(Debug, sqlx::Type)]
#[sqlx(type_name = "whole_attempts")]
pub struct Row {
    id: Uuid,
    learner_id: Uuid,
    quiz: String,
    round: i32,
    seed: i64,
    is_partial: bool,
    is_reset: bool,
    drill_level: Option<i16>,
    is_exam: bool,
    deadline: Option<f64>,
    finished_at: Option<f64>,
    sheet_id: Uuid,
    version_ids: Vec<Uuid>,
    answers: Vec<AnswerRow>,
}

#[derive(Debug, sqlx::Type)]
#[sqlx(type_name = "answer")]
struct AnswerRow {
    position: i32,
    response: Json<Response>,
    key_id: Uuid,
    is_right: bool,
}

impl From<Row> for Attempt {
    fn from(row: Row) -> Self {
        let answer = |AnswerRow { position, response, key_id, is_right }| Answer {
            position: position as usize,
            response: response.0,
            key_id,
            is_right,
        };
        Self {
            id: Some(row.id),
            learner_id: Some(row.learner_id),
            round: row.round,
            seed: row.seed,
            sheet: Sheet { id: row.sheet_id, quiz: row.quiz, version_ids: row.version_ids },
            is_partial: row.is_partial,
            is_reset: row.is_reset,
            drill_level: row.drill_level.map(|level| level as u8),
            is_exam: row.is_exam,
            deadline: row.deadline.map(moment),
            finished_at: row.finished_at.map(moment),
            answers: row.answers.into_iter().map(answer).collect(),
            ..Self::default()
        }
    }
}

/// Anyone's attempt. The caller checks whose it is.
pub async fn by_id(executor: impl PgExecutor<'_>, id: Uuid) -> Result<Option<Attempt>> {
    let row = sqlx::query_scalar!(r#"SELECT whole_attempts AS "attempt!: Row" FROM whole_attempts WHERE id = $1"#, id);
    Ok(row.fetch_optional(executor).await?.map(Attempt::from))
}

pub async fn own(visit: &Visit, id: Uuid) -> Result<Option<Attempt>> {
    Ok(by_id(visit.pool(), id).await?.filter(|attempt| attempt.learner_id == visit.visitor.id))
}

pub async fn sheet(pool: &PgPool, id: Uuid, quiz: &str) -> Result<Option<Sheet>> {
    sqlx::query_as!(Sheet, "SELECT id, quiz, version_ids FROM sheets WHERE id = $1 AND quiz = $2", id, quiz)
        .fetch_optional(pool)
        .await
}

/// A wording with the given key, or else with its current one. There is no query if the course has that very pair.
pub async fn version_and_key(
    executor: impl PgExecutor<'_>,
    course: &Course,
    version: Uuid,
    key: Option<Uuid>,
) -> Result<(Arc<Version>, Arc<KeyRevision>)> {
    if let Some(question) =
        course.question_of_version(version).filter(|question| key.is_none_or(|key| key == question.key.id))
    {
        return Ok((question.version.clone(), question.key.clone()));
    }
    let row = sqlx::query!(
        r#"SELECT history, shown AS "shown: Json<Shown>", answer_keys.id AS key_id, key AS "key: Json<Key>"
           FROM question_versions
           JOIN current_keys ON current_keys.version_id = question_versions.id
           JOIN answer_keys ON answer_keys.id = coalesce($2, current_keys.key_id)
           WHERE question_versions.id = $1"#,
        version,
        key,
    )
    .fetch_one(executor)
    .await?;
    Ok((
        Arc::new(Version { id: version, history: row.history, shown: row.shown.0 }),
        Arc::new(KeyRevision { id: row.key_id, key: row.key.0 }),
    ))
}

/// What an attempt that is begun by a button may have besides its questions.
#[derive(Default)]
pub struct Terms {
    pub is_exam: bool,
    pub minutes: Option<i32>,
    pub assignment: Option<Uuid>,
}

/// Stores an attempt that has no answer yet. If another request stored this round first, the id is that one's.
pub async fn begin(pool: &PgPool, learner: Uuid, attempt: &Attempt, terms: Terms) -> Result<Uuid> {
    sqlx::query_scalar!(
        "WITH sheet AS (INSERT INTO sheets VALUES ($5, $3, $6) ON CONFLICT DO NOTHING)
         INSERT INTO attempts (id, learner_id, quiz, round, sheet_id, seed, is_partial, is_exam, deadline, assignment_id)
         VALUES ($1, $2, $3, $4, $5, $7, $8, $9, clock() + make_interval(mins => $10), $11)
         ON CONFLICT (learner_id, quiz, round) DO UPDATE SET seed = attempts.seed RETURNING id",
        Uuid::now_v7(),
        learner,
        attempt.sheet.quiz,
        attempt.round,
        attempt.sheet.id,
        &attempt.sheet.version_ids,
        attempt.seed,
        attempt.is_partial,
        terms.is_exam,
        terms.minutes,
        terms.assignment,
    )
    .fetch_one(pool)
    .await
}

/// Stores the response, the standing and, if it is new, the attempt, as one statement. It locks the learner first, as
/// all that changes marks does. `None` if another request got there first.
pub(super) async fn record(
    executor: impl PgExecutor<'_>,
    learner: Uuid,
    attempt: &Attempt,
    version: &Version,
    answer: &Answer,
    is_counted: bool,
) -> Result<Option<(Uuid, Standings)>> {
    let id = attempt.id.unwrap_or_else(Uuid::now_v7);
    let standings = sqlx::query_scalar!(
        r#"WITH learner AS (
               UPDATE learners SET standings = with_mark(standings, number, $8, $9) FROM items WHERE id = $1 AND history = $2
               RETURNING number, standings
           ), attempt AS (
               INSERT INTO attempts (id, learner_id, quiz, round, sheet_id, seed, is_partial, drill_level)
               SELECT $3, $1, $11, $12, $13, $14, false, $15 FROM learner WHERE $10
           ), response AS (
               INSERT INTO responses (attempt_id, position, version_id, response, key_id, is_right, is_counted, learner_id, item)
               SELECT $3, $4, $5, $6, $7, $8, $9, $1, number FROM learner
           )
           SELECT standings FROM learner"#,
        learner,
        version.history,
        id,
        answer.position as i32,
        version.id,
        Json(&answer.response) as _,
        answer.key_id,
        answer.is_right,
        is_counted,
        attempt.id.is_none(),
        attempt.sheet.quiz,
        attempt.round,
        attempt.sheet.id,
        attempt.seed,
        attempt.drill_level.map(i16::from),
    );
    match standings.fetch_optional(executor).await {
        Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Ok(None),
        row => Ok(row?.map(|standings| (id, Standings(standings)))),
    }
}
