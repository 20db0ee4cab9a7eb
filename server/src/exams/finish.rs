//! Grading an exam, once, whether it is handed in or its time runs out.

use axum::extract::Path;
use course::Course;
use serde_json::json;
use sqlx::{PgPool, Result};
use uuid::Uuid;

use crate::attempts::store;
use crate::web::{Reply, Shared, Visit, redirect};

pub async fn hand_in(visit: Visit, Path(id): Path<Uuid>) -> Reply {
    super::own(&visit, id).await?;
    grade(visit.pool(), &visit.course, id).await?;
    redirect(&format!("/exams/{id}"))
}

/// For learners who closed the browser.
pub async fn those_out_of_time(shared: &Shared) -> Result<()> {
    let exams = sqlx::query_scalar!(
        "SELECT id FROM attempts WHERE is_exam AND finished_at IS NULL AND deadline <= clock() ORDER BY deadline"
    );
    let mut result = Ok(());
    for id in exams.fetch_all(&shared.pool).await? {
        result = result.and(grade(&shared.pool, &shared.library.course(), id).await);
    }
    result
}

/// A question that was left blank gets no response: it scores nothing, and changes no standing.
pub(super) async fn grade(pool: &PgPool, course: &Course, id: Uuid) -> Result<()> {
    let mut transaction = pool.begin().await?;
    let exam = sqlx::query!(
        r#"WITH learner AS (SELECT id FROM learners WHERE id = (SELECT learner_id FROM attempts WHERE id = $1) FOR NO KEY UPDATE)
           UPDATE attempts SET finished_at = least(clock(), deadline)
           WHERE id = $1 AND finished_at IS NULL AND learner_id = (SELECT id FROM learner)
           RETURNING learner_id, (SELECT version_ids FROM sheets WHERE id = sheet_id) AS "version_ids!""#,
        id,
    );
    let Some(exam) = exam.fetch_optional(&mut *transaction).await? else { return Ok(()) };
    let mut answers = Vec::new();
    for (position, fields) in super::drafts(&mut *transaction, id).await? {
        let (version, key) =
            store::version_and_key(&mut *transaction, course, exam.version_ids[position], None).await?;
        if let Ok(response) = version.shown.input.read(&fields) {
            let is_right = key.key.accepts(&response);
            answers.push(json!({"position": position, "version_id": version.id, "history": version.history, "response": response, "key_id": key.id, "is_right": is_right}));
        }
    }
    let items = sqlx::query_scalar!(
        "WITH cleared AS (DELETE FROM exam_drafts WHERE attempt_id = $1)
         INSERT INTO responses (attempt_id, position, version_id, response, key_id, is_right, learner_id, item, answered_at)
         SELECT $1, position, version_id, response, key_id, is_right, $2,
                (SELECT number FROM items WHERE items.history = given.history), (SELECT finished_at FROM attempts WHERE id = $1)
         FROM jsonb_to_recordset($3) AS given (position integer, version_id uuid, history text, response jsonb, key_id uuid, is_right boolean)
         ORDER BY position RETURNING item",
        id,
        exam.learner_id,
        serde_json::Value::Array(answers),
    )
    .fetch_all(&mut *transaction)
    .await?;
    crate::study::replay_standings(&mut *transaction, exam.learner_id, &items).await?;
    transaction.commit().await
}
