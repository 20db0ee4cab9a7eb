//! `streamwise restore`

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use super::backup::until_signalled;
use crate::database::backup::{Archive, Destination};

#[derive(Args)]
pub struct Options {
    /// A file that `streamwise backup` wrote, or - for standard input
    file: PathBuf,
    /// Delete the learners and published pages that the database has now
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    database: crate::database::Options,
}

#[tokio::main]
pub async fn run(options: &Options) -> Result<ExitCode> {
    // First, so that a bad file does not leave an empty database behind.
    let mut archive = read(&options.file).with_context(|| format!("cannot restore {}", options.file.display()))?;
    let mut destination = Destination::claim(&options.database).await?;
    let location = destination.location().to_owned();
    ensure!(
        options.replace || !destination.holds_work().await?,
        "{location} has learners or published pages; back it up, then add --replace to delete them"
    );
    let restored = until_signalled(destination.replace_with(&mut archive)).await;
    for table in restored.map_err(|error| anyhow!("cannot restore into {location}: {error:#}"))? {
        eprintln!("Left out the table {table}, which is not Streamwise's");
    }
    eprintln!("Restored the backup of {:.0} into {location}", archive.made_at());
    Ok(ExitCode::SUCCESS)
}

fn read(path: &Path) -> Result<Archive> {
    let file = if path == "-" {
        // A zip is read from its end.
        let mut copy = tempfile::tempfile()?;
        std::io::copy(&mut std::io::stdin(), &mut copy)?;
        copy
    } else {
        File::open(path)?
    };
    let mut archive = Archive::open(file)?;
    archive.schema_version()?;
    archive.verify()?;
    Ok(archive)
}
