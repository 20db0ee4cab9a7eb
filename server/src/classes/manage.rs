//! Making, listing and closing classes.

use app::pages::teach::classes::{self, Listed};
use app::{Filled, Mend, Role};
use axum::Form;
use axum::extract::Path;
use course::question::Fields;
use uuid::Uuid;

use super::{Class, overview};
use crate::accounts::names;
use crate::web::{Reply, Visit, redirect, refill};

pub async fn list(visit: Visit) -> Reply {
    show(&visit, Filled::default()).await
}

async fn show(visit: &Visit, form: Filled) -> Reply {
    let instructor = visit.require(Role::Instructor)?;
    let classes = sqlx::query_as!(
        Listed,
        r#"SELECT classes.id, classes.name, learners.name AS "instructor?", (SELECT count(*) FROM enrolments WHERE class_id = classes.id) AS "learners!"
           FROM classes LEFT JOIN learners ON learners.id = instructor_id WHERE instructor_id = $1 OR $2 ORDER BY classes.created_at DESC"#,
        instructor,
        visit.visitor.role == Role::Admin,
    )
    .fetch_all(visit.pool())
    .await?;
    let reports = sqlx::query_scalar!(r#"SELECT count(*) AS "count!" FROM reports WHERE NOT is_resolved"#)
        .fetch_one(visit.pool())
        .await?;
    visit.page(|site| classes::render(site, &classes, reports as usize, &form))
}

pub async fn create(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    let instructor = visit.require(Role::Instructor)?;
    let name = match names::tidy(fields.text("name")) {
        Ok(name) => name,
        Err(message) => return refill(fields, Mend::new("name", message), async |form| show(&visit, form).await).await,
    };
    let id =
        sqlx::query_scalar!("INSERT INTO classes (name, instructor_id) VALUES ($1, $2) RETURNING id", name, instructor);
    redirect(&format!("/teach/classes/{}", id.fetch_one(visit.pool()).await?))
}

pub async fn renew_link(visit: Visit, Path(id): Path<Uuid>) -> Reply {
    let class = Class::taught(&visit, id).await?;
    sqlx::query!("UPDATE classes SET join_code = DEFAULT WHERE id = $1", id).execute(visit.pool()).await?;
    redirect(&class.address())
}

pub async fn delete(visit: Visit, Path(id): Path<Uuid>, Form(fields): Form<Fields>) -> Reply {
    let class = Class::taught(&visit, id).await?;
    if fields.get("sure").is_none() {
        let mend = Mend::new("sure", "Tick the box to delete the class.");
        return refill(fields, mend, async |form| overview::show(&visit, class, form).await).await;
    }
    sqlx::query!("DELETE FROM classes WHERE id = $1", id).execute(visit.pool()).await?;
    redirect("/teach")
}
