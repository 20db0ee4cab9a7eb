//! Importing questions, and the downloads.

use course::Problem;
use leptos::prelude::*;

use super::editor::problem_list;
use crate::Site;
use crate::parts::{Notice, phrase};

const DOWNLOADS: [(&str, &str, &str); 3] = [
    (
        "course.zip",
        "The whole course",
        "Markdown and images, with the pages published here. Unpacked, `streamwise --no-builtin --content DIR` serves it as it is now.",
    ),
    (
        "questions.gift",
        "The questions as GIFT",
        "For Moodle. Comments in the file name the questions that GIFT cannot express.",
    ),
    ("flashcards.txt", "The flashcards for Anki", "One card for each pitfall pair. In Anki, choose File, then Import."),
];

pub fn render(site: Site<'_>, refusal: Option<&str>, problems: &[Problem]) -> String {
    let downloads = DOWNLOADS.map(|(file, title, text)| view! { <li><a href=format!("/teach/exchange/{file}") download="">{title}</a><small>{phrase(text)}</small></li> });
    let (refusal, problems) =
        (refusal.map(|text| view! { <Notice text=text.to_owned() /> }), problem_list(problems, " of the file"));
    let content = view! {
        <div class="measure">
            <h2>"Import questions"</h2>
            <p>"From Moodle's GIFT or Aiken, or from markdown with lettered options, up to 4 MiB. They open in the editor, with a list of what could not be converted."</p>
            {refusal}
            {problems}
            <form method="post" action="/teach/exchange/import" enctype="multipart/form-data" class="fields">
                <label class="field"><span>"The file"</span><input type="file" name="file" /></label>
                <button class="primary">"Import"</button>
            </form>
            <h2>"Download"</h2>
            <ul class="topics">{downloads}</ul>
        </div>
    };
    super::page(site, "/teach/exchange", "Import and export", content.into_any())
}
