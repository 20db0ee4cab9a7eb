//! The course as requests see it: parsed, checked and rendered once, and never changed.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use uuid::Uuid;

use crate::drills::{KINDS, Kind};
use crate::load::Origin;
use crate::markdown::Site;
use crate::question::{Input, Question};
use crate::search::{Index, Results};
use crate::{Html, Image, encode_path};

#[derive(Default)]
pub struct Course {
    /// Chapters in reading order, then pitfalls, then question files.
    pub(crate) pages: Vec<Page>,
    /// Indexes into `pages`, for each kind by id.
    by_id: [HashMap<String, usize>; 3],
    /// For each chapter, the pages that belong to it, itself first.
    families: HashMap<String, Vec<usize>>,
    /// The practice questions in course order, each once, with its page.
    practice: Vec<(usize, Arc<Question>)>,
    /// Indexes into `practice`.
    by_name: HashMap<String, usize>,
    /// These two have the questions that are kept for exams too, and the flashcards.
    by_history: HashMap<String, (usize, Arc<Question>)>,
    by_version: HashMap<Uuid, Arc<Question>>,
    /// The number that each history is stored under.
    items: HashMap<String, usize>,
    pub(crate) images: HashMap<String, Image>,
    /// For previews.
    pub(crate) links: Site,
    /// Built by the first search.
    index: OnceLock<Index>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PageKind {
    Chapter,
    Pitfall,
    Questions,
}

pub struct Page {
    pub kind: PageKind,
    pub id: String,
    pub file: String,
    pub title: String,
    /// The first paragraph.
    pub summary: Html,
    pub part: Option<String>,
    /// The chapter that a pitfall or a question file belongs to.
    pub chapter: Option<String>,
    pub lang: String,
    /// Its questions are kept for assigned exams, and appear nowhere else.
    pub is_for_exams: bool,
    /// For a pitfall, what comes before the two sides.
    pub body: Html,
    pub sides: Option<[Html; 2]>,
    pub after_sides: Html,
    pub contents: Vec<Heading>,
    pub questions: Vec<Arc<Question>>,
    /// A pitfall pair, to be recalled in a review.
    pub flashcard: Option<Arc<Question>>,
    pub origin: Origin,
    pub(crate) address: String,
    /// The item numbers of its quiz.
    pub(crate) items: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub level: u8,
    pub text: String,
    pub anchor: String,
}

impl PageKind {
    pub const ALL: [Self; 3] = [Self::Chapter, Self::Pitfall, Self::Questions];

    /// The folder that its files are in.
    pub fn folder(self) -> &'static str {
        ["chapters", "pitfalls", "questions"][self as usize]
    }

    pub fn from_folder(folder: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.folder() == folder)
    }

    /// The first part of a page's address.
    pub fn section(self) -> &'static str {
        ["chapters", "pitfalls", "practice"][self as usize]
    }

    pub fn from_section(section: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.section() == section)
    }

    pub(crate) fn address(self, id: &str) -> String {
        format!("/{}/{}", self.section(), encode_path(id))
    }
}

impl Page {
    pub fn address(&self) -> String {
        self.address.clone()
    }

    /// Its address, without the first slash and unescaped.
    pub fn quiz_id(&self) -> String {
        format!("{}/{}", self.kind.section(), self.id)
    }

    /// The questions that learners may practise.
    pub fn quiz(&self) -> &[Arc<Question>] {
        if self.is_for_exams { &[] } else { &self.questions }
    }

    fn chapter_id(&self) -> Option<&String> {
        if self.kind == PageKind::Chapter { Some(&self.id) } else { self.chapter.as_ref() }
    }

    fn is_served(&self) -> bool {
        !(self.is_for_exams && self.kind == PageKind::Questions)
    }
}

impl Course {
    pub(crate) fn new(pages: Vec<Page>, images: HashMap<String, Image>, links: Site) -> Self {
        let mut course = Self { images, links, ..Self::default() };
        for (index, page) in pages.iter().enumerate().filter(|(_, page)| page.is_served()) {
            course.by_id[page.kind as usize].insert(page.id.clone(), index);
            if let Some(chapter) = page.chapter_id() {
                course.families.entry(chapter.clone()).or_default().push(index);
            }
            for question in page.quiz() {
                if let Entry::Vacant(entry) = course.by_name.entry(question.name.clone()) {
                    entry.insert(course.practice.len());
                    course.practice.push((index, question.clone()));
                }
            }
        }
        // Where a question is on two pages, the one that learners can practise counts.
        for (index, page) in pages.iter().enumerate().sorted_by_key(|(_, page)| page.is_for_exams) {
            for question in page.questions.iter().chain(&page.flashcard) {
                course.by_history.entry(question.version.history.clone()).or_insert_with(|| (index, question.clone()));
                course.by_version.insert(question.version.id, question.clone());
            }
        }
        Self { pages, ..course }
    }

    /// Everything that answers can be filed under.
    pub fn histories(&self) -> impl Iterator<Item = String> {
        let written = self.stored_questions().map(|question| question.version.history.clone());
        KINDS.iter().map(Kind::history).chain(written).unique()
    }

    /// The numbers come from the database, where they outlive any one course.
    pub fn with_items(mut self, items: HashMap<String, usize>) -> Self {
        for page in &mut self.pages {
            page.items =
                page.quiz().iter().filter_map(|question| items.get(&question.version.history).copied()).collect();
        }
        Self { items, ..self }
    }

    pub fn item(&self, history: &str) -> Option<usize> {
        self.items.get(history).copied()
    }

    /// Every page, with those that only exams draw on.
    pub fn all_pages(&self) -> &[Page] {
        &self.pages
    }

    pub fn pages(&self, kind: PageKind) -> impl Iterator<Item = &Page> {
        self.pages.iter().filter(move |page| page.kind == kind && page.is_served())
    }

    pub fn page(&self, kind: PageKind, id: &str) -> Option<&Page> {
        self.by_id[kind as usize].get(id).map(|&index| &self.pages[index])
    }

    /// It may be one that only exams draw on.
    pub fn page_of_file(&self, path: &str) -> Option<&Page> {
        self.pages.iter().filter(|page| page.file == path).max_by_key(|page| page.origin.rank())
    }

    /// A chapter, its pitfalls and its question files.
    pub fn family(&self, chapter: &str) -> impl Iterator<Item = &Page> {
        self.families.get(chapter).into_iter().flatten().map(|&index| &self.pages[index])
    }

    /// A practice question, and the page that it is on.
    pub fn question(&self, name: &str) -> Option<(&Page, &Arc<Question>)> {
        let (page, question) = &self.practice[*self.by_name.get(name)?];
        Some((&self.pages[*page], question))
    }

    pub fn practice_questions(&self) -> impl Iterator<Item = (&Page, &Arc<Question>)> {
        self.practice.iter().map(|(page, question)| (&self.pages[*page], question))
    }

    /// The practice questions and then those that are kept for exams, each once, with its item number.
    pub fn graded_questions(&self) -> impl Iterator<Item = (usize, &Page, &Question)> {
        let for_exams = self.pages.iter().filter(|page| page.is_for_exams);
        let for_exams = for_exams.flat_map(|page| page.questions.iter().map(move |question| (page, question)));
        (self.practice_questions().chain(for_exams))
            .filter_map(|(page, question)| Some((self.item(&question.version.history)?, page, &**question)))
            .unique_by(|(item, ..)| *item)
    }

    /// Every question, with those that are kept for exams, and every flashcard.
    pub fn stored_questions(&self) -> impl Iterator<Item = &Arc<Question>> {
        self.pages.iter().flat_map(|page| page.questions.iter().chain(&page.flashcard))
    }

    /// It may be one that is kept for exams.
    pub fn question_of_history(&self, history: &str) -> Option<(&Page, &Arc<Question>)> {
        self.by_history.get(history).map(|(page, question)| (&self.pages[*page], question))
    }

    /// It may be one that is kept for exams.
    pub fn question_of_version(&self, version: Uuid) -> Option<&Arc<Question>> {
        self.by_version.get(&version)
    }

    pub fn is_kept_for_exams(&self, history: &str) -> bool {
        self.question_of_history(history).is_some_and(|(page, question)| {
            page.is_for_exams && !matches!(question.version.shown.input, Input::Recall { .. })
        })
    }

    /// The page itself if it is a chapter, and otherwise the chapter that it belongs to.
    pub fn chapter_of(&self, page: &Page) -> Option<&Page> {
        self.pages.get(self.chapter_place(page))
    }

    /// Where the page's chapter comes in reading order. Pages without one come last.
    pub fn chapter_place(&self, page: &Page) -> usize {
        page.chapter_id()
            .and_then(|id| self.by_id[PageKind::Chapter as usize].get(id))
            .map_or(usize::MAX, |&place| place)
    }

    pub fn search(&self, query: &str) -> Results {
        self.index.get_or_init(|| Index::new(self)).search(query)
    }

    pub fn image(&self, path: &str) -> Option<&Image> {
        self.images.get(path)
    }
}
