//! Moodle's GIFT format, as its `qformat_gift` reads and writes it.

mod answers;
mod entries;
mod read;
mod syntax;
mod write;

pub(super) use read::read;
pub use write::gift;

/// Moodle keeps tags, so these survive a trip through it. The first says that the `[id:...]` is a course's own.
const OWN_TAG: &str = "[tag:streamwise]";
const EXAM_TAG: &str = "[tag:exam-only]";

/// How many things in the text look like GIFT.
pub(super) fn count_marks(text: &str) -> usize {
    pattern!(r"(?m)\{\s*(?:[=~]|#\s*[\d=.-]|(?i:t|f|true|false)\s*[#}])|^\s*::.*::|^\s*\$CATEGORY:|[?.] *\{\}\s*$")
        .find_iter(text)
        .count()
}
