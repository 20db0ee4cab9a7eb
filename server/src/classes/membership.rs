//! A class as its learners use it: joining, what is due, starting it, and leaving.

use app::Role;
use app::pages::assignments::{self, Assigned, Assignment};
use axum::extract::Path;
use sqlx::types::Json;
use uuid::Uuid;

use crate::attempts::results::Summary;
use crate::attempts::store::{self, Terms};
use crate::attempts::{Attempt, Sheet};
use crate::web::{Failure, Reply, Visit, redirect};

/// The visitor's assignments in one class, or in all, by due date.
pub async fn assigned(visit: &Visit, class: Option<Uuid>) -> sqlx::Result<Vec<Assigned>> {
    let Ok(learner) = visit.require(Role::Learner) else { return Ok(Vec::new()) };
    let rows = sqlx::query!(
        r#"SELECT name, to_json(assignments) AS "assignment!: Json<Assignment>",
                  (SELECT to_json(results) FROM results WHERE learner_id = $1 AND quiz = 'assignments/' || assignments.id) AS "result: Json<Summary>"
           FROM enrolments JOIN classes ON classes.id = class_id JOIN assignments USING (class_id)
           WHERE learner_id = $1 AND class_id = coalesce($2, class_id) ORDER BY due_at"#,
        learner,
        class,
    );
    let rows = rows.fetch_all(visit.pool()).await?.into_iter();
    Ok(rows
        .map(|row| Assigned {
            class: row.name,
            assignment: row.assignment.0,
            work: row.result.map(|result| result.work()),
        })
        .collect())
}

pub async fn invite(visit: Visit, Path(code): Path<Uuid>) -> Reply {
    let class = sqlx::query!(
        r#"SELECT classes.id, classes.name, learners.name AS "instructor?",
                  EXISTS (SELECT FROM enrolments WHERE class_id = classes.id AND learner_id = $2) AS "has_joined!"
           FROM classes LEFT JOIN learners ON learners.id = instructor_id WHERE join_code = $1"#,
        code,
        visit.visitor.id,
    );
    let class = class.fetch_optional(visit.pool()).await?.ok_or(Failure::DeadLink)?;
    if class.has_joined {
        return redirect(&format!("/classes/{}", class.id));
    }
    visit.page(|site| assignments::join(site, code, &class.name, class.instructor.as_deref()))
}

pub async fn join(visit: Visit, Path(code): Path<Uuid>) -> Reply {
    let class = sqlx::query_scalar!(
        "WITH class AS (SELECT id FROM classes WHERE join_code = $1),
              joined AS (INSERT INTO enrolments SELECT id, $2 FROM class ON CONFLICT DO NOTHING)
         SELECT id FROM class",
        code,
        visit.require(Role::Learner)?,
    );
    redirect(&format!("/classes/{}", class.fetch_optional(visit.pool()).await?.ok_or(Failure::DeadLink)?))
}

pub async fn page(visit: Visit, Path(id): Path<Uuid>) -> Reply {
    let learner = visit.require(Role::Learner)?;
    let name = sqlx::query_scalar!(
        "SELECT name FROM classes JOIN enrolments ON class_id = id WHERE id = $1 AND learner_id = $2",
        id,
        learner
    );
    let name = name.fetch_optional(visit.pool()).await?.ok_or(Failure::NotFound)?;
    let assigned = assigned(&visit, Some(id)).await?;
    visit.page(|site| assignments::class(site, id, &name, &assigned))
}

pub async fn leave(visit: Visit, Path(id): Path<Uuid>) -> Reply {
    disenrol(&visit, id, visit.require(Role::Learner)?).await?;
    redirect("/account")
}

pub(super) async fn disenrol(visit: &Visit, class: Uuid, learner: Uuid) -> Result<(), Failure> {
    let removed = sqlx::query!("DELETE FROM enrolments WHERE class_id = $1 AND learner_id = $2", class, learner);
    if removed.execute(visit.pool()).await?.rows_affected() == 0 { Err(Failure::NotFound) } else { Ok(()) }
}

/// This is the only way to a question that is kept for exams.
pub async fn start(visit: Visit, Path(id): Path<Uuid>) -> Reply {
    let learner = visit.require(Role::Learner)?;
    let Assigned { assignment, work, .. } = assigned(&visit, None)
        .await?
        .into_iter()
        .find(|assigned| assigned.assignment.id == id)
        .ok_or(Failure::NotFound)?;
    let is_exam = assignment.minutes.is_some();
    let open = |attempt: Uuid| redirect(&format!("/{}/{attempt}", if is_exam { "exams" } else { "attempts" }));
    if let Some(work) = work {
        return open(work.attempt);
    }
    if assignment.is_closed(visit.visitor.now) {
        return Err(Failure::TimeIsUp);
    }
    // Each question comes in today's wording. One that has left the course, or has become a secret, is left out.
    let questions = (assignment.histories.iter())
        .filter_map(|history| visit.course.question_of_history(history))
        .filter(|(page, _)| !(page.is_for_exams && assignment.is_open_book));
    let sheet = Sheet::new(&format!("assignments/{id}"), questions.map(|(_, question)| &**question));
    if sheet.version_ids.is_empty() {
        return Err(Failure::NotFound);
    }
    let terms = Terms { is_exam, minutes: assignment.minutes, assignment: Some(id) };
    open(store::begin(visit.pool(), learner, &Attempt::unbegun(&visit.caller, sheet, 1), terms).await?)
}
