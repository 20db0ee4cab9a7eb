//! Restoring a backup, in one transaction.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::archive::Archive;
use super::{PLAIN_SESSION, catalog, execute};
use crate::database::pool::IN_USE;
use crate::database::{Database, MIGRATIONS, Options, Purpose, in_use};

/// The starts of the names of tables that hold people's work. A server fills the others from the course's files.
const WORK: [&str; 2] = ["learners", "published"];
const ELSEWHERE: &str = "restore into an empty database or a new data folder";

/// A database that nothing else uses for as long as this lives.
pub struct Destination {
    connection: PgConnection,
    database: Database,
}

impl Destination {
    /// Makes a private database if there is none.
    pub async fn claim(options: &Options) -> Result<Self> {
        let database = Database::find(options, Purpose::Restore)?;
        let mut connection = database.connect().await?;
        // The connections of a server that has just stopped take a moment to go.
        let claimed = execute(&mut connection, format!("SET lock_timeout = '1s'; SELECT pg_advisory_lock({IN_USE})"));
        claimed.await.ok().with_context(|| in_use(&database.location))?;
        execute(&mut connection, PLAIN_SESSION).await?;
        Ok(Self { connection, database })
    }

    pub fn location(&self) -> &str {
        &self.database.location
    }

    pub async fn holds_work(&mut self) -> Result<bool> {
        let tables = catalog::tables(&mut self.connection).await?;
        for table in tables.keys().filter(|table| WORK.iter().any(|start| table.starts_with(start))) {
            let has_rows = sqlx::query_scalar(AssertSqlSafe(format!("SELECT EXISTS (SELECT FROM {table})")));
            if has_rows.fetch_one(&mut self.connection).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives the names of the backup's tables that are not Streamwise's, which it leaves out.
    pub async fn replace_with(&mut self, archive: &mut Archive) -> Result<Vec<String>> {
        let mut transaction = self.connection.begin().await?;
        // An object was ours if the migrations make it again. To compare like with like, the schema is first brought up
        // to date. Where that fails, it is another program's or a newer Streamwise's, and nothing may go.
        let migrated = MIGRATIONS.run(&mut *transaction).await;
        migrated.map_err(|error| anyhow!("it cannot take this Streamwise's schema ({error}); {ELSEWHERE}"))?;
        let before = catalog::objects(&mut transaction).await?;
        for object in before.iter().filter(|object| object.is_in_our_schema) {
            execute(&mut transaction, format!("DROP {} IF EXISTS {} CASCADE", object.kind, object.name)).await?;
        }

        MIGRATIONS.run_to(archive.schema_version()?, &mut *transaction).await?;
        let left_out = fill(&mut transaction, archive).await?;
        MIGRATIONS.run(&mut *transaction).await?;

        let after = catalog::objects(&mut transaction).await?;
        if let Some(lost) = before.iter().find(|object| !after.contains(object)) {
            bail!("it would remove the {} {}, which Streamwise did not make; {ELSEWHERE}", lost.kind, lost.name);
        }
        let tables = catalog::tables(&mut transaction).await?;
        execute(&mut transaction, format!("ANALYZE {}", tables.keys().join(", "))).await?;
        transaction.commit().await?;
        Ok(left_out)
    }
}

async fn fill(connection: &mut PgConnection, archive: &mut Archive) -> Result<Vec<String>> {
    let tables = catalog::tables(connection).await?;
    // Tables can then be filled in any order, and adding a key again checks it in one pass.
    let (drop_keys, add_keys): (Vec<_>, Vec<_>) = catalog::foreign_keys(connection).await?.into_iter().unzip();
    execute(connection, drop_keys.join(";")).await?;
    for (table, columns) in &tables {
        ensure!(
            archive.manifest.tables.get(table) == Some(columns),
            "the backup's table {table} does not have the columns that its migrations make"
        );
        // Migrations put in some rows of their own, and the backup holds whatever the triggers wrote.
        execute(connection, format!("TRUNCATE {table}; ALTER TABLE {table} DISABLE TRIGGER USER")).await?;
        let statement = format!("COPY {table} ({columns}) FROM STDIN (FREEZE)");
        copy_in(connection, &statement, archive.rows(table)?).await.with_context(|| format!("in the table {table}"))?;
        execute(connection, format!("ALTER TABLE {table} ENABLE TRIGGER USER")).await?;
    }
    execute(connection, add_keys.join(";")).await?;
    for (sequence, value) in &archive.manifest.sequences {
        let set = sqlx::query(
            "SELECT setval($1::regclass, $2) FROM pg_sequences WHERE (schemaname, quote_ident(sequencename)) = (current_schema(), $1)",
        );
        set.bind(sequence).bind(value).execute(&mut *connection).await?;
    }
    Ok(archive.manifest.tables.keys().filter(|table| !tables.contains_key(*table)).cloned().collect())
}

async fn copy_in(connection: &mut PgConnection, statement: &str, mut rows: impl Read) -> Result<()> {
    let mut copy = connection.copy_in_raw(statement).await?;
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = rows.read(&mut buffer)? {
        copy.send(&buffer[..length]).await?;
    }
    copy.finish().await?;
    Ok(())
}
