//! The pages that show an attempt.

use app::pages::question::{self, PastAnswer};
use app::pages::reading;
use app::quiz::Quiz;
use axum::extract::{Path, Query};
use course::PageKind;
use course::question::Fields;
use uuid::Uuid;

use super::results::{Summary, source_of};
use super::{Attempt, Blanks, lookup, store};
use crate::database::moment;
use crate::web::{Caller, Failure, Reply, Visit, redirect};

pub async fn pitfalls(visit: Visit) -> Reply {
    visit.page(app::pages::pitfalls::render)
}

pub async fn chapter(caller: Caller, Path(id): Path<String>) -> Reply {
    page(caller, PageKind::Chapter, &id).await
}

pub async fn pitfall(caller: Caller, Path(id): Path<String>) -> Reply {
    page(caller, PageKind::Pitfall, &id).await
}

pub async fn practice(caller: Caller, Path(id): Path<String>) -> Reply {
    page(caller, PageKind::Questions, &id).await
}

async fn page(caller: Caller, kind: PageKind, id: &str) -> Reply {
    // Another server may have published it a moment ago.
    if caller.shared.library.course().page(kind, id).is_none() {
        caller.shared.library.catch_up().await?;
    }
    let (visit, quiz) = latest(caller, &format!("{}/{id}", kind.section())).await?;
    let page = visit.course.page(kind, id).ok_or(Failure::NotFound)?;
    visit.page(|site| reading::render(site, page, &quiz))
}

async fn latest(caller: Caller, quiz: &str) -> Result<(Visit, Quiz), Failure> {
    let (visit, attempt) = lookup::load(caller, quiz, lookup::LATEST).await?;
    let attempt = match attempt {
        Some(attempt) if !attempt.is_reset => attempt,
        last => Attempt::after(&visit, quiz, last.as_ref()),
    };
    let view = attempt.view(&visit, Blanks::Open).await?;
    Ok((visit, view))
}

pub async fn question(caller: Caller, Path(name): Path<String>) -> Reply {
    let (visit, quiz) = latest(caller, &format!("questions/{name}")).await?;
    let (page, question) = visit.course.question(&name).ok_or(Failure::NotFound)?;
    let rows = sqlx::query!(
        r#"SELECT attempt_id, position, is_right, date_part('epoch', answered_at) AS "time!"
           FROM responses WHERE learner_id = $1 AND item = $2 ORDER BY id DESC LIMIT 50"#,
        visit.visitor.id,
        visit.course.item(&question.version.history).map(|item| item as i32),
    );
    let history: Vec<_> = (rows.fetch_all(visit.pool()).await?.into_iter())
        .map(|row| PastAnswer {
            attempt: row.attempt_id,
            position: row.position as usize,
            time: moment(row.time),
            is_right: row.is_right,
        })
        .collect();
    visit.page(|site| question::with_history(site, page, &quiz, &history))
}

pub async fn attempt(visit: Visit, Path(id): Path<Uuid>, Query(query): Query<Fields>) -> Reply {
    let attempt = store::own(&visit, id).await?.ok_or(Failure::NotFound)?;
    if attempt.is_exam {
        return redirect(&format!("/exams/{id}"));
    }
    let view = Quiz { is_review: query.get("review").is_some(), ..attempt.view(&visit, Blanks::Open).await? };
    let (title, source) = match source_of(&visit.course, &view.id) {
        Some((title, address)) => (title, Some(address)),
        None => (Summary::of(visit.pool(), id).await?.title(&visit.course), None),
    };
    visit.page(|site| question::attempt(site, &title, source, &view))
}
