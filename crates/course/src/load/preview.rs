//! One page as it would be if it were published over the course. The rest of the course is not loaded again.

use super::merge::{self, Checked};
use super::{File, Memory, PUBLISHED, Source, lint, read_text, renames};
use crate::document::{FileName, normalise, with_front_matter};
use crate::problem::Report;
use crate::question::written::without_ids;
use crate::{Course, Page, Problem, Severity};

pub struct Preview {
    pub page: Page,
    pub problems: Vec<Problem>,
}

impl Preview {
    pub fn can_be_published(&self) -> bool {
        self.problems.iter().all(|problem| problem.severity != Severity::Error)
    }
}

/// `None` if no page can have this path.
pub fn preview(course: &Course, path: &str, text: &str) -> Option<Preview> {
    FileName::read(path)?;
    let mut refusal = Report::default();
    let text = read_text(&File { path: path.to_owned(), bytes: Ok(text.as_bytes().into()) }, &mut refusal);
    let source = Source { layer: PUBLISHED, path: path.to_owned(), text: text.unwrap_or_default(), is_proven: false };
    let mut checked = merge::check(&[source], &mut course.links.clone()).pop()?;
    report_clashes(course, &mut checked);
    if std::mem::take(&mut checked.document.front_matter.draft) {
        checked.report.error(1, "`draft: true` hides a page.", "Remove that line, and use Save as a draft.");
    }
    let report = if refusal.has_errors() { refusal } else { checked.report.clone() };
    let mut problems = report.finish(path, &checked.document.text);
    let mut pages = merge::combine(vec![checked], &mut Memory::default());
    let others: Vec<_> = course.all_pages().iter().filter(|other| other.address != pages[0].address).collect();
    problems.extend(lint::lint(&pages, &others));
    problems.sort();
    Some(Preview { page: pages.pop()?, problems })
}

/// Taking the place of a file's page or question is allowed, and may be a slip. Two published ones cannot share an id.
fn report_clashes(course: &Course, Checked { document, report, drafts, .. }: &mut Checked) {
    let is_same_page = |page: &Page| (page.kind, &page.id) == (document.kind, &document.id);
    let mut clash = |other: &Page, line: u32, subject: String, fix: &str| {
        if other.origin.layer == PUBLISHED {
            report.error(line, format!("{subject} is taken by `{}`.", other.file), fix);
        } else {
            report.warn(line, format!("{subject} is in `{}` too, and this takes its place.", other.file), fix);
        }
    };
    for other in course.all_pages().iter().filter(|other| other.file != document.path) {
        if is_same_page(other) {
            clash(other, 1, format!("The page id `{}`", document.id), "To keep both, give this page another name.");
            continue;
        }
        for (id, draft) in drafts.iter().filter(|(_, draft)| draft.written_id.is_some()) {
            if other.origin.question_ids.contains(id) {
                let fix = "To keep both, remove this question's id or change it.";
                clash(other, draft.listing.line, format!("The id `{id}`"), fix);
            }
        }
    }
    if let Some(page) = course.page_of_file(&document.path).filter(|page| !is_same_page(page)) {
        let message = format!("This page has the id `{}`, which learners' attempts and links depend on.", page.id);
        report.error(1, message, "Keep the id, or start a new page from a copy of this one.");
    }
}

impl Course {
    /// The page whose place this file would take.
    pub fn page_with_id_of(&self, path: &str, text: &str) -> Option<&Page> {
        let (kind, id) = renames::page_of(path, text)?;
        self.all_pages().iter().find(|page| page.kind == kind && page.id == id)
    }
}

/// A page's text without its ids, so that a copy stands beside the page and not in its place.
pub fn as_copy(text: &str) -> String {
    with_front_matter(&without_ids(&normalise(text)), &[("id", None), ("order", None), ("priority", None)])
}
