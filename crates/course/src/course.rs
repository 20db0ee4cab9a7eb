//! The course as requests see it: parsed, checked and rendered once, and never changed.

use std::collections::HashMap;
use std::sync::Arc;

use uuid::Uuid;

use crate::question::Question;
use crate::{Html, encode_path};

#[derive(Default)]
pub struct Course {
    /// Chapters in reading order, then pitfalls, then question files.
    pub(crate) pages: Vec<Page>,
    /// Indexes into `pages`, for each kind by id.
    by_id: [HashMap<String, usize>; 3],
    /// For each chapter, the pages that belong to it, itself first.
    families: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, (usize, Arc<Question>)>,
    by_version: HashMap<Uuid, Arc<Question>>,
    images: HashMap<String, Image>,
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
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub level: u8,
    pub text: String,
    pub anchor: String,
}

#[derive(Clone)]
pub struct Image {
    pub media_type: &'static str,
    pub bytes: Arc<[u8]>,
}

impl PageKind {
    /// The first part of a page's address.
    pub fn section(self) -> &'static str {
        ["chapters", "pitfalls", "practice"][self as usize]
    }

    pub fn from_section(section: &str) -> Option<Self> {
        [Self::Chapter, Self::Pitfall, Self::Questions].into_iter().find(|kind| kind.section() == section)
    }

    pub(crate) fn address(self, id: &str) -> String {
        format!("/{}/{}", self.section(), encode_path(id))
    }
}

impl Page {
    pub fn address(&self) -> String {
        self.kind.address(&self.id)
    }

    /// The questions that learners may practise.
    pub fn quiz(&self) -> &[Arc<Question>] {
        if self.is_for_exams { &[] } else { &self.questions }
    }

    fn is_served(&self) -> bool {
        !(self.is_for_exams && self.kind == PageKind::Questions)
    }
}

impl Course {
    pub(crate) fn new(pages: Vec<Page>, images: HashMap<String, Image>) -> Self {
        let mut course = Self { images, ..Self::default() };
        for (index, page) in pages.iter().enumerate().filter(|(_, page)| page.is_served()) {
            course.by_id[page.kind as usize].insert(page.id.clone(), index);
            if let Some(chapter) = if page.kind == PageKind::Chapter { Some(&page.id) } else { page.chapter.as_ref() } {
                course.families.entry(chapter.clone()).or_default().push(index);
            }
            for question in page.quiz() {
                course.by_name.entry(question.name.clone()).or_insert_with(|| (index, question.clone()));
                course.by_version.insert(question.version.id, question.clone());
            }
        }
        Self { pages, ..course }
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

    /// A chapter, its pitfalls and its question files.
    pub fn family(&self, chapter: &str) -> impl Iterator<Item = &Page> {
        self.families.get(chapter).into_iter().flatten().map(|&index| &self.pages[index])
    }

    /// A practice question, and the page that it is on.
    pub fn question(&self, name: &str) -> Option<(&Page, &Arc<Question>)> {
        self.by_name.get(name).map(|(page, question)| (&self.pages[*page], question))
    }

    pub fn question_of_version(&self, version: Uuid) -> Option<&Arc<Question>> {
        self.by_version.get(&version)
    }

    pub fn practice_questions(&self) -> impl Iterator<Item = &Arc<Question>> {
        self.by_version.values()
    }

    pub fn image(&self, path: &str) -> Option<&Image> {
        self.images.get(path)
    }
}
