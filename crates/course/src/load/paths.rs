//! Where a page or an image from the browser goes in the course. Only letters and digits of its name are kept.

use unicode_normalization::UnicodeNormalization;

use super::{Source, media_type};
use crate::PageKind;
use crate::document::{FileName, identifier, normalise};
use crate::problem::Report;

/// In any script, this fits a file system's limit of 255 bytes.
const LONGEST_STEM: usize = 60;

/// A name's stem and its ending, without its folders.
fn parts(name: &str) -> (&str, &str) {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
    name.rsplit_once('.').unwrap_or((name, ""))
}

fn tidy(stem: &str) -> Option<String> {
    let stem: String = identifier(&stem.nfc().collect::<String>()).chars().take(LONGEST_STEM).collect();
    Some(stem).filter(|stem| !stem.is_empty())
}

pub fn is_markdown(name: &str) -> bool {
    matches!(parts(name).1.to_ascii_lowercase().as_str(), "md" | "markdown")
}

/// Without a name, the page is named after its title. `None` if that leaves no name that a page can have.
pub fn page_path(kind: PageKind, name: &str, text: &str) -> Option<String> {
    let path = |stem: &str| format!("{}/{stem}.md", kind.folder());
    let stem = match name.trim() {
        "" => {
            let source = Source { layer: 0, path: path("untitled"), text: normalise(text), is_proven: false };
            tidy(&source.outline(&mut Report::default()).title)
        }
        name => tidy(if is_markdown(name) { parts(name).0 } else { name }),
    };
    Some(path(&stem?)).filter(|path| FileName::read(path).is_some())
}

/// `None` for a file that is no image.
pub fn image_path(name: &str) -> Option<String> {
    let (stem, ending) = parts(name);
    Some(format!("images/{}.{}", tidy(stem)?, ending.to_ascii_lowercase())).filter(|path| media_type(path).is_some())
}
