//! "Report a problem".

use std::sync::Arc;

use app::pages::report;
use app::pages::teach::question::Report;
use app::{Filled, Mend, Role};
use axum::Form;
use axum::extract::{Path, Query};
use course::question::{Fields, Question, Version};
use uuid::Uuid;

use crate::attempts::{drills, store};
use crate::content;
use crate::database::moment;
use crate::web::{Failure, Reply, Visit, redirect, refill};

const LONGEST_MESSAGE: usize = 4_000;
const REPORTS_A_DAY: i64 = 100;
const REPORTS_LISTED: i64 = 100;

/// A wording's id cannot be guessed, so whoever has it has seen the question. An unanswered drill is made again.
async fn seen(visit: &Visit, id: Uuid, fields: &Fields) -> Result<(Arc<Version>, Option<Question>), Failure> {
    let drill = fields.parsed("round").zip(fields.parsed("level"));
    let drill = drill
        .and_then(|(round, level)| drills::generate(&visit.caller, fields.text("quiz"), round, level)?.fresh_drill);
    if let Some(drill) = drill.filter(|drill| drill.version.id == id) {
        return Ok((drill.version.clone(), Some(drill)));
    }
    match store::version_and_key(visit.pool(), &visit.course, id, None).await {
        Err(sqlx::Error::RowNotFound) => Err(Failure::NotFound),
        found => Ok((found?.0, None)),
    }
}

pub async fn form(visit: Visit, Path(id): Path<Uuid>, Query(fields): Query<Fields>) -> Reply {
    if fields.get("sent").is_some() {
        return visit.page(report::thanks);
    }
    let (version, _) = seen(&visit, id, &fields).await?;
    visit.page(|site| report::form(site, &version, &Filled { fields, mend: None }))
}

pub async fn send(visit: Visit, Path(id): Path<Uuid>, Form(fields): Form<Fields>) -> Reply {
    let (version, drill) = seen(&visit, id, &fields).await?;
    let message = fields.text("text").trim().replace("\r\n", "\n").replace('\0', "");
    let objection = match message.chars().count() {
        0 => "Say what is wrong.".to_owned(),
        1..=LONGEST_MESSAGE if keep(&visit, id, drill, &message).await? => {
            return redirect(&format!("/report/{id}?sent=yes"));
        }
        1..=LONGEST_MESSAGE => {
            format!("You have sent {REPORTS_A_DAY} reports in a day, which is the limit. Send this one tomorrow.")
        }
        _ => format!("A report can have at most {LONGEST_MESSAGE} characters."),
    };
    refill(fields, Mend::new("text", objection), async |form| visit.page(|site| report::form(site, &version, &form)))
        .await
}

/// False if the learner has sent too many.
async fn keep(visit: &Visit, version: Uuid, drill: Option<Question>, message: &str) -> Result<bool, Failure> {
    let mut transaction = visit.pool().begin().await?;
    let learner = visit.learner(&mut *transaction).await?;
    content::store::save_questions(&mut transaction, drill.iter()).await?;
    let stored = sqlx::query!(
        "INSERT INTO reports (learner_id, version_id, message) SELECT $1, $2, $3
         WHERE (SELECT count(*) FROM reports WHERE learner_id = $1 AND created_at > clock() - interval '1 day') < $4",
        learner,
        version,
        message,
        REPORTS_A_DAY,
    );
    if stored.execute(&mut *transaction).await?.rows_affected() == 0 {
        return Ok(false);
    }
    transaction.commit().await?;
    Ok(true)
}

/// The open ones first.
pub(super) async fn about(visit: &Visit, history: &str) -> sqlx::Result<Vec<Report>> {
    let rows = sqlx::query!(
        r#"SELECT reports.id, message, is_resolved, version_id, date_part('epoch', reports.created_at) AS "time!"
           FROM reports JOIN question_versions ON question_versions.id = version_id
           WHERE history = $1 ORDER BY is_resolved, reports.created_at DESC LIMIT $2"#,
        history,
        REPORTS_LISTED,
    );
    let mut reports = Vec::new();
    for row in rows.fetch_all(visit.pool()).await? {
        let (version, key) = store::version_and_key(visit.pool(), &visit.course, row.version_id, None).await?;
        reports.push(Report {
            id: row.id,
            message: row.message,
            time: moment(row.time),
            is_resolved: row.is_resolved,
            version,
            key,
        });
    }
    Ok(reports)
}

pub async fn resolve(visit: Visit, Path(id): Path<Uuid>) -> Reply {
    visit.require(Role::Instructor)?;
    let history = sqlx::query_scalar!(
        "UPDATE reports SET is_resolved = true FROM question_versions WHERE reports.id = $1 AND question_versions.id = version_id RETURNING history",
        id
    );
    redirect(&app::pages::teach::question::address(
        &history.fetch_optional(visit.pool()).await?.ok_or(Failure::NotFound)?,
    ))
}
