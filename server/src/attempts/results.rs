//! Attempts in short, for lists: the view `results`.

use app::pages::assignments::Work;
use app::pages::exams::Sitting;
use app::pages::progress::PastAttempt;
use course::drills::Kind;
use course::study::Tally;
use course::study::draw::Format;
use course::{Course, PageKind};
use jiff::Timestamp;
use serde::Deserialize;
use sqlx::types::Json;
use sqlx::{PgPool, Result};
use uuid::Uuid;

use crate::web::Visit;

pub const PRACTICE_SETS: &str = "sets/practice";
const EXAMS_LISTED: i64 = 50;

#[derive(Debug, Deserialize)]
pub struct Summary {
    pub id: Uuid,
    quiz: String,
    started_at: Timestamp,
    deadline: Option<Timestamp>,
    assignment_title: Option<String>,
    pub total: usize,
    answered: usize,
    pub right: usize,
    finished_at: Option<Timestamp>,
    pub withheld_until: Option<Timestamp>,
}

/// The title and the address of the quiz's page, if the course still has it.
pub fn source_of(course: &Course, quiz: &str) -> Option<(String, String)> {
    let title = match quiz.split_once('/')? {
        ("questions", name) => course.question(name)?.1.listing.title.clone(),
        ("drills", id) => Kind::find(id)?.title.to_owned(),
        ("cards", id) => {
            return course
                .page(PageKind::Pitfall, id)
                .map(|page| (format!("Flashcard: {}", page.title), page.address()));
        }
        (section, id) => course.page(PageKind::from_section(section)?, id)?.title.clone(),
    };
    Some((title, format!("/{}", course::encode_path(quiz))))
}

pub fn title_of(course: &Course, quiz: &str, assignment_title: Option<&str>) -> String {
    let format = quiz.strip_prefix("exams/").and_then(Format::find).map(|format| format.title);
    let named = assignment_title.or(format).or((quiz == PRACTICE_SETS).then_some("Custom practice"));
    named
        .map(str::to_owned)
        .or_else(|| Some(source_of(course, quiz)?.0))
        .unwrap_or_else(|| "A page that has left the course".to_owned())
}

impl Summary {
    pub async fn of(pool: &PgPool, attempt: Uuid) -> Result<Self> {
        let row = sqlx::query_scalar!(
            r#"SELECT to_json(results) AS "result!: Json<Summary>" FROM results WHERE id = $1"#,
            attempt
        );
        Ok(row.fetch_one(pool).await?.0)
    }

    pub fn title(&self, course: &Course) -> String {
        title_of(course, &self.quiz, self.assignment_title.as_deref())
    }

    pub fn work(&self) -> Work {
        Work { attempt: self.id, right: self.right, total: self.total, finished_at: self.finished_at }
    }
}

/// A learner's attempts, the newest first.
pub async fn latest(visit: &Visit, learner: Option<Uuid>, (limit, offset): (i64, i64)) -> Result<Vec<PastAttempt>> {
    let rows = sqlx::query_scalar!(
        r#"SELECT to_json(results) AS "result!: Json<Summary>"
           FROM (SELECT id FROM attempts WHERE learner_id = $1 ORDER BY started_at DESC LIMIT $2 OFFSET $3) AS page,
           LATERAL (SELECT * FROM results WHERE id = page.id OFFSET 0) AS results
           ORDER BY started_at DESC"#,
        learner,
        limit,
        offset,
    );
    let past = |Json(summary): Json<Summary>| {
        let Summary { id, started_at, right, answered, total, .. } = summary;
        PastAttempt { id, title: summary.title(&visit.course), started_at, tally: Tally { right, answered, total } }
    };
    Ok(rows.fetch_all(visit.pool()).await?.into_iter().map(past).collect())
}

/// The visitor's exams, the newest first.
pub async fn exams(visit: &Visit) -> Result<Vec<Sitting>> {
    let Some(learner) = visit.visitor.id else { return Ok(Vec::new()) };
    let rows = sqlx::query_scalar!(
        r#"SELECT to_json(latest) AS "result!: Json<Summary>"
           FROM (SELECT * FROM results WHERE learner_id = $1 AND is_exam ORDER BY started_at DESC LIMIT $2) AS latest"#,
        learner,
        EXAMS_LISTED,
    );
    let sitting = |Json(summary): Json<Summary>| {
        let Summary { id, deadline, finished_at, right, total, .. } = summary;
        Sitting { id, title: summary.title(&visit.course), is_timed: deadline.is_some(), finished_at, right, total }
    };
    Ok(rows.fetch_all(visit.pool()).await?.into_iter().map(sitting).collect())
}
