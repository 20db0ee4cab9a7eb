//! Exams. While one is under way its answers are drafts, which can be changed and get no feedback.
//! Handing in, or the deadline, turns them into responses.

pub mod finish;
pub mod pages;
pub mod save;
pub mod start;

use std::collections::HashMap;

use course::question::Fields;
use sqlx::PgExecutor;
use sqlx::types::Json;
use uuid::Uuid;

use crate::attempts::{Attempt, store};
use crate::web::{Failure, Visit};

/// What is entered for each question, by position.
async fn drafts(executor: impl PgExecutor<'_>, attempt: Uuid) -> sqlx::Result<HashMap<usize, Fields>> {
    let rows = sqlx::query!(
        r#"SELECT position, fields AS "fields: Json<Fields>" FROM exam_drafts WHERE attempt_id = $1"#,
        attempt
    );
    Ok(rows.fetch_all(executor).await?.into_iter().map(|row| (row.position as usize, row.fields.0)).collect())
}

/// One of the visitor's own exams. If its time is up, it is graded first.
async fn own(visit: &Visit, id: Uuid) -> Result<Attempt, Failure> {
    let missing = if visit.visitor.name.is_some() { Failure::NotFound } else { Failure::SignIn };
    let exam = store::own(visit, id).await?.filter(|attempt| attempt.is_exam).ok_or(missing)?;
    if exam.finished_at.is_some() || exam.deadline.is_none_or(|deadline| visit.visitor.now < deadline) {
        return Ok(exam);
    }
    finish::grade(visit.pool(), &visit.course, id).await?;
    store::own(visit, id).await?.ok_or(missing)
}
