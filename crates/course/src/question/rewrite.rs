//! Rewrite questions: the learner edits a snippet until its topology meets a goal, without deleting its work.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use streams::ask::Ask;
use streams::work::Work;
use streams::{Analysis, Refusal};

use super::Snippet;
use crate::markdown::highlighted;
use crate::{Html, pictures};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rewrite {
    pub start: Snippet,
    pub solution: String,
    pub goal: Goal,
    /// The solution as markup, and the diagrams of the start and the solution. They are the same for every learner.
    #[serde(skip)]
    pub(crate) drawn: OnceLock<[String; 3]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Goal {
    pub ask: Ask,
    pub value: String,
    /// `<=` and not `=`.
    pub is_limit: bool,
}

impl Goal {
    /// Reads `repartition-topics <= 1`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.replace('`', "").replace('≤', "<=").to_lowercase();
        let (name, value) = text.split_once('=')?;
        let (ask, is_limit) = (Ask::from_name(name.trim_end_matches('<').trim())?, name.ends_with('<'));
        let value = value.trim_start_matches('=').trim();
        let value = match ask.verdicts() {
            [] => value.parse::<u32>().ok()?.to_string(),
            verdicts => verdicts.iter().find(|(name, _)| *name == value && !is_limit)?.0.to_owned(),
        };
        Some(Self { ask, value, is_limit })
    }

    fn is_met_by(&self, value: &str) -> bool {
        value == self.value || self.is_limit && value.parse::<u32>().ok() <= self.value.parse().ok()
    }

    fn words(&self, value: &str) -> String {
        let verdict = self.ask.verdicts().iter().find(|(name, _)| *name == value);
        let noun = self.ask.name().replace('-', " ").replace("sub topologies", "sub-topology");
        verdict.map_or_else(
            || streams::ask::counted(value.parse().unwrap_or(0), noun.trim_end_matches('s')),
            |(_, wording)| wording.to_lowercase(),
        )
    }

    /// Such as "at most 1 repartition topic".
    pub(crate) fn text(&self) -> String {
        format!("{}{}", if self.is_limit { "at most " } else { "" }, self.words(&self.value))
    }
}

impl Rewrite {
    pub(crate) fn with_code(&self, code: &str) -> Snippet {
        Snippet { java: Some(code.to_owned()), ..self.start.clone() }
    }

    fn analyse(&self, code: &str) -> Result<Analysis, Refusal> {
        streams::analyse(code, &streams::Settings::parse(&self.start.properties)?)
    }

    /// The starting code's work that the solution drops, which would make the question unfair.
    pub(crate) fn dropped_by_solution(&self) -> Vec<String> {
        let (Ok(start), Ok(solution)) =
            (self.analyse(self.start.java.as_deref().unwrap_or_default()), self.analyse(&self.solution))
        else {
            return Vec::new();
        };
        Work::of(&start).in_total().without_key_changes().missing_from(&Work::of(&solution))
    }

    /// What stands between this code and the goal, if anything.
    pub(crate) fn shortfall(&self, code: &str) -> Option<String> {
        let answer = match self.with_code(code).answer(self.goal.ask) {
            Ok(answer) => answer,
            Err(refusal) => return Some(refusal.to_string()),
        };
        let work_of = |code: &str| self.analyse(code).map(|analysis| Work::of(&analysis));
        let solution = work_of(&self.solution).unwrap_or_default();
        // Code that starts out throwing has no topology to compare with.
        let required = match work_of(self.start.java.as_deref().unwrap_or_default()) {
            Ok(start) => start.shared_with(&solution),
            Err(_) => solution,
        };
        let missing = answer.analysis.map(|analysis| required.missing_from(&Work::of(&analysis))).unwrap_or_default();
        if !missing.is_empty() {
            return Some(format!("Deleting the work is no solution. This code has lost {}.", missing.join(", ")));
        }
        (!self.goal.is_met_by(&answer.value)).then(|| {
            format!("Not yet. This gives {}, and the goal is {}.", self.goal.words(&answer.value), self.goal.text())
        })
    }

    /// The learner's code, the diagrams before and after, and a solution.
    pub fn feedback(&self, code: &str, is_right: bool) -> Html {
        let picture = |title: &str, code: &str| {
            self.analyse(code).map_or(String::new(), |analysis| {
                format!("<div><h4>{title}</h4>{}</div>", pictures::topology(&analysis))
            })
        };
        let [solution, before, solved] = self.drawn.get_or_init(|| {
            let before = picture("Before", self.start.java.as_deref().unwrap_or_default());
            [highlighted("java", &self.solution, true), before, picture("After, with this solution", &self.solution)]
        });
        let after = if is_right { &picture("After", code) } else { solved };
        Html::trusted(format!(
            r#"<h4>Your code</h4>{}{}<p class="aside">The model judged the topology that this code builds. It did not look at what the lambdas compute.</p><h4>One solution</h4>{solution}<div class="pair">{before}{after}</div>"#,
            highlighted("java", code, true),
            self.with_code(code).playground_link(),
        ))
    }
}
