//! The home page: what to do today, and the course's contents.

use course::study::Schedule;
use course::{Html, Page};
use leptos::prelude::*;

use super::assignments::{Assigned, DueList};
use super::exams::Sitting;
use super::today::{ExamDateForm, Today};
use crate::frame::{Frame, parts};
use crate::parts::Tile;
use crate::{Filled, Site};

const TOOLS: [(&str, &str, &str); 4] = [
    ("/pitfalls", "Pitfall pairs", "Two things that are easy to mix up, side by side."),
    ("/drills", "Drills", "Fresh questions on topologies, windows and joins, as many as you like."),
    ("/labs", "Labs", "Step through windows and joins, record by record."),
    ("/playground", "Playground", "Paste Java and see its topology, its internal topics and its tasks."),
];

pub fn render(
    site: Site<'_>,
    schedule: &Schedule,
    last_chapter: Option<&Page>,
    exams: &[Sitting],
    assigned: &[Assigned],
    form: &Filled,
) -> String {
    let tools = TOOLS.map(|(address, title, text)| view! { <Tile address title text=Html::from_text(text) /> });
    let tile = |page: &Page| {
        let (address, title, text, tally) =
            (page.address(), page.title.clone(), page.summary.clone(), site.tally([page]));
        view! { <Tile address title text tally /> }
    };
    let part = |(name, pages): (String, Vec<&Page>)| {
        let tiles = pages.into_iter().map(tile).collect_view();
        view! { <h2>{name}</h2><ul class="tiles">{tiles}</ul> }
    };
    let parts = parts(site.course).into_iter().map(part).collect_view();
    let lead = (!site.visitor.standings.has_begun()).then(|| view! {
        <p class="lead">"A course for the Streams part of the CCDAK exam. The answer to a code question is computed from the code, by a model that is tested against Kafka 4.4."</p>
    });
    let (today, exam_date) =
        (view! { <Today site schedule exams last_chapter /> }, view! { <ExamDateForm site form /> });
    let (due, guest_note) = (view! { <DueList site assigned /> }, super::account::guest_note(site));
    let content = view! {
        <h1>"Learn Kafka Streams"</h1>
        {lead}
        <section class="today">{today}{exam_date}</section>
        {guest_note}
        {due}
        <ul class="tiles">{tools}</ul>
        {parts}
    };
    Frame::new("Learn Kafka Streams", "/").wide().render(site, content.into_any())
}
