//! The chart of a timeline. Time runs to the right; records go down in order of arrival, and windows follow below them.

use itertools::Itertools;
use streams::trace::{Case, Entry, Step};

use crate::html::escape;
use crate::timeline::record_text;

const WIDTH: i64 = 350;
const LEFT: i64 = 124;
const RIGHT: i64 = WIDTH - 14;
const ROW: i64 = 19;
const TOP: i64 = 34;

/// The state after some of the records.
pub struct Frame<'a> {
    pub case: &'a Case,
    pub steps: &'a [Step],
    pub entries: &'a [Entry],
    pub stream_time: Option<i64>,
    /// The first and last time on the axis, and the rows to keep free for windows. They are the same in every frame.
    pub extent: [i64; 2],
    pub rows: usize,
}

pub fn is_closed(entry: &Entry, stream_time: Option<i64>) -> bool {
    entry.closes_at.zip(stream_time).is_some_and(|(closes_at, now)| now >= closes_at)
}

fn clipped(text: &str) -> String {
    const LETTERS: usize = 18;
    escape(&if text.chars().count() > LETTERS {
        format!("{}…", text.chars().take(LETTERS - 1).join(""))
    } else {
        text.to_owned()
    })
    .into_owned()
}

impl Frame<'_> {
    fn x(&self, time: i64) -> i64 {
        let [first, last] = self.extent;
        LEFT + (time.clamp(first, last) - first) * (RIGHT - LEFT) / (last - first).max(1)
    }

    pub fn svg(&self) -> String {
        let windows_top = TOP + self.case.records.len() as i64 * ROW + 10;
        let height = windows_top + self.rows as i64 * ROW;
        let mut svg = self.axis(height);
        for (index, record) in self.case.records.iter().enumerate() {
            let (x, y) = (self.x(record.timestamp), TOP + index as i64 * ROW + ROW / 2);
            let (class, mark) = match self.steps.get(index) {
                None => ("waiting", format!(r#"<circle cx="{x}" cy="{y}" r="4"/>"#)),
                Some(step) if step.dropped => ("dropped", format!(r#"<path d="M{} {}l9 9m0-9-9 9"/>"#, x - 4, y - 4)),
                Some(_) => ("arrived", format!(r#"<circle cx="{x}" cy="{y}" r="4.5"/>"#)),
            };
            let band = if index + 1 == self.steps.len() {
                format!(r#"<rect class="current" y="{}" width="{WIDTH}" height="{ROW}" rx="4"/>"#, y - ROW / 2)
            } else {
                String::new()
            };
            svg += &format!(
                r#"{band}<g class="{class}"><text x="4" y="{}">{}</text>{mark}</g>"#,
                y + 4,
                clipped(&record_text(record))
            );
        }
        if self.rows > 0 {
            svg += &format!(r#"<path class="grid" d="M0 {}H{WIDTH}"/>"#, windows_top - 5);
        }
        if let Some(now) = self.stream_time {
            let x = self.x(now);
            svg += &format!(
                r#"<path class="now" d="M{x} {}V{height}"/><text class="now" x="{}" y="11">stream time {now}</text>"#,
                TOP - 4,
                x.min(WIDTH - 50)
            );
        }
        let spans = self.entries.iter().filter_map(|entry| Some((entry, entry.span?)));
        svg.extend((0..).zip(spans).map(|(row, (entry, span))| self.bar(entry, span, windows_top + row * ROW)));
        format!(
            r#"<svg role="img" aria-label="Chart of the timeline. It is given in words below." viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}">{svg}</svg>"#
        )
    }

    fn axis(&self, height: i64) -> String {
        let [first, last] = self.extent;
        let most_ticks = 26 / (last.to_string().len() as i64 + 1);
        let mut spacings = (0..14).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let spacing = spacings.find(|spacing| (last - first) / spacing < most_ticks.clamp(2, 8)).unwrap_or(1);
        let tick = |time: i64| {
            format!(
                r#"<path class="grid" d="M{0} {1}V{height}"/><text class="tick" x="{0}" y="{2}">{time}</text>"#,
                self.x(time),
                TOP - 4,
                TOP - 8
            )
        };
        ((first + spacing - 1) / spacing..=last / spacing).map(|multiple| tick(multiple * spacing)).collect()
    }

    /// A window, and a thin tail for as long as it stays open after its end.
    fn bar(&self, entry: &Entry, span: [i64; 2], top: i64) -> String {
        let (from, to) = (self.x(span[0]), self.x(span[1]));
        let label = match entry.side {
            Some(side) => format!("{} {}={}", side.name(), entry.key, entry.value),
            None => format!("{} {}", entry.key, self.case.operation.span_text(span).replace(' ', "")),
        };
        let count = if entry.side.is_none() {
            format!(r#"<text class="count" x="{}" y="{}">{}</text>"#, (from + to) / 2, top + 13, entry.value)
        } else {
            String::new()
        };
        let width = (to - from).max(if count.is_empty() { 2 } else { 14 });
        format!(
            r#"<g class="{}"><text x="4" y="{}">{}</text><path d="M{to} {}H{}m0-3v6"/><rect x="{}" y="{}" width="{width}" height="14" rx="3"/>{count}</g>"#,
            if is_closed(entry, self.stream_time) { "closed" } else { "open" },
            top + 13,
            clipped(&label),
            top + 9,
            self.x(entry.closes_at.unwrap_or(span[1])),
            (from + to - width) / 2,
            top + 2,
        )
    }
}
