//! The kinds of drill, and one drill.

use course::Html;
use course::drills::{KINDS, Kind, LEVELS};
use leptos::prelude::*;

use crate::Site;
use crate::frame::Frame;
use crate::parts::Tile;
use crate::quiz::{Quiz, QuizSection};

pub fn list(site: Site<'_>) -> String {
    let tiles = KINDS.iter().map(|kind| view! { <Tile address=format!("/drills/{}", kind.id) title=kind.title text=Html::from_text(kind.summary) /> }).collect_view();
    let content = view! {
        <h1>"Drills"</h1>
        <p class="lead">"Each question is new, so there is nothing to learn by heart. Three right in a row take you up a level, and two wrong take you down."</p>
        <ul class="tiles">{tiles}</ul>
    };
    Frame::new("Drills", "/drills").wide().render(site, content.into_any())
}

pub fn one(site: Site<'_>, kind: &'static Kind, quiz: &Quiz) -> String {
    let (level, section) =
        (format!("Level {} of {LEVELS}", quiz.level.unwrap_or(1)), view! { <QuizSection quiz heading="Your drill" /> });
    let content =
        view! { <p class="eyebrow"><a href="/drills">"Drills"</a>" · "{level}</p><h1>{kind.title}</h1>{section} };
    Frame::new(kind.title, "/drills").render(site, content.into_any())
}
