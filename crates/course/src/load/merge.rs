//! Checking the files against one another, and laying later layers over earlier ones.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::identity::{self, Sighting};
use super::{Memory, MissingId, Origin, Source, page};
use crate::document::{Document, identifier};
use crate::markdown::{Renderer, Site};
use crate::problem::Report;
use crate::question::Question;
use crate::question::written::{self, Draft};
use crate::{Page, PageKind};

pub struct Checked {
    pub layer: usize,
    pub document: Document,
    pub report: Report,
    page: Page,
    /// Each with its id, written or derived.
    pub drafts: Vec<(String, Draft)>,
}

impl Checked {
    pub fn missing_ids(&self) -> impl Iterator<Item = MissingId> {
        let unwritten = self.drafts.iter().filter(|(_, draft)| draft.written_id.is_none());
        unwritten.map(|(id, draft)| MissingId {
            file: self.document.path.clone(),
            after_line: draft.heading_end,
            id: id.clone(),
        })
    }
}

/// The sources are added to `site`.
pub fn check(sources: &[Source], site: &mut Site) -> Vec<Checked> {
    let mut reports = vec![Report::default(); sources.len()];
    let documents = sources.iter().zip(&mut reports).map(|(source, report)| source.outline(report)).collect_vec();

    for document in documents.iter().filter(|document| !document.front_matter.draft) {
        site.files.insert(document.path.to_lowercase(), (document.kind, document.id.clone()));
        site.anchors.insert((document.kind, document.id.clone()), document.anchors.clone());
    }

    let mut pages = Vec::new();
    for ((source, document), mut report) in sources.iter().zip(documents).zip(reports) {
        // A draft's links to its own headings must work too.
        let own = (document.kind, document.id.clone());
        let served_anchors = site.anchors.insert(own.clone(), document.anchors.clone());
        let mut renderer = Renderer { document: &document, site, report: &mut report };
        let page = page::render(&mut renderer);
        let drafts = document
            .questions
            .iter()
            .filter_map(|text| written::read(&mut renderer, text))
            .map(|draft| (String::new(), draft))
            .collect();
        match served_anchors {
            Some(anchors) => site.anchors.insert(own, anchors),
            None => site.anchors.remove(&own),
        };
        if let Some(chapter) =
            page.chapter.as_ref().filter(|chapter| !site.anchors.contains_key(&(PageKind::Chapter, (*chapter).clone())))
        {
            let line = document.text.lines().position(|line| line.starts_with("chapter")).unwrap_or(0) as u32 + 1;
            report.warn(
                line,
                format!("There is no chapter `{chapter}` here."),
                "Give the chapter's file name without its number and ending.",
            );
        }
        pages.push(Checked { layer: source.layer, document, report, page, drafts });
    }
    report_clashes(sources, &mut pages);
    name_questions(&mut pages);
    pages
}

/// Within a layer, ids are unique. The page that changed gets the error.
fn report_clashes(sources: &[Source], pages: &mut [Checked]) {
    let (mut page_ids, mut question_ids) = (HashMap::new(), HashMap::new());
    for index in (0..pages.len()).sorted_by_key(|&index| (!sources[index].is_proven, &sources[index].path)) {
        let Checked { layer, document, report, drafts, .. } = &mut pages[index];
        if document.front_matter.draft {
            continue;
        }
        let owner = page_ids.entry((*layer, document.kind, document.id.clone())).or_insert(document.path.clone());
        if *owner != document.path {
            report.error(
                1,
                format!("`{owner}` has the id `{}` too.", document.id),
                "Rename one of the files, or set `id:` in its front matter.",
            );
        }
        for (id, line) in drafts.iter().filter_map(|(_, draft)| Some((draft.written_id.as_ref()?, draft.listing.line)))
        {
            let place = format!("{}:{line}", document.path);
            let first =
                question_ids.entry((*layer, document.front_matter.priority, id.clone())).or_insert(place.clone());
            if *first != place {
                report.error(
                    line,
                    format!("The id `{id}` is taken by the question at {first}."),
                    "Give this question another id.",
                );
            }
        }
    }
}

/// A question without an id gets one from its file and its heading.
fn name_questions(pages: &mut [Checked]) {
    const WORDS: usize = 8;
    let mut taken: HashSet<String> =
        pages.iter().flat_map(|page| &page.drafts).filter_map(|(_, draft)| draft.written_id.clone()).collect();
    let mut repeats: HashMap<String, usize> = HashMap::new();
    for page in pages {
        for (name, draft) in &mut page.drafts {
            *name = draft.written_id.clone().unwrap_or_else(|| {
                let words = identifier(&draft.listing.title).split('-').take(WORDS).join("-");
                let plain: String = identifier(&format!("{} {words}", page.document.id)).chars().take(60).collect();
                let repeat = repeats.entry(plain.clone()).or_default();
                loop {
                    *repeat += 1;
                    let name = if *repeat == 1 { plain.clone() } else { format!("{plain}-{repeat}") };
                    if taken.insert(name.clone()) {
                        break name;
                    }
                }
            });
        }
    }
}

pub fn combine(mut checked: Vec<Checked>, memory: &mut Memory) -> Vec<Page> {
    checked.retain(|page| !page.document.front_matter.draft);
    let mut served: Vec<Checked> = Vec::new();
    let mut places: HashMap<(PageKind, String), usize> = HashMap::new();
    let mut order: Vec<(usize, u32)> = Vec::new();
    for mut page in checked {
        let place = *places.entry((page.page.kind, page.page.id.clone())).or_insert(served.len());
        page.page.origin = Origin {
            layer: page.layer,
            priority: page.document.front_matter.priority,
            text: std::mem::take(&mut page.document.text),
            question_ids: page.drafts.iter().filter_map(|(_, draft)| draft.written_id.clone()).collect(),
            ..Origin::default()
        };
        if let Some(earlier) = served.get_mut(place) {
            inherit(&mut page.page, &mut earlier.page);
            order[place].1 = page.document.front_matter.order.unwrap_or(order[place].1);
            *earlier = page;
        } else {
            order.push((page.layer, page.document.number.unwrap_or(u32::MAX)));
            served.push(page);
        }
    }
    in_reading_order(attach_questions(served, memory), &order)
}

fn inherit(page: &mut Page, earlier: &mut Page) {
    page.origin.beneath = Some(std::mem::take(&mut earlier.origin.text));
    for (name, own, theirs) in
        [("part", &mut page.part, &earlier.part), ("chapter", &mut page.chapter, &earlier.chapter)]
    {
        if let (None, Some(value)) = (&own, theirs) {
            page.origin.inherited.push((name, value.as_str().into()));
            *own = Some(value.clone());
        }
    }
}

fn attach_questions(served: Vec<Checked>, memory: &mut Memory) -> Vec<Page> {
    let sightings = served
        .iter()
        .flat_map(|page| page.drafts.iter().map(|(name, draft)| Sighting { page: page.page.address(), name, draft }))
        .collect_vec();
    let mut histories = identity::recognise(&sightings, memory).into_iter();
    let mut pages = Vec::new();
    // By id: the rank, whether it is kept for exams, and the question.
    let mut latest: HashMap<String, (_, bool, Arc<Question>)> = HashMap::new();
    for Checked { mut page, drafts, .. } in served {
        let rank = page.origin.rank();
        for ((name, draft), history) in drafts.into_iter().zip(&mut histories) {
            let question = Arc::new(Question::new(name.clone(), history, draft.shown, draft.key, draft.listing));
            if latest.get(&name).is_none_or(|(known, ..)| *known < rank) {
                latest.insert(name, (rank, page.is_for_exams, question.clone()));
            }
            page.questions.push(question);
        }
        pages.push(page);
    }
    for page in &mut pages {
        let is_for_exams = page.is_for_exams;
        let replace = |question: &Arc<Question>| {
            Some(&latest[&question.name])
                .filter(|(_, kept_back, _)| is_for_exams || !kept_back)
                .map(|(.., question)| question.clone())
        };
        page.questions = page.questions.iter().filter_map(replace).collect();
    }
    pages
}

/// Chapters go by part, in the order in which the parts first appear, then by number. Other pages follow their chapter.
fn in_reading_order(pages: Vec<Page>, order: &[(usize, u32)]) -> Vec<Page> {
    let mut pages =
        pages.into_iter().zip(order).sorted_by_key(|(page, order)| (page.kind, **order, page.id.clone())).collect_vec();
    let parts: Vec<Option<String>> = pages.iter().map(|(page, _)| page.part.clone()).unique().collect();
    pages.sort_by_cached_key(|(page, (layer, number))| {
        (page.kind, parts.iter().position(|part| *part == page.part), *number, *layer)
    });
    let chapters: HashMap<String, usize> = pages
        .iter()
        .filter(|(page, _)| page.kind == PageKind::Chapter)
        .map(|(page, _)| page.id.clone())
        .zip(0..)
        .collect();
    let home =
        |page: &Page| page.chapter.as_ref().and_then(|chapter| chapters.get(chapter)).copied().unwrap_or(usize::MAX);
    pages
        .into_iter()
        .map(|(page, _)| page)
        .sorted_by_key(|page| (page.kind, if page.kind == PageKind::Chapter { 0 } else { home(page) }))
        .collect()
}
