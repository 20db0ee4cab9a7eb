//! An exam's page: the paper while it is under way, and then the report.

use app::pages::exams::paper::{self, Entry, Paper};
use app::pages::exams::report;
use axum::extract::{Path, Query};
use course::question::{Fields, content_id};
use uuid::Uuid;

use crate::attempts::results::{Summary, title_of};
use crate::attempts::{Attempt, Blanks, store};
use crate::web::{Failure, Reply, Visit};

pub async fn open(visit: Visit, Path(id): Path<Uuid>, Query(query): Query<Fields>) -> Reply {
    let exam = super::own(&visit, id).await?;
    if exam.finished_at.is_none() {
        let paper =
            paper_of(&visit, id, &exam, query.parsed::<usize>("q").map(|number| number.saturating_sub(1))).await?;
        return visit.page(|site| paper::render(site, &paper));
    }
    let summary = Summary::of(visit.pool(), id).await?;
    let title = summary.title(&visit.course);
    if let Some(until) = summary.withheld_until {
        return visit.page(|site| report::withheld(site, &title, summary.right, summary.total, until));
    }
    let quiz = exam.view(&visit, Blanks::WithKeys).await?;
    visit.page(|site| report::render(site, &title, &quiz))
}

/// Without a `current` question, it opens on the first that has no answer.
pub(super) async fn paper_of(
    visit: &Visit,
    id: Uuid,
    exam: &Attempt,
    current: Option<usize>,
) -> Result<Paper, Failure> {
    let (mut drafts, mut entries) = (super::drafts(visit.pool(), id).await?, Vec::new());
    for (position, &version) in exam.sheet.version_ids.iter().enumerate() {
        let (version, _) = store::version_and_key(visit.pool(), &visit.course, version, None).await?;
        let fields = drafts.remove(&position).unwrap_or_default();
        let (is_answered, notice) = super::save::judge(&version, &fields);
        entries.push(Entry { stamp: content_id(&fields), version, fields, is_answered, notice });
    }
    let title = if exam.sheet.quiz.starts_with("assignments/") {
        Summary::of(visit.pool(), id).await?.title(&visit.course)
    } else {
        title_of(&visit.course, &exam.sheet.quiz, None)
    };
    let current = current
        .or_else(|| entries.iter().position(|entry| !entry.is_answered))
        .unwrap_or(usize::MAX)
        .min(entries.len());
    Ok(Paper { id, title, seed: exam.seed, deadline: exam.deadline, tab: Uuid::new_v4(), current, entries })
}
