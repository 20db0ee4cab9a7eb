//! Timelines as text: the `timeline` block, and the fields of the labs' form.

mod java;
mod presets;

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use streams::trace::{Case, Record, Side};
use streams::{Refusal, RefusalKind};

pub use java::java;
pub use presets::{COMPARISONS, PRESETS};

pub const MOST_RECORDS: usize = 30;
pub const MOST_ROWS: usize = 80;

/// Each operation's name, its title, and its parameters.
pub const OPERATIONS: [(&str, &str, &[&str]); 9] = [
    ("tumbling", "Tumbling window", &["size", "grace", "suppress"]),
    ("hopping", "Hopping window", &["size", "advance", "grace", "suppress"]),
    ("sliding", "Sliding window", &["difference", "grace", "suppress"]),
    ("session", "Session window", &["gap", "grace", "suppress"]),
    ("stream-stream-join", "Stream-stream join", &["join", "difference", "grace"]),
    ("stream-table-join", "Stream-table join", &["join"]),
    ("table-table-join", "Table-table join", &["join"]),
    ("stream-count", "Counting a stream", &[]),
    ("table-regroup-count", "Regrouping a table", &[]),
];

/// A lab's form, and so its link. Parameters that the operation does not have are ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lab(pub Vec<(String, String)>);

fn invalid(message: String, line: u32) -> Refusal {
    Refusal { kind: RefusalKind::Invalid, message, line: Some(line) }
}

/// Reads a `timeline` block: the operation and its parameters, then a record on each line.
pub fn parse(block: &str) -> Result<Case, Refusal> {
    let skipped = block.lines().take_while(|line| line.trim().is_empty()).count() as u32;
    let (first, records) = block.trim_start().split_once('\n').unwrap_or((block.trim(), ""));
    let first = first.to_lowercase().split('=').map(str::trim).join("=");
    let mut words = first.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut lab =
        Lab(vec![("operation".into(), words.next().unwrap_or_default().into()), ("records".into(), records.into())]);
    let known = lab.parameters().map_err(|refusal| Refusal { line: Some(skipped + 1), ..refusal })?;
    for word in words {
        let (name, value) = word.split_once('=').unwrap_or((word, "true"));
        if !known.contains(&name) {
            return Err(invalid(
                format!("`{name}` is no parameter of this operation, which has: {}.", known.join(", ")),
                skipped + 1,
            ));
        }
        lab.0.push((name.into(), value.into()));
    }
    lab.case().map_err(|refusal| Refusal { line: Some(skipped + 1 + refusal.line.unwrap_or(0)), ..refusal })
}

impl Lab {
    pub fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
    }

    fn parameters(&self) -> Result<&'static [&'static str], Refusal> {
        let operation = OPERATIONS.iter().find(|(name, ..)| *name == self.get("operation"));
        let message =
            || format!("A timeline starts with one of: {}.", OPERATIONS.iter().map(|(name, ..)| name).join(", "));
        operation.map(|(.., parameters)| *parameters).ok_or_else(|| Refusal {
            kind: RefusalKind::Invalid,
            message: message(),
            line: None,
        })
    }

    /// A refusal's line is that of a record.
    pub fn case(&self) -> Result<Case, Refusal> {
        let refuse = |message: String| Refusal { kind: RefusalKind::Invalid, message, line: None };
        let mut fields = Map::from_iter([
            ("operation".to_owned(), self.get("operation").into()),
            ("records".to_owned(), Value::Array(Vec::new())),
        ]);
        for &name in self.parameters()? {
            let value = match (name, self.get(name).trim()) {
                ("suppress", value) => (!["", "false"].contains(&value)).into(),
                ("join", "") => "inner".into(),
                ("join", kind @ ("inner" | "left" | "outer")) => kind.into(),
                ("join", other) => {
                    return Err(refuse(format!("`join` is `inner`, `left` or `outer`, and not `{other}`.")));
                }
                ("grace", "") => 0.into(),
                (_, number) => number
                    .parse::<i64>()
                    .map_err(|_| refuse(format!("`{name}` needs a whole number of milliseconds.")))?
                    .into(),
            };
            fields.insert(name.to_owned(), value);
        }
        let case: Case = serde_json::from_value(fields.into()).expect("the fields follow the table of operations");
        let case = Case { records: parse_records(self.get("records"), case.operation.join().is_some())?, ..case };
        case.start()?;
        Ok(case)
    }

    pub fn of(case: &Case) -> Self {
        let Ok(Value::Object(fields)) = serde_json::to_value(case) else { unreachable!("a case is an object") };
        let text = |(name, value): (String, Value)| match value {
            Value::Array(_) => (name, case.records.iter().map(record_text).join("\n")),
            Value::String(text) => (name, text),
            other => (name, other.to_string()),
        };
        Self(fields.into_iter().map(text).collect())
    }

    pub fn from_pairs(pairs: &[(&str, &str)]) -> Self {
        Self(pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect())
    }

    pub fn query(&self) -> String {
        serde_urlencoded::to_string(&self.0).expect("pairs of strings serialise")
    }
}

/// Such as `left a=x @3`.
pub fn record_text(record: &Record) -> String {
    let side = record.side.map_or(String::new(), |side| format!("{} ", side.name()));
    let value = match record.value.as_deref() {
        Some(UNSAID_VALUE) => String::new(),
        value => format!("={}", value.unwrap_or("null")),
    };
    format!("{side}{}{value} @{}", record.key.as_deref().unwrap_or("null"), record.timestamp)
}

/// A count does not look at the value, so a record may leave it out.
const UNSAID_VALUE: &str = "·";

pub fn parse_records(text: &str, is_join: bool) -> Result<Vec<Record>, Refusal> {
    static RECORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:(?<side>(?i:left|right))\s+)?(?<key>[^\s=@`]{1,24})(?:\s*=\s*(?<value>[^\s=@`]{1,24}))?\s*@\s*(?<time>-?[0-9]{1,18})$").expect("valid")
    });
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).collect_vec();
    if !(1..=MOST_RECORDS).contains(&lines.len()) {
        let kind = if lines.is_empty() { RefusalKind::Invalid } else { RefusalKind::TooLarge };
        return Err(Refusal { kind, message: format!("A timeline has from 1 to {MOST_RECORDS} records."), line: None });
    }
    let record = |(number, line): (u32, &str)| {
        let example = if is_join { "left a=x @3" } else { "a @3" };
        let found = RECORD.captures(line).filter(|found| found.name("side").is_some() == is_join);
        let found = found.ok_or_else(|| {
            invalid(
                format!("Write this record like `{example}`. A key or a value has up to 24 characters and no spaces."),
                number,
            )
        })?;
        let nullable = |text: &str| (text != "null").then(|| text.to_owned());
        Ok(Record {
            side: found
                .name("side")
                .map(|side| if side.as_str().eq_ignore_ascii_case("left") { Side::Left } else { Side::Right }),
            key: nullable(&found["key"]),
            value: nullable(found.name("value").map_or(UNSAID_VALUE, |value| value.as_str())),
            timestamp: found["time"].parse().expect("eighteen digits fit"),
        })
    };
    lines.into_iter().map(record).collect()
}

/// The four kinds of window, all of one length, over the same records.
pub fn four_windows(lab: &Lab) -> Result<Vec<Case>, Refusal> {
    let of_kind = |kind: &str| {
        let lengths = ["size", "difference", "gap"].map(|name| (name.to_owned(), lab.get("length").to_owned()));
        Lab([("operation".to_owned(), kind.to_owned())].into_iter().chain(lengths).chain(lab.0.clone()).collect())
            .case()
    };
    ["tumbling", "hopping", "sliding", "session"].into_iter().map(of_kind).collect()
}

pub fn title(case: &Case) -> String {
    let lab = Lab::of(case);
    let name = OPERATIONS.iter().find(|(name, ..)| *name == lab.get("operation")).map_or("", |(_, title, _)| title);
    let join = case.operation.join().map(|join| join.name().to_owned());
    let parameters = case.operation.parameters().into_iter().map(|(name, millis)| format!("{name} {millis}"));
    let details = join
        .into_iter()
        .chain(parameters)
        .chain(case.suppress.then(|| "suppressed until it closes".to_owned()))
        .join(", ");
    if details.is_empty() { name.to_owned() } else { format!("{name}: {details}") }
}
