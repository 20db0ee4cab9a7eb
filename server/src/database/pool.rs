//! The pool's settings, which keep a slow or frozen database from holding its connections for ever.

use std::time::Duration;

use sqlx::postgres::PgPoolOptions;
use sqlx::{AssertSqlSafe, Connection};
use tokio::time::timeout;

/// How long a request waits for a connection before it gets a 503.
pub const ACQUIRE: Duration = Duration::from_secs(3);
/// A connection used this recently is taken to be alive, which saves a busy server a round trip for each query.
const FRESH: Duration = Duration::from_secs(1);
const LONGEST_STATEMENT: Duration = Duration::from_secs(20);
/// Postgres would have ended the statement by then, so it is frozen or out of reach.
const LONGEST_SILENCE: Duration = LONGEST_STATEMENT.saturating_add(Duration::from_secs(5));
const LONGEST_PAUSE_IN_TRANSACTION: Duration = Duration::from_secs(60);

/// An advisory lock that every pooled connection shares and a restore needs alone. The bytes spell "streamwi".
pub const IN_USE: i64 = 0x7374_7265_616d_7769;

/// A longer job lifts the limit for its own transaction with `SET LOCAL statement_timeout = 0`.
pub fn pool_options() -> PgPoolOptions {
    PgPoolOptions::new()
        .max_connections(16)
        .acquire_timeout(ACQUIRE)
        .test_before_acquire(false)
        .after_connect(|connection, _| {
            // Connection poolers refuse these as start-up options. No query here runs long enough to repay compiling it.
// Plans are kept, and one made while a table such as `exam_drafts` was empty would scan it as it fills.
            let set_up = format!(
                "SET jit = off; SET enable_seqscan = off; SET statement_timeout = {}; SET idle_in_transaction_session_timeout = {}; SELECT pg_advisory_lock_shared({IN_USE})",
                LONGEST_STATEMENT.as_millis(),
                LONGEST_PAUSE_IN_TRANSACTION.as_millis()
            );
            Box::pin(async move { sqlx::Executor::execute(connection, AssertSqlSafe(set_up)).await.map(drop) })
        })
        .before_acquire(|connection, usage| {
            Box::pin(async move {
                if usage.idle_for > FRESH {
                    connection.ping().await?;
                }
                Ok(true)
            })
        })
        // sqlx waits without limit for the result of an abandoned query. With none pending, this costs nothing.
        .after_release(|connection, _| {
            Box::pin(async move {
                timeout(LONGEST_SILENCE, connection.flush()).await.map_err(std::io::Error::from)??;
                Ok(true)
            })
        })
}
