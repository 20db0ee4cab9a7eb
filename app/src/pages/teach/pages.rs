//! Every page of the course, and the ways to add one.

use course::{Page, PageKind, encode_path};
use leptos::prelude::*;

use super::editor;
use super::history::{Revision, State};
use crate::forms::Action;
use crate::parts::{link, listing};
use crate::{Filled, Site};

const KINDS: [(&str, &str); 3] =
    [("chapter", "Chapters"), ("pitfall pair", "Pitfall pairs"), ("page of questions", "Pages of questions")];

/// A page that has been saved in the browser.
pub struct Edited {
    pub latest: Revision,
    pub has_file_changed: bool,
}

pub struct Upload {
    pub name: String,
    /// The path that it got, or why it was left out.
    pub outcome: Result<String, &'static str>,
}

pub fn render(site: Site<'_>, edited: &[Edited], images: &[String], uploads: &[Upload]) -> String {
    let new = PageKind::ALL.map(|kind| {
        let class = if kind == PageKind::Chapter { "button primary" } else { "button" };
        view! { <a class=class href=format!("/teach/pages/edit?template={}", kind.folder())>{format!("New {}", KINDS[kind as usize].0)}</a> }
    });
    let upload = |Upload { name, outcome }: &Upload| {
        let outcome = match outcome {
            Ok(path) if path.starts_with("images/") => format!("✓ Added as {path}").into_any(),
            Ok(path) => {
                let next = site.course.page_of_file(path).map_or("Look it over and publish it".to_owned(), |page| {
                    format!("Publishing it will replace the page “{}”", page.title)
                });
                link(editor::address(path), format!("✓ Saved as a draft. {next}"))
            }
            Err(reason) => format!("✗ {reason}").into_any(),
        };
        vec![name.clone().into_any(), outcome]
    };
    let edited_row = |Edited { latest, has_file_changed }: &Edited| {
        let page = site.course.page_of_file(&latest.path).filter(|page| page.origin.is_published());
        let flag = match latest.state {
            State::Published if page.is_none() => Some("⚑ It has errors, so it is not served"),
            State::Unpublished => None,
            _ => has_file_changed.then_some("⚑ The file underneath has changed"),
        };
        let name = (
            link(editor::address(&latest.path), latest.path.clone()),
            flag.map(|flag| view! { <b class="flag">{flag}</b> }),
        );
        vec![name.into_any(), latest.describe(site).into_any()]
    };
    let page_row = |page: &Page| {
        let origin = if page.origin.is_published() {
            "Published here"
        } else if page.origin.is_built_in() {
            "Built in"
        } else {
            "Content folder"
        };
        let copy = view! { <a href=format!("/teach/pages/edit?copy={}", encode_path(&page.file)) aria-label=format!("Copy {}", page.title)>"Copy"</a> };
        vec![link(editor::address(&page.file), page.title.clone()), origin.into_any(), copy.into_any()]
    };
    let pages = PageKind::ALL.map(|kind| {
        let rows = site.course.all_pages().iter().filter(|page| page.kind == kind).map(page_row).collect();
        listing(KINDS[kind as usize].1, &["Edit", "From", "New page from it"], rows)
    });
    let image_row = |path: &String| {
        let (markdown, fields) = (format!("![What it shows](../{path})"), vec![("path", path.clone())]);
        let delete = view! { <details><summary>"Delete"</summary><Action address="/teach/images/delete" label="Delete it for good" fields /></details> };
        vec![
            view! { <a href=format!("/files/{}", encode_path(path))><code>{markdown}</code></a> }.into_any(),
            delete.into_any(),
        ]
    };
    let form = Filled::default();
    let kind =
        form.choice("Markdown files are", "kind", &PageKind::ALL.map(|kind| (kind.folder(), KINDS[kind as usize].1)));
    let replace = form.checkbox("replace", "yes".to_owned(), "Replace images of the same name".to_owned());
    let content = view! {
        <div class="measure">
            <div class="actions">{new}</div>
            {listing("Your upload", &["File", "Result"], uploads.iter().map(upload).collect())}
            {listing("Edited here", &["Page", "Latest revision"], edited.iter().map(edited_row).collect())}
            <h2>"Upload"</h2>
            <form method="post" action="/teach/pages/upload" enctype="multipart/form-data">
                <div class="fields">
                    <label class="field"><span>"Markdown and images"</span><input type="file" name="files" multiple accept=".md,.markdown,.png,.jpg,.jpeg,.svg,.gif,.webp,.avif" /></label>
                    {kind}
                </div>
                {replace}
                <p class="aside">"Up to 50 files and 25 MiB at a time; 1 MiB for a page and 5 MiB for an image. Markdown becomes drafts."</p>
                <button>"Upload"</button>
            </form>
            {listing("Uploaded images", &["In a page", "Remove"], images.iter().map(image_row).collect())}
            {pages}
        </div>
    };
    super::page(site, "/teach/pages", "Pages", content.into_any())
}
