//! Relative links between files, as on GitHub, turned into addresses.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

use crate::PageKind;
use crate::document::FileName;
use crate::load::image_path;

/// What links can point to.
#[derive(Clone, Default)]
pub struct Site {
    /// The page that each file, in lower case, became.
    pub files: HashMap<String, (PageKind, String)>,
    /// For each page, where each heading's anchor leads.
    pub anchors: HashMap<(PageKind, String), HashMap<String, String>>,
    /// With the size of each, if it can be told.
    pub images: HashMap<String, Option<(usize, usize)>>,
}

pub enum Target {
    Here(String),
    OtherSite(String),
    /// The page exists, and the heading does not.
    DeadAnchor(String),
    Dead,
}

pub fn encode_path(path: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/');
    utf8_percent_encode(path, RESERVED).to_string()
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().nfc().collect()
}

impl Site {
    pub fn image_size(&self, address: &str) -> Option<(usize, usize)> {
        *self.images.get(&decode(address.strip_prefix("/files/")?))?
    }

    pub fn resolve(&self, from_file: &str, from_page: (PageKind, &str), link: &str) -> Target {
        let lower = link.to_ascii_lowercase();
        if ["http://", "https://", "mailto:", "//"].iter().any(|start| lower.starts_with(start)) {
            return Target::OtherSite(link.to_owned());
        }
        let (path, anchor) =
            link.split_once('#').map_or((link, None), |(path, anchor)| (path, Some(decode(anchor).to_lowercase())));
        let file = joined(from_file, &decode(path.split('?').next().unwrap_or_default()));
        // An upload goes to `images/`, wherever its author kept it.
        if let Some((image, _)) =
            self.images.get_key_value(&file).or_else(|| self.images.get_key_value(&image_path(&file)?))
        {
            return Target::Here(format!("/files/{}", encode_path(image)));
        }
        // A file that is renumbered or replaced is still found by its id.
        let by_id = || FileName::read(&file).map(|name| (name.kind, name.id));
        let page = if path.is_empty() {
            Some((from_page.0, from_page.1.to_owned()))
        } else {
            self.files.get(&file.to_lowercase()).cloned().or_else(by_id)
        };
        let Some(((kind, id), anchors)) = page.and_then(|page| self.anchors.get_key_value(&page)) else {
            let is_address = link.starts_with('/')
                && FileName::read(&file).is_none()
                && !link.contains('\\')
                && !path.split('?').next().is_some_and(|path| path.contains('.'));
            return if is_address { Target::Here(link.to_owned()) } else { Target::Dead };
        };
        match anchor.filter(|anchor| !anchor.is_empty()).map(|anchor| anchors.get(&anchor)) {
            None => Target::Here(kind.address(id)),
            Some(Some(anchor)) => Target::Here(format!("{}#{}", kind.address(id), encode_path(anchor))),
            Some(None) => Target::DeadAnchor(kind.address(id)),
        }
    }
}

/// The path from the course's folder.
fn joined(from_file: &str, link: &str) -> String {
    let mut parts: Vec<&str> = if link.starts_with('/') { Vec::new() } else { from_file.split('/').collect() };
    parts.pop();
    for part in link.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}
