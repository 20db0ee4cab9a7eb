//! Adding a guest's work to an account. Computers are shared, so it is done only when asked.

use app::Role;
use axum::Form;
use axum::extract::Query;
use course::question::Fields;
use sqlx::{PgPool, Result};
use uuid::Uuid;

use super::{go_on_as, next_address};
use crate::web::{Cookies, Reply, Visit, redirect};

pub struct Guest {
    pub id: Uuid,
    answers: i64,
}

pub(super) async fn waiting_guest(visit: &Visit) -> Result<Option<Guest>> {
    let Some(token) = visit.caller.waiting_guest else { return Ok(None) };
    sqlx::query_as!(
        Guest,
        r#"SELECT id, (SELECT count(*) FROM responses WHERE learner_id = learners.id)
                    + (SELECT count(*) FROM exam_drafts JOIN attempts ON attempts.id = attempt_id WHERE attempts.learner_id = learners.id) AS "answers!"
           FROM sessions JOIN learners ON learners.id = learner_id WHERE token_hash = $1 AND name IS NULL"#,
        &token.hash(),
    )
    .fetch_optional(visit.pool())
    .await
}

pub async fn offer(visit: Visit, Query(fields): Query<Fields>) -> Reply {
    visit.require(Role::Learner)?;
    let next = next_address(&fields);
    let Some(guest) = waiting_guest(&visit).await? else { return redirect(next) };
    visit.page(|site| app::pages::account::entry::merge(site, guest.answers as usize, next.to_owned()))
}

pub async fn accept(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    let learner = visit.require(Role::Learner)?;
    if let Some(guest) = waiting_guest(&visit).await? {
        move_work(visit.pool(), guest.id, learner).await?;
    }
    go_on_as(Cookies { token: visit.caller.token, waiting_guest: None }, next_address(&fields))
}

/// The guest's rounds of each quiz go after the other learner's. A guest has no assignments, so no result changes.
pub(super) async fn move_work(pool: &PgPool, guest: Uuid, learner: Uuid) -> Result<()> {
    let mut transaction = pool.begin().await?;
    sqlx::query!("SELECT id FROM learners WHERE id IN ($1, $2) ORDER BY id FOR UPDATE", guest, learner)
        .fetch_all(&mut *transaction)
        .await?;
    let items = sqlx::query_scalar!(
        "WITH moved_attempts AS (
             UPDATE attempts SET learner_id = $2,
                 round = round + coalesce((SELECT max(round) FROM attempts AS own WHERE own.learner_id = $2 AND own.quiz = attempts.quiz), 0)
             WHERE learner_id = $1
         ), moved_reports AS (
             UPDATE reports SET learner_id = $2 WHERE learner_id = $1
         ), moved_plan AS (
             UPDATE learners SET exam_date = guest.exam_date, zone = coalesce(learners.zone, guest.zone)
             FROM learners AS guest WHERE guest.id = $1 AND learners.id = $2 AND learners.exam_date IS NULL
         ), moved AS (
             UPDATE responses SET learner_id = $2 WHERE learner_id = $1 RETURNING item
         )
         SELECT DISTINCT item FROM moved",
        guest,
        learner,
    )
    .fetch_all(&mut *transaction)
    .await?;
    crate::study::replay_standings(&mut *transaction, learner, &items).await?;
    sqlx::query!("DELETE FROM learners WHERE id = $1", guest).execute(&mut *transaction).await?;
    transaction.commit().await
}
