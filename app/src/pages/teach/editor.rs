//! The editor, with the learner's view of the text beside it.

use course::load::Preview;
use course::{Problem, Severity};
use leptos::prelude::*;
use uuid::Uuid;

use super::history::{self, Differences, Revision, State};
use crate::pages::reading::Article;
use crate::parts::{CodeField, Notice, Phrase, counted, link};
use crate::quiz::{Card, CardState, Quiz};
use crate::{Filled, Site};

pub struct Editor {
    /// It has no `path` until the first save.
    pub form: Filled,
    pub preview: Preview,
    pub latest: Option<Revision>,
    /// The new stamp of the file underneath, and how it differs from the text. It has no differences if it is gone.
    pub changed_file: Option<(Uuid, Option<Differences>)>,
    pub remark: Remark,
}

/// How the text in the editor came to be there.
pub enum Remark {
    None,
    Unsaved,
    Restoring(i32),
    KeptAsDraft,
    /// From the text that someone else saved to this one.
    Conflict(Differences),
    /// How many questions, and the problems of the imported file.
    Imported(usize, Vec<Problem>),
}

pub fn address(path: &str) -> String {
    format!("/teach/pages/edit?path={}", course::encode_path(path))
}

pub fn render(site: Site<'_>, editor: &Editor) -> String {
    let Editor { form, latest, changed_file, remark, .. } = editor;
    let path = form.fields.get("path");
    let served = path.and_then(|path| site.course.page_of_file(path));
    let is_published = served.is_some_and(|page| page.origin.is_published());
    let seen = match (served, latest.as_ref().map(|latest| latest.state)) {
        (Some(page), _) if page.is_for_exams => "Its questions are kept for assigned exams.".into_any(),
        (Some(page), Some(State::Published)) if is_published => link(page.address(), "Learners see it.".to_owned()),
        (Some(page), _) if is_published => {
            link(page.address(), "Learners see the revision that was last published.".to_owned())
        }
        (Some(page), _) => link(page.address(), "Learners see the page from the course's files.".to_owned()),
        (None, _) => "Learners do not see it.".into_any(),
    };
    let saved = latest.as_ref().map(
        |latest| view! { {latest.describe(site)}" ("{link(history::address(&latest.path), "history".to_owned())}"). " },
    );
    let changed_file = changed_file.as_ref().map(|(stamp, differences)| {
        let text = match differences {
            Some(_) => "The file underneath this page has changed since. Lines with + are in the file, and lines with − are in this text.",
            None => "The file underneath this page has left the course since.",
        };
        let seen = form.checkbox("seen_beneath", stamp.to_string(), "I have dealt with this change".to_owned());
        view! { <div id="sw-beneath"><Notice text />{differences.as_ref().map(Differences::view)}{seen}</div> }
    });
    let name = path
        .is_none()
        .then(|| form.input("Name in its address (optional; a number in front sets its place)", "name", "text", "off"));
    let (hidden, text, objection) = (
        ["path", "kind", "base", "beneath"].map(|name| form.hidden(name)),
        form.fields.text("text").to_owned(),
        form.notice("text"),
    );
    let is_unsaved = !matches!(remark, Remark::None | Remark::KeptAsDraft);
    let (remark, preview) = (explain(remark), preview_pane(site, &editor.preview));
    let content = view! {
        <p class="aside" id="sw-state">{saved}{seen}</p>
        {remark}
        <div class="workbench editor">
            <form id="sw-editor" method="post" action="/teach/pages/edit" data-live="sw-preview" data-unsaved=is_unsaved.then_some("")>
                {hidden}
                {changed_file}
                <div class="actions">
                    <button name="intent" value="draft">"Save as a draft"</button>
                    <button class="primary" name="intent" value="publish">"Publish"</button>
                    {is_published.then(|| view! { <button name="intent" value="unpublish">"Unpublish"</button> })}
                    <noscript><button>"Preview"</button></noscript>
                </div>
                {name}
                {objection}
                <CodeField label="Markdown" name="text" text rows=28 />
            </form>
            {preview}
        </div>
    };
    super::page(site, "/teach/pages", path.unwrap_or("New page"), content.into_any())
}

fn explain(remark: &Remark) -> AnyView {
    let notice = |text: &str| view! { <Notice text=text.to_owned() /> }.into_any();
    match remark {
        Remark::None | Remark::Unsaved => ().into_any(),
        Remark::Restoring(0) => notice(
            "This is the text of the file underneath. Publish it, or unpublish the page to follow the file again.",
        ),
        Remark::Restoring(number) => {
            notice(&format!("This is the text of revision {number}. Publish it to restore it."))
        }
        Remark::KeptAsDraft => notice("The page has errors, so it was not published. Your text is saved as a draft."),
        Remark::Conflict(differences) => {
            let text = "Someone saved this page while you were editing, so your text is not saved yet. Lines with − are theirs, and lines with + are yours. Take over what you want, then save again. Their revision stays in the history.";
            (notice(text), differences.view()).into_any()
        }
        Remark::Imported(converted, problems) => {
            let left_out = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
            let text = format!(
                "Imported {}, with {}. Nothing is saved yet.",
                counted(*converted, "question"),
                counted(left_out, "error")
            );
            (notice(&text), problem_list(problems, " of the imported file")).into_any()
        }
    }
}

/// The script finds a problem's line in the editor by `data-line`.
pub(super) fn problem_list(problems: &[Problem], of_what: &'static str) -> AnyView {
    let item = |Problem { line, severity, message, fix, excerpt, .. }: &Problem| {
        let (kind, text, excerpt) = (format!("{severity:?}"), format!(" {message} {fix}"), excerpt.clone());
        let place =
            view! { <b data-line=of_what.is_empty().then_some(*line)>{format!("{kind} in line {line}{of_what}:")}</b> };
        view! { <li class=kind.to_lowercase()>{place}<Phrase text />{(!excerpt.is_empty()).then(|| view! { <code>{excerpt}</code> })}</li> }
    };
    (!problems.is_empty())
        .then(|| view! { <ul class="problems">{problems.iter().map(item).collect_view()}</ul> })
        .into_any()
}

fn preview_pane(site: Site<'_>, Preview { page, problems }: &Preview) -> AnyView {
    let card = |question: &std::sync::Arc<course::question::Question>| Card {
        version: question.version.clone(),
        state: CardState::Unanswered { key: question.key.clone() },
    };
    let quiz = Quiz { cards: page.questions.iter().map(card).collect(), ..Quiz::default() };
    let (article, summary) = (
        view! { <Article site page quiz=&quiz /> },
        if problems.is_empty() { "✓ No problems".to_owned() } else { counted(problems.len(), "problem") },
    );
    let problems = problem_list(problems, "");
    view! { <section id="sw-preview" class="preview" aria-label="Preview"><p class="aside" role="status">{summary}</p>{problems}{article}</section> }.into_any()
}

/// For the script to put in place.
pub fn preview(site: Site<'_>, preview: &Preview) -> String {
    preview_pane(site, preview).to_html()
}
