//! What a file's path says: its kind, its id and its place in the order.

use crate::PageKind;

pub struct FileName {
    pub kind: PageKind,
    pub id: String,
    pub number: Option<u32>,
}

impl FileName {
    /// `None` for a file that is no page.
    pub fn read(path: &str) -> Option<Self> {
        let path = path.to_lowercase();
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let stem =
            name.strip_suffix(".md").or_else(|| name.strip_suffix(".markdown")).filter(|stem| *stem != "readme")?;
        let kind = folders.rsplit('/').find_map(PageKind::from_folder);
        let numbered = stem
            .split_once(['-', '_', '.', ' '])
            .and_then(|(number, rest)| Some((number.parse().ok()?, identifier(rest))));
        let (number, id) = numbered
            .filter(|(_, id)| !id.is_empty())
            .map_or_else(|| (stem.parse().ok(), identifier(stem)), |(number, id)| (Some(number), id));
        Some(Self { kind: kind.unwrap_or(PageKind::Chapter), id, number })
    }
}

/// Lower-case words joined by hyphens.
pub fn identifier(text: &str) -> String {
    text.to_lowercase()
        .split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

/// A heading's anchor, by GitHub's rule.
pub fn anchor(heading: &str) -> String {
    let kept =
        heading.trim().chars().filter(|&character| character.is_alphanumeric() || matches!(character, ' ' | '-' | '_'));
    kept.flat_map(char::to_lowercase).map(|character| if character == ' ' { '-' } else { character }).collect()
}
