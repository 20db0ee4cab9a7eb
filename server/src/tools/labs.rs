//! `/labs`. Without a query, each lab opens on its first preset.

use app::pages::labs as pages;
use axum::extract::Query;
use course::timeline::{self, COMPARISONS, Lab, PRESETS};
use course::{pictures, task_lab};
use streams::Refusal;

use crate::web::{Reply, Visit};

fn or_preset(lab: Lab, preset: impl FnOnce() -> Lab) -> Lab {
    if lab.0.is_empty() { preset() } else { lab }
}

/// How many records have arrived. Without a number, all have.
fn step(lab: &Lab) -> usize {
    lab.get("step").trim().parse().unwrap_or(usize::MAX)
}

fn message(refusal: Refusal) -> String {
    refusal.to_string().replace("(line ", "(record on line ")
}

pub async fn timeline(visit: Visit, Query(lab): Query<Lab>) -> Reply {
    let lab = or_preset(lab, || timeline::parse(PRESETS[0].1).map(|case| Lab::of(&case)).unwrap_or_default());
    let pictured =
        lab.case().and_then(|case| Ok(vec![(pictures::timeline(&case, step(&lab))?, timeline::java(&case))]));
    visit.page(|site| pages::timeline(site, &lab, pictured.map_err(message)))
}

pub async fn four_windows(visit: Visit, Query(lab): Query<Lab>) -> Reply {
    let lab = or_preset(lab, || Lab::from_pairs(&COMPARISONS[0].1));
    let pictured = timeline::four_windows(&lab).and_then(|cases| {
        Ok(pictures::windows_chart(&cases, step(&lab))?.into_iter().zip(cases.iter().map(timeline::java)).collect())
    });
    visit.page(|site| pages::four_windows(site, &lab, pictured.map_err(message)))
}

pub async fn tasks(visit: Visit, Query(lab): Query<Lab>) -> Reply {
    let lab = or_preset(lab, || Lab::from_pairs(&task_lab::PRESETS[0].1));
    visit.page(|site| pages::tasks(site, &lab, task_lab::spread(&lab)))
}
