//! What is kept of the content in Postgres.

use std::collections::{HashMap, HashSet};

use course::Course;
use course::load::{Identity, Memory};
use course::question::Question;
use itertools::Itertools;
use serde_json::json;
use sqlx::{PgConnection, PgPool, Result};

use crate::attempts::Sheet;

pub async fn recall(pool: &PgPool, folder: &str) -> Result<Memory> {
    let sources =
        sqlx::query!("SELECT path, source FROM last_good_sources WHERE folder = $1", folder).fetch_all(pool).await?;
    let identities = sqlx::query_as!(Identity, "SELECT history, written_id, page, heading_hash AS heading, body_hash AS body FROM question_identities ORDER BY length(history), history")
        .fetch_all(pool)
        .await?;
    let own_ids = sqlx::query_scalar!(
        r#"SELECT history AS "history!" FROM items EXCEPT SELECT history FROM question_identities"#
    );
    let own_ids = own_ids.fetch_all(pool).await?.into_iter().collect();
    Ok(Memory { last_good: sources.into_iter().map(|row| (row.path, row.source)).collect(), identities, own_ids })
}

/// Returns the number of every history.
pub async fn save(
    pool: &PgPool,
    course: &Course,
    folder: &str,
    before: &Memory,
    after: &Memory,
) -> Result<HashMap<String, usize>> {
    let mut transaction = pool.begin().await?;
    // Servers that start together take turns.
    sqlx::query!("SELECT id FROM installation FOR UPDATE").fetch_one(&mut *transaction).await?;
    let questions = course.stored_questions().map(|question| &**question).collect_vec();
    let keys = questions.iter().map(|question| question.key.id).collect_vec();
    let stored: HashSet<_> = sqlx::query_scalar!("SELECT key_id FROM current_keys WHERE key_id = ANY($1)", &keys)
        .fetch_all(&mut *transaction)
        .await?
        .into_iter()
        .collect();
    save_questions(&mut transaction, questions.into_iter().filter(|question| !stored.contains(&question.key.id)))
        .await?;
    save_sheets(&mut transaction, &Sheet::all_of(course).collect_vec()).await?;
    save_memory(&mut transaction, folder, before, after).await?;
    let items = number_items(&mut transaction, course).await?;
    transaction.commit().await?;
    Ok(items)
}

async fn number_items(connection: &mut PgConnection, course: &Course) -> Result<HashMap<String, usize>> {
    let rows = sqlx::query!(
        r#"WITH added AS (
               INSERT INTO items
               SELECT (SELECT count(*) FROM items) + row_number() OVER () - 1, history
               FROM unnest($1::text[]) AS history WHERE history NOT IN (SELECT items.history FROM items)
               RETURNING *
           )
           SELECT number AS "number!", history AS "history!" FROM items UNION ALL SELECT * FROM added"#,
        &course.histories().collect_vec(),
    );
    Ok(rows.fetch_all(connection).await?.into_iter().map(|row| (row.history, row.number as usize)).collect())
}

pub async fn save_questions(connection: &mut PgConnection, questions: impl Iterator<Item = &Question>) -> Result<()> {
    let row = |Question { version, key, .. }: &Question| json!({"version_id": version.id, "history": version.history, "shown": version.shown, "key_id": key.id, "key": key.key});
    let rows = questions.unique_by(|question| question.version.id).map(row).collect_vec();
    sqlx::query!(
        "WITH given AS (
             SELECT * FROM jsonb_to_recordset($1) AS given (version_id uuid, history text, shown jsonb, key_id uuid, key jsonb)
         ), versions AS (
             INSERT INTO question_versions (id, history, shown) SELECT version_id, history, shown FROM given ON CONFLICT DO NOTHING
         ), keys AS (
             INSERT INTO answer_keys (id, version_id, key) SELECT key_id, version_id, key FROM given ON CONFLICT DO NOTHING
         )
         INSERT INTO current_keys SELECT version_id, key_id FROM given
         ON CONFLICT (version_id) DO UPDATE SET key_id = excluded.key_id",
        serde_json::Value::Array(rows),
    )
    .execute(connection)
    .await
    .map(drop)
}

pub async fn save_sheets(connection: &mut PgConnection, sheets: &[Sheet]) -> Result<()> {
    sqlx::query!(
        "INSERT INTO sheets SELECT * FROM jsonb_to_recordset($1) AS given (id uuid, quiz text, version_ids uuid[]) ON CONFLICT DO NOTHING",
        json!(sheets),
    )
    .execute(connection)
    .await
    .map(drop)
}

async fn save_memory(connection: &mut PgConnection, folder: &str, before: &Memory, after: &Memory) -> Result<()> {
    let (paths, sources): (Vec<_>, Vec<_>) = after
        .last_good
        .iter()
        .filter(|(path, source)| before.last_good.get(*path) != Some(source))
        .map(|(path, source)| (path.clone(), source.clone()))
        .unzip();
    sqlx::query!(
        "INSERT INTO last_good_sources SELECT $1, * FROM unnest($2::text[], $3::text[])
         ON CONFLICT (folder, path) DO UPDATE SET source = excluded.source",
        folder,
        &paths,
        &sources,
    )
    .execute(&mut *connection)
    .await?;
    let changed =
        after.identities.iter().enumerate().filter(|(index, identity)| before.identities.get(*index) != Some(identity));
    let row = |(_, Identity { history, written_id, page, heading, body }): (usize, &Identity)| json!({"history": history, "written_id": written_id, "page": page, "heading_hash": heading, "body_hash": body});
    sqlx::query!(
        "INSERT INTO question_identities SELECT * FROM jsonb_populate_recordset(NULL::question_identities, $1)
         ON CONFLICT (history) DO UPDATE
         SET written_id = excluded.written_id, page = excluded.page, heading_hash = excluded.heading_hash, body_hash = excluded.body_hash",
        changed.map(row).collect::<serde_json::Value>(),
    )
    .execute(connection)
    .await
    .map(drop)
}
