//! The built-in course, read from the checkout.

use streamwise_course::load::{File, Loaded, Memory, load};

pub const CONTENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../content");

pub fn files() -> Vec<File> {
    let entries = walkdir::WalkDir::new(CONTENT).sort_by_file_name().into_iter().map(Result::unwrap);
    let file = |entry: walkdir::DirEntry| File {
        path: entry.path().strip_prefix(CONTENT).unwrap().display().to_string(),
        bytes: Ok(std::fs::read(entry.path()).unwrap().into()),
    };
    entries.filter(|entry| entry.file_type().is_file()).map(file).collect()
}

pub fn built_in() -> Loaded {
    load(&[&files()], Memory::default())
}
