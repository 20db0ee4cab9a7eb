//! `streamwise init`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::content::files;

#[derive(Args)]
pub struct Options {
    /// The folder to write. Files that exist are never overwritten
    dir: PathBuf,
}

pub fn run(Options { dir }: &Options) -> Result<ExitCode> {
    files::write_new(dir, files::starter())?;
    super::print(&format!("Wrote a starter course. To see it: streamwise --content {}\n", dir.display()))?;
    Ok(ExitCode::SUCCESS)
}
