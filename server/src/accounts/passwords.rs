//! Choosing, hashing and checking passwords, and slowing down those who guess.

use std::sync::LazyLock;

use app::Mend;
use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use course::question::content_id;
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use super::names;
use crate::web::{Failure, Visit};

const SHORTEST: usize = 8;
const LONGEST: usize = 256;
/// The tries below are counted over this time.
pub const GUESS_MINUTES: i32 = 15;
const TRIES_AT_A_NAME_FROM_AN_ADDRESS: i64 = 10;
const TRIES_AT_A_NAME: i64 = 50;
/// Past this, an address gets fewer tries at each name. It is never shut out, as it may be a classroom's.
const TRIES_FROM_AN_ADDRESS: i64 = 200;
const TRIES_AT_A_NAME_FROM_A_BUSY_ADDRESS: i64 = 3;

/// Checked when the name is unknown, so that the reply takes as long.
static DECOY: LazyLock<String> = LazyLock::new(|| argon2id("").unwrap_or_default());

pub enum Verdict {
    Right(Uuid),
    Wrong,
    Throttled,
}

impl Verdict {
    pub fn or_mend(self, field: &'static str, if_wrong: &str) -> Result<Uuid, Mend> {
        match self {
            Self::Right(learner) => Ok(learner),
            Self::Wrong => Err(Mend::new(field, if_wrong)),
            Self::Throttled => Err(Mend::new(
                field,
                format!("There were too many wrong tries. Wait {GUESS_MINUTES} minutes, then try again."),
            )),
        }
    }
}

/// Keyboards differ in how they compose letters, and in nothing else that may be ignored.
fn composed(password: &str) -> String {
    password.nfc().collect()
}

fn argon2id(password: &str) -> Option<String> {
    Some(Argon2::default().hash_password(password.as_bytes()).ok()?.to_string())
}

/// The hash of a new password, or why it cannot be used.
pub async fn choose(visit: &Visit, name: &str, password: &str) -> Result<Result<String, Mend>, Failure> {
    let (password, name) = (composed(password), names::key(name));
    let work = move || {
        let folded = password.to_lowercase();
        let objection = match password.chars().count() {
            ..SHORTEST => format!("A password needs at least {SHORTEST} characters. A few words make a good one."),
            length if length > LONGEST => format!("A password can have at most {LONGEST} characters."),
            _ if folded == name
                || folded == "streamwise"
                || [&password, &folded].into_iter().any(passwords::analyzer::is_common_password) =>
            {
                "This password is among the first that anyone would guess. Choose another.".to_owned()
            }
            _ => return argon2id(&password).map(Ok),
        };
        Some(Err(Mend::new("password", objection)))
    };
    visit.caller.shared.hashers.run(work).await?.ok_or(Failure::Internal)
}

pub async fn check(visit: &Visit, name: &str, password: &str) -> Result<Verdict, Failure> {
    let (pool, key, address) = (visit.pool(), names::key(name), visit.caller.address.to_string());
    let name_hash = content_id(&key);
    // A classroom that waits here has not tried anything yet.
    let turn = visit.caller.shared.hashers.turn().await?;
    // A try is stored before it is counted, so tries that arrive together see one another.
    let guess = sqlx::query_scalar!(
        "INSERT INTO guesses (name_hash, address) VALUES ($1, $2) RETURNING id",
        name_hash,
        address
    )
    .fetch_one(pool)
    .await?;
    let found = sqlx::query!(
        r#"SELECT tries.*, learners.id AS "learner?", password_hash
           FROM (SELECT count(*) FILTER (WHERE name_hash = $1 AND address = $2) AS "both!",
                        count(*) FILTER (WHERE name_hash = $1) AS "at_name!", count(*) FILTER (WHERE address = $2) AS "from_address!"
                 FROM guesses WHERE (name_hash = $1 OR address = $2) AND tried_at > clock() - make_interval(mins => $3)) AS tries
           LEFT JOIN learners ON name_key = $4"#,
        name_hash,
        address,
        GUESS_MINUTES,
        key,
    )
    .fetch_one(pool)
    .await?;
    let allowed = if found.from_address > TRIES_FROM_AN_ADDRESS {
        TRIES_AT_A_NAME_FROM_A_BUSY_ADDRESS
    } else {
        TRIES_AT_A_NAME_FROM_AN_ADDRESS
    };
    if found.both > allowed || found.at_name > TRIES_AT_A_NAME {
        sqlx::query!("DELETE FROM guesses WHERE id = $1", guess).execute(pool).await?;
        tracing::warn!(address, "a try at a password was throttled");
        return Ok(Verdict::Throttled);
    }
    let (password, hash) = (composed(password), found.password_hash);
    let verify = move || {
        Argon2::default().verify_password(password.as_bytes(), hash.as_deref().unwrap_or(&DECOY)).is_ok()
            && hash.is_some()
    };
    let is_right = turn.run(verify).await?;
    let Some(learner) = found.learner.filter(|_| is_right) else { return Ok(Verdict::Wrong) };
    sqlx::query!("DELETE FROM guesses WHERE name_hash = $1 AND address = $2", name_hash, address).execute(pool).await?;
    Ok(Verdict::Right(learner))
}
