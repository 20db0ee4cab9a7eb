//! Rendering a file's prose as a page.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Tag};

use super::Origin;
use crate::document::identifier;
use crate::markdown::{Context, Located, Renderer, element_end, plain_text};
use crate::question::{Input, Key, Listing, Question, Shown, Solution};
use crate::{Html, Page, PageKind};

/// The page, without its questions.
pub fn render(renderer: &mut Renderer<'_>) -> Page {
    let document = renderer.document;
    let end = document.text.len();
    let starts: Vec<usize> = document
        .sections
        .iter()
        .filter(|section| section.heading.level == 2)
        .map(|section| section.start)
        .chain([end])
        .collect();
    let cuts = match (document.kind, starts.as_slice()) {
        (PageKind::Pitfall, &[left, right, after, ..]) => Some([left, right, after]),
        (PageKind::Pitfall, _) => renderer.report.fail(
            1,
            "A pitfall needs two sides.",
            "Give each its own `##` heading, or move the file to chapters/.",
        ),
        _ => None,
    };
    let opening = prose(renderer, 0..cuts.map_or(end, |[left, ..]| left));
    let mut html = |range: Range<usize>| renderer.html(&prose(renderer, range), Context::Page);
    let sides = cuts.map(|[left, right, after]| [html(left..right), html(right..after)]);
    let after_sides = cuts.map_or_else(Html::default, |[.., after]| html(after..end));

    let matter = &document.front_matter;
    let is_language_tag =
        |lang: &&String| lang.chars().all(|character| character.is_ascii_alphanumeric() || character == '-');
    let page = Page {
        kind: document.kind,
        id: document.id.clone(),
        file: document.path.clone(),
        title: document.title.clone(),
        summary: summary(&opening),
        part: matter.part.clone(),
        chapter: matter.chapter.as_deref().map(identifier),
        lang: matter.lang.as_ref().filter(is_language_tag).map_or("en", String::as_str).to_owned(),
        is_for_exams: matter.is_for_exams(),
        body: renderer.html(&opening, Context::Page),
        sides,
        after_sides,
        contents: document
            .sections
            .iter()
            .map(|section| section.heading.clone())
            .filter(|heading| heading.level <= 3)
            .collect(),
        questions: Vec::new(),
        flashcard: None,
        origin: Origin::default(),
        items: Vec::new(),
        address: document.kind.address(&document.id),
    };
    Page { flashcard: flashcard(&page).map(Arc::new), ..page }
}

/// The title is the front. The learner recalls how the two differ, turns it over and marks it.
fn flashcard(page: &Page) -> Option<Question> {
    let [left, right] = page.sides.as_ref()?;
    // The back is shown away from its page.
    let back = format!("{}{left}{right}{}", page.body, page.after_sides)
        .replace(r##"<a href="#"##, &format!(r#"<a href="{}#"#, page.address()));
    let input = Input::Recall { back: Html::trusted(back) };
    let shown = Shown { title: Html::from_text(&page.title), body: Html::default(), input };
    let key = Key { solution: Solution::Recall, explanation: Html::default(), see: Html::default() };
    let listing = Listing { title: page.title.clone(), ..Listing::default() };
    Some(Question::new(page.id.clone(), format!("card/{}", page.id), shown, key, listing))
}

fn prose(renderer: &Renderer<'_>, within: Range<usize>) -> Vec<Located> {
    let overlaps = renderer.document.prose.iter().map(|range| range.start.max(within.start)..range.end.min(within.end));
    overlaps.filter(|range| !range.is_empty()).flat_map(|range| renderer.events(range)).collect()
}

/// The first paragraph without its links, since it is shown inside one.
fn summary(events: &[Located]) -> Html {
    let Some(start) = events.iter().position(|(event, _)| matches!(event, Event::Start(Tag::Paragraph))) else {
        return Html::default();
    };
    let ticked = |(event, line): &Located| match event {
        Event::Code(code) => (Event::Text(format!("`{code}`").into()), *line),
        other => (other.clone(), *line),
    };
    Html::from_text(&plain_text(&events[start..element_end(events, start)].iter().map(ticked).collect::<Vec<_>>()))
}
