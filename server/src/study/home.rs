//! `/`, and the exam date that its plan works towards.

use app::{Filled, Mend};
use axum::Form;
use course::question::Fields;
use course::{Page, PageKind};
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::attempts::results;
use crate::classes::membership;
use crate::web::{Reply, Visit, redirect, refill};

pub async fn page(visit: Visit) -> Reply {
    let date = visit.visitor.exam_date.map(|date| date.to_string()).unwrap_or_default();
    let zone = visit.visitor.time_zone().iana_name().unwrap_or("UTC").to_owned();
    show(&visit, Filled::with([("date", date), ("zone", zone)])).await
}

async fn show(visit: &Visit, form: Filled) -> Reply {
    let (schedule, last_chapter, exams, assigned) = tokio::try_join!(
        super::schedule(visit),
        last_chapter(visit),
        results::exams(visit),
        membership::assigned(visit, None)
    )?;
    visit.page(|site| app::pages::home::render(site, &schedule, last_chapter, &exams, &assigned, &form))
}

/// The one whose quiz the learner began most recently.
async fn last_chapter(visit: &Visit) -> sqlx::Result<Option<&Page>> {
    let Some(learner) = visit.visitor.id else { return Ok(None) };
    let quiz = sqlx::query_scalar!(
        "SELECT quiz FROM attempts WHERE learner_id = $1 AND quiz LIKE 'chapters/%' AND NOT is_reset ORDER BY started_at DESC LIMIT 1",
        learner
    );
    Ok(quiz
        .fetch_optional(visit.pool())
        .await?
        .and_then(|quiz| visit.course.page(PageKind::Chapter, quiz.strip_prefix("chapters/")?)))
}

pub async fn set_exam_date(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    let (date, zone) = match read(&visit, &fields) {
        Ok(plan) => plan,
        Err(mend) => return refill(fields, mend, async |form| show(&visit, form).await).await,
    };
    let (learner, date) = (visit.learner(visit.pool()).await?, date.map(|date| date.to_string()));
    sqlx::query!(
        "UPDATE learners SET exam_date = $2::text::date, zone = $3 WHERE id = $1",
        learner,
        date,
        zone.as_ref().and_then(TimeZone::iana_name)
    )
    .execute(visit.pool())
    .await?;
    redirect("/")
}

/// An empty date clears the plan, and an empty zone follows the browser.
fn read(visit: &Visit, fields: &Fields) -> Result<(Option<Date>, Option<TimeZone>), Mend> {
    let typed = |name: &str| Some(fields.text(name).trim()).filter(|text| !text.is_empty());
    let zone = typed("zone").map(|name| TimeZone::get(&name.replace(' ', "_"))).transpose();
    let zone =
        zone.map_err(|_| Mend::new("zone", "No time zone has this name. Write it like Europe/Berlin or Asia/Seoul."))?;
    let date = typed("date").map(str::parse::<Date>).transpose();
    let date = date.map_err(|_| Mend::new("date", "Write the date as year, month and day, like 2030-01-31."))?;
    let today = zone.clone().unwrap_or_else(|| visit.visitor.time_zone()).to_datetime(visit.visitor.now).date();
    if date.is_some_and(|date| date < today) {
        return Err(Mend::new("date", "This day has passed. Choose today or a later one, or leave it empty."));
    }
    Ok((date, zone))
}
