//! Pictures of progress. Each has its figures in words beside it.

use course::study::{Schedule, Tally};
use jiff::ToSpan;
use leptos::prelude::*;

const DAYS: i32 = 28;

/// Right answers are solid and missed ones are a thin line, so they differ in more than colour.
#[component]
pub fn Mastery(tally: Tally) -> AnyView {
    let Tally { right, answered, total } = tally;
    let bar = format!(
        r#"<rect class="unseen-part" width="{total}" height="10"/><rect class="right-part" width="{right}" height="10"/><rect class="missed-part" x="{right}" y="3" width="{}" height="4"/>"#,
        answered - right
    );
    view! { <svg class="mastery" viewBox=format!("0 0 {} 10", total.max(1)) preserveAspectRatio="none" aria-hidden="true" inner_html=bar></svg> }.into_any()
}

#[component]
pub fn Activity<'a>(schedule: &'a Schedule) -> AnyView {
    let days: Vec<_> = (1 - DAYS..=0)
        .map(|offset| schedule.today.saturating_add(offset.days()))
        .map(|day| (day.strftime("%-d %b").to_string(), schedule.activity.get(&day).copied().unwrap_or_default()))
        .collect();
    let most = days.iter().map(|(_, tally)| tally.answered).max().unwrap_or(0).max(1);
    let column = |(index, (day, Tally { right, answered, .. })): (usize, &(String, Tally))| {
        format!(
            r#"<g><title>{day}: {answered} answered, {right} right</title><rect class="missed-part" x="{}" y="{}" width="4" height="{}"/><rect class="right-part" x="{}" y="{}" width="8" height="{right}"/></g>"#,
            index * 10 + 3,
            most - answered,
            answered - right,
            index * 10 + 1,
            most - right,
        )
    };
    let columns: String = days.iter().enumerate().map(column).collect();
    let active: Vec<_> = days.iter().filter(|(_, tally)| tally.answered > 0).collect();
    let summary = format!(
        "In the last four weeks: {} on {}, and at most {most} in a day.",
        crate::parts::counted(active.iter().map(|(_, tally)| tally.answered).sum(), "answer"),
        crate::parts::counted(active.len(), "day"),
    );
    if active.is_empty() {
        return view! { <p>"No answers in the last four weeks."</p> }.into_any();
    }
    let in_words: Vec<_> =
        active.iter().map(|(day, tally)| format!("{day}: {} of {} right", tally.right, tally.answered)).collect();
    let first = days[0].0.clone();
    view! {
        <p>{summary}</p>
        <svg class="activity" viewBox=format!("0 0 {} {most}", DAYS * 10) preserveAspectRatio="none" role="img" aria-label=in_words.join(". ") inner_html=columns></svg>
        <p class="axis aside" aria-hidden="true"><span>{first}</span><span>"Today"</span></p>
    }
    .into_any()
}
