//! The SQL of attempts.

use std::collections::HashMap;
use std::sync::Arc;

use app::Standings;
use course::question::{Key, KeyRevision, Question, Shown, Version};
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, PgPool, Result};
use uuid::Uuid;

use super::{Answer, Attempt, Sheet};
use crate::web::Guest;

pub const LATEST: i32 = i32::MAX;

/// The learner's standings, and the last attempt at the quiz up to `round`, in one round trip.
pub(super) async fn load(pool: &PgPool, guest: &Guest, quiz: &str, round: i32) -> Result<(Standings, Option<Attempt>)> {
    if guest.is_new {
        return Ok(Default::default());
    }
    let row = sqlx::query!(
        r#"SELECT (SELECT json_object_agg(history, is_right) FROM standings WHERE learner_id = sessions.learner_id)
                      AS "standings: Json<HashMap<String, bool>>",
                  attempt.id AS "id?", attempt.round AS "round?", attempt.seed AS "seed?", attempt.is_partial AS "is_partial?",
                  attempt.drill_level, sheets.version_ids AS "version_ids?",
                  NOT EXISTS (SELECT FROM attempts WHERE learner_id = sessions.learner_id AND quiz = $2 AND round > $3) AS "is_latest!",
                  (SELECT json_agg(answer) FROM (
                       SELECT position, response, key_id, is_right FROM responses JOIN marks ON response_id = responses.id
                       WHERE attempt_id = attempt.id
                   ) AS answer) AS "answers: Json<Vec<Answer>>"
           FROM sessions
           LEFT JOIN LATERAL (
               SELECT * FROM attempts WHERE learner_id = sessions.learner_id AND quiz = $2 AND round <= $3 ORDER BY round DESC LIMIT 1
           ) AS attempt ON true
           LEFT JOIN sheets ON sheets.id = attempt.sheet_id
           WHERE token_hash = $1"#,
        &guest.token_hash,
        quiz,
        round,
    )
    .fetch_optional(pool)
    .await?;
    let Some(row) = row else { return Ok(Default::default()) };
    let attempt = row.version_ids.zip(row.round.zip(row.seed)).map(|(version_ids, (round, seed))| Attempt {
        id: row.id,
        round,
        seed,
        sheet: Sheet::new(quiz, version_ids),
        is_partial: row.is_partial == Some(true),
        drill_level: row.drill_level.and_then(|level| level.try_into().ok()),
        is_latest: row.is_latest,
        answers: row.answers.map(|answers| answers.0).unwrap_or_default(),
    });
    Ok((Standings(row.standings.map(|standings| standings.0).unwrap_or_default()), attempt))
}

/// The quiz and round of one of the learner's own attempts.
pub async fn locate(pool: &PgPool, guest: &Guest, attempt: Uuid) -> Result<Option<(String, i32)>> {
    let row = sqlx::query!(
        "SELECT quiz, round FROM attempts JOIN sessions USING (learner_id) WHERE token_hash = $1 AND id = $2",
        &guest.token_hash,
        attempt
    )
    .fetch_optional(pool)
    .await?;
    Ok(row.map(|row| (row.quiz, row.round)))
}

pub async fn sheet(pool: &PgPool, id: Uuid, quiz: &str) -> Result<Option<Sheet>> {
    sqlx::query_as!(Sheet, "SELECT id, quiz, version_ids FROM sheets WHERE id = $1 AND quiz = $2", id, quiz)
        .fetch_optional(pool)
        .await
}

/// A wording with the given key, or else with its current one. `known` saves the query if it is that very pair.
pub async fn version_and_key(
    pool: &PgPool,
    known: Option<&Question>,
    version: Uuid,
    key: Option<Uuid>,
) -> Result<(Arc<Version>, Arc<KeyRevision>)> {
    if let Some(question) =
        known.filter(|question| question.version.id == version && key.is_none_or(|key| key == question.key.id))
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
    .fetch_one(pool)
    .await?;
    Ok((
        Arc::new(Version { id: version, history: row.history, shown: row.shown.0 }),
        Arc::new(KeyRevision { id: row.key_id, key: row.key.0 }),
    ))
}

/// Stores the attempt, and the guest if this is their first. `None` if another request stored this round first.
pub(super) async fn begin(connection: &mut PgConnection, guest: &Guest, attempt: &Attempt) -> Result<Option<Uuid>> {
    sqlx::query!(
        "WITH learner AS (
             INSERT INTO learners (id) SELECT $2 WHERE NOT EXISTS (SELECT FROM sessions WHERE token_hash = $1)
             ON CONFLICT DO NOTHING RETURNING id
         )
         INSERT INTO sessions (token_hash, learner_id) SELECT $1, id FROM learner",
        &guest.token_hash,
        guest.first_learner_id(),
    )
    .execute(&mut *connection)
    .await?;
    sqlx::query_scalar!(
        "INSERT INTO attempts (id, learner_id, quiz, round, sheet_id, seed, is_partial, drill_level)
         SELECT gen_random_uuid(), learner_id, $2, $3, $4, $5, $6, $7 FROM sessions WHERE token_hash = $1
         ON CONFLICT DO NOTHING RETURNING id",
        &guest.token_hash,
        attempt.sheet.quiz,
        attempt.round,
        attempt.sheet.id,
        attempt.seed,
        attempt.is_partial,
        attempt.drill_level.map(i16::from),
    )
    .fetch_optional(connection)
    .await
}

/// Stores the response, its mark and the standing as one statement. False if the question has an answer already.
/// An answer to an attempt that is not the latest, from an old tab, replaces no standing.
pub(super) async fn record(
    executor: impl PgExecutor<'_>,
    attempt: Uuid,
    version: &Version,
    answer: &Answer,
    is_latest: bool,
) -> Result<bool> {
    let result = sqlx::query!(
        "WITH response AS (
             INSERT INTO responses (attempt_id, position, version_id, response) VALUES ($1, $2, $3, $4)
             ON CONFLICT DO NOTHING RETURNING id
         ), mark AS (
             INSERT INTO marks SELECT id, $5, $6 FROM response
         )
         INSERT INTO standings SELECT learner_id, $7, $6 FROM response, attempts WHERE attempts.id = $1
         ON CONFLICT (learner_id, history) DO UPDATE SET is_right = CASE WHEN $8 THEN $6 ELSE standings.is_right END",
        attempt,
        answer.position as i32,
        version.id,
        Json(&answer.response) as _,
        answer.key_id,
        answer.is_right,
        version.history,
        is_latest,
    )
    .execute(executor)
    .await?;
    Ok(result.rows_affected() == 1)
}
