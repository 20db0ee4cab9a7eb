//! One assignment's results.

use leptos::prelude::*;
use uuid::Uuid;

use crate::forms::Action;
use crate::pages::assignments::{Assignment, Work};
use crate::pages::exams::report::score;
use crate::parts::{link, listing};
use crate::{Filled, Site};

pub fn render(
    site: Site<'_>,
    class: (Uuid, &str),
    assignment: &Assignment,
    results: &[(&str, Option<&Work>)],
    form: &Filled,
) -> String {
    let class_address = format!("/teach/classes/{}", class.0);
    let address = format!("{class_address}/assignments/{}", assignment.id);
    let row = |&(name, work): &(&str, Option<&Work>)| {
        let result =
            work.map(|work| link(format!("{class_address}/attempts/{}", work.attempt), score(work.right, work.total)));
        let finished = work.and_then(|work| work.finished_at).map(|at| site.time(at));
        vec![
            name.to_owned().into_any(),
            assignment.status(work, site.visitor.now).into_any(),
            result.into_any(),
            finished.into_any(),
        ]
    };
    let results = listing("Results", &["Learner", "Status", "Score", "Finished"], results.iter().map(row).collect());
    let (terms, due) = (
        format!(" · {}. Due {}.", assignment.terms(), site.time(assignment.due_at)),
        form.input("Due", "due", "datetime-local", "off"),
    );
    let content = view! {
        <p class="lead">{link(class_address, class.1.to_owned())}{terms}</p>
        {results}
        <h2>"Change it"</h2>
        {assignment.is_closed(site.visitor.now).then(|| view! { <p class="notice">"Those who sat this exam may have seen its answers by now. Keep that in mind before you open it again."</p> })}
        <form method="post" action=address.clone() class="narrow">{due}<button>"Move the due date"</button></form>
        <details>
            <summary>"Withdraw the assignment"</summary>
            <p>"It leaves the class's pages and its CSV, for good. Learners keep their attempts."</p>
            <Action address=format!("{address}/withdraw") label="Withdraw it" />
        </details>
    };
    super::page(site, "/teach", &assignment.title, content.into_any())
}
