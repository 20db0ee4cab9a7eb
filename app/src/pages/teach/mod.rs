//! The instructors' pages.

pub mod assignment;
pub mod class;
pub mod classes;
pub mod editor;
pub mod exchange;
pub mod history;
pub mod learner;
pub mod pages;
pub mod people;
pub mod question;
pub mod questions;

use leptos::prelude::*;

use crate::frame::Frame;
use crate::parts::tabs;
use crate::{Role, Site};

/// The last is for admins.
const TABS: [(&str, &str); 5] = [
    ("/teach", "Classes"),
    ("/teach/pages", "Pages"),
    ("/teach/questions", "Questions"),
    ("/teach/exchange", "Import and export"),
    ("/teach/people", "People"),
];

/// `tab` is the address of the tab that the page is under.
fn page(site: Site<'_>, tab: &str, title: &str, content: AnyView) -> String {
    let tabs = tabs("Teaching", &TABS[..TABS.len() - usize::from(site.visitor.role < Role::Admin)], tab);
    let heading = title.to_owned();
    let content = view! { <div class="teach">{tabs}<h1>{heading}</h1>{content}</div> };
    Frame { is_focused: true, ..Frame::new(title, "/teach") }.render(site, content.into_any())
}
