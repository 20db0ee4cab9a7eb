//! A timeline to step through: the chart after some of the records, what the last one did, and the store.

use itertools::Itertools;
use streams::trace::{Case, Entry, Output, Step};
use streams::{Refusal, RefusalKind};

use super::timeline_chart::{Frame, is_closed};
use crate::Html;
use crate::html::escape;
use crate::timeline::{Lab, MOST_ROWS, record_text, title};

/// A whole run, with the state kept at one step.
struct Replay<'a> {
    case: &'a Case,
    steps: Vec<Step>,
    shown: usize,
    entries: Vec<Entry>,
    stream_time: Option<i64>,
    extent: [i64; 2],
    rows: usize,
}

/// The operation and the records, and nothing of what becomes of them.
pub fn givens(case: &Case) -> Html {
    let records =
        case.records.iter().map(|record| format!("<li><code>{}</code></li>", escape(&record_text(record)))).join("");
    let table = if matches!(case.operation, streams::trace::Operation::StreamTableJoin { .. }) {
        " The table is on the right."
    } else {
        ""
    };
    Html::trusted(format!(
        r#"<div class="records"><p><b>{}.</b>{table} The records arrive in this order, each with its timestamp in milliseconds after the @.</p><ol>{records}</ol></div>"#,
        title(case)
    ))
}

/// The picture after `step` records, or after all if there are fewer. Its links step through it, with or without scripts.
pub fn timeline(case: &Case, step: usize) -> Result<Html, Refusal> {
    let replay = Replay::of(case, step)?;
    let (shown, total, query) = (replay.shown, replay.steps.len(), escape(&Lab::of(case).query()).into_owned());
    let link = |name: &str, text: &str, to: Option<usize>| match to.filter(|&to| to <= total && to != shown) {
        Some(to) => {
            format!(r#"<a data-step="{name}" href="/labs?{query}&amp;step={to}#sw-lab" rel="nofollow">{text}</a>"#)
        }
        None => format!(r#"<a data-step="{name}" role="link" aria-disabled="true">{text}</a>"#),
    };
    let controls = [
        link("start", "Start", Some(0)),
        link("back", "Back", shown.checked_sub(1)),
        link("next", "Next", Some(shown + 1)),
        link("end", "End", Some(total)),
    ]
    .concat();
    let log = replay.steps[..shown].iter().enumerate().map(|(index, step)| replay.log_entry(index, step)).join("");
    let log = if shown == 0 {
        "<p>No record has arrived. Press Next.</p>".to_owned()
    } else {
        format!(r#"<ol class="log">{log}</ol>"#)
    };
    Ok(Html::trusted(format!(
        r#"<figure class="timeline"><p class="heading">{}</p><p class="controls">{controls}<span role="status">After {shown} of {total}</span></p>{}{}{log}{}<p class="open"><a href="/labs?{query}" rel="nofollow">Edit in the lab</a></p></figure>"#,
        title(case),
        replay.chart(),
        replay.legend(),
        replay.store(),
    )))
}

/// Charts without their logs, for comparing several kinds of window on one axis.
pub fn windows_chart(cases: &[Case], step: usize) -> Result<Vec<Html>, Refusal> {
    let mut replays: Vec<Replay<'_>> = cases.iter().map(|case| Replay::of(case, step)).try_collect()?;
    let extent = replays
        .iter()
        .fold([i64::MAX, 0], |[first, last], replay| [first.min(replay.extent[0]), last.max(replay.extent[1])]);
    let figure = |replay: &mut Replay<'_>| {
        replay.extent = extent;
        let query = escape(&Lab::of(replay.case).query()).into_owned();
        Html::trusted(format!(
            r#"<figure class="timeline"><p class="heading">{}</p>{}{}<p class="open"><a href="/labs?{query}">Edit in the lab</a></p></figure>"#,
            title(replay.case),
            replay.chart(),
            replay.store()
        ))
    };
    Ok(replays.iter_mut().map(figure).collect())
}

impl<'a> Replay<'a> {
    fn of(case: &'a Case, step: usize) -> Result<Self, Refusal> {
        let mut run = case.start()?;
        let mut times = case.records.iter().map(|record| record.timestamp).collect_vec();
        let mut replay = Self {
            case,
            steps: Vec::new(),
            shown: step.min(case.records.len()),
            entries: Vec::new(),
            stream_time: None,
            extent: [0; 2],
            rows: 0,
        };
        while let Some(step) = run.next() {
            replay.steps.push(step);
            let entries = run.entries();
            replay.rows = replay.rows.max(entries.iter().filter(|entry| entry.span.is_some()).count());
            if replay.rows > MOST_ROWS {
                return Err(Refusal {
                    kind: RefusalKind::TooLarge,
                    message: format!("A picture holds at most {MOST_ROWS} windows."),
                    line: None,
                });
            }
            times.extend(
                entries.iter().flat_map(|entry| entry.span.map(|[start, _]| start).into_iter().chain(entry.closes_at)),
            );
            if replay.steps.len() == replay.shown {
                (replay.entries, replay.stream_time) = (entries, run.stream_time());
            }
        }
        replay.extent = times.into_iter().minmax().into_option().unwrap_or_default().into();
        Ok(replay)
    }

    fn chart(&self) -> String {
        let Self { case, stream_time, extent, rows, .. } = *self;
        Frame { case, steps: &self.steps[..self.shown], entries: &self.entries, stream_time, extent, rows }.svg()
    }

    fn legend(&self) -> &'static str {
        match (self.rows, self.case.operation.join()) {
            (0, _) => "",
            (_, None) => {
                r#"<p class="aside">● record, ✕ dropped. A bar is a window with its count: filled while open, dashed once closed. Its tail ends where it closes.</p>"#
            }
            _ => {
                r#"<p class="aside">● record, ✕ dropped. A bar is the time within which a stored record can match. It is dashed once stream time has passed its tail.</p>"#
            }
        }
    }

    fn output_text(&self, output: &Output) -> String {
        let window = output.window.map_or(String::new(), |span| format!(" {}", self.case.operation.span_text(span)));
        format!(
            "<code>{}</code>",
            escape(&format!("{}{window} → {}", output.key.as_deref().unwrap_or("null"), output.value))
        )
    }

    fn log_entry(&self, index: usize, step: &Step) -> String {
        let emitted = if step.outputs.is_empty() {
            "Emits nothing.".to_owned()
        } else {
            format!("Emits {}", step.outputs.iter().map(|output| self.output_text(output)).join(" "))
        };
        let record = record_text(&self.case.records[index]);
        format!(
            r#"<li><b>{}</b> {}. <span class="emitted">{emitted}</span></li>"#,
            escape(&record),
            escape(&step.reasons.join("; "))
        )
    }

    fn store(&self) -> String {
        let item = |entry: &Entry| {
            let side = entry.side.map_or(String::new(), |side| format!("{} ", side.name()));
            let span = entry.span.map_or(String::new(), |span| format!(" {}", self.case.operation.span_text(span)));
            let state = match entry.closes_at {
                Some(_) if is_closed(entry, self.stream_time) => " closed".to_owned(),
                Some(time) => format!(" open until stream time {time}"),
                None => String::new(),
            };
            format!(
                "<li><code>{}</code>{state}{}</li>",
                escape(&format!("{side}{}{span} = {}", entry.key, entry.value)),
                if entry.is_held { ", result held back" } else { "" }
            )
        };
        let list = if self.entries.is_empty() {
            "<p>Empty.</p>".to_owned()
        } else {
            format!("<ul>{}</ul>", self.entries.iter().map(item).join(""))
        };
        // Without windows the chart shows no state, so the store stands open.
        format!("<details{}><summary>The store</summary>{list}</details>", if self.rows == 0 { " open" } else { "" })
    }
}
