//! The Java that a timeline stands for.

use streams::trace::{Case, Join, Operation};

pub fn java(case: &Case) -> String {
    let millis = |millis: i64| format!("Duration.ofMillis({millis})");
    let factory = |name: &str, length: i64, grace: i64| match grace {
        0 => format!("{name}WithNoGrace(\n        {})", millis(length)),
        _ => format!("{name}AndGrace(\n        {}, {})", millis(length), millis(grace)),
    };
    let counted = |windows: String| {
        let suppress = if case.suppress {
            "\n    .suppress(Suppressed.untilWindowCloses(\n        Suppressed.BufferConfig.unbounded()))"
        } else {
            ""
        };
        let source = "builder.stream(\"input\",\n        Consumed.with(Serdes.String(), Serdes.String()))";
        format!("{source}\n    .groupByKey()\n    .windowedBy({windows})\n    .count(){suppress};")
    };
    let joined = |kinds: [&str; 2], join: Join, windows: String| {
        let declare = |name: &str, kind: &str| {
            format!("K{kind}<String, String> {name} = builder.{}(\"{name}\");", kind.to_lowercase())
        };
        let method = ["join", "leftJoin", "outerJoin"][join as usize];
        format!(
            "{}\n{}\nleft.{method}(right, (l, r) -> l + \"+\" + r{windows});",
            declare("left", kinds[0]),
            declare("right", kinds[1])
        )
    };
    match case.operation {
        Operation::Tumbling { size, grace } => counted(factory("TimeWindows.ofSize", size, grace)),
        Operation::Hopping { size, advance, grace } => counted(format!("{}\n        .advanceBy({})", factory("TimeWindows.ofSize", size, grace), millis(advance))),
        Operation::Sliding { difference, grace } => counted(factory("SlidingWindows.ofTimeDifference", difference, grace)),
        Operation::Session { gap, grace } => counted(factory("SessionWindows.ofInactivityGap", gap, grace)),
        Operation::StreamStreamJoin { join, difference, grace } => {
            joined(["Stream"; 2], join, format!(",\n    {}", factory("JoinWindows.ofTimeDifference", difference, grace)))
        }
        Operation::StreamTableJoin { join } => joined(["Stream", "Table"], join, String::new()),
        Operation::TableTableJoin { join } => joined(["Table"; 2], join, String::new()),
        Operation::StreamCount => "builder.<String, String>stream(\"input\")\n    .groupByKey()\n    .count();".into(),
        Operation::TableRegroupCount => "builder.<String, String>table(\"input\")\n    .groupBy((key, value) -> KeyValue.pair(value, value))\n    .count();".into(),
    }
}
