//! What admins do: roles, invitations, links for new passwords, and who may sign up.

use app::pages::teach::people::{self, Person};
use app::{Filled, Mend, Role};
use axum::Form;
use axum::extract::{Path, Query};
use clap::ValueEnum;
use course::question::Fields;
use serde::Deserialize;
use sqlx::types::Json;
use sqlx::{PgExecutor, PgPool};
use uuid::Uuid;

use super::{links, names};
use crate::web::{Failure, Paging, Reply, Visit, redirect, refill};

const PEOPLE_LISTED: usize = 100;

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum SignUp {
    /// Anyone
    Open,
    /// Those with an invitation or a class's join link
    Invitation,
    /// Nobody, unless invited as an instructor or an admin
    Closed,
}

#[derive(Deserialize)]
pub struct SignUpForm {
    sign_up: SignUp,
}

#[derive(Deserialize)]
pub struct RoleForm {
    role: Role,
}

pub async fn store_sign_up(pool: &PgPool, sign_up: SignUp) -> sqlx::Result<()> {
    sqlx::query!("UPDATE installation SET sign_up = lower($1)::sign_up", format!("{sign_up:?}"))
        .execute(pool)
        .await
        .map(drop)
}

pub async fn give_role(executor: impl PgExecutor<'_>, learner: Uuid, role: Role) -> sqlx::Result<()> {
    sqlx::query!("UPDATE learners SET role = $2::text::role WHERE id = $1 AND name IS NOT NULL", learner, role.name())
        .execute(executor)
        .await?;
    tracing::info!(%learner, role = role.name(), "a role was given");
    Ok(())
}

/// Those whose name has `part` in it: admins, then instructors, then learners.
pub async fn find(pool: &PgPool, part: &str, (limit, offset): (i64, i64)) -> sqlx::Result<Vec<Person>> {
    let rows = sqlx::query_scalar!(
        r#"SELECT to_json(person) AS "person!: Json<Person>" FROM (
               SELECT id, name, role FROM learners WHERE strpos(name_key, $1) > 0 ORDER BY role DESC, name_key LIMIT $2 OFFSET $3
           ) AS person"#,
        names::key(part),
        limit,
        offset,
    );
    Ok(rows.fetch_all(pool).await?.into_iter().map(|person| person.0).collect())
}

pub async fn people(visit: Visit, Query(paging): Query<Paging>, Query(fields): Query<Fields>) -> Reply {
    show(&visit, paging, Filled { fields, mend: None }).await
}

async fn show(visit: &Visit, paging: Paging, mut form: Filled) -> Reply {
    visit.require(Role::Admin)?;
    let people = find(visit.pool(), form.fields.text("q"), paging.limit_and_offset(PEOPLE_LISTED)).await?;
    let sign_up =
        sqlx::query_scalar!(r#"SELECT sign_up::text AS "sign_up!" FROM installation"#).fetch_one(visit.pool()).await?;
    form.fields.0.insert(0, ("sign_up".to_owned(), sign_up));
    let (listed, more) = people.split_at(people.len().min(PEOPLE_LISTED));
    visit.page(|site| people::render(site, listed, paging.number(), !more.is_empty(), &form))
}

pub async fn set_role(visit: Visit, Path(learner): Path<Uuid>, Form(form): Form<RoleForm>) -> Reply {
    if visit.require(Role::Admin)? == learner && form.role != Role::Admin {
        let mend = Mend::new("person", "Another admin must take your role away, so that the site keeps one.");
        return refill(Fields::default(), mend, async |form| show(&visit, Paging::default(), form).await).await;
    }
    give_role(visit.pool(), learner, form.role).await?;
    redirect("/teach/people")
}

pub async fn password_link(visit: Visit, Path(learner): Path<Uuid>) -> Reply {
    let admin = visit.require(Role::Admin)?;
    let path = links::new_password(visit.pool(), learner).await?.ok_or(Failure::NotFound)?;
    tracing::info!(%admin, %learner, "a link for a new password was made");
    visit.page(|site| {
        people::link(site, "A link to set a new password", visit.caller.link(&path), links::PASSWORD_LINK_DAYS)
    })
}

pub async fn invite(visit: Visit, Form(form): Form<RoleForm>) -> Reply {
    visit.require(Role::Admin)?;
    let (path, title) =
        (links::invite(visit.pool(), form.role).await?, format!("An invitation for one {}", form.role.name()));
    visit.page(|site| people::link(site, &title, visit.caller.link(&path), links::INVITATION_DAYS))
}

pub async fn set_sign_up(visit: Visit, Form(form): Form<SignUpForm>) -> Reply {
    visit.require(Role::Admin)?;
    store_sign_up(visit.pool(), form.sign_up).await?;
    redirect("/teach/people")
}
