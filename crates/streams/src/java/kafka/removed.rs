//! What to write in place of an API that Kafka 4 no longer has, or that a type never had.

use crate::Refusal;

pub fn no_such_method(class: &str, method: &str) -> Refusal {
    let removed = |replacement: &str| format!("`{class}.{method}` was removed in Kafka 4.0. Use {replacement}.");
    Refusal::invalid(match (class, method) {
        ("KStream", "through") => removed("`repartition()`, or `to()` and then `builder.stream()`"),
        ("KStream", "branch") => removed("`split().branch(..)`"),
        ("KStream", "transform" | "flatTransform") => removed("`process()`"),
        ("KStream", "transformValues" | "flatTransformValues") => removed("`processValues()`"),
        ("TimeWindows", "of" | "grace") => removed("`TimeWindows.ofSizeWithNoGrace` or `ofSizeAndGrace`"),
        ("SessionWindows", "with" | "grace") => {
            removed("`SessionWindows.ofInactivityGapWithNoGrace` or `ofInactivityGapAndGrace`")
        }
        ("SlidingWindows", "withTimeDifferenceAndGrace") => removed("`SlidingWindows.ofTimeDifferenceAndGrace`"),
        ("Joined", "named") => removed("`Joined.as`"),
        ("Serialized", _) => "`Serialized` is gone from Kafka. Use `Grouped`.".to_owned(),
        ("KStream", "count" | "reduce" | "aggregate" | "windowedBy" | "cogroup") => {
            format!("A `KStream` has no `{method}`. Group it first, with `groupByKey()` or `groupBy(..)`.")
        }
        (
            "KTable",
            "to" | "map" | "selectKey" | "flatMap" | "flatMapValues" | "peek" | "foreach" | "print" | "groupByKey",
        ) => {
            format!("A `KTable` has no `{method}`. Call `toStream()` first.")
        }
        _ => format!("`{class}` has no method `{method}` in Kafka 4.4."),
    })
}
