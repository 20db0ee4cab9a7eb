//! Course files from the binary and from a folder.

use std::io::Read;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use course::load::{File, LARGEST_IMAGE, is_course_file};
use rust_embed::Embed;
use walkdir::WalkDir;

#[derive(Embed)]
#[folder = "../content"]
struct BuiltIn;

#[derive(Embed)]
#[folder = "starter"]
struct Starter;

/// A file's path from the folder, and its size and time of change, or why it cannot be read.
pub type Stamp = (String, Result<(u64, Option<SystemTime>), String>);

pub fn built_in() -> Vec<File> {
    embedded::<BuiltIn>()
}

/// An example of each kind of page and question.
pub fn starter() -> Vec<File> {
    embedded::<Starter>()
}

fn embedded<Folder: Embed>() -> Vec<File> {
    Folder::iter()
        .filter_map(|path| Some(File { bytes: Ok(Folder::get(&path)?.data.into()), path: path.into_owned() }))
        .collect()
}

/// Leaves out hidden files, an editor's lock files and `node_modules`.
pub fn list_folder(folder: &Path) -> Result<Vec<Stamp>> {
    folder.read_dir().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name.starts_with("~$") || name == "node_modules")
    };
    let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned();
    let stamp = |entry: walkdir::Result<walkdir::DirEntry>| match entry.and_then(|entry| Ok((entry.metadata()?, entry)))
    {
        Ok((metadata, entry)) => Some((relative(entry.path()), Ok((metadata.len(), metadata.modified().ok()))))
            .filter(|(path, _)| metadata.is_file() && is_course_file(path)),
        Err(error) => Some((relative(error.path()?), Err(error.io_error()?.to_string())))
            .filter(|(path, _)| !path.rsplit('/').next().is_some_and(|name| name.starts_with('.'))),
    };
    Ok(WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
        .filter_map(stamp)
        .collect())
}

pub fn read_folder(folder: &Path) -> Result<Vec<File>> {
    // One byte past the limit is enough to refuse a file.
    let contents = |path: &str| {
        let mut bytes = Vec::new();
        std::fs::File::open(folder.join(path))?
            .take(LARGEST_IMAGE as u64 + 1)
            .read_to_end(&mut bytes)
            .map(|_| bytes.into())
    };
    let read = |(path, stamp): Stamp| File {
        bytes: stamp.and_then(|_| contents(&path).map_err(|error| error.to_string())),
        path,
    };
    Ok(list_folder(folder)?.into_iter().map(read).collect())
}

/// If any of the files exists, none is written.
pub fn write_new(folder: &Path, files: Vec<File>) -> Result<()> {
    for path in files.iter().map(|file| folder.join(&file.path)) {
        ensure!(!path.exists(), "{} exists already, so nothing was written", path.display());
    }
    for File { path, bytes } in files {
        let path = folder.join(path);
        let written = std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| std::fs::write(&path, bytes.unwrap_or_default()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
