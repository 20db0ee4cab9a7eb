//! One question: its key, what learners chose, their reports, and regrading.

use std::sync::Arc;

use course::question::{Input, KeyRevision, Response, Solution, Version};
use course::{Html, encode_path};
use jiff::Timestamp;
use leptos::prelude::*;
use uuid::Uuid;

use super::questions::{Group, Row, figure, method};
use crate::Site;
use crate::forms::Action;
use crate::parts::{Prose, counted, link, listing};
use crate::quiz::Feedback;

const TYPED_ANSWERS_SHOWN: usize = 10;

pub struct Report {
    pub id: Uuid,
    pub message: String,
    pub time: Timestamp,
    pub is_resolved: bool,
    pub version: Arc<Version>,
    pub key: Arc<KeyRevision>,
}

/// What regrading would do.
pub struct Changes {
    /// Names the keys that it would grade by.
    pub stamp: Uuid,
    /// The answers that an earlier key or explanation stands beside, whether or not their marks change.
    pub with_old_key: usize,
    pub has_earlier_wordings: bool,
    pub now_right: usize,
    pub now_wrong: usize,
    /// Those of the instructor's own learners: the name, the quiz and the new mark.
    pub named: Vec<(String, String, bool)>,
}

pub fn address(history: &str) -> String {
    format!("/teach/questions/{}", encode_path(history).replace('/', "%2F"))
}

fn with_key(version: &Version, key: &KeyRevision) -> AnyView {
    let (title, html, feedback) = (
        version.shown.title.shared(),
        version.shown.body.clone(),
        view! { <Feedback version seed=0 key=&key.key given=None /> },
    );
    view! { <div class="card"><p><b inner_html=title></b></p><Prose html />{feedback}</div> }.into_any()
}

/// `row` is `None` for a drill, a flashcard or a question that has left the course. `given` counts first answers to today's wording.
pub fn render(
    site: Site<'_>,
    history: &str,
    group: Group<'_>,
    row: Option<&Row<'_>>,
    given: &[(Response, usize)],
    reports: &[Report],
) -> String {
    let statistics = row.map(|Row { page, question, figures }| {
        let flag = figures.is_key_doubtful.then(|| view! { <p class="notice">"⚑ Check the key. Almost everyone misses this question, or the stronger learners miss it more."</p> });
        let edit = link(super::editor::address(&page.file), format!("Edit {}", page.title));
        view! {
            {flag}
            {with_key(&question.version, &question.key)}
            <p>{edit}". After you correct the key, "{link(format!("{}/regrade", address(history)), "see what regrading would change".to_owned())}"."</p>
            <h2>"Statistics"</h2>
            <p>{group.describe()}</p>
            <dl class="givens">
                <dt>"Right"</dt><dd>{format!("{} of {}", figures.tally.right, figures.tally.answered)}</dd>
                <dt>"Facility"</dt><dd id="sw-facility">{figure(figures.facility)}</dd>
                <dt>"Discrimination"</dt><dd id="sw-discrimination">{figure(figures.discrimination)}</dd>
            </dl>
            {method()}
            {choices(&question.version.shown.input, &question.key, given)}
        }
        .into_any()
    });
    let report = |report: &Report| {
        let is_current = row.is_some_and(|row| row.question.version.id == report.version.id);
        let seen = (!is_current).then(|| view! { <details><summary>"The question as they saw it"</summary>{with_key(&report.version, &report.key)}</details> });
        let resolve = (!report.is_resolved)
            .then(|| view! { <Action address=format!("/teach/reports/{}", report.id) label="Mark as dealt with" /> });
        let note = format!(
            "{}{}{}",
            site.time(report.time),
            if is_current { " · on today's wording" } else { "" },
            if report.is_resolved { " · ✓ dealt with" } else { "" }
        );
        let message = report.message.clone();
        view! { <li><p class="eyebrow">{note}</p><blockquote>{message}</blockquote>{seen}{resolve}</li> }
    };
    let reports = (!reports.is_empty())
        .then(|| view! { <h2>"Reports"</h2><ul class="reports">{reports.iter().map(report).collect_view()}</ul> });
    super::page(
        site,
        "/teach/questions",
        "A question",
        view! { <div class="measure">{statistics}{reports}</div> }.into_any(),
    )
}

fn choices(input: &Input, key: &KeyRevision, given: &[(Response, usize)]) -> AnyView {
    let total: usize = given.iter().map(|(_, count)| count).sum();
    let row = |text: &Html, is_key: bool, count: usize| {
        let text = text.shared();
        vec![
            view! { <div inner_html=text></div> }.into_any(),
            is_key.then_some("✓ Key").into_any(),
            format!("{count} of {total}").into_any(),
        ]
    };
    let rows = match (input, &key.key.solution) {
        (Input::Choice { options, .. }, Solution::Choice { right, .. }) => {
            let count = |index: usize| {
                let has = |response: &Response| matches!(response, Response::Chosen(chosen) if chosen.contains(&index));
                given.iter().filter(|(response, _)| has(response)).map(|(_, count)| count).sum()
            };
            options.iter().enumerate().map(|(index, text)| row(text, right.contains(&index), count(index))).collect()
        }
        (Input::Typed { .. }, _) => {
            let typed = |(response, count): &(Response, usize)| {
                let Response::Text(text) = response else { return None };
                Some(row(&Html::from_text(text), key.key.accepts(response), *count))
            };
            given.iter().filter_map(typed).take(TYPED_ANSWERS_SHOWN).collect()
        }
        _ => Vec::new(),
    };
    listing("What they chose", &["Answer", "Key", "Chosen"], rows)
}

pub fn regrade(site: Site<'_>, history: &str, title: &str, changes: &Changes, is_done: bool) -> String {
    let (question, total) = (link(address(history), title.to_owned()), changes.now_right + changes.now_wrong);
    let counts = format!(
        "{} from wrong to right, and {} from right to wrong.",
        counted(changes.now_right, "mark"),
        changes.now_wrong
    );
    let outcome = match (is_done, total) {
        (true, _) => format!("Regraded: {counts}"),
        (false, 0) if changes.with_old_key > 0 => format!(
            "No mark would change, but {} would get the corrected feedback.",
            counted(changes.with_old_key, "answer")
        ),
        (false, 0) => "No mark would change.".to_owned(),
        (false, _) => format!("Regrading would change {counts}"),
    };
    let row = |(name, quiz, is_right): &(String, String, bool)| {
        vec![
            name.clone().into_any(),
            quiz.clone().into_any(),
            if *is_right { "✗ to ✓ Right" } else { "✓ to ✗ Not right" }.into_any(),
        ]
    };
    let named = listing("In your classes", &["Learner", "Quiz", "Mark"], changes.named.iter().map(row).collect());
    let (address, fields) = (format!("{}/regrade", address(history)), vec![("stamp", changes.stamp.to_string())]);
    let content = view! {
        <p>{question}</p>
        <p class="lead" id="sw-changes">{outcome}</p>
        <p class="aside">"Regrading covers every learner on this site. It changes marks, never what was answered."</p>
        {changes.has_earlier_wordings.then(|| view! { <p class="notice">"This question has had other wordings, and their answers keep their own keys. To correct one of those, restore it from the page's history, change only its key, publish and regrade. Then restore the newer wording."</p> })}
        {(!is_done && changes.with_old_key > 0).then(|| view! { <Action address label="Regrade" fields is_primary=true /> })}
        {named}
    };
    super::page(site, "/teach/questions", "Regrade", content.into_any())
}
