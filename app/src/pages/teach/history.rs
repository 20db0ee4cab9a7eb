//! A page's revisions, and what one of them changed.

use jiff::Timestamp;
use leptos::prelude::*;
use serde::Deserialize;
use uuid::Uuid;

use super::editor;
use crate::Site;
use crate::parts::{link, listing, pager};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Draft,
    Published,
    Unpublished,
}

#[derive(Deserialize)]
pub struct Revision {
    pub path: String,
    pub number: i32,
    pub state: State,
    /// The stamp of the file underneath, as the author saw it.
    pub beneath: Uuid,
    created_at: Timestamp,
    author: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Change {
    None,
    Removed,
    Added,
}

/// Runs of changed lines, each with the lines around it.
pub struct Differences(pub Vec<Vec<(Change, String)>>);

impl Revision {
    pub(super) fn describe(&self, site: Site<'_>) -> String {
        let verb = ["Saved as a draft", "Published", "Unpublished"][self.state as usize];
        format!("{verb} by {} on {}", self.author.as_deref().unwrap_or("a deleted account"), site.time(self.created_at))
    }
}

impl Differences {
    pub(super) fn view(&self) -> AnyView {
        let line = |(change, text): &(Change, String)| match change {
            Change::None => view! { <span>{format!("  {text}")}</span> }.into_any(),
            Change::Removed => view! { <del>{format!("− {text}")}</del> }.into_any(),
            Change::Added => view! { <ins>{format!("+ {text}")}</ins> }.into_any(),
        };
        let hunk =
            |lines: &Vec<(Change, String)>| view! { <pre class="diff">{lines.iter().map(line).collect_view()}</pre> };
        if self.0.is_empty() {
            view! { <p>"The text is the same."</p> }.into_any()
        } else {
            self.0.iter().map(hunk).collect_view().into_any()
        }
    }
}

pub(super) fn address(path: &str) -> String {
    format!("/teach/pages/history?path={}", course::encode_path(path))
}

pub fn render(
    site: Site<'_>,
    path: &str,
    revisions: &[Revision],
    (shown, changes): (i32, &Differences),
    (page, has_more): (usize, bool),
) -> String {
    let restore =
        |number: i32, text: &str| link(format!("{}&revision={number}", editor::address(path)), text.to_owned());
    let row = |revision @ Revision { number, .. }: &Revision| {
        let changes = link(format!("{}&revision={number}&page={page}", address(path)), format!("Revision {number}"));
        vec![changes, revision.describe(site).into_any(), restore(*number, "Restore")]
    };
    let has_file = site.course.page_of_file(path).is_some_and(|page| page.origin.file_text().is_some());
    let content = view! {
        <div class="measure">
            <p class="lead">{link(editor::address(path), path.to_owned())}</p>
            <h2>{format!("What revision {shown} changed")}</h2>
            {changes.view()}
            {listing("Revisions", &["Changes", "Saved", "Go back"], revisions.iter().map(row).collect())}
            {pager(&format!("{}&page=", address(path)), page, has_more)}
            {has_file.then(|| view! { <p>{restore(0, "Restore the text of the file underneath")}</p> })}
        </div>
    };
    super::page(site, "/teach/pages", "History", content.into_any())
}
