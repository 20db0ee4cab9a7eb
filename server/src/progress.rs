//! The pages that show how a learner stands.

use app::Standings;
use app::pages::progress::{self, DrillRecord, PastAttempt};
use axum::Extension;
use axum::extract::State;
use course::drills::Kind;
use sqlx::PgPool;

use crate::attempts::title_of;
use crate::web::{App, Guest, Reply};

pub async fn standings(pool: &PgPool, guest: &Guest) -> sqlx::Result<Standings> {
    if guest.is_new {
        return Ok(Standings::default());
    }
    let rows = sqlx::query!(
        "SELECT history, is_right FROM standings JOIN sessions USING (learner_id) WHERE token_hash = $1",
        &guest.token_hash
    )
    .fetch_all(pool)
    .await?;
    Ok(Standings(rows.into_iter().map(|row| (row.history, row.is_right)).collect()))
}

pub async fn home(State(shared): App, Extension(guest): Extension<Guest>) -> Reply {
    shared.page(&guest, app::pages::home::render).await
}

pub async fn pitfalls(State(shared): App, Extension(guest): Extension<Guest>) -> Reply {
    shared.page(&guest, app::pages::pitfalls::render).await
}

pub async fn page(State(shared): App, Extension(guest): Extension<Guest>) -> Reply {
    let attempts = sqlx::query!(
        r#"SELECT latest.id, latest.quiz, cardinality(version_ids)::bigint AS "total!", tally.right AS "right!", tally.answered AS "answered!",
                  to_char(started_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI "UTC"') AS "time!"
           FROM (SELECT * FROM attempts WHERE learner_id = (SELECT learner_id FROM sessions WHERE token_hash = $1)
                 ORDER BY started_at DESC LIMIT 50) AS latest
           JOIN sheets ON sheets.id = sheet_id,
           LATERAL (SELECT count(*) FILTER (WHERE is_right) AS right, count(*) AS answered
                    FROM responses JOIN marks ON response_id = responses.id WHERE attempt_id = latest.id) AS tally
           ORDER BY started_at DESC"#,
        &guest.token_hash,
    )
    .fetch_all(&shared.pool)
    .await?;
    let drills = sqlx::query!(
        r#"SELECT quiz, count(*) FILTER (WHERE is_right) AS "right!", count(*) AS "answered!"
           FROM sessions JOIN attempts USING (learner_id) JOIN responses ON attempt_id = attempts.id JOIN marks ON response_id = responses.id
           WHERE token_hash = $1 AND drill_level IS NOT NULL GROUP BY quiz ORDER BY quiz"#,
        &guest.token_hash,
    )
    .fetch_all(&shared.pool)
    .await?;

    let course = shared.course();
    let attempts = attempts.into_iter().map(|row| {
        let title = title_of(&course, &row.quiz).unwrap_or(row.quiz);
        PastAttempt { id: row.id, title, time: row.time, right: row.right, answered: row.answered, total: row.total }
    });
    let drills = drills.into_iter().filter_map(|row| {
        Some(DrillRecord {
            kind: Kind::find(row.quiz.strip_prefix("drills/")?)?,
            right: row.right,
            answered: row.answered,
        })
    });
    let (attempts, drills): (Vec<_>, Vec<_>) = (attempts.collect(), drills.collect());
    shared.page(&guest, |site| progress::render(site, &attempts, &drills)).await
}
