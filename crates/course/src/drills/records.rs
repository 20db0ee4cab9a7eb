//! Drills on a few records. A misconception's answer comes from running the operation that the learner has in mind.

use fastrand::Rng;
use itertools::Itertools;
use streams::trace::{Case, Join, Operation, Record, Side};

use super::{Candidate, pick};
use crate::pictures;
use crate::question::computed::{count_in_timeline, timeline_assumption, work_out_timeline};
use crate::timeline::{parse_records, record_text};

type Mistake = (Option<usize>, &'static str);

fn candidate(title: &'static str, ask: &'static str, case: Case, mistakes: Vec<Mistake>) -> Option<Candidate> {
    // What a store has forgotten is too fine a point to drill.
    let is_subtle = |step: &streams::trace::Step| {
        step.is_quirk || step.reasons.iter().any(|reason| reason.contains("no longer keeps"))
    };
    if case.run().ok()?.iter().any(is_subtle) {
        return None;
    }
    let (value, essence) = (
        count_in_timeline(&case, ask).ok()?.to_string(),
        format!("{:?} {}", case.operation, case.records.iter().map(record_text).join(" ")),
    );
    let mistakes = mistakes.into_iter().filter_map(|(count, why)| Some((count?.to_string(), why))).collect();
    let finish = move || {
        Some((format!("{}{}", pictures::givens(&case), timeline_assumption(ask)), work_out_timeline(&case, ask).ok()?))
    };
    Some(Candidate { title, value, mistakes, verdicts: &[], finish: Box::new(finish), essence })
}

/// Records of one or two keys, of which `late` in a hundred arrive out of order.
fn counted_case(dice: &mut Rng, operation: Operation, level: u8, late: u8) -> Option<Case> {
    let mut clock = dice.i64(1..20);
    let line = |_| {
        clock += dice.i64(1..9);
        let time = if dice.u8(..100) < late { (clock - dice.i64(5..22)).max(0) } else { clock };
        format!("{} @{time}", if level > 1 && dice.u8(..3) == 0 { "b" } else { "a" })
    };
    let text = (0..usize::from(level) + 4).map(line).join("\n");
    Some(Case { operation, suppress: false, records: parse_records(&text, false).ok()? })
}

fn with_operation(case: &Case, ask: &str, operation: Operation) -> Option<usize> {
    count_in_timeline(&Case { operation, ..case.clone() }, ask).ok()
}

fn with_records(case: &Case, ask: &str, change: impl Fn(&Record) -> Option<Record>) -> Option<usize> {
    count_in_timeline(&Case { records: case.records.iter().filter_map(change).collect(), ..case.clone() }, ask).ok()
}

fn as_one_key(record: &Record) -> Option<Record> {
    Some(Record { key: record.key.as_ref().map(|_| "a".into()), ..record.clone() })
}

fn random_window(dice: &mut Rng, level: u8, grace: i64) -> Operation {
    let (size, gap) = (pick(dice, &[5, 10, 10, 20]), dice.i64(3..8));
    let hopping = Operation::Hopping { size: pick(dice, &[10, 15, 20]), advance: 5, grace };
    pick(
        dice,
        &[Operation::Tumbling { size, grace }, Operation::Session { gap, grace }, hopping, hopping]
            [..usize::from(level) + 1],
    )
}

pub fn windows(dice: &mut Rng, level: u8) -> Option<Candidate> {
    const ASK: &str = "windows";
    let operation = if level == 3 && dice.u8(..3) == 0 {
        Operation::Sliding { difference: dice.i64(4..9), grace: 0 }
    } else {
        random_window(dice, level, 0)
    };
    let case = counted_case(dice, operation, level, 0)?;
    let first = case.records[0].timestamp;
    let shifted = |by: i64| {
        with_records(&case, ASK, |record| Some(Record { timestamp: record.timestamp + by, ..record.clone() }))
    };
    let mut mistakes =
        vec![(with_records(&case, ASK, as_one_key), "This lets the keys share windows. Each key has its own.")];
    mistakes.extend(match operation {
        Operation::Tumbling { size, .. } => vec![
            (shifted(-first), "This starts the first window at the first record. Windows are aligned to the epoch."),
            (shifted(-1), "This puts a record at a window's end into that window. The end is exclusive."),
            (Some((case.records.last()?.timestamp / size + 1) as usize), "This counts every interval since time 0. A window exists only once a record falls in it."),
        ],
        Operation::Hopping { size, advance, grace } => vec![
            (with_operation(&case, ASK, Operation::Tumbling { size, grace }), "This puts each record in one window. Hopping windows overlap."),
            (with_operation(&case, ASK, Operation::Tumbling { size: advance, grace }), "This takes the advance for the size. A record is also in the windows that started earlier."),
            (with_operation(&case, ASK, Operation::Hopping { size: size + 1, advance, grace }), "This puts a record at a window's end into that window. The end is exclusive."),
            (count_in_timeline(&case, "outputs").ok(), "This counts updates. Several records can update one window."),
        ],
        Operation::Session { gap, grace } => vec![
            (with_operation(&case, ASK, Operation::Session { gap: gap - 1, grace }), "This splits records that are exactly one gap apart. They share a session."),
            (with_operation(&case, ASK, Operation::Tumbling { size: gap, grace }), "This takes the gap for a window's size. A session grows for as long as records keep coming."),
            (with_operation(&case, ASK, Operation::Session { gap: 2 * gap, grace }), "This gives each record a gap on both sides and lets them touch. The records themselves must be within one gap."),
            (Some(case.records.iter().map(|record| &record.key).unique().count()), "This gives each key one session. A pause longer than the gap starts a new one."),
        ],
        _ => vec![
            (Some(2 * case.records.len()), "This gives every record two windows. The one after a record exists only if another record falls in it."),
            (count_in_timeline(&case, "outputs").ok(), "This counts updates. Several records can update one window."),
            (with_operation(&case, ASK, Operation::Tumbling { size: operation.parameters()[0].1, grace: 0 }), "This aligns the windows to the epoch. Sliding windows take their bounds from the records."),
        ],
    });
    let per_record = if matches!(operation, Operation::Sliding { .. }) {
        "This counts only the window that ends at each record. One also starts just after it, if another record falls in that."
    } else {
        "This gives each record one window of its own. The windows come from the definition, and records share them."
    };
    mistakes.push((Some(case.records.len()), per_record));
    candidate("How many windows hold a count after these records?", ASK, case, mistakes)
}

pub fn late(dice: &mut Rng, level: u8) -> Option<Candidate> {
    const ASK: &str = "dropped";
    let grace = pick(dice, &[0, 2, 3, 5, 5, 8]);
    let operation = random_window(dice, level, grace);
    let case = counted_case(dice, operation, level + 1, 50)?;
    let with_grace = |grace: i64| {
        let operation = match operation {
            Operation::Tumbling { size, .. } => Operation::Tumbling { size, grace },
            Operation::Hopping { size, advance, .. } => Operation::Hopping { size, advance, grace },
            Operation::Session { gap, .. } => Operation::Session { gap, grace },
            other => other,
        };
        with_operation(&case, ASK, operation)
    };
    let lags = || {
        case.records.iter().scan(0, |now: &mut i64, record| {
            Some(std::mem::replace(now, record.timestamp.max(*now)) - record.timestamp)
        })
    };
    let alone =
        |key: &str| with_records(&case, ASK, |record| (record.key.as_deref() == Some(key)).then(|| record.clone()));
    let boundary = match operation {
        Operation::Session { .. } => (
            with_grace(grace - 1),
            "This closes a session when stream time reaches end + gap + grace. It must go past that.",
        ),
        _ => (
            with_grace(grace + 1),
            "This keeps a window open when stream time equals end + grace. It is closed by then.",
        ),
    };
    let mistakes = vec![
        boundary,
        (with_grace(0), "This ignores the grace period. A window takes records after its end, until it closes."),
        (
            alone("a").zip(alone("b")).map(|(a, b)| a + b),
            "This gives each key its own stream time. There is one for the task, and any key moves it.",
        ),
        (
            Some(lags().filter(|&lag| lag > grace).count()),
            "This measures grace from the record's timestamp. It runs from the end of the record's window.",
        ),
        (
            Some(lags().filter(|&lag| lag > 0).count()),
            "This drops every record that is out of order. It is late only if its window has closed.",
        ),
        (Some(0), "This lets a window take records for ever. Once it has closed, they are dropped."),
    ];
    candidate("How many of these records are dropped as late?", ASK, case, mistakes)
}

pub fn join_output(dice: &mut Rng, level: u8) -> Option<Candidate> {
    const ASK: &str = "outputs";
    let join = pick(dice, &[Join::Inner, Join::Left, Join::Outer][..usize::from(level)]);
    let difference = dice.i64(3..8);
    let windowed = |join: Join, difference: i64| Operation::StreamStreamJoin { join, difference, grace: 0 };
    let operation = pick(
        dice,
        &[windowed(join, difference), Operation::StreamTableJoin { join }, Operation::TableTableJoin { join }],
    );
    let mut clock = 0;
    let mut rows = Vec::new();
    let record = |index: u8| {
        clock += dice.i64(1..5);
        let (side, key) = (pick(dice, &[Side::Left, Side::Right]), pick(dice, &["a", "a", "b"]));
        let is_table = matches!(
            (operation, side),
            (Operation::TableTableJoin { .. }, _) | (Operation::StreamTableJoin { .. }, Side::Right)
        );
        // Only a row that exists is deleted: what Kafka emits for a needless delete follows no rule worth learning.
        let is_deleted = is_table && rows.contains(&(side, key)) && dice.bool();
        rows.retain(|row| *row != (side, key));
        rows.extend((!is_deleted).then_some((side, key)));
        let value = (!is_deleted).then(|| format!("{}{}", &side.name()[..1], index + 1));
        Record { side: Some(side), key: Some(key.into()), value, timestamp: clock }
    };
    let case = Case { operation, suppress: false, records: (0..level + 4).map(record).collect() };

    let other_join = if join == Join::Inner { Join::Left } else { Join::Inner };
    let unmatched = if join == Join::Inner {
        "This emits left records that have no match. An inner join does not."
    } else {
        "This emits only matches. This join also emits records that have none."
    };
    let without_tombstones = with_records(&case, ASK, |record| record.value.is_some().then(|| record.clone()));
    let mut mistakes = match operation {
        Operation::StreamStreamJoin { .. } => vec![
            (
                with_operation(&case, ASK, windowed(join, difference - 1)),
                "This leaves out records that are exactly the difference apart. Both ends of the window are inclusive.",
            ),
            (with_operation(&case, ASK, windowed(other_join, difference)), unmatched),
            (
                with_operation(&case, ASK, windowed(Join::Inner, 1_000)),
                "This joins all records of a key. They must be within the time difference.",
            ),
            (
                with_operation(&case, ASK, Operation::StreamTableJoin { join }),
                "This treats the right side as a table. Both sides trigger, and every pair within the window joins.",
            ),
            (
                with_operation(&case, ASK, Operation::TableTableJoin { join }),
                "This treats both sides as tables. Streams keep every record of the window, and a non-match waits until its window closes.",
            ),
        ],
        Operation::StreamTableJoin { .. } => vec![
            (
                with_operation(&case, ASK, Operation::TableTableJoin { join }),
                "This lets the table trigger the join. Only a stream record does.",
            ),
            (without_tombstones, "This overlooks the tombstone, which deletes the table's row."),
            (with_operation(&case, ASK, Operation::StreamTableJoin { join: other_join }), unmatched),
            (
                with_operation(&case, ASK, windowed(Join::Inner, 1_000)),
                "This joins every pair with the same key. A stream record meets only the row as it is at that moment.",
            ),
        ],
        _ => vec![
            (
                with_operation(&case, ASK, Operation::StreamTableJoin { join }),
                "This lets only the left side trigger the join. A change to either table does.",
            ),
            (
                without_tombstones,
                "This overlooks the tombstones. One deletes a row, and that changes or deletes the joined row.",
            ),
            (with_operation(&case, ASK, Operation::TableTableJoin { join: other_join }), unmatched),
            (
                Some(case.records.len()),
                "This emits for every record. An update that changes no joined row emits nothing.",
            ),
        ],
    };
    mistakes
        .push((with_records(&case, ASK, as_one_key), "This ignores the keys. Only records with the same key join."));
    candidate("How many records does this join emit?", ASK, case, mistakes)
}
