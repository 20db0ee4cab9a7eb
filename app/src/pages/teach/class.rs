//! One class: its heat map, what it misses most, its assignments and its join link.

use course::study::Tally;
use course::{Page, PageKind};
use leptos::prelude::*;
use uuid::Uuid;

use crate::forms::{Action, Shareable};
use crate::pages::assignments::Assignment;
use crate::parts::{counted, link, listing};
use crate::{Filled, Site};

pub struct Overview<'a> {
    pub id: Uuid,
    pub name: String,
    pub join_link: String,
    pub heat_map: HeatMap<'a>,
    /// Each with its history, its title and the class's first answers.
    pub most_missed: Vec<(&'a str, &'a str, Tally)>,
    /// Each with how many have finished it.
    pub assignments: Vec<(Assignment, usize)>,
}

/// First answers, by learner and chapter.
pub struct HeatMap<'a> {
    pub chapters: Vec<&'a Page>,
    pub rows: Vec<(Uuid, String, Vec<Tally>)>,
}

pub fn render(site: Site<'_>, class: &Overview<'_>, form: &Filled) -> String {
    let (address, size) = (format!("/teach/classes/{}", class.id), class.heat_map.rows.len());
    let missed = |&(history, title, tally): &(&str, &str, Tally)| {
        let address = format!("{}?class={}", super::question::address(history), class.id);
        vec![
            link(address, title.to_owned()),
            format!("{} of {}", tally.answered - tally.right, tally.answered).into_any(),
        ]
    };
    let most_missed = listing(
        "Most missed",
        &["Question", "Missed at the first try"],
        class.most_missed.iter().map(missed).collect(),
    );
    let assignment = |(assignment, done): &(Assignment, usize)| {
        let title = link(format!("{address}/assignments/{}", assignment.id), assignment.title.clone());
        vec![
            title,
            assignment.terms().into_any(),
            site.time(assignment.due_at).into_any(),
            format!("{done} of {size}").into_any(),
        ]
    };
    let assignments = listing(
        "Assignments",
        &["Assignment", "Terms", "Due", "Done"],
        class.assignments.iter().map(assignment).collect(),
    );
    let learners = if size == 0 {
        view! { <p class="lead">"Nobody has joined yet. Send your learners the link."</p> }.into_any()
    } else {
        let map = view! { <Heat map=&class.heat_map address=&address /> };
        let (csv, statistics) = (format!("{address}/results.csv"), format!("/teach/questions?class={}", class.id));
        view! {
            <h2>{counted(size, "learner")}</h2>
            <p class="aside">"Right at the first try, out of the questions answered. "<a href=csv download="">"Download as CSV"</a>" · "<a href=statistics>"Statistics for each question"</a></p>
            {map}
        }.into_any()
    };
    let (new_assignment, join_link) =
        (view! { <NewAssignment site form address=format!("{address}/assignments") /> }, class.join_link.clone());
    let confirmation = (
        form.checkbox(
            "sure",
            "yes".to_owned(),
            "Its roster and assignments go. Learners keep their own work.".to_owned(),
        ),
        form.notice("sure"),
    );
    let content = view! {
        <div class="fields"><Shareable label="Join link" address=join_link /></div>
        {most_missed}
        {assignments}
        {learners}
        {new_assignment}
        <h2>"Close the door"</h2>
        <p class="aside">"A new join link stops the old one from working. Those who have joined stay."</p>
        <Action address=format!("{address}/link") label="Make a new join link" />
        <form method="post" action=format!("{address}/delete")>{confirmation}<button class="danger">"Delete the class"</button></form>
    };
    super::page(site, "/teach", &class.name, content.into_any())
}

#[component]
fn Heat<'a>(map: &'a HeatMap<'a>, address: &'a str) -> AnyView {
    // One string for a row's cells, since a large class has over ten thousand. They hold only numbers.
    let cell = |Tally { right, answered, .. }: &Tally| match answered {
        0 => "<td></td>".to_owned(),
        _ => format!(r#"<td class="heat{}">{right}/{answered}</td>"#, (3 * right / answered).min(2)),
    };
    let row = |(id, name, tallies): &(Uuid, String, Vec<Tally>)| {
        let learner = view! { <th scope="row">{link(format!("{address}/learners/{id}"), name.clone())}</th> }.to_html();
        let cells: String = std::iter::once(learner).chain(tallies.iter().map(cell)).collect();
        view! { <tr inner_html=cells></tr> }
    };
    let headings = map
        .chapters
        .iter()
        .map(|page| page.title.clone())
        .map(|title| view! { <th scope="col"><span>{title}</span></th> })
        .collect_view();
    let rows = map.rows.iter().map(row).collect_view();
    view! {
        <div class="scroll heat-map" tabindex="0" role="group" aria-label="Learners by chapters">
            <table><thead><tr><th scope="col">"Learner"</th>{headings}</tr></thead><tbody>{rows}</tbody></table>
        </div>
    }
    .into_any()
}

#[component]
fn NewAssignment<'a>(site: Site<'a>, form: &'a Filled, address: String) -> AnyView {
    let group = |label: &'static str, options: Vec<(String, String)>| {
        (!options.is_empty()).then(|| view! { <optgroup label=label>{form.options("source", options)}</optgroup> })
    };
    let pages = |is_wanted: &dyn Fn(&Page) -> bool| {
        let pages = site.course.all_pages().iter().filter(|page| !page.questions.is_empty() && is_wanted(page));
        pages.map(|page| (page.quiz_id(), format!("{} ({})", page.title, page.questions.len()))).collect()
    };
    let mocks = course::study::draw::FORMATS.iter().filter(|format| format.minutes.is_some());
    let groups = [
        group("A chapter's quiz", pages(&|page| !page.is_for_exams && page.kind == PageKind::Chapter)),
        group("A closed-book exam", pages(&|page| page.is_for_exams)),
        group(
            "A mock exam, the same for everyone",
            mocks
                .map(|format| (format!("exams/{}", format.id), format!("{} ({})", format.title, format.questions)))
                .collect(),
        ),
        group("Practice questions", pages(&|page| !page.is_for_exams && page.kind == PageKind::Questions)),
    ];
    let fields = [
        form.select("Questions", "source", groups.into_any()),
        form.input("Due", "due", "datetime-local", "off"),
        form.input("Time limit in minutes (optional)", "minutes", "text", "off"),
    ];
    let note = format!(
        "The first attempt counts. With a time limit, a quiz is sat as an exam; exams get 90 seconds a question unless you say otherwise. Only files marked `use: exam` are closed-book, since learners can look up the rest. The due date is in the time zone {}.",
        site.visitor.time_zone().iana_name().unwrap_or("UTC")
    );
    view! {
        <h2>"New assignment"</h2>
        <form method="post" action=address><div class="fields">{fields}</div><p class="aside">{crate::parts::phrase(note)}</p><button class="primary">"Assign"</button></form>
    }
    .into_any()
}
