//! Signing in and out. A guest's work in this browser waits under a second cookie meanwhile.

use app::Filled;
use app::pages::account::entry;
use axum::Form;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use course::question::Fields;
use uuid::Uuid;

use super::passwords::{self, Verdict};
use super::{go_on_as, merge, next_address, start_session};
use crate::web::{Cookies, Reply, Token, Visit, redirect, refill};

pub async fn form(visit: Visit, Query(fields): Query<Fields>) -> Reply {
    if visit.visitor.name.is_some() {
        return redirect(next_address(&fields));
    }
    visit.page(|site| entry::sign_in(site, &Filled { fields, mend: None }))
}

pub async fn submit(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    let verdict = passwords::check(&visit, fields.text("name"), fields.text("password")).await?;
    let is_throttled = matches!(verdict, Verdict::Throttled);
    match verdict.or_mend("password", "The name or the password is wrong.") {
        Ok(learner) => {
            enter(&visit, learner, start_session(visit.pool(), learner, false).await?, next_address(&fields)).await
        }
        Err(mend) => {
            let page = refill(fields, mend, async |form| visit.page(|site| entry::sign_in(site, &form))).await?;
            Ok(if is_throttled { (StatusCode::TOO_MANY_REQUESTS, page).into_response() } else { page })
        }
    }
}

/// Gives the browser the new session, and offers the work of any guest who was here before.
pub(super) async fn enter(visit: &Visit, learner: Uuid, token: Token, next: &str) -> Reply {
    tracing::info!(%learner, "signed in");
    let earlier = merge::waiting_guest(visit).await?;
    let waiting_guest = match (visit.visitor.id, &visit.visitor.name) {
        (Some(guest), None) => {
            // Only one guest can wait, and both were this browser's.
            if let Some(earlier) = earlier.filter(|earlier| earlier.id != guest) {
                merge::move_work(visit.pool(), earlier.id, guest).await?;
            }
            Some(visit.caller.token)
        }
        _ => {
            end_sessions(visit, false).await?;
            earlier.and(visit.caller.waiting_guest)
        }
    };
    let offer = waiting_guest.map(|_| format!("/account/merge?next={}", course::encode_path(next)));
    go_on_as(Cookies { token, waiting_guest }, offer.as_deref().unwrap_or(next))
}

pub async fn sign_out(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    // A guest who signed out would lose their work.
    if visit.visitor.name.is_none() {
        return redirect("/");
    }
    end_sessions(&visit, fields.get("everywhere").is_some()).await?;
    leave(&visit)
}

pub(super) fn leave(visit: &Visit) -> Reply {
    go_on_as(Cookies { token: visit.caller.waiting_guest.unwrap_or_else(Token::new), waiting_guest: None }, "/")
}

async fn end_sessions(visit: &Visit, is_everywhere: bool) -> sqlx::Result<()> {
    sqlx::query!(
        "DELETE FROM sessions WHERE learner_id = $1 AND (token_hash = $2 OR $3)",
        visit.visitor.id,
        &visit.caller.token_hash,
        is_everywhere
    )
    .execute(visit.pool())
    .await
    .map(drop)
}
