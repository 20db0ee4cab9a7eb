//! The backup file: a zip of a manifest and each table's rows in the text format of `COPY`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use zip::ZipArchive;

use crate::database::MIGRATIONS;

pub const MANIFEST: &str = "streamwise.json";
const LARGEST_MANIFEST: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub made_at: jiff::Timestamp,
    /// The checksum of each migration that had run.
    pub migrations: BTreeMap<i64, String>,
    /// The columns of each table.
    pub tables: BTreeMap<String, String>,
    pub sequences: BTreeMap<String, i64>,
}

pub struct Archive {
    pub(super) manifest: Manifest,
    zip: ZipArchive<File>,
}

pub fn entry_name(table: &str) -> String {
    format!("tables/{table}.tsv")
}

impl Archive {
    /// Reads only the manifest.
    pub fn open(file: File) -> Result<Self> {
        let read = || -> Result<Self> {
            let mut zip = ZipArchive::new(file)?;
            let manifest = serde_json::from_reader(zip.by_name(MANIFEST)?.take(LARGEST_MANIFEST))?;
            Ok(Self { manifest, zip })
        };
        read().ok().context("it is not a whole Streamwise backup")
    }

    pub fn made_at(&self) -> jiff::Timestamp {
        self.manifest.made_at
    }

    /// Reads every table against its checksum.
    pub fn verify(&mut self) -> Result<()> {
        for table in self.manifest.tables.keys().cloned().collect_vec() {
            let read = self.rows(&table).and_then(|mut rows| Ok(std::io::copy(&mut rows, &mut std::io::sink())?));
            read.with_context(|| format!("it is damaged in the table {table}"))?;
        }
        Ok(())
    }

    /// The last migration that had run, if this program has the same ones up to it.
    pub fn schema_version(&self) -> Result<i64> {
        let ran = &self.manifest.migrations;
        let last = *ran.keys().last().context("it names no migrations")?;
        ensure!(MIGRATIONS.version_exists(last), "it was made by a newer Streamwise; restore it with that version");
        let own = MIGRATIONS.iter().filter(|migration| migration.version <= last);
        let own = own.map(|migration| (migration.version, format!("{:02x}", migration.checksum.iter().format(""))));
        ensure!(*ran == own.collect(), "it was made by a Streamwise with other migrations; restore it with that one");
        Ok(last)
    }

    pub(super) fn rows(&mut self, table: &str) -> Result<impl Read + use<'_>> {
        Ok(self.zip.by_name(&entry_name(table))?)
    }
}
