//! Saving one question of an exam. A tab may replace only what it has seen, or what it wrote itself.

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::{Form, Json};
use course::question::{Fields, Input, Version, content_id};
use serde::Serialize;
use uuid::Uuid;

use super::pages::paper_of;
use crate::attempts::store;
use crate::web::{Caller, Failure, Reply, Visit, redirect, wants_swap};

const CHANGED_ELSEWHERE: &str = "This question was changed in another tab or on another device. That answer is kept, and shown here. You can change it again.";
/// Above what any answer needs, so that a typed one that is too long is kept and can be mended.
const LONGEST_VALUE: usize = 2_000;
const MOST_FIELDS: usize = 200;

struct Edit {
    position: usize,
    version: Uuid,
    /// The stamp of the draft that the tab last saw.
    seen: Uuid,
    tab: Uuid,
    /// Counts the script's edits in this tab. Without the script it is 0.
    number: i32,
    fields: Fields,
}

/// What the script is told.
#[derive(Serialize)]
struct Receipt<'a> {
    stamp: Uuid,
    is_answered: bool,
    notice: Option<&'static str>,
    seconds_left: Option<f64>,
    /// After a conflict, the draft that stands.
    fields: Option<&'a Fields>,
}

impl Edit {
    fn read(form: &Fields) -> Option<Self> {
        let is_entry = |name: &str| {
            matches!(name, "choice" | "text" | "flag")
                || name.strip_prefix("slot").is_some_and(|index| index.parse::<u8>().is_ok())
        };
        let entries = form.0.iter().filter(|(name, value)| is_entry(name) && !value.is_empty()).take(MOST_FIELDS);
        let kept = |value: &String| value.chars().filter(|&character| character != '\0').take(LONGEST_VALUE).collect();
        Some(Self {
            position: form.parsed::<u16>("position")?.into(),
            version: form.parsed("version")?,
            seen: form.parsed("seen")?,
            tab: form.parsed("tab")?,
            number: form.parsed("edit").unwrap_or(0),
            fields: Fields(entries.map(|(name, value)| (name.clone(), kept(value))).collect()),
        })
    }

    /// The seconds that are left, if it was stored. The lock makes a save and the grading take turns.
    /// `OFFSET 0` keeps Postgres from searching the index of exams, which it may believe to be empty.
    async fn store(&self, caller: &Caller, exam: Uuid, stamp: Uuid) -> sqlx::Result<Option<Option<f64>>> {
        sqlx::query_scalar!(
            "WITH exam AS (
                 SELECT own.id, deadline
                 FROM visitors, LATERAL (SELECT * FROM attempts WHERE id = $2 AND learner_id = visitors.id OFFSET 0 FOR SHARE) AS own
                 JOIN sheets ON sheets.id = sheet_id
                 WHERE token_hash = $1 AND version_ids[$3 + 1] = $4
                   AND is_exam AND finished_at IS NULL AND clock() < coalesce(deadline, 'infinity')
             )
             INSERT INTO exam_drafts AS draft SELECT id, $3, $5, $6, $7, $8 FROM exam
             ON CONFLICT (attempt_id, position) DO UPDATE SET fields = $5, stamp = $6, tab = $7, edit = $8
             WHERE CASE WHEN draft.tab = $7 AND draft.edit <> $8 THEN draft.edit < $8 ELSE draft.stamp IN ($6, $9) END
             RETURNING (SELECT date_part('epoch', deadline - clock()) FROM exam)",
            &caller.token_hash,
            exam,
            self.position as i32,
            self.version,
            sqlx::types::Json(&self.fields) as _,
            stamp,
            self.tab,
            self.number,
            self.seen,
        )
        .fetch_optional(&caller.shared.pool)
        .await
    }
}

/// Whether the draft is a whole answer, and what to mend in one that is typed.
pub(super) fn judge(version: &Version, fields: &Fields) -> (bool, Option<&'static str>) {
    let objection = version.shown.input.read(fields).err();
    let is_begun =
        fields.0.iter().any(|(name, _)| name != "flag") && !matches!(version.shown.input, Input::Match { .. });
    (objection.is_none(), objection.filter(|_| is_begun))
}

pub async fn save(caller: Caller, Path(id): Path<Uuid>, headers: HeaderMap, Form(form): Form<Fields>) -> Reply {
    let edit = Edit::read(&form).ok_or(Failure::BadRequest)?;
    let (stamp, is_swap) = (content_id(&edit.fields), wants_swap(&headers));
    let onward =
        || redirect(&format!("/exams/{id}?q={}", form.parsed::<u16>("go").map_or(edit.position, usize::from) + 1));
    // Without the script, every step through the exam sends the question in view, changed or not.
    if !is_swap && stamp == edit.seen {
        return onward();
    }
    let Some(seconds_left) = edit.store(&caller, id, stamp).await? else {
        return refuse(Visit::load(caller).await?, id, &edit, is_swap).await;
    };
    if !is_swap {
        return onward();
    }
    let (version, _) =
        store::version_and_key(&caller.shared.pool, &caller.shared.library.course(), edit.version, None).await?;
    let (is_answered, notice) = judge(&version, &edit.fields);
    Ok(Json(Receipt { stamp, is_answered, notice, seconds_left, fields: None }).into_response())
}

async fn refuse(visit: Visit, id: Uuid, edit: &Edit, is_swap: bool) -> Reply {
    let exam = super::own(&visit, id).await?;
    if exam.finished_at.is_some() {
        return Err(Failure::TimeIsUp);
    }
    let mut paper = paper_of(&visit, id, &exam, Some(edit.position)).await?;
    let entry = paper
        .entries
        .get_mut(edit.position)
        .filter(|entry| entry.version.id == edit.version)
        .ok_or(Failure::BadRequest)?;
    entry.notice = Some(CHANGED_ELSEWHERE);
    let reply = if is_swap {
        let (stamp, is_answered, notice) = (entry.stamp, entry.is_answered, entry.notice);
        Json(Receipt { stamp, is_answered, notice, seconds_left: None, fields: Some(&entry.fields) }).into_response()
    } else {
        visit.page(|site| app::pages::exams::paper::render(site, &paper))?
    };
    Ok((StatusCode::CONFLICT, reply).into_response())
}
