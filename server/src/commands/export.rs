//! `streamwise export`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use streams::ask::counted;

use crate::content::{Layers, files, store};
use crate::database::{self, Database};

#[derive(Args)]
#[command(after_help = "Without --content and --no-builtin, it takes those that the server was last started with.")]
pub struct Options {
    /// The folder to write. It must be new or empty
    dir: PathBuf,
    #[command(flatten)]
    database: database::Options,
    #[command(flatten)]
    layers: Layers,
}

#[tokio::main]
pub async fn run(Options { dir, database, layers }: Options) -> Result<ExitCode> {
    let is_empty = dir.read_dir().map_or(true, |mut entries| entries.next().is_none());
    ensure!(is_empty, "{} is not empty, so nothing was written; name a new folder", dir.display());
    let database = Database::attach(&database).await?;
    let layers =
        if layers == Layers::default() { Layers::last_served(&database.pool).await? } else { layers }.checked()?;
    let memory = store::recall(&database.pool, &layers.folder_name()).await?;
    let files = course::load::export(&layers.load(&database.pool, memory).await?.course);
    let written = format!(
        "Wrote {}. To serve them: streamwise --no-builtin --content {}\n",
        counted(files.len(), "file"),
        dir.display()
    );
    std::fs::create_dir_all(&dir)?;
    files::write_new(&dir, files)?;
    super::print(&written)?;
    Ok(ExitCode::SUCCESS)
}
