//! What a window, a join or a count does with each record, on one partition and with the cache off.

mod counts;
mod retention;
mod sessions;
mod sliding;
mod stream_join;
mod suppress;
mod table_joins;
mod time_windows;
mod windowed;

use serde::{Deserialize, Serialize};

use crate::dsl::{JoinWindows, Windows};
use crate::{Refusal, Result, limits};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    #[serde(flatten)]
    pub operation: Operation,
    /// `suppress(untilWindowCloses(unbounded()))` follows a windowed count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub suppress: bool,
    pub records: Vec<Record>,
}

/// Times are milliseconds. Windows count their records by key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "operation", rename_all = "kebab-case")]
pub enum Operation {
    Tumbling {
        size: i64,
        grace: i64,
    },
    Hopping {
        size: i64,
        advance: i64,
        grace: i64,
    },
    Sliding {
        difference: i64,
        grace: i64,
    },
    Session {
        gap: i64,
        grace: i64,
    },
    StreamStreamJoin {
        join: Join,
        difference: i64,
        grace: i64,
    },
    /// The table is the right side.
    StreamTableJoin {
        join: Join,
    },
    TableTableJoin {
        join: Join,
    },
    StreamCount,
    /// Reads a table, groups its rows by value and counts them.
    TableRegroupCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Join {
    Inner,
    Left,
    Outer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    // With this attribute a missing field is an error, and not a silent null.
    #[serde(deserialize_with = "Option::deserialize")]
    pub key: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub value: Option<String>,
    pub timestamp: i64,
}

/// What one input record did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Step {
    pub outputs: Vec<Output>,
    /// Kafka's `dropped-records` metric rose. The record may still have counted in other windows.
    pub dropped: bool,
    #[serde(skip)]
    pub reasons: Vec<String>,
    /// The step shows what looks like a bug in Kafka. The model matches it, but nothing should be taught from it.
    #[serde(skip)]
    pub is_quirk: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Output {
    pub key: Option<String>,
    /// The end is exclusive for tumbling and hopping windows, and otherwise inclusive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<[i64; 2]>,
    pub value: Emitted,
    pub timestamp: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Emitted {
    Count(i64),
    Joined(String),
    Tombstone,
}

/// Something that the operator remembers.
#[derive(Clone, Debug)]
pub struct Entry {
    pub side: Option<Side>,
    pub key: String,
    pub value: String,
    /// A window, or the times that a stream record can join with.
    pub span: Option<[i64; 2]>,
    /// The first stream time at which the entry takes no more records.
    pub closes_at: Option<i64>,
    /// Its result is held back: by `suppress`, or until a join is sure that no match is coming.
    pub is_held: bool,
}

trait Operator {
    fn process(&mut self, record: &Record, step: &mut Step);
    fn entries(&self) -> Vec<Entry>;
    /// The highest timestamp that the operator has taken notice of, if time matters to it.
    fn stream_time(&self) -> Option<i64> {
        None
    }
}

/// Feeds a case's records one at a time, so that the state can be read between them.
pub struct Run<'a> {
    operator: Box<dyn Operator>,
    records: std::slice::Iter<'a, Record>,
}

impl Case {
    pub fn start(&self) -> Result<Run<'_>> {
        self.validate()?;
        let operator: Box<dyn Operator> = match self.operation {
            Operation::Tumbling { size, grace } => {
                windowed::counting(time_windows::TimeWindows { size, advance: size }, grace, self.suppress)
            }
            Operation::Hopping { size, advance, grace } => {
                windowed::counting(time_windows::TimeWindows { size, advance }, grace, self.suppress)
            }
            Operation::Sliding { difference, grace } => {
                windowed::counting(sliding::Sliding { difference }, grace, self.suppress)
            }
            Operation::Session { gap, grace } => windowed::counting(sessions::Sessions { gap }, grace, self.suppress),
            Operation::StreamStreamJoin { join, difference, grace } => {
                Box::new(stream_join::StreamJoin::new(join, difference, grace))
            }
            Operation::StreamTableJoin { join } => Box::new(table_joins::TableJoin::new(join, true)),
            Operation::TableTableJoin { join } => Box::new(table_joins::TableJoin::new(join, false)),
            Operation::StreamCount => Box::new(counts::StreamCount::default()),
            Operation::TableRegroupCount => Box::new(counts::RegroupCount::default()),
        };
        Ok(Run { operator, records: self.records.iter() })
    }

    pub fn run(&self) -> Result<Vec<Step>> {
        let mut emitted = 0;
        let within_limit = |step: Step| {
            emitted += step.outputs.len();
            let too_many = || Refusal::too_large(format!("The limit is {} emitted records.", limits::TRACE_OUTPUTS));
            (emitted <= limits::TRACE_OUTPUTS).then_some(step).ok_or_else(too_many)
        };
        self.start()?.map(within_limit).collect()
    }

    fn validate(&self) -> Result<()> {
        if self.records.len() > limits::TRACE_RECORDS {
            return Err(Refusal::too_large(format!("The limit is {} records.", limits::TRACE_RECORDS)));
        }
        let times = self
            .operation
            .parameters()
            .into_iter()
            .map(|(_, millis)| millis)
            .chain(self.records.iter().map(|record| record.timestamp));
        if times.into_iter().any(|millis| millis.unsigned_abs() > limits::TRACE_TIME as u64) {
            return Err(Refusal::too_large(format!("The limit for a time is {} ms.", limits::TRACE_TIME)));
        }
        self.operation.validate()?;
        if self.suppress && !self.operation.is_windowed() {
            return Err(Refusal::topology_exception("Window close time is only defined for windowed computations."));
        }
        for (number, record) in (1..).zip(&self.records) {
            if [&record.key, &record.value].into_iter().flatten().any(|text| text.len() > limits::TRACE_TEXT_BYTES) {
                return Err(Refusal::too_large(format!(
                    "Record {number}: the limit for a key or a value is {} bytes.",
                    limits::TRACE_TEXT_BYTES
                )));
            } else if record.timestamp < 0 {
                return Err(Refusal::invalid(format!(
                    "Record {number} has a negative timestamp, which Kafka's default extractor refuses."
                )));
            } else if record.side.is_some() != self.operation.join().is_some() {
                return Err(Refusal::invalid(format!(
                    "Record {number}: a join's records need a side, `left` or `right`, and no others have one."
                )));
            }
        }
        Ok(())
    }
}

impl Operation {
    pub fn is_windowed(self) -> bool {
        matches!(self, Self::Tumbling { .. } | Self::Hopping { .. } | Self::Sliding { .. } | Self::Session { .. })
    }

    pub fn join(self) -> Option<Join> {
        match self {
            Self::StreamStreamJoin { join, .. } | Self::StreamTableJoin { join } | Self::TableTableJoin { join } => {
                Some(join)
            }
            _ => None,
        }
    }

    pub fn parameters(self) -> Vec<(&'static str, i64)> {
        match self {
            Self::Tumbling { size, grace } => vec![("size", size), ("grace", grace)],
            Self::Hopping { size, advance, grace } => vec![("size", size), ("advance", advance), ("grace", grace)],
            Self::Sliding { difference, grace } | Self::StreamStreamJoin { difference, grace, .. } => {
                vec![("difference", difference), ("grace", grace)]
            }
            Self::Session { gap, grace } => vec![("gap", gap), ("grace", grace)],
            _ => Vec::new(),
        }
    }

    /// `[0, 10)` or `[0, 10]`, as the end is exclusive or not.
    pub fn span_text(self, [start, end]: [i64; 2]) -> String {
        format!(
            "[{start}, {end}{}",
            if matches!(self, Self::Tumbling { .. } | Self::Hopping { .. }) { ')' } else { ']' }
        )
    }

    fn validate(self) -> Result<()> {
        match self {
            Self::Tumbling { size, grace } => Windows::time(Some(size), Some(grace)).map(drop),
            Self::Hopping { size, advance, grace } => {
                Windows::time(Some(size), Some(grace))?.advance_by(Some(advance))?;
                let too_many = || {
                    Refusal::too_large(format!(
                        "The limit is {} windows for one record: size over advance.",
                        limits::WINDOWS_PER_RECORD
                    ))
                };
                (size <= advance * limits::WINDOWS_PER_RECORD).then_some(()).ok_or_else(too_many)
            }
            Self::Sliding { difference: 0, .. } => {
                Err(Refusal::illegal_argument("Window endMs must be greater than window startMs."))
            }
            Self::Sliding { difference, grace } => Windows::sliding(Some(difference), Some(grace)).map(drop),
            Self::Session { gap, grace } => Windows::session(Some(gap), Some(grace)).map(drop),
            Self::StreamStreamJoin { difference, grace, .. } => JoinWindows {
                before: Some(difference),
                after: Some(difference),
                grace: Some(grace),
                waits_for_close: true,
            }
            .validated()
            .map(drop),
            Self::StreamTableJoin { join: Join::Outer } => {
                Err(Refusal::invalid("Kafka has no outer join of a stream and a table."))
            }
            _ => Ok(()),
        }
    }
}

impl Iterator for Run<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let mut step = Step::default();
        self.operator.process(self.records.next()?, &mut step);
        Some(step)
    }
}

impl Run<'_> {
    pub fn entries(&self) -> Vec<Entry> {
        self.operator.entries()
    }

    pub fn stream_time(&self) -> Option<i64> {
        self.operator.stream_time()
    }
}

impl Step {
    fn say(&mut self, reason: impl Into<String>) {
        self.reasons.push(reason.into());
    }

    fn drop_record(&mut self, reason: impl std::fmt::Display) {
        self.dropped = true;
        self.say(format!("dropped: {reason}"));
    }

    fn emit(&mut self, key: Option<&str>, value: Emitted, timestamp: i64) {
        self.outputs.push(Output { key: key.map(str::to_owned), window: None, value, timestamp });
    }

    /// The key and the value, or else the record is dropped.
    fn require_both<'a>(&mut self, record: &'a Record) -> Option<(&'a str, &'a str)> {
        let key = self.require_key(record)?;
        if record.value.is_none() {
            self.drop_record("its value is null");
        }
        Some((key, record.value.as_deref()?))
    }

    fn require_key<'a>(&mut self, record: &'a Record) -> Option<&'a str> {
        if record.key.is_none() {
            self.drop_record("its key is null");
        }
        record.key.as_deref()
    }
}

impl Side {
    pub fn name(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }

    fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// `left+right`, given this side's value and the other's.
    fn joined(self, own: Option<&str>, other: Option<&str>) -> Emitted {
        let (left, right) = if self == Self::Left { (own, other) } else { (other, own) };
        Emitted::Joined(format!("{}+{}", left.unwrap_or("null"), right.unwrap_or("null")))
    }
}

impl Join {
    pub fn name(self) -> &'static str {
        ["inner", "left", "outer"][self as usize]
    }

    /// Whether this side's records give a result without a match.
    fn keeps(self, side: Side) -> bool {
        self == Self::Outer || (self, side) == (Self::Left, Side::Left)
    }
}

impl std::fmt::Display for Emitted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Joined(text) => text.fmt(f),
            Self::Tombstone => "tombstone".fmt(f),
        }
    }
}
