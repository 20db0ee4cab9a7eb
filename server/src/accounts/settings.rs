//! A learner's own account: its page, its password, and deleting it.

use app::pages::account::entry;
use app::pages::account::settings::{self, Membership};
use app::{Filled, Mend, Role};
use axum::Form;
use axum::extract::{Path, Query};
use course::question::{Fields, content_id};
use sqlx::PgConnection;
use uuid::Uuid;

use super::{go_on_as, merge, names, passwords, sign_in, start_session};
use crate::web::{Cookies, Failure, Reply, Token, Visit, refill};

pub async fn page(visit: Visit, Query(fields): Query<Fields>) -> Reply {
    show(&visit, Filled { fields, mend: None }).await
}

async fn show(visit: &Visit, form: Filled) -> Reply {
    let learner = visit.require(Role::Learner)?;
    let classes = sqlx::query_as!(
        Membership,
        "SELECT id, name FROM classes JOIN enrolments ON class_id = id WHERE learner_id = $1 ORDER BY name",
        learner
    )
    .fetch_all(visit.pool())
    .await?;
    let has_guest = merge::waiting_guest(visit).await?.is_some();
    visit.page(|site| settings::render(site, &classes, has_guest, &form))
}

/// Someone at an unattended browser must not be able to take or destroy the account.
async fn confirm(visit: &Visit, fields: &Fields, field: &'static str) -> Result<Result<Uuid, Mend>, Failure> {
    visit.require(Role::Learner)?;
    let verdict =
        passwords::check(visit, visit.visitor.name.as_deref().unwrap_or_default(), fields.text(field)).await?;
    Ok(verdict.or_mend(field, "This is not your password."))
}

pub async fn change_password(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    let name = visit.visitor.name.as_deref().unwrap_or_default();
    let chosen = match confirm(&visit, &fields, "current_password").await? {
        Ok(learner) => passwords::choose(&visit, name, fields.text("password")).await?.map(|hash| (learner, hash)),
        Err(mend) => Err(mend),
    };
    let (learner, hash) = match chosen {
        Ok(chosen) => chosen,
        Err(mend) => return refill(fields, mend, async |form| show(&visit, form).await).await,
    };
    let mut transaction = visit.pool().begin().await?;
    let token = store_password(&mut transaction, learner, name, &hash).await?;
    transaction.commit().await?;
    go_on_as(Cookies { token, waiting_guest: visit.caller.waiting_guest }, "/account?changed=yes")
}

/// Ends every session, link and lock-out of the old password, and starts one session.
async fn store_password(connection: &mut PgConnection, learner: Uuid, name: &str, hash: &str) -> sqlx::Result<Token> {
    sqlx::query!(
        "WITH links AS (DELETE FROM password_links WHERE learner_id = $1), tries AS (DELETE FROM guesses WHERE name_hash = $3)
         UPDATE learners SET password_hash = $2 WHERE id = $1",
        learner,
        hash,
        content_id(&names::key(name)),
    )
    .execute(&mut *connection)
    .await?;
    tracing::info!(%learner, "a password was set");
    start_session(connection, learner, true).await
}

async fn name_behind(visit: &Visit, token: Token) -> Result<String, Failure> {
    let name = sqlx::query_scalar!(
        r#"SELECT name AS "name!" FROM password_links JOIN learners ON id = learner_id WHERE token_hash = $1 AND expires_at > clock()"#,
        &token.hash()
    );
    name.fetch_optional(visit.pool()).await?.ok_or(Failure::DeadLink)
}

pub async fn password_form(visit: Visit, Path(token): Path<Token>) -> Reply {
    let name = name_behind(&visit, token).await?;
    visit.page(|site| entry::new_password(site, format!("/password/{token}"), &name, &Filled::default()))
}

pub async fn set_password(visit: Visit, Path(token): Path<Token>, Form(fields): Form<Fields>) -> Reply {
    let name = name_behind(&visit, token).await?;
    let hash = match passwords::choose(&visit, &name, fields.text("password")).await? {
        Ok(hash) => hash,
        Err(mend) => {
            let page =
                async |form| visit.page(|site| entry::new_password(site, format!("/password/{token}"), &name, &form));
            return refill(fields, mend, page).await;
        }
    };
    let mut transaction = visit.pool().begin().await?;
    let spent =
        sqlx::query_scalar!("DELETE FROM password_links WHERE token_hash = $1 RETURNING learner_id", &token.hash());
    let learner = spent.fetch_optional(&mut *transaction).await?.ok_or(Failure::DeadLink)?;
    let session = store_password(&mut transaction, learner, &name, &hash).await?;
    transaction.commit().await?;
    sign_in::enter(&visit, learner, session, "/").await
}

pub async fn delete(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    let learner = match confirm(&visit, &fields, "confirming_password").await? {
        Ok(learner) => learner,
        Err(mend) => return refill(fields, mend, async |form| show(&visit, form).await).await,
    };
    let deleted = sqlx::query!(
        "DELETE FROM learners WHERE id = $1 AND (role <> 'admin' OR EXISTS (SELECT FROM learners WHERE role = 'admin' AND id <> $1))",
        learner
    );
    if deleted.execute(visit.pool()).await?.rows_affected() == 0 {
        let mend = Mend::new("confirming_password", "You are the only admin. Make someone else an admin first.");
        return refill(fields, mend, async |form| show(&visit, form).await).await;
    }
    tracing::info!(%learner, "an account was deleted");
    sign_in::leave(&visit)
}
