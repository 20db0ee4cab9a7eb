//! The statistics of every question.

use course::Page;
use course::question::Question;
use course::study::statistics::{FEWEST_LEARNERS, Figures};
use leptos::prelude::*;
use uuid::Uuid;

use crate::Site;
use crate::parts::{Table, counted, link, listing};

pub struct Row<'a> {
    pub page: &'a Page,
    pub question: &'a Question,
    pub figures: Figures,
}

/// Whose answers are counted: one class, by id and name, or every learner on the site.
#[derive(Clone, Copy)]
pub struct Group<'a>(pub Option<(Uuid, &'a str)>);

impl Group<'_> {
    pub(super) fn query(self) -> String {
        self.0.map_or(String::new(), |(id, _)| format!("?class={id}"))
    }

    pub(super) fn describe(self) -> String {
        format!("The first answers of {}.", self.0.map_or("all learners on this site", |(_, name)| name))
    }
}

pub(super) fn figure(value: Option<f64>) -> AnyView {
    match value {
        Some(value) => view! { <data value=value>{format!("{value:.2}")}</data> }.into_any(),
        None => view! { <span class="aside">"not enough data"</span> }.into_any(),
    }
}

pub(super) fn method() -> AnyView {
    let text = format!(
        "Facility is the mean mark. Discrimination is the correlation of the mark with the learner's mean mark on the other questions; below zero, stronger learners miss it more. Both need {FEWEST_LEARNERS} learners."
    );
    view! { <p class="aside">{text}</p> }.into_any()
}

/// `reported` has each history with open reports, its title and how many.
pub fn render(
    site: Site<'_>,
    group: Group<'_>,
    rows: &[Row<'_>],
    reported: &[(String, course::Html, usize)],
) -> String {
    let address = |history: &str| super::question::address(history) + &group.query();
    let report = |(history, title, count): &(String, course::Html, usize)| {
        let (address, title) = (address(history), title.shared());
        vec![view! { <a href=address inner_html=title></a> }.into_any(), counted(*count, "open report").into_any()]
    };
    let reports = listing("Reported by learners", &["Question", "Reports"], reported.iter().map(report).collect());
    let row = |Row { page, question, figures }: &Row<'_>| {
        let (title, source) =
            (link(address(&question.version.history), question.listing.title.clone()), page.title.clone());
        let flag = figures.is_key_doubtful.then(|| view! { <b class="flag">"⚑ Check the key"</b> });
        let answers = format!("{} of {}", figures.tally.right, figures.tally.answered);
        vec![
            view! { {title}<small class="detail">{source}</small>{flag} }.into_any(),
            answers.into_any(),
            figure(figures.facility),
            figure(figures.discrimination),
        ]
    };
    let rows = rows.iter().map(row).collect();
    let content = view! {
        <p class="lead">{group.describe()}" Doubtful keys come first, then the most missed."</p>
        {reports}
        <h2>"Statistics"</h2>
        {method()}
        <Table label="Statistics" headings=vec!["Question", "Right", "Facility", "Discrimination"] rows />
    };
    super::page(site, "/teach/questions", "Questions", content.into_any())
}
