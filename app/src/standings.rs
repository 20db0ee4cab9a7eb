//! How a learner stands: whether the latest answer to each question was right.

use std::collections::HashMap;

use course::{Course, Page, PageKind};

/// By the id that answers are filed under.
#[derive(Default)]
pub struct Standings(pub HashMap<String, bool>);

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub right: usize,
    pub answered: usize,
    pub total: usize,
}

impl Standings {
    pub fn tally<'a>(&self, pages: impl IntoIterator<Item = &'a Page>) -> Tally {
        let mut tally = Tally::default();
        for question in pages.into_iter().flat_map(Page::quiz) {
            let standing = self.0.get(&question.version.history);
            tally.total += 1;
            tally.answered += usize::from(standing.is_some());
            tally.right += usize::from(standing == Some(&true));
        }
        tally
    }

    /// A chapter whose quiz is under way, or else the first that has not been finished.
    pub fn next_chapter<'a>(&self, course: &'a Course) -> Option<&'a Page> {
        let unfinished = || {
            course
                .pages(PageKind::Chapter)
                .map(|page| (page, self.tally([page])))
                .filter(|(_, tally)| tally.answered < tally.total)
        };
        unfinished().find(|(_, tally)| tally.answered > 0).or_else(|| unfinished().next()).map(|(page, _)| page)
    }
}
