//! One-time links: invitations, the claim of a site without an admin, and new passwords. Each function returns a path.

use app::Role;
use sqlx::{PgExecutor, PgPool, Result};
use uuid::Uuid;

use crate::web::Token;

pub const INVITATION_DAYS: i32 = 14;
pub const PASSWORD_LINK_DAYS: i32 = 1;

pub async fn invite(pool: &PgPool, role: Role) -> Result<String> {
    store_invitation(pool, role, false).await
}

/// `None` if the site has an admin.
pub async fn claim(pool: &PgPool) -> Result<Option<String>> {
    let has_admin = sqlx::query_scalar!(r#"SELECT EXISTS (SELECT FROM learners WHERE role = 'admin') AS "exists!""#);
    Ok(if has_admin.fetch_one(pool).await? { None } else { Some(store_invitation(pool, Role::Admin, true).await?) })
}

async fn store_invitation(pool: &PgPool, role: Role, is_claim: bool) -> Result<String> {
    let token = Token::new();
    sqlx::query!(
        "INSERT INTO invitations VALUES ($1, $2::text::role, $3, clock() + make_interval(days => $4))",
        &token.hash(),
        role.name(),
        is_claim,
        INVITATION_DAYS,
    )
    .execute(pool)
    .await?;
    Ok(format!("/invitations/{token}"))
}

/// The role that a live invitation gives. With `is_used`, it is spent, and a claim spends all claims.
pub(super) async fn redeem(executor: impl PgExecutor<'_>, token: Token, is_used: bool) -> Result<Option<Role>> {
    let role = sqlx::query_scalar!(
        r#"WITH live AS (
               SELECT * FROM invitations WHERE token_hash = $1 AND expires_at > clock()
                 AND NOT (is_claim AND EXISTS (SELECT FROM learners WHERE role = 'admin'))
           ), spent AS (
               DELETE FROM invitations USING live
               WHERE $2 AND (invitations.token_hash = $1 OR invitations.is_claim AND live.role = 'admin')
               RETURNING invitations.token_hash
           )
           SELECT role::text AS "role!" FROM live WHERE NOT $2 OR token_hash IN (SELECT token_hash FROM spent)"#,
        &token.hash(),
        is_used,
    );
    Ok(role.fetch_optional(executor).await?.and_then(|role| role.parse().ok()))
}

/// It takes the place of any earlier link for the account. `None` if there is no such account.
pub async fn new_password(pool: &PgPool, learner: Uuid) -> Result<Option<String>> {
    let token = Token::new();
    let stored = sqlx::query!(
        "INSERT INTO password_links SELECT id, $2, clock() + make_interval(days => $3) FROM learners WHERE id = $1 AND name IS NOT NULL
         ON CONFLICT (learner_id) DO UPDATE SET token_hash = $2, expires_at = excluded.expires_at",
        learner,
        &token.hash(),
        PASSWORD_LINK_DAYS,
    );
    Ok((stored.execute(pool).await?.rows_affected() == 1).then(|| format!("/password/{token}")))
}
