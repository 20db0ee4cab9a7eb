//! What surrounds every page: the document, the header and the course navigation.

use std::sync::LazyLock;

use course::study::Tally;
use course::{Course, Heading, Page, PageKind, escape};
use leptos::prelude::*;

use crate::assets::{SCRIPT, STYLE, icon};
use crate::parts::rows;
use crate::{Role, Site};

/// One page's place in the frame.
#[derive(Default)]
pub struct Frame<'a> {
    pub title: &'a str,
    /// The address that the navigation marks as current.
    pub address: &'a str,
    pub contents: Vec<Heading>,
    /// Tools use the width that reading does not need.
    pub is_wide: bool,
    /// An exam is sat without the chapters beside it.
    pub is_focused: bool,
}

const SECTIONS: [(&str, &str); 7] = [
    ("/review", "Review"),
    ("/exams", "Exams"),
    ("/progress", "Progress"),
    ("/pitfalls", "Pitfalls"),
    ("/drills", "Drills"),
    ("/labs", "Labs"),
    ("/playground", "Playground"),
];

/// The script changes some controls, so the page is not drawn before it has run.
static HEAD: LazyLock<String> = LazyLock::new(|| {
    view! {
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="stylesheet" href=STYLE.address.as_str() />
        <link rel="icon" href=icon() />
        <script type="module" blocking="render" src=SCRIPT.address.as_str()></script>
    }
    .to_html()
});

impl<'a> Frame<'a> {
    pub fn new(title: &'a str, address: &'a str) -> Self {
        Self { title, address, ..Self::default() }
    }

    pub fn wide(self) -> Self {
        Self { is_wide: true, ..self }
    }

    pub fn render(self, site: Site<'_>, content: AnyView) -> String {
        let section = |(address, name): (&str, &str)| {
            let mark = if self.address.starts_with(address) { r#" aria-current="true""# } else { "" };
            [r#"<a href=""#, address, "\"", mark, ">", name, "</a>"].concat()
        };
        let sections = rows(SECTIONS.map(section).concat());
        let title = format!("{} · Streamwise", self.title);
        let chapters = (!self.is_focused).then(|| view! { <CourseNavigation site current=self.address /> });
        let teach = (site.visitor.role >= Role::Instructor).then(|| section(("/teach", "Teach")));
        let account =
            section(if site.visitor.name.is_some() { ("/account", "Account") } else { ("/sign-in", "Sign in") });
        let to_chapters = if self.is_focused { "/#sw-chapters" } else { "#sw-chapters" };
        let layout = match self {
            Self { is_focused: true, .. } => "focused",
            Self { is_wide: true, .. } => "columns wide",
            _ => "columns",
        };
        let document = view! {
            <html lang="en">
                <head>
                    {rows(HEAD.clone())}
                    <title>{title}</title>
                </head>
                <body>
                    <header class="top">
                        <a class="skip" href="#sw-main">"Skip to the content"</a>
                        <a class="brand" href="/">"Streamwise"</a>
                        <nav aria-label="Sections"><a class="to-chapters" href=to_chapters>"Chapters"</a>{sections}</nav>
                        <form action="/search" role="search"><input type="search" name="q" placeholder="Search" aria-label="Search the course" aria-keyshortcuts="/" /></form>
                        <div class="own" inner_html=teach.unwrap_or_default() + &account></div>
                    </header>
                    <div class=layout>
                        <main id="sw-main">{content}</main>
                        <Contents headings=self.contents />
                        {chapters}
                    </div>
                </body>
            </html>
        };
        let mut html = String::with_capacity(64 * 1024);
        html.push_str("<!DOCTYPE html>");
        document.to_html_with_buf(&mut html, &mut Default::default(), true, false, Vec::new());
        html
    }
}

/// The chapters in order, in runs that share a part.
pub fn parts(course: &Course) -> Vec<(String, Vec<&Page>)> {
    let chapters: Vec<&Page> = course.pages(PageKind::Chapter).collect();
    let runs: Vec<&[&Page]> = chapters.chunk_by(|a, b| a.part == b.part).collect();
    let unnamed = if runs.len() > 1 { "More chapters" } else { "Chapters" };
    runs.iter().map(|run| (run[0].part.as_deref().unwrap_or(unnamed).to_owned(), run.to_vec())).collect()
}

#[component]
fn CourseNavigation<'a>(site: Site<'a>, current: &'a str) -> AnyView {
    let mut markup = String::with_capacity(4096);
    for (name, pages) in parts(site.course) {
        markup.extend(["<p>", &escape(&name), "</p><ol>"]);
        for page in pages {
            let address = page.address();
            let (mark, score) = (
                if address == current { r#" aria-current="page""# } else { "" },
                score(site.tally([page]), address == current),
            );
            markup.extend([
                r#"<li><a href=""#,
                &address,
                "\"",
                mark,
                "><span>",
                &escape(&page.title),
                "</span>",
                &score,
                "</a></li>",
            ]);
        }
        markup += "</ol>";
    }
    let parts = rows(markup);
    view! { <nav id="sw-chapters" class="chapters" aria-label="Chapters">{parts}</nav> }.into_any()
}

/// The current chapter's has an id, so that an answer can update it in place.
pub fn score(tally: Tally, is_current: bool) -> String {
    let (id, Tally { right, answered, total }) = (if is_current { r#" id="sw-score""# } else { "" }, tally);
    match answered {
        0 => ["<small", id, "></small>"].concat(),
        _ if right == total => format!(r#"<small{id} class="score done">✓ {right}/{total}</small>"#),
        _ => format!(r#"<small{id} class="score">{right}/{total}</small>"#),
    }
}

#[component]
fn Contents(headings: Vec<Heading>) -> AnyView {
    if headings.len() < 2 {
        return ().into_any();
    }
    let entry = |Heading { level, text, anchor }: &Heading| {
        [
            if *level > 2 { r#"<li class="sub">"# } else { "<li>" },
            r##"<a href="#"##,
            &course::encode_path(anchor),
            r#"">"#,
            &escape(text),
            "</a></li>",
        ]
        .concat()
    };
    let entries: String = headings.iter().map(entry).collect();
    view! { <nav class="contents" aria-label="On this page"><p>"On this page"</p><ol inner_html=entries></ol></nav> }
        .into_any()
}
