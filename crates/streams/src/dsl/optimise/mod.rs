//! Rewrites of the plan at `build()`: one that always runs, and the three of `topology.optimization`.

mod merge_repartitions;

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub(super) use merge_repartitions::Search;

use super::Plan;
use super::plan::{Body, ROOT, StepId};
use crate::topology::Subscription;
use crate::{Name, Refusal, Result, Settings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Optimisations {
    pub reuse_source_topics: bool,
    pub merge_repartition_topics: bool,
    pub single_store_self_join: bool,
}

impl Optimisations {
    pub const SETTING: &str = "topology.optimization";
    pub const ALL: Self =
        Self { reuse_source_topics: true, merge_repartition_topics: true, single_store_self_join: true };

    pub fn from_settings(settings: &Settings) -> Result<Self> {
        const HELP: &str = "Acceptable values are: …";
        let Some(value) = settings.untrimmed(Self::SETTING)? else { return Ok(Self::default()) };
        let rules = value.trim_end_matches(',').split(',').map(str::trim).collect_vec();
        if rules.len() > 1 && rules.iter().any(|rule| ["all", "none"].contains(rule)) {
            return Err(Refusal::throws(
                "ConfigException",
                format!("\"{value}\" is not a valid optimization config. {HELP}"),
            ));
        }
        let mut chosen = Self::default();
        for rule in rules {
            // `build` reads the raw value, so a space at either end is not forgiven.
            match if value.trim() == value { rule } else { value } {
                "none" => {}
                "all" => chosen = Self::ALL,
                "reuse.ktable.source.topics" => chosen.reuse_source_topics = true,
                "merge.repartition.topics" => chosen.merge_repartition_topics = true,
                "single.store.self.join" => chosen.single_store_self_join = true,
                _ => return Err(Refusal::throws("ConfigException", format!("Unrecognized config. {HELP}"))),
            }
        }
        Ok(chosen)
    }
}

impl Plan {
    /// Two `stream()` calls on the same topics share the first one's source node.
    pub(super) fn share_sources(&mut self) -> Result<()> {
        let mut readers: FxHashMap<(bool, Name), StepId> = FxHashMap::default();
        for step in self.steps[ROOT].children.clone() {
            let Some((is_pattern, topics, reset)) = self.subscription_of(step) else { continue };
            let Some(first) = topics.iter().find_map(|topic| readers.get(&(is_pattern, topic.clone())).copied()) else {
                readers.extend(topics.into_iter().map(|topic| ((is_pattern, topic), step)));
                continue;
            };
            let fault = |message: &str| Err(Refusal::topology_exception(message).at(self.steps[step].call.line));
            match self.subscription_of(first) {
                Some((_, first_topics, _)) if first_topics != topics => {
                    return fault("Two source nodes are subscribed to overlapping but not equal input topics");
                }
                Some((.., first_reset)) if first_reset != reset => {
                    return fault("Can't configure different offset reset policies on the same input topic(s)");
                }
                _ => {}
            }
            for child in self.steps[step].children.clone() {
                self.unlink(step, child);
                self.link(first, child);
            }
            self.unlink(ROOT, step);
        }
        Ok(())
    }

    fn subscription_of(&self, step: StepId) -> Option<(bool, Vec<Name>, Option<Name>)> {
        let Body::Source { subscription, offset_reset, .. } = &self.steps[step].body else { return None };
        Some(match subscription {
            Subscription::Topics(topics) => (false, topics.iter().cloned().sorted().collect(), offset_reset.clone()),
            Subscription::Pattern(pattern) => (true, vec![pattern.clone()], offset_reset.clone()),
        })
    }

    /// A stream joined to itself keeps one window store instead of two.
    pub(super) fn share_self_join_stores(&mut self) -> Result<()> {
        for step in 0..self.steps.len() {
            let (Body::Join { sides, windows: Some([left, right]), .. }, &[parent]) =
                (&self.steps[step].body, &self.steps[step].parents[..])
            else {
                continue;
            };
            let (windows, body) = (
                [*left, *right],
                Body::SelfJoin { window: sides[0].parent.clone(), store: sides[1].processor.owns[0] },
            );
            if !windows.iter().all(|window| self.steps[parent].children.contains(window)) {
                return Err(
                    Refusal::throws("IllegalStateException", "Expected the left node …").at(self.steps[step].call.line)
                );
            }
            self.unlink(parent, windows[1]);
            self.steps[step].body = body;
        }
        Ok(())
    }
}
