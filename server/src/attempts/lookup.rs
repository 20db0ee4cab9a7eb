//! The one read behind every chapter and every answer: who is asking, and their attempt at the quiz.

use itertools::Itertools;
use sqlx::{PgPool, Result};

use super::Attempt;
use super::store::Row;
use crate::database::Batches;
use crate::web::{Caller, Visit, VisitorRow};

pub const LATEST: i32 = i32::MAX;

/// A token's hash, a quiz and a round.
type Asked = ([u8; 32], String, i32);
pub type Lookups = Batches<Asked, Option<Found>>;

pub struct Found {
    place: i64,
    visitor: VisitorRow,
    attempt: Option<Row>,
    has_later: bool,
}

pub fn lookups(pool: PgPool, at_once: usize) -> Lookups {
    Batches::new(at_once, move |asked| find(pool.clone(), asked))
}

/// The arrays are in subqueries, since Postgres would plan the query anew for each length that it can see.
async fn find(pool: PgPool, asked: Vec<Asked>) -> Result<Vec<Option<Found>>> {
    let (hashes, quizzes, rounds): (Vec<_>, Vec<_>, Vec<_>) = asked.into_iter().multiunzip();
    let rows = sqlx::query_as!(
        Found,
        r#"SELECT place AS "place!", visitor AS "visitor!: VisitorRow",
                  (SELECT whole_attempts FROM whole_attempts
                   WHERE learner_id = (visitor).id AND quiz = asked.quiz AND round <= asked.round ORDER BY round DESC LIMIT 1) AS "attempt: Row",
                  round < $4 AND EXISTS (
                      SELECT FROM attempts WHERE learner_id = (visitor).id AND quiz = asked.quiz AND round > asked.round
                  ) AS "has_later!"
           FROM unnest((SELECT $1::bytea[]), (SELECT $2::text[]), (SELECT $3::integer[])) WITH ORDINALITY AS asked (hash, quiz, round, place),
                LATERAL (SELECT visitors AS visitor FROM visitors WHERE token_hash = hash OFFSET 0) AS found"#,
        &hashes as &[[u8; 32]],
        &quizzes,
        &rounds,
        LATEST,
    );
    let mut found = hashes.iter().map(|_| None).collect_vec();
    for row in rows.fetch_all(&pool).await? {
        let index = row.place as usize - 1;
        found[index] = Some(row);
    }
    Ok(found)
}

/// The learner, and their last attempt at the quiz up to `round`.
pub async fn load(caller: Caller, quiz: &str, round: i32) -> Result<(Visit, Option<Attempt>)> {
    // No quiz has such a name, and Postgres would refuse the whole batch for a NUL.
    let quiz = if quiz.contains('\0') { "" } else { quiz };
    let found = if caller.is_new {
        None
    } else {
        caller.shared.lookups.ask((caller.token_hash, quiz.to_owned(), round)).await?
    };
    let Some(Found { visitor, attempt, has_later, .. }) = found else {
        return Ok((Visit::new(caller, None), None));
    };
    let attempt =
        attempt.map(Attempt::from).map(|attempt| Attempt { is_superseded: has_later || attempt.is_reset, ..attempt });
    Ok((Visit::new(caller, Some(visitor)), attempt))
}
