//! Signing up, which gives the guest in this browser a name and a password.

use app::pages::account::entry;
use app::{Filled, Mend, Role};
use axum::Form;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use course::question::Fields;
use uuid::Uuid;

use super::{go_on_as, links, names, next_address, passwords, start_session};
use crate::web::{Cookies, Failure, Reply, Token, Visit, redirect, refill};

pub async fn form(visit: Visit, Query(fields): Query<Fields>) -> Reply {
    if visit.visitor.name.is_some() {
        return redirect(next_address(&fields));
    }
    page(&visit, Filled { fields, mend: None }).await
}

async fn page(visit: &Visit, form: Filled) -> Reply {
    let role = admission(visit, &form.fields).await?;
    visit.page(|site| entry::sign_up(site, &form, role))
}

/// The role that this form would get, or the reason that it gets no account.
async fn admission(visit: &Visit, fields: &Fields) -> Result<Result<Role, &'static str>, Failure> {
    let invited = match fields.get("invitation") {
        Some(token) => Some(
            links::redeem(visit.pool(), Token::parse(token).ok_or(Failure::DeadLink)?, false)
                .await?
                .ok_or(Failure::DeadLink)?,
        ),
        None => None,
    };
    let join_code = next_address(fields).strip_prefix("/join/").and_then(|code| Uuid::try_parse(code).ok());
    let site = sqlx::query!(
        r#"SELECT sign_up::text AS "sign_up!", EXISTS (SELECT FROM classes WHERE join_code = $1) AS "is_joining!" FROM installation"#,
        join_code
    )
    .fetch_one(visit.pool())
    .await?;
    Ok(match (site.sign_up.as_str(), invited) {
        (_, Some(role)) if role > Role::Learner => Ok(role),
        ("closed", _) => Err("Sign-up is closed on this site. You can still study as a guest."),
        ("invitation", None) if !site.is_joining => {
            Err("Sign-up on this site needs an invitation or a class's join link. You can still study as a guest.")
        }
        _ => Ok(Role::Learner),
    })
}

pub async fn submit(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    if visit.visitor.name.is_some() {
        return redirect(next_address(&fields));
    }
    let Ok(role) = admission(&visit, &fields).await? else {
        return Ok((StatusCode::FORBIDDEN, page(&visit, Filled { fields, mend: None }).await?).into_response());
    };
    match create(&visit, &fields, role).await? {
        Ok(token) => {
            let next = if role > Role::Learner { "/teach" } else { next_address(&fields) };
            go_on_as(Cookies { token, waiting_guest: visit.caller.waiting_guest }, next)
        }
        Err(mend) => refill(fields, mend, async |form| page(&visit, form).await).await,
    }
}

async fn create(visit: &Visit, fields: &Fields, role: Role) -> Result<Result<Token, Mend>, Failure> {
    if visit.caller.is_new {
        return Ok(Err(Mend::new("name", "This browser sent no cookie. Allow cookies for this site, then try again.")));
    }
    let name = match names::tidy(fields.text("name")) {
        Ok(name) => name,
        Err(message) => return Ok(Err(Mend::new("name", message))),
    };
    let hash = match passwords::choose(visit, &name, fields.text("password")).await? {
        Ok(hash) => hash,
        Err(mend) => return Ok(Err(mend)),
    };
    let mut transaction = visit.pool().begin().await?;
    if let Some(token) = fields.get("invitation").and_then(Token::parse) {
        links::redeem(&mut *transaction, token, true).await?.ok_or(Failure::DeadLink)?;
    }
    let learner = visit.learner(&mut *transaction).await?;
    let named = sqlx::query!(
        "UPDATE learners SET name = $2, name_key = $3, password_hash = $4, role = $5::text::role WHERE id = $1 AND name IS NULL",
        learner,
        name,
        names::key(&name),
        hash,
        role.name(),
    );
    let is_named = match named.execute(&mut *transaction).await {
        Err(sqlx::Error::Database(error)) if error.is_unique_violation() => false,
        result => result?.rows_affected() == 1,
    };
    if !is_named {
        return Ok(Err(Mend::new("name", "This name is taken. Choose another, or sign in if it is yours.")));
    }
    let token = start_session(&mut *transaction, learner, true).await?;
    transaction.commit().await?;
    tracing::info!(%learner, role = role.name(), "an account was made");
    Ok(Ok(token))
}

pub async fn invitation(visit: Visit, Path(token): Path<Token>) -> Reply {
    if visit.visitor.name.is_none() {
        return page(&visit, Filled::with([("invitation", token.to_string())])).await;
    }
    let role = links::redeem(visit.pool(), token, false).await?.ok_or(Failure::DeadLink)?;
    visit.page(|site| entry::accept(site, format!("/invitations/{token}"), role))
}

/// Someone who has an account takes the role that an invitation gives.
pub async fn accept(visit: Visit, Path(token): Path<Token>) -> Reply {
    let learner = visit.require(Role::Learner)?;
    let mut transaction = visit.pool().begin().await?;
    let role = links::redeem(&mut *transaction, token, true).await?.ok_or(Failure::DeadLink)?;
    if role <= visit.visitor.role {
        return redirect("/");
    }
    super::admin::give_role(&mut *transaction, learner, role).await?;
    transaction.commit().await?;
    redirect("/teach")
}
