//! The drill on whether a join starts.

use fastrand::Rng;
use streams::ask::Ask;
use streams::partitions::{Layout, Startup, parse_counts};
use streams::{Settings, analyse};

use super::domains::{DOMAINS, Domain};
use super::{Candidate, pick};
use crate::question::Snippet;

const COUNTS: [u32; 7] = [2, 3, 4, 6, 8, 10, 12];

/// What happens to one side before the join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Approach {
    Direct,
    Rekeyed,
    Repartitioned,
    Fixed(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Partner {
    Table,
    Stream(Approach),
    Global,
    ForeignKey,
}

fn approach(dice: &mut Rng, likely: u32) -> Approach {
    let fixed = Approach::Fixed(if dice.bool() { likely } else { pick(dice, &COUNTS) });
    pick(dice, &[Approach::Direct, Approach::Direct, Approach::Rekeyed, Approach::Repartitioned, fixed, fixed, fixed])
}

fn calls(approach: Approach, new_key: &str) -> String {
    match approach {
        Approach::Direct => String::new(),
        Approach::Rekeyed => format!("\n    .selectKey({new_key})"),
        Approach::Repartitioned => "\n    .repartition()".into(),
        Approach::Fixed(count) => format!("\n    .repartition(Repartitioned.numberOfPartitions({count}))"),
    }
}

pub fn join(dice: &mut Rng, level: u8) -> Option<Candidate> {
    let Domain { class, topic, keys: [(key, table), (other_key, _), _], events: [events, _], .. } =
        DOMAINS[dice.usize(..DOMAINS.len())];
    let (it, own_count, other_count) = (class.to_lowercase(), pick(dice, &COUNTS), pick(dice, &COUNTS));
    let stream = Partner::Stream(approach(dice, own_count));
    let partner = pick(
        dice,
        &[Partner::Table, stream, stream, Partner::Global, Partner::ForeignKey, stream][..usize::from(level) + 3],
    );
    let own = if partner == Partner::ForeignKey { Approach::Direct } else { approach(dice, other_count) };

    let source =
        format!("builder.<String, {class}>stream(\"{topic}\"){}", calls(own, &format!("(id, {it}) -> {it}.{key}()")));
    let declared =
        |kind: &str, method: &str| format!("{kind}<String, String> {table} =\n  builder.{method}(\"{table}\");\n\n");
    let (other, joined) = match partner {
        Partner::Table => {
            (table, format!("{}{source}\n    .join({table}, {class}::with)", declared("KTable", "table")))
        }
        Partner::Global => (
            table,
            format!(
                "{}{source}\n    .join({table}, (id, {it}) -> {it}.{key}(),\n        {class}::with)",
                declared("GlobalKTable", "globalTable")
            ),
        ),
        Partner::ForeignKey => {
            let join = format!("\n    .join({table}, {it} -> {it}.{key}(), {class}::with)\n    .toStream()");
            (table, format!("{}builder.<String, {class}>table(\"{topic}\"){join}", declared("KTable", "table")))
        }
        Partner::Stream(approach) => {
            let other = format!(
                "KStream<String, String> {events} =\n  builder.<String, String>stream(\"{events}\"){};",
                calls(approach, "(id, text) -> id.trim()")
            );
            (
                events,
                format!(
                    "{other}\n\n{source}\n    .join({events}, {class}::with,\n        JoinWindows.ofTimeDifferenceWithNoGrace(\n            Duration.ofMinutes(5)))"
                ),
            )
        }
    };
    let ending = if dice.bool() {
        format!(".to(\"{topic}-out\")")
    } else {
        format!(".groupBy((id, {it}) -> {it}.{other_key}())\n    .count()")
    };
    let (code, partitions) =
        (format!("{joined}\n    {ending};"), format!("{topic}={own_count}, {other}={other_count}"));

    // Kafka's skipping of the check looks like a bug, so no drill rests on it.
    let startup =
        analyse(&code, &Settings::default()).and_then(|analysis| analysis.startup(&parse_counts(&partitions)?));
    if matches!(startup, Ok(Startup::Runs(Ok(Layout { unchecked: Some(_), .. })))) {
        return None;
    }
    let mistakes = misconceptions(own, partner, &startup).map(|(verdict, why)| (verdict.to_owned(), why)).into();
    let snippet = Snippet { java: Some(code), partitions, ..Snippet::default() };
    Candidate::of_snippet(
        "What happens when this application starts?",
        Ask::Startup,
        snippet,
        format!("{own:?} {partner:?} {own_count} {other_count}"),
        mistakes,
    )
}

fn misconceptions(
    own: Approach,
    partner: Partner,
    startup: &streams::Result<Startup>,
) -> [(&'static str, &'static str); 3] {
    let is_flexible = |approach: Approach| matches!(approach, Approach::Rekeyed | Approach::Repartitioned);
    let at_rebalance = match partner {
        _ if startup.is_err() => {
            "This waits for a broker. Both counts are fixed in the code, so `build()` can compare them itself."
        }
        Partner::Global => {
            "This co-partitions a global table. Every instance has all of it, so its count does not matter."
        }
        Partner::ForeignKey => {
            "This co-partitions a foreign-key join. It moves its records through its own topics, so the counts may differ."
        }
        Partner::Stream(other) if is_flexible(other) => {
            "This compares the input topics. One side is a repartition topic without a fixed count, and Streams makes it match."
        }
        _ if is_flexible(own) => {
            "This compares the input topics. One side is a repartition topic without a fixed count, and Streams makes it match."
        }
        _ => "This sees a mismatch where there is none. What counts are the two topics that the join reads directly.",
    };
    [
        (
            "runs",
            "This expects Streams to mend the mismatch. It never changes a user topic, or a count that the code fixes.",
        ),
        (
            "fails-at-build",
            "This has `build()` find a mismatch. It knows no topic's count, and objects only when both sides fix different ones in the code.",
        ),
        ("fails-at-rebalance", at_rebalance),
    ]
}
