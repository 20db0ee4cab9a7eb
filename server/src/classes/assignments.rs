//! Setting work for a class, and its results. An assignment is a quiz of its own with one round, so no retake, reset
//! or merge changes a result.

use std::collections::HashMap;

use app::pages::assignments::{Assignment, Work};
use app::{Filled, Mend};
use axum::Form;
use axum::extract::Path;
use course::question::{Fields, Question};
use course::study::Standings;
use course::study::draw::{Format, suits_an_exam};
use jiff::Timestamp;
use jiff::civil::DateTime;
use uuid::Uuid;

use super::{Class, overview};
use crate::database::moment;
use crate::web::{Failure, Reply, Visit, redirect, refill};

const SECONDS_A_QUESTION: usize = 90;
const LONGEST_MINUTES: i32 = 600;

pub async fn create(visit: Visit, Path(id): Path<Uuid>, Form(fields): Form<Fields>) -> Reply {
    let class = Class::taught(&visit, id).await?;
    let assignment = match read(&visit, &fields) {
        Ok(assignment) => assignment,
        Err(mend) => return refill(fields, mend, async |form| overview::show(&visit, class, form).await).await,
    };
    sqlx::query!(
        "INSERT INTO assignments VALUES ($1, $2, $3, $4, $5, $6, to_timestamp($7))",
        assignment.id,
        class.id,
        assignment.title,
        &assignment.histories,
        assignment.minutes,
        assignment.is_open_book,
        assignment.due_at.as_second() as f64,
    )
    .execute(visit.pool())
    .await?;
    redirect(&class.address())
}

fn read(visit: &Visit, fields: &Fields) -> Result<Assignment, Mend> {
    let (course, source, id) = (&visit.course, fields.text("source"), Uuid::new_v4());
    let typed_minutes = Some(fields.text("minutes").trim()).filter(|text| !text.is_empty()).map(|text| {
        let minutes = text.parse().ok().filter(|minutes| (1..=LONGEST_MINUTES).contains(minutes));
        minutes.ok_or_else(|| {
            Mend::new("minutes", format!("Give a whole number from 1 to {LONGEST_MINUTES}, or leave it empty."))
        })
    });
    let typed_minutes = typed_minutes.transpose()?;
    let page = course.all_pages().iter().find(|page| page.quiz_id() == source);
    let (title, mut questions): (&str, Vec<&Question>) =
        match (page, source.strip_prefix("exams/").and_then(Format::find)) {
            (Some(page), _) => (&page.title, page.questions.iter().map(|question| &**question).collect()),
            (_, Some(format)) => (format.title, format.draw(course, &Standings::default(), id.as_u64_pair().0)),
            _ => ("", Vec::new()),
        };
    let is_open_book = page.is_none_or(|page| !page.is_for_exams);
    let is_exam = typed_minutes.is_some() || page.is_none() || !is_open_book;
    questions.retain(|question| !is_exam || suits_an_exam(question));
    if questions.is_empty() {
        return Err(Mend::new("source", "This has no questions that can be assigned. Choose another."));
    }
    Ok(Assignment {
        id,
        title: title.to_owned(),
        minutes: is_exam.then(|| typed_minutes.unwrap_or((questions.len() * SECONDS_A_QUESTION).div_ceil(60) as i32)),
        histories: questions.iter().map(|question| question.version.history.clone()).collect(),
        is_open_book,
        due_at: due_date(visit, fields)?,
    })
}

fn due_date(visit: &Visit, fields: &Fields) -> Result<Timestamp, Mend> {
    let typed = fields.text("due").trim();
    // A day alone means its end.
    let time = if typed.contains(':') { typed.to_owned() } else { format!("{typed}T23:59") };
    let due = time.parse::<DateTime>().and_then(|time| visit.visitor.time_zone().to_timestamp(time));
    let due = due.map_err(|_| Mend::new("due", "Give a day and a time, like 2030-01-31 18:00."))?;
    if due <= visit.visitor.now { Err(Mend::new("due", "This time has passed. Choose a later one.")) } else { Ok(due) }
}

/// By assignment and learner.
pub(super) async fn work_on(visit: &Visit, assignments: &[Assignment]) -> sqlx::Result<HashMap<(Uuid, Uuid), Work>> {
    let rows = sqlx::query!(
        r#"SELECT assignment_id AS "assignment!", learner_id AS "learner!", id AS "id!", results.right AS "right!", total AS "total!",
                  date_part('epoch', finished_at) AS finished_at
           FROM results WHERE assignment_id = ANY($1)"#,
        &assignments.iter().map(|assignment| assignment.id).collect::<Vec<_>>(),
    );
    let rows = rows.fetch_all(visit.pool()).await?.into_iter();
    Ok(rows
        .map(|row| {
            let work = Work {
                attempt: row.id,
                right: row.right as usize,
                total: row.total as usize,
                finished_at: row.finished_at.map(moment),
            };
            ((row.assignment, row.learner), work)
        })
        .collect())
}

async fn find(visit: &Visit, (class, id): (Uuid, Uuid)) -> Result<(Class, Assignment), Failure> {
    let class = Class::taught(visit, class).await?;
    let assignment = class.assignments(visit).await?.into_iter().find(|assignment| assignment.id == id);
    Ok((class, assignment.ok_or(Failure::NotFound)?))
}

pub async fn page(visit: Visit, Path(ids): Path<(Uuid, Uuid)>) -> Reply {
    let (class, assignment) = find(&visit, ids).await?;
    let due = visit.visitor.time_zone().to_datetime(assignment.due_at).strftime("%Y-%m-%dT%H:%M").to_string();
    show(&visit, &class, &assignment, Filled::with([("due", due)])).await
}

async fn show(visit: &Visit, class: &Class, assignment: &Assignment, form: Filled) -> Reply {
    let (roster, work) = tokio::try_join!(class.roster(visit), work_on(visit, std::slice::from_ref(assignment)))?;
    let results: Vec<_> =
        roster.iter().map(|member| (member.name.as_str(), work.get(&(assignment.id, member.id)))).collect();
    visit.page(|site| app::pages::teach::assignment::render(site, (class.id, &class.name), assignment, &results, &form))
}

pub async fn move_due_date(visit: Visit, Path(ids): Path<(Uuid, Uuid)>, Form(fields): Form<Fields>) -> Reply {
    let (class, assignment) = find(&visit, ids).await?;
    let due = match due_date(&visit, &fields) {
        Ok(due) => due.as_second() as f64,
        Err(mend) => return refill(fields, mend, async |form| show(&visit, &class, &assignment, form).await).await,
    };
    sqlx::query!("UPDATE assignments SET due_at = to_timestamp($2) WHERE id = $1", assignment.id, due)
        .execute(visit.pool())
        .await?;
    redirect(&format!("{}/assignments/{}", class.address(), assignment.id))
}

pub async fn withdraw(visit: Visit, Path(ids): Path<(Uuid, Uuid)>) -> Reply {
    let (class, assignment) = find(&visit, ids).await?;
    sqlx::query!("UPDATE assignments SET class_id = NULL WHERE id = $1", assignment.id).execute(visit.pool()).await?;
    redirect(&class.address())
}
