//! An image of the course.

use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;

#[derive(Clone)]
pub struct Image {
    pub media_type: &'static str,
    pub bytes: Arc<[u8]>,
}

pub(crate) fn media_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "avif" => "image/avif",
        _ => return None,
    })
}

impl Image {
    /// Width and height in pixels, so that a page can keep room for it while it loads.
    pub(crate) fn size(&self) -> Option<(usize, usize)> {
        static ROOT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<svg\s[^>]*>").expect("valid"));
        static LENGTH: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"\s(width|height)=["']([0-9]+)(?:\.[0-9]*)?(?:px)?["']"#).expect("valid"));
        if self.media_type != "image/svg+xml" {
            return imagesize::blob_size(&self.bytes).ok().map(|size| (size.width, size.height));
        }
        let root = ROOT.find(&self.bytes)?.as_bytes();
        let length = |name: &[u8]| {
            str::from_utf8(&LENGTH.captures_iter(root).find(|found| found[1] == *name)?[2]).ok()?.parse().ok()
        };
        length(b"width").zip(length(b"height"))
    }
}
