//! `streamwise trace`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use itertools::Itertools;
use serde_json::json;
use streams::trace::{Case, Step};

#[derive(Args)]
pub struct Options {
    /// The case, or - for standard input
    file: PathBuf,
    /// Add the reasons for each step
    #[arg(long)]
    explain: bool,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let case: Case = serde_json::from_str(&super::read_text(&options.file)?)
        .with_context(|| format!("{} is not a case", options.file.display()))?;
    let line = |step: &Step| {
        let mut entry = json!(step);
        if options.explain {
            entry["reasons"] = json!(step.reasons);
        }
        format!("\n  {entry}")
    };
    super::print(&format!("[{}\n]\n", case.run()?.iter().map(line).join(",")))?;
    Ok(ExitCode::SUCCESS)
}
