//! How a learner stands: whether the first and the latest answer to each item were right.

use itertools::Itertools;

use crate::question::Question;
use crate::{Course, Page, PageKind};

/// A byte for each item number, as the SQL function `with_mark` writes it.
#[derive(Clone, Default)]
pub struct Standings(pub Vec<u8>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub right: usize,
    pub answered: usize,
    pub total: usize,
}

impl Standings {
    fn mark(&self, item: usize, shift: u8) -> Option<bool> {
        let bits = self.0.get(item)? >> shift;
        (bits & 1 == 1).then_some(bits & 2 == 2)
    }

    /// No retake or reset changes it.
    pub fn first(&self, item: usize) -> Option<bool> {
        self.mark(item, 0)
    }

    pub fn latest(&self, item: usize) -> Option<bool> {
        self.mark(item, 2)
    }

    pub fn of(&self, course: &Course, question: &Question) -> Option<bool> {
        self.latest(course.item(&question.version.history)?)
    }

    pub fn has_begun(&self) -> bool {
        !self.0.is_empty()
    }

    /// By the latest answers.
    pub fn tally<'a>(&self, pages: impl IntoIterator<Item = &'a Page>) -> Tally {
        pages.into_iter().flat_map(|page| &page.items).map(|&item| self.latest(item)).collect()
    }

    /// The first chapter whose quiz is not finished.
    pub fn next_chapter<'a>(&self, course: &'a Course) -> Option<&'a Page> {
        course.pages(PageKind::Chapter).find(|page| self.is_unfinished(page))
    }

    pub fn is_unfinished(&self, page: &Page) -> bool {
        page.items.iter().any(|&item| self.latest(item).is_none())
    }

    /// The chapters that have a missed question, their pitfalls and practice included, the worst first.
    pub fn weakest<'a>(&self, course: &'a Course) -> Vec<(&'a Page, Tally)> {
        // One right and one wrong answer are added, so that 0 of 1 does not rank below 1 of 8.
        let share = |tally: &Tally| (tally.right + 1) as f64 / (tally.answered + 2) as f64;
        course
            .pages(PageKind::Chapter)
            .map(|page| (page, self.tally(course.family(&page.id))))
            .filter(|(_, tally)| tally.right < tally.answered)
            .sorted_by(|(_, a), (_, b)| share(a).total_cmp(&share(b)))
            .collect()
    }
}

impl Tally {
    pub fn add(&mut self, mark: Option<bool>) {
        self.total += 1;
        self.answered += usize::from(mark.is_some());
        self.right += usize::from(mark == Some(true));
    }
}

impl FromIterator<Option<bool>> for Tally {
    fn from_iter<Marks: IntoIterator<Item = Option<bool>>>(marks: Marks) -> Self {
        let mut tally = Self::default();
        marks.into_iter().for_each(|mark| tally.add(mark));
        tally
    }
}
