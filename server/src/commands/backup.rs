//! `streamwise backup`

use std::fs::File;
use std::io::{IsTerminal, Seek, Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use tokio::signal::unix::{SignalKind, signal};

use crate::database::backup::{Archive, Source};

#[derive(Args)]
pub struct Options {
    /// The zip file to write, or - for standard output. An earlier backup there is replaced once the new one is whole
    file: PathBuf,
    #[command(flatten)]
    database: crate::database::Options,
}

#[tokio::main]
pub async fn run(options: &Options) -> Result<ExitCode> {
    let is_piped = options.file == Path::new("-");
    ensure!(!(is_piped && stdout().is_terminal()), "a backup is not text; name a file, or redirect the output");
    let mut source = Source::attach(&options.database).await?;
    let name = if is_piped { "standard output".into() } else { options.file.display().to_string() };
    let written = if is_piped { to_output(&mut source).await } else { to_file(&mut source, &options.file).await };
    // Made into text, as a broken pipe would otherwise count as a reader who has seen enough.
    written.map_err(|error| anyhow!("cannot back up to {name}: {error:#}"))?;
    eprintln!("Backed up {} to {name}", source.location());
    Ok(ExitCode::SUCCESS)
}

async fn to_file(source: &mut Source, path: &Path) -> Result<()> {
    // Through a link, the file that it leads to is the one to replace.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if let Ok(existing) = path.metadata() {
        let is_replaceable = existing.is_file() && (existing.len() == 0 || Archive::open(File::open(&path)?).is_ok());
        ensure!(is_replaceable, "it exists and is not a Streamwise backup; choose another name");
    }
    let folder = path.parent().context("it is not a file's name")?.canonicalize()?;
    let draft = tempfile::Builder::new().prefix(".streamwise-backup-").tempfile_in(&folder)?;
    until_signalled(source.save(draft.as_file())).await?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(File::open(folder)?.sync_all()?)
}

async fn to_output(source: &mut Source) -> Result<()> {
    let mut draft = tempfile::tempfile()?;
    until_signalled(source.save(&draft)).await?;
    draft.rewind()?;
    std::io::copy(&mut draft, &mut stdout().lock())?;
    Ok(stdout().flush()?)
}

/// Turns a signal into an error, so that the draft is removed and a Postgres that we started is stopped.
pub(super) async fn until_signalled<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    tokio::select! {
        result = work => return result,
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
    }
    bail!("interrupted")
}
