//! Things in a topology that cost more than they need to, or that an upgrade could break.

use itertools::Itertools;

use crate::ask::{Reason, counted};
use crate::dsl::Optimisations;
use crate::topology::{Backup, Cause};
use crate::{Analysis, Call};

pub fn advise(analysis: &Analysis) -> Vec<Reason> {
    let marks = marks_with_topics(analysis);
    let mut advice = needless_marks(analysis, &marks)
        .chain(repeated_repartitions(&marks))
        .chain(generated_names(analysis))
        .collect_vec();
    advice.sort_by_key(|reason| reason.line);
    let is_asked_for =
        Optimisations::from_settings(&analysis.settings).is_ok_and(|asked| asked != Optimisations::default());
    if is_asked_for && analysis.optimisations == Optimisations::default() && !analysis.is_from_describe() {
        advice.push(Reason::general(
            "`topology.optimization` is set, but has no effect: the properties must also be passed to `build(props)`.",
        ));
    }
    advice
}

/// One entry for each repartition topic that a mark caused.
fn marks_with_topics(analysis: &Analysis) -> Vec<Call> {
    let mark =
        |cause: Cause| if let Cause::Marked(mark) | Cause::Optimised { mark, .. } = cause { Some(mark) } else { None };
    analysis.topology.repartitions.values().filter_map(|topic| mark(topic.cause)).collect()
}

fn needless_marks<'a>(analysis: &'a Analysis, marks: &'a [Call]) -> impl Iterator<Item = Reason> + 'a {
    analysis.operations.iter().filter(|operation| operation.receiver == "KStream" && operation.keeps_key).map(
        |operation| {
            let remedy = match operation.call.operator {
                "map" => "Use `mapValues`",
                "groupBy" => "Use `groupByKey`",
                _ => "Remove it",
            };
            let cost = if marks.contains(&operation.call) {
                "That costs a repartition topic here, unless the stream was marked already"
            } else {
                "A later aggregation or join would repartition it"
            };
            Reason::at(
                operation.call,
                format!(
                    "This `{}` keeps the key, but still marks the stream. {cost}. {remedy}.",
                    operation.call.operator
                ),
            )
        },
    )
}

fn repeated_repartitions(marks: &[Call]) -> impl Iterator<Item = Reason> {
    marks.iter().counts().into_iter().filter(|(_, topics)| *topics > 1).sorted_by_key(|(mark, _)| mark.index).map(
        |(&mark, topics)| {
            let remedy = if mark.operator == "groupBy" {
                "Name the grouping with `Grouped.as(..)`"
            } else {
                "Call `repartition()` once after it and use the result"
            };
            Reason::at(
                mark,
                format!(
                    "The stream that `{}` re-keys goes through {}. {remedy}, and they become one.",
                    mark.operator,
                    counted(topics, "repartition topic")
                ),
            )
        },
    )
}

fn generated_names(analysis: &Analysis) -> impl Iterator<Item = Reason> {
    let stores = analysis.topology.live_stores().filter(|(_, store)| {
        store.name_is_generated && !matches!(store.backup, Backup::GlobalTopic(_) | Backup::SourceTopic(_))
    });
    stores.unique_by(|(name, store)| store.call.ok_or(*name)).map(|(name, store)| {
        let option = match name {
            _ if name.contains("SUPPRESS") => "`Suppressed.withName(..)`",
            _ if name.contains("FK-JOIN") => "`TableJoined.as(..)` and `Materialized.as(..)`",
            _ if name.ends_with("-store") => "`StreamJoined.as(..)`",
            _ if name.ends_with("-Buffer") => "`Joined.as(..)`",
            _ => "`Materialized.as(..)`",
        };
        let text = format!("`{name}` has a generated name. An operator added before it would rename it and its changelog, and the old state would be left behind. Name it with {option}.");
        Reason::at(store.call, text)
    })
}
