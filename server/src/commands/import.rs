//! `streamwise import`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use course::Severity;
use course::exchange::import;

#[derive(Args)]
pub struct Options {
    /// The questions, or - for standard input
    file: PathBuf,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let imported = import(&options.file.to_string_lossy(), &super::read_text(&options.file)?);
    for problem in &imported.problems {
        let kind = if problem.severity == Severity::Warning { "warning: " } else { "" };
        eprintln!("{}:{}: {kind}{} {}", problem.file, problem.line, problem.message, problem.fix);
    }
    super::print(&imported.markdown)?;
    Ok(ExitCode::from(u8::from(imported.problems.iter().any(|problem| problem.severity == Severity::Error))))
}
