//! The merged course as one layer of files that loads as the same course.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::json;

use super::{File, Memory, load};
use crate::document::with_front_matter;
use crate::{Course, Page};

/// Pages keep their paths and their text. Front matter is added for what they had from the other layers.
pub fn export(course: &Course) -> Vec<File> {
    let ids = |course: &Course| course.all_pages().iter().map(Page::quiz_id).collect_vec();
    let plain = files(course, false);
    if ids(&load(&[&plain], Memory::default()).course) == ids(course) { plain } else { files(course, true) }
}

fn files(course: &Course, needs_order: bool) -> Vec<File> {
    let pages = course.all_pages();
    let owners = pages.iter().flat_map(|page| &page.origin.question_ids).counts();
    let ranks = pages.iter().map(|page| page.origin.rank()).sorted().dedup().collect_vec();
    let mut taken = HashSet::new();
    let file = |(place, page): (usize, &Page)| {
        let (mut path, mut entries) = (page.file.clone(), page.origin.inherited.clone());
        if needs_order {
            entries.push(("order", json!(place + 1)));
        }
        if page.origin.question_ids.iter().any(|id| owners[id] > 1) {
            entries.push(("priority", json!(ranks.partition_point(|rank| *rank < page.origin.rank()))));
        }
        // Two layers can have different pages at one path.
        if !taken.insert(path.to_lowercase()) {
            path += &format!(".{place}.md");
            entries.push(("id", json!(page.id)));
        }
        let entries = entries.into_iter().map(|(name, value)| (name, Some(value.to_string()))).collect_vec();
        File { path, bytes: Ok(with_front_matter(&page.origin.text, &entries).into_bytes().into()) }
    };
    let images = course.images.iter().map(|(path, image)| File { path: path.clone(), bytes: Ok(image.bytes.clone()) });
    pages.iter().enumerate().map(file).chain(images).sorted_by(|a, b| a.path.cmp(&b.path)).collect()
}
