//! Accounts: a name and a password, with no mail. A guest is a learner who has neither.

pub mod admin;
pub mod download;
pub mod links;
pub mod merge;
pub mod names;
pub mod passwords;
pub mod settings;
pub mod sign_in;
pub mod sign_up;

use axum::Extension;
use axum::response::{IntoResponse, Redirect};
use course::question::Fields;
use sqlx::{PgExecutor, Result};
use uuid::Uuid;

use crate::web::{Cookies, Reply, Token};

const SESSION_DAYS: i32 = 30;

/// With `is_alone`, the learner's other sessions end. The token is always new, so one that was planted is of no use.
async fn start_session(executor: impl PgExecutor<'_>, learner: Uuid, is_alone: bool) -> Result<Token> {
    let token = Token::new();
    sqlx::query!(
        "WITH ended AS (DELETE FROM sessions WHERE learner_id = $2 AND $3)
         INSERT INTO sessions (token_hash, learner_id, expires_at) VALUES ($1, $2, clock() + make_interval(days => $4))",
        &token.hash(),
        learner,
        is_alone,
        SESSION_DAYS,
    )
    .execute(executor)
    .await?;
    Ok(token)
}

/// Where a form asks to go on to, if that is on this site.
fn next_address(fields: &Fields) -> &str {
    let is_local = |next: &&str| {
        next.starts_with('/')
            && !next.starts_with("//")
            && next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\')
    };
    fields.get("next").filter(is_local).unwrap_or("/")
}

fn go_on_as(cookies: Cookies, address: &str) -> Reply {
    Ok((Extension(cookies), Redirect::to(address)).into_response())
}
