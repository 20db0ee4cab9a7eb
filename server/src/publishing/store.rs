//! The SQL of revisions.

use app::pages::teach::history::{Revision, State};
use sqlx::types::Json;
use sqlx::{PgPool, Result};
use uuid::Uuid;

use super::Author;

/// The newest first. Without a path, the newest of each page.
pub async fn revisions(pool: &PgPool, path: Option<&str>, (limit, offset): (i64, i64)) -> Result<Vec<Revision>> {
    let rows = sqlx::query_scalar!(
        r#"SELECT to_json(revision) AS "revision!: Json<Revision>" FROM (
               SELECT path, number, state, beneath, own.created_at, name AS author
               FROM published_revisions AS own LEFT JOIN learners ON learners.id = author_id
               WHERE path = $1 OR $1 IS NULL AND number = (SELECT max(number) FROM published_revisions WHERE path = own.path)
               ORDER BY path, number DESC LIMIT $2 OFFSET $3
           ) AS revision"#,
        path,
        limit,
        offset,
    );
    Ok(rows.fetch_all(pool).await?.into_iter().map(|revision| revision.0).collect())
}

pub async fn latest(pool: &PgPool, path: &str) -> Result<Option<Revision>> {
    Ok(revisions(pool, Some(path), (1, 0)).await?.pop())
}

/// The revision that an edit begun now goes on top of, and the stamp of the file underneath that it carries on.
pub async fn starting_point(author: &Author, path: &str) -> Result<(i32, Uuid)> {
    let latest = latest(author.visit.pool(), path).await?;
    Ok(latest.map_or_else(|| (0, author.file_stamp(path)), |latest| (latest.number, latest.beneath)))
}

/// Revision 0 is the file underneath.
pub async fn text(author: &Author, path: &str, number: i32) -> Result<Option<String>> {
    if number == 0 {
        return Ok(author.file_text(path).map(str::to_owned));
    }
    let text =
        sqlx::query_scalar!("SELECT source FROM published_revisions WHERE path = $1 AND number = $2", path, number);
    text.fetch_optional(author.visit.pool()).await
}

pub struct Save<'a> {
    pub path: &'a str,
    /// The revision that the author began from.
    pub base: i32,
    pub state: State,
    pub text: &'a str,
    pub beneath: Uuid,
}

/// False if someone else has saved on top of `base`. The same save twice, as from a double click, is one save.
pub async fn save(author: &Author, Save { path, base, state, text, beneath }: Save<'_>) -> Result<bool> {
    let saved = sqlx::query_scalar!(
        r#"WITH saved AS (
               INSERT INTO published_revisions AS stored (path, number, state, source, beneath, author_id)
               SELECT $1, $2 + 1, lower($3)::revision_state, $4, $5, $6
               WHERE $2 <= (SELECT coalesce(max(number), 0) FROM published_revisions WHERE path = $1)
               ON CONFLICT (path, number) DO UPDATE SET state = excluded.state
               WHERE (stored.state, stored.source, stored.author_id) = (excluded.state, $4, $6)
               RETURNING state
           ), announced AS (
               UPDATE installation SET edition = edition + 1 FROM saved WHERE state <> 'draft'
           )
           SELECT EXISTS (SELECT FROM saved) AS "saved!""#,
        path,
        base,
        format!("{state:?}"),
        text,
        beneath,
        author.id,
    );
    saved.fetch_one(author.visit.pool()).await
}
