//! The pages that show an attempt.

use app::pages::question::{self, PastAnswer};
use app::pages::reading;
use app::quiz::Quiz;
use app::{Site, Standings};
use axum::Extension;
use axum::extract::{Path, State};
use axum::response::{Html, IntoResponse};
use course::{Course, PageKind};
use uuid::Uuid;

use super::{Attempt, Sheet, store, title_of};
use crate::web::{App, Failure, Guest, Reply, Shared};

pub async fn chapter(State(shared): App, Extension(guest): Extension<Guest>, Path(id): Path<String>) -> Reply {
    page(&shared, &guest, PageKind::Chapter, &id).await
}

pub async fn pitfall(State(shared): App, Extension(guest): Extension<Guest>, Path(id): Path<String>) -> Reply {
    page(&shared, &guest, PageKind::Pitfall, &id).await
}

pub async fn practice(State(shared): App, Extension(guest): Extension<Guest>, Path(id): Path<String>) -> Reply {
    page(&shared, &guest, PageKind::Questions, &id).await
}

async fn page(shared: &Shared, guest: &Guest, kind: PageKind, id: &str) -> Reply {
    let course = shared.course();
    let page = course.page(kind, id).ok_or(Failure::NotFound)?;
    let (standings, quiz) = latest(shared, &course, guest, &format!("{}/{id}", kind.section())).await?;
    Ok(Html(reading::render(Site { course: &course, standings: &standings }, page, &quiz)).into_response())
}

async fn latest(shared: &Shared, course: &Course, guest: &Guest, quiz: &str) -> Result<(Standings, Quiz), Failure> {
    let (standings, attempt) = store::load(&shared.pool, guest, quiz, store::LATEST).await?;
    let attempt = attempt.unwrap_or_else(|| Attempt::unbegun(guest, Sheet::current(course, quiz), 1));
    Ok((standings, attempt.view(&shared.pool, course, None).await?))
}

pub async fn question(State(shared): App, Extension(guest): Extension<Guest>, Path(name): Path<String>) -> Reply {
    let course = shared.course();
    let (page, question) = course.question(&name).ok_or(Failure::NotFound)?;
    let (standings, quiz) = latest(&shared, &course, &guest, &format!("questions/{name}")).await?;
    let rows = sqlx::query!(
        r#"SELECT attempt_id, position, is_right, to_char(answered_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI "UTC"') AS "time!"
           FROM sessions JOIN attempts USING (learner_id)
           JOIN responses ON attempt_id = attempts.id JOIN marks ON response_id = responses.id
           JOIN question_versions ON question_versions.id = version_id
           WHERE token_hash = $1 AND history = $2 ORDER BY responses.id DESC LIMIT 50"#,
        &guest.token_hash,
        question.version.history,
    )
    .fetch_all(&shared.pool)
    .await?;
    let history: Vec<_> = rows
        .into_iter()
        .map(|row| PastAnswer {
            attempt: row.attempt_id,
            position: row.position as usize,
            time: row.time,
            is_right: row.is_right,
        })
        .collect();
    Ok(Html(question::with_history(Site { course: &course, standings: &standings }, page, &quiz, &history))
        .into_response())
}

pub async fn attempt(State(shared): App, Extension(guest): Extension<Guest>, Path(id): Path<Uuid>) -> Reply {
    let (quiz, round) = store::locate(&shared.pool, &guest, id).await?.ok_or(Failure::NotFound)?;
    let (standings, attempt) = store::load(&shared.pool, &guest, &quiz, round).await?;
    let course = shared.course();
    let view = attempt.ok_or(Failure::NotFound)?.view(&shared.pool, &course, None).await?;
    Ok(Html(question::attempt(Site { course: &course, standings: &standings }, title_of(&course, &quiz), &view))
        .into_response())
}
