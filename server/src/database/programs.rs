//! Finding the machine's Postgres programs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::owner::Owner;

const OLDEST: u32 = 13;
/// Where packages put one folder for each major version.
const VERSIONED_PLACES: [&str; 5] =
    ["/usr/lib/postgresql", "/usr", "/usr/libexec", "/opt/homebrew/opt", "/usr/local/opt"];

/// The folder of the programs of this major version, or else of the newest.
pub fn find(wanted: Option<u32>, owner: Owner) -> Result<PathBuf> {
    let on_path: Vec<PathBuf> = std::env::var_os("PATH").iter().flat_map(std::env::split_paths).collect();
    let packaged = VERSIONED_PLACES
        .iter()
        .filter_map(|place| Path::new(place).read_dir().ok())
        .flatten()
        .flatten()
        .flat_map(|entry| [entry.path().join("bin"), entry.path()]);
    let folders = on_path
        .into_iter()
        .chain(packaged)
        .filter(|folder| ["pg_ctl", "initdb", "postgres"].iter().all(|program| folder.join(program).is_file()));
    let mut versions = folders.filter_map(|folder| Some((major_version(&folder, owner)?, folder)));
    let found = match wanted {
        Some(wanted) => versions.find(|(version, _)| *version == wanted),
        None => versions.filter(|(version, _)| *version >= OLDEST).max(),
    };
    found.map(|(_, folder)| folder).with_context(|| match wanted {
        Some(version) => format!("the data folder was made by Postgres {version}, which is not installed; install that version, or upgrade the folder with pg_upgrade"),
        None if cfg!(target_os = "macos") => format!("Postgres {OLDEST} or newer is not installed; run `brew install postgresql@17`, or set DATABASE_URL"),
        None => format!("Postgres {OLDEST} or newer is not installed; run `sudo apt-get install postgresql` or the like, or set DATABASE_URL"),
    })
}

/// Asked as the user who will run it, so programs out of that user's reach are passed over.
fn major_version(folder: &Path, owner: Owner) -> Option<u32> {
    let output = owner.command(&folder.join("pg_ctl")).arg("--version").output().ok()?;
    String::from_utf8_lossy(&output.stdout)
        .split(|character: char| !character.is_ascii_digit())
        .find_map(|number| number.parse().ok())
}
