//! Backups hold rows only. The migrations rebuild the schema, so a backup needs no Postgres programs and moves between
//! any two versions of Postgres, in either direction, as a `pg_dump` file would not.

mod archive;
mod catalog;
mod load;
mod save;

pub use archive::Archive;
pub use load::Destination;
pub use save::Source;

use anyhow::Result;
use sqlx::{AssertSqlSafe, PgConnection};

/// What a role or a server may have set otherwise. These hide rows, cut work short or change how values are written.
const PLAIN_SESSION: &str =
    "SET statement_timeout = 0; SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0;
    SET row_security = off; SET IntervalStyle = postgres";

/// Names in the statements come quoted from Postgres's catalog, never from a backup.
async fn execute(connection: &mut PgConnection, statements: impl Into<String>) -> Result<()> {
    sqlx::raw_sql(AssertSqlSafe(statements.into())).execute(connection).await?;
    Ok(())
}
