//! From layers of files to a course. A broken page gives way to its last good source, and the others go on.

mod export;
mod identity;
mod lint;
mod merge;
mod page;
mod paths;
mod preview;
mod renames;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

pub use crate::document::normalise;
use crate::document::{Document, FileName};
use crate::image::media_type;
use crate::markdown::Site;
use crate::problem::Report;
use crate::{Course, Image, Problem};
pub use export::export;
pub use identity::Identity;
pub use paths::{image_path, is_markdown, page_path};
pub use preview::{Preview, as_copy, preview};

pub const LARGEST_PAGE: usize = 1 << 20;
pub const LARGEST_IMAGE: usize = 5 << 20;

/// The layer of the pages that are published in the browser. It lies over the built-in course and the folder.
const PUBLISHED: usize = 2;

pub struct File {
    /// From the course's folder, with forward slashes.
    pub path: String,
    /// Or why it could not be read.
    pub bytes: Result<Arc<[u8]>, String>,
}

impl File {
    /// The path as the course and its problems give it, however the file system composes its letters.
    pub fn course_path(&self) -> String {
        self.path.nfc().collect()
    }
}

/// Where a page came from.
#[derive(Default)]
pub struct Origin {
    layer: usize,
    priority: u32,
    pub text: String,
    /// The text of the page that it took the place of.
    beneath: Option<String>,
    /// The front matter that it has from that page.
    inherited: Vec<(&'static str, serde_json::Value)>,
    question_ids: Vec<String>,
}

impl Origin {
    pub fn is_built_in(&self) -> bool {
        self.layer == 0
    }

    pub fn is_published(&self) -> bool {
        self.layer == PUBLISHED
    }

    /// The page as the built-in course or the folder has it, whatever is published over it.
    pub fn file_text(&self) -> Option<&str> {
        if self.is_published() { self.beneath.as_deref() } else { Some(&self.text) }
    }

    /// Of two questions with one id, the one of higher rank is served.
    pub(crate) fn rank(&self) -> (usize, u32) {
        (self.layer, self.priority)
    }
}

/// What earlier loads knew.
#[derive(Clone, Default)]
pub struct Memory {
    /// The folder's sources by path.
    pub last_good: BTreeMap<String, String>,
    pub identities: Vec<Identity>,
    /// The written ids that have been the history of their question.
    pub own_ids: HashSet<String>,
}

pub struct Loaded {
    pub course: Course,
    pub problems: Vec<Problem>,
    pub memory: Memory,
    pub missing_ids: Vec<MissingId>,
}

/// An id that `check --fix` would write.
pub struct MissingId {
    pub file: String,
    pub after_line: u32,
    pub id: String,
}

/// A file's text with its ids written in, and nothing else changed. Lines end where `normalise` ends them.
pub fn with_ids(text: &str, missing: &[&MissingId]) -> String {
    let (mut written, mut rest, mut number) = (String::new(), text, 0);
    while let Some(end) = rest.find(['\r', '\n']) {
        let line_end = if rest[end..].starts_with("\r\n") { "\r\n" } else { &rest[end..=end] };
        let (line, after) = rest.split_at(end + line_end.len());
        (rest, number) = (after, number + 1);
        written += line;
        if let Some(missing) = missing.iter().find(|missing| missing.after_line == number) {
            written += &format!("<!-- id: {} -->{line_end}", missing.id);
        }
    }
    written + rest
}

/// One page's text, in one layer.
struct Source {
    layer: usize,
    path: String,
    text: String,
    /// It is the last good text, so a clash with another page is the other's fault.
    is_proven: bool,
}

/// Whether `load` has a use for the file.
pub fn is_course_file(path: &str) -> bool {
    FileName::read(path).is_some() || media_type(path).is_some()
}

/// The layers are the built-in course, the folder and the published pages, or only the first two, or the folder alone.
/// A page or a question in a later layer takes the place of one with the same id.
pub fn load(layers: &[&[File]], memory: Memory) -> Loaded {
    load_from(0, layers, memory)
}

/// The pages and problems of `files` alone, with links, chapters and ids resolved as when served over `beneath`.
pub fn load_over(beneath: &[File], files: &[File]) -> Loaded {
    load_from(1, &[beneath, files], Memory::default())
}

/// Layers before `first_layer` are only there to be referred to.
fn load_from(first_layer: usize, layers: &[&[File]], mut memory: Memory) -> Loaded {
    let (mut sources, mut images, mut problems) = (Vec::new(), HashMap::<_, Image>::new(), Vec::new());
    let folder = layers.len().clamp(1, PUBLISHED) - 1;
    let inherited = renames::inherited(&memory.last_good, layers.get(folder).copied().unwrap_or_default());
    let last_good =
        |layer: usize, path: &str| memory.last_good.get(path).or(inherited.get(path)).filter(|_| layer == folder);
    for (layer, file) in
        layers.iter().enumerate().flat_map(|(layer, files)| files.iter().map(move |file| (layer, file)))
    {
        let (path, mut report) = (file.course_path(), Report::default());
        if let Some(media_type) = media_type(&path) {
            images.extend(read_image(file, &mut report).map(|bytes| (path.clone(), Image { media_type, bytes })));
        } else if FileName::read(&path).is_none() {
            // A folder that cannot be read hides pages.
            read_bytes(file, usize::MAX, &mut report);
        } else if let Some(text) = read_text(file, &mut report).or_else(|| last_good(layer, &path).cloned()) {
            sources.push(Source { layer, is_proven: last_good(layer, &path) == Some(&text), path: path.clone(), text });
        }
        if layer >= first_layer {
            problems.extend(report.finish(&path, ""));
        }
    }

    // Each round swaps broken pages for their last good text, or leaves them out, until none is broken.
    let (mut pages, mut links, mut is_first_round) = (Vec::new(), Site::default(), true);
    while is_first_round || pages.iter().any(|page: &merge::Checked| page.report.has_errors()) {
        let broken = pages.iter().map(|page| page.report.has_errors()).chain(std::iter::repeat(false));
        let keep = |(source, is_broken): (Source, bool)| match last_good(source.layer, &source.path) {
            _ if !is_broken => Some(source),
            Some(text) if !source.is_proven => Some(Source { text: text.clone(), is_proven: true, ..source }),
            _ => None,
        };
        sources = sources.into_iter().zip(broken).filter_map(keep).collect();
        links = Site {
            images: images.iter().map(|(path, image)| (path.clone(), image.size())).collect(),
            ..Site::default()
        };
        pages = merge::check(&sources, &mut links);
        let is_news = |problem: &Problem| is_first_round || problem.severity == crate::Severity::Error;
        problems.extend(
            pages
                .iter()
                .filter(|page| page.layer >= first_layer)
                .flat_map(|page| page.report.clone().finish(&page.document.path, &page.document.text))
                .filter(is_news),
        );
        is_first_round = false;
    }

    let served = sources.into_iter().filter(|source| source.layer == folder);
    renames::remember(&mut memory.last_good, served.map(|source| (source.path, source.text)).collect());
    pages.retain(|page| page.layer >= first_layer);
    let missing_ids = pages.iter().flat_map(merge::Checked::missing_ids).collect();
    let pages = merge::combine(pages, &mut memory);
    problems.extend(lint::lint(&pages, &[]));
    problems.sort();
    problems.dedup();
    Loaded { course: Course::new(pages, images, links), problems, memory, missing_ids }
}

fn read_bytes<'a>(file: &'a File, limit: usize, report: &mut Report) -> Option<&'a Arc<[u8]>> {
    match &file.bytes {
        Ok(bytes) if bytes.len() > limit => report.fail(
            1,
            format!("This file is over the limit of {} MiB.", limit >> 20),
            "Split it, or make it smaller.",
        ),
        Ok(bytes) => Some(bytes),
        Err(reason) => report.fail(
            1,
            format!("This file cannot be read: {reason}."),
            "Check that it exists and that its permissions allow reading.",
        ),
    }
}

fn read_image(file: &File, report: &mut Report) -> Option<Arc<[u8]>> {
    read_bytes(file, LARGEST_IMAGE, report).cloned()
}

fn read_text(file: &File, report: &mut Report) -> Option<String> {
    let bytes = read_bytes(file, LARGEST_PAGE, report)?;
    match str::from_utf8(bytes) {
        Ok(text) => Some(normalise(text)),
        Err(error) => {
            let line = bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count() as u32 + 1;
            report.fail(line, "This file is not UTF-8.", "Save it again with the encoding UTF-8.")
        }
    }
}

impl Source {
    fn outline(&self, report: &mut Report) -> Document {
        Document::read(
            &self.path,
            FileName::read(&self.path).expect("only pages become sources"),
            self.text.clone(),
            report,
        )
    }
}
