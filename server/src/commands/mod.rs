//! A file for each command.

pub mod backup;
pub mod check;
pub mod export;
pub mod import;
pub mod init;
pub mod restore;
pub mod serve;
pub mod topology;
pub mod trace;
pub mod user;

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Reads a text file, or standard input for `-`.
fn read_text(path: &Path) -> Result<String> {
    const LARGEST: u64 = 4 << 20;
    let failed = || format!("cannot read {}", path.display());
    let reader: Box<dyn Read> =
        if path == "-" { Box::new(std::io::stdin()) } else { Box::new(File::open(path).with_context(failed)?) };
    let mut bytes = Vec::new();
    reader.take(LARGEST + 1).read_to_end(&mut bytes).with_context(failed)?;
    ensure!(bytes.len() as u64 <= LARGEST, "{} is over the limit of {} MiB", path.display(), LARGEST >> 20);
    let text = String::from_utf8(bytes)
        .ok()
        .with_context(|| format!("{} is not UTF-8; save it again with that encoding", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Unlike `print!`, this does not panic when the reader has gone.
fn print(text: &str) -> Result<()> {
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}
