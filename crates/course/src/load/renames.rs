//! Last good sources are kept by path. This lets one follow its page to another file name.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;

use super::File;
use crate::PageKind;
use crate::document::{FileName, FrontMatter, normalise};
use crate::problem::Report;

type Sources = BTreeMap<String, String>;

/// `None` for a draft, which lays no claim to its id.
pub fn page_of(path: &str, text: &str) -> Option<(PageKind, String)> {
    let (name, (matter, _)) = (FileName::read(path)?, FrontMatter::read(text, &mut Report::default()));
    (!matter.draft).then(|| (name.kind, matter.page_id(name.id)))
}

/// For each new file, the last good source of the same page from a file that is gone.
pub fn inherited(last_good: &Sources, files: &[File]) -> Sources {
    let paths: HashSet<String> = files.iter().map(File::course_path).collect();
    let (present, mut gone): (Vec<_>, Vec<_>) = last_good.iter().partition(|(path, _)| paths.contains(*path));
    if gone.is_empty() {
        return Sources::new();
    }
    let taken: HashSet<_> = present.iter().filter_map(|(path, text)| page_of(path, text)).collect();
    gone.retain(|(path, text)| page_of(path, text).is_some_and(|page| !taken.contains(&page)));
    let inherit = |file: &File| {
        let path = Some(file.course_path()).filter(|path| !last_good.contains_key(path))?;
        let by_name = page_of(&path, "")?;
        let claimed = page_of(&path, &normalise(&String::from_utf8_lossy(file.bytes.as_deref().unwrap_or_default())));
        let (_, text) = gone.iter().find(|(old_path, text)| {
            let page = page_of(old_path, text);
            // The name counts too, since the front matter may be what is broken.
            (claimed == page || page_of(old_path, "").as_ref() == Some(&by_name)) && page_of(&path, text) == page
        })?;
        Some((path, (*text).clone()))
    };
    files.iter().filter_map(inherit).collect()
}

/// A page's former paths get its new source too, so that no later rename brings back an older one.
pub fn remember(last_good: &mut Sources, served: Sources) {
    let former = last_good.iter_mut().filter(|(path, _)| !served.contains_key(*path)).collect_vec();
    if !former.is_empty() {
        let by_page: HashMap<_, _> =
            served.iter().filter_map(|(path, text)| Some((page_of(path, text)?, text))).collect();
        for (path, text) in former {
            let page = page_of(path, text);
            if let Some(newer) = page.as_ref().and_then(|page| by_page.get(page))
                && page_of(path, newer) == page
            {
                text.clone_from(newer);
            }
        }
    }
    last_good.extend(served);
}
