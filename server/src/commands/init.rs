//! `streamwise init`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use course::load::File;
use rust_embed::Embed;

use crate::content::files;

#[derive(Embed)]
#[folder = "starter"]
struct Starter;

#[derive(Args)]
pub struct Options {
    /// The folder to write. Files that exist are never overwritten
    dir: PathBuf,
}

pub fn run(Options { dir }: &Options) -> Result<ExitCode> {
    let files = files::embedded::<Starter>();
    for path in files.iter().map(|file| dir.join(&file.path)) {
        ensure!(!path.exists(), "{} exists already, so nothing was written", path.display());
    }
    for File { path, bytes } in files {
        let path = dir.join(path);
        let written = std::fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| std::fs::write(&path, bytes.unwrap_or_default()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    super::print(&format!("Wrote a starter course. To see it: streamwise --content {}\n", dir.display()))?;
    Ok(ExitCode::SUCCESS)
}
