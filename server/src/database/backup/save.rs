//! Writing a backup from one snapshot of the database.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use futures_util::TryStreamExt;
use itertools::Itertools;
use sqlx::{Connection, PgConnection};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::archive::{Archive, MANIFEST, Manifest, entry_name};
use super::{PLAIN_SESSION, catalog, execute};
use crate::database::{Database, Options, Purpose, no_data};

/// Never migrated, so that a new version can take the backup that comes before its upgrade.
pub struct Source {
    connection: PgConnection,
    database: Database,
}

impl Source {
    pub async fn attach(options: &Options) -> Result<Self> {
        let database = Database::find(options, Purpose::Visit)?;
        Ok(Self { connection: database.connect_to_existing().await?, database })
    }

    pub fn location(&self) -> &str {
        &self.database.location
    }

    /// Writes the backup and reads it back.
    pub async fn save(&mut self, file: &File) -> Result<()> {
        execute(&mut self.connection, PLAIN_SESSION).await?;
        let mut snapshot = self.connection.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
        let tables = catalog::tables(&mut snapshot).await?;
        ensure!(tables.contains_key("installation"), no_data(&self.database.location));
        // Holds off migrations, and nothing else.
        execute(&mut snapshot, format!("LOCK {} IN ACCESS SHARE MODE", tables.keys().join(", "))).await?;
        let migrations = sqlx::query_as("SELECT version, encode(checksum, 'hex') FROM _sqlx_migrations");
        let manifest = Manifest {
            made_at: jiff::Timestamp::now(),
            migrations: migrations.fetch_all(&mut *snapshot).await?.into_iter().collect(),
            sequences: catalog::sequences(&mut snapshot).await?,
            tables,
        };

        let mut zip = ZipWriter::new(file);
        let entry = SimpleFileOptions::default().compression_level(Some(3)).large_file(true).unix_permissions(0o600);
        zip.start_file(MANIFEST, entry)?;
        zip.write_all(&serde_json::to_vec_pretty(&manifest)?)?;
        for (table, columns) in &manifest.tables {
            zip.start_file(entry_name(table), entry)?;
            let mut writer = BufWriter::with_capacity(1 << 16, &mut zip);
            let mut rows = snapshot.copy_out_raw(&format!("COPY {table} ({columns}) TO STDOUT")).await?;
            while let Some(row) = rows.try_next().await? {
                writer.write_all(&row)?;
            }
            writer.flush()?;
        }
        zip.finish()?;
        snapshot.commit().await?;
        Archive::open(file.try_clone()?)?.verify()
    }
}
