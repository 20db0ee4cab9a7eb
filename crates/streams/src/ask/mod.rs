//! The questions that can be asked of a snippet, each answered with its reasons.

mod startup;
mod structure;

use serde::{Deserialize, Serialize};

use crate::exactly_once::{self, Cluster};
use crate::partitions::Counts;
use crate::{Analysis, Call, Refusal, RefusalKind, Result, Settings, analyse};
pub use startup::unchecked_join;
pub use structure::{repartition_cause, store_cause};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ask {
    RepartitionTopics,
    ChangelogTopics,
    InternalTopics,
    StateStores,
    SubTopologies,
    Tasks,
    IdleThreads,
    Startup,
    ExactlyOnce,
}

#[derive(Clone, Debug, Default)]
pub struct Givens {
    pub settings: Settings,
    pub partitions: Counts,
    pub instances: Option<u32>,
    pub brokers: Option<u32>,
    pub broker_settings: Settings,
}

pub struct Answer {
    /// A number, or the name of a verdict.
    pub value: String,
    pub reasons: Vec<Reason>,
    pub analysis: Option<Analysis>,
}

/// One step of an explanation. Code in the text stands between backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub line: Option<u32>,
    pub text: String,
}

impl Reason {
    pub fn general(text: impl Into<String>) -> Self {
        Self { line: None, text: text.into() }
    }

    pub fn at(call: impl Into<Option<Call>>, text: impl Into<String>) -> Self {
        Self { line: call.into().map(|call| call.line), text: text.into() }
    }
}

impl Ask {
    pub const NAMES: [(&str, Self); 9] = [
        ("repartition-topics", Self::RepartitionTopics),
        ("changelog-topics", Self::ChangelogTopics),
        ("internal-topics", Self::InternalTopics),
        ("state-stores", Self::StateStores),
        ("sub-topologies", Self::SubTopologies),
        ("tasks", Self::Tasks),
        ("idle-threads", Self::IdleThreads),
        ("startup", Self::Startup),
        ("exactly-once", Self::ExactlyOnce),
    ];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|(_, ask)| *ask)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Each verdict's name and wording. Empty when the answer is a number.
    pub fn verdicts(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Startup => &[
                ("runs", "It starts and runs"),
                ("fails-at-build", "It throws while the topology is built"),
                ("fails-at-rebalance", "It starts, then fails at the first rebalance"),
            ],
            Self::ExactlyOnce => &[
                ("works", "Exactly-once works"),
                ("not-enabled", "It runs, but exactly-once is not enabled"),
                ("invalid-config", "The configuration is refused"),
                ("too-few-brokers", "There are too few brokers"),
            ],
            _ => &[],
        }
    }

    /// What the answer takes for granted. It depends on the givens alone, so it tells nothing about the answer.
    pub fn assumption(self, givens: &Givens) -> Option<&'static str> {
        match self {
            Self::Startup if !givens.settings.contains("group.protocol") => Some(
                "Assume that the topics exist, that suitable serdes are set, and that Kafka makes its co-partitioning check, \
                 as it always does with `group.protocol=streams`.",
            ),
            Self::Startup | Self::Tasks => Some("Assume that the topics exist and that suitable serdes are set."),
            Self::IdleThreads => Some(
                "Assume that the topics exist and that suitable serdes are set. A thread is idle if it has no active task.",
            ),
            Self::ExactlyOnce => Some(
                "Assume that the topics exist and that required settings are set. Brokers have Kafka's built-in defaults, except as shown.",
            ),
            _ => None,
        }
    }

    pub fn answer(self, java: Option<&str>, givens: &Givens) -> Result<Answer> {
        let analysis = match java.map(|java| analyse(java, &givens.settings)).transpose() {
            Err(thrown @ Refusal { kind: RefusalKind::Throws(_), .. }) if self == Self::Startup => {
                return Ok(startup::fails_at_build(&thrown));
            }
            other => other?,
        };
        if let Some(name) = analysis.iter().flat_map(|analysis| &analysis.stand_ins).next() {
            return Err(Refusal::cannot_tell(format!(
                "The name {name} is not in the snippet, and two names that are equal can change the answer."
            )));
        }
        let (value, reasons) = match (self, &analysis) {
            (Self::ExactlyOnce, _) => {
                let cluster = Cluster { brokers: givens.brokers, settings: &givens.broker_settings };
                let (verdict, reasons) = exactly_once::judge(
                    analysis.as_ref().map_or(&givens.settings, |analysis| &analysis.settings),
                    &cluster,
                )?;
                (verdict.name().to_owned(), reasons)
            }
            (_, Some(analysis)) if !analysis.is_from_describe() => self.answer_about(analysis, givens)?,
            _ => return Err(Refusal::invalid(format!("`{}` is asked of Java code, and there is none.", self.name()))),
        };
        Ok(Answer { value, reasons, analysis })
    }

    fn answer_about(self, analysis: &Analysis, givens: &Givens) -> Result<(String, Vec<Reason>)> {
        let (count, reasons) = match self {
            Self::RepartitionTopics => structure::repartition_topics(analysis),
            Self::ChangelogTopics => structure::changelog_topics(analysis),
            Self::InternalTopics => structure::internal_topics(analysis),
            Self::StateStores => structure::state_stores(analysis),
            Self::SubTopologies => structure::sub_topologies(analysis),
            Self::Tasks => startup::tasks(analysis, givens)?,
            Self::IdleThreads => startup::idle_threads(analysis, givens)?,
            Self::Startup | Self::ExactlyOnce => return startup::verdict(analysis, givens),
        };
        Ok((count.to_string(), reasons))
    }
}

/// "1 task", "2 tasks".
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix("ogy")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ogies"),
        (_, None) => format!("{count} {noun}s"),
    }
}
