//! The list of pitfall pairs.

use course::{Page, PageKind};
use leptos::prelude::*;

use crate::Site;
use crate::frame::Frame;
use crate::parts::Tile;

pub fn render(site: Site<'_>) -> String {
    let tile = |page: &Page| {
        let (address, title, text, tally) =
            (page.address(), page.title.clone(), page.summary.clone(), site.tally([page]));
        view! { <Tile address title text tally /> }
    };
    let tiles: Vec<_> = site.course.pages(PageKind::Pitfall).map(tile).collect();
    let lead = if tiles.is_empty() {
        "This course has no pitfall pairs yet. They go in the content folder, under pitfalls/."
    } else {
        "Each pair puts two things that are easy to mix up side by side, with a rule to tell them apart."
    };
    let content = view! { <h1>"Pitfall pairs"</h1><p class="lead">{lead}</p><ul class="tiles">{tiles}</ul> };
    Frame::new("Pitfall pairs", "/pitfalls").wide().render(site, content.into_any())
}
