//! Questions whose key and explanation come from the model.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use streams::ask::{Answer, Ask, Givens, Reason, counted};
use streams::partitions::parse_counts;
use streams::trace::{self, Emitted};
use streams::{Refusal, Settings};

use crate::html::escape;
use crate::{Html, pictures, playground};

/// Code and its givens, as text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Snippet {
    pub java: Option<String>,
    pub properties: String,
    pub partitions: String,
    pub instances: Option<u32>,
    pub brokers: Option<u32>,
    /// One setting a line.
    pub broker_config: String,
}

/// What the model worked out.
pub struct Worked {
    pub value: String,
    pub explanation: String,
    /// The question and its answer, as a case for the conformance run.
    pub check: String,
}

pub const TIMELINE_ASKS: [&str; 3] = ["outputs", "dropped", "windows"];

impl Snippet {
    fn givens(&self) -> Result<Givens, Refusal> {
        Ok(Givens {
            settings: Settings::parse(&self.properties)?,
            partitions: parse_counts(&self.partitions)?,
            instances: self.instances,
            brokers: self.brokers,
            broker_settings: Settings::parse(&self.broker_config)?,
        })
    }

    pub(crate) fn answer(&self, ask: Ask) -> Result<Answer, Refusal> {
        ask.answer(self.java.as_deref(), &self.givens()?)
    }

    /// The givens and the assumptions, for the learner.
    pub(crate) fn givens_html(&self, ask: Ask) -> String {
        let Ok(givens) = self.givens() else { return String::new() };
        let code_list =
            |items: Vec<String>| items.iter().map(|item| format!("<code>{}</code>", escape(item))).join(", ");
        let rows = [
            (
                "Partitions",
                givens
                    .partitions
                    .iter()
                    .map(|(topic, count)| format!("<code>{}</code>&nbsp;{count}", escape(topic)))
                    .join(", "),
            ),
            ("Instances", self.instances.iter().join("")),
            ("Brokers", self.brokers.iter().join("")),
            ("Broker config", code_list(self.broker_config.lines().map(str::to_owned).collect())),
        ];
        let rows = rows
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| format!("<dt>{name}</dt><dd>{value}</dd>"))
            .join("");
        let list = if rows.is_empty() { rows } else { format!(r#"<dl class="givens">{rows}</dl>"#) };
        list + &ask
            .assumption(&givens)
            .map_or(String::new(), |text| format!(r#"<p class="aside">{}</p>"#, Html::from_text(text)))
    }

    pub(crate) fn work_out(&self, ask: Ask) -> Result<Worked, Refusal> {
        let Answer { value, reasons, analysis } = self.answer(ask)?;
        let mut explanation = steps(&reasons, self.java.as_deref().unwrap_or_default());
        explanation.extend(analysis.map(|analysis| pictures::topology(&analysis).to_string()));
        explanation += &self.playground_link();
        Ok(Worked { check: self.check(ask, &value), value, explanation })
    }

    pub(crate) fn playground_link(&self) -> String {
        let input = |code: &String| playground::Input {
            code: code.clone(),
            properties: self.properties.clone(),
            partitions: self.partitions.clone(),
            instances: self.instances.iter().join(""),
        };
        self.java.as_ref().map_or(String::new(), |code| input(code).link_html())
    }

    pub(crate) fn check(&self, ask: Ask, value: &str) -> String {
        let partitions = parse_counts(&self.partitions)
            .unwrap_or_default()
            .iter()
            .map(|(topic, count)| format!("{topic}={count}"))
            .join("\n");
        sections(&[
            ("java", self.java.as_deref().unwrap_or_default()),
            ("properties", &self.properties),
            ("partitions", &partitions),
            ("instances", &self.instances.iter().join("")),
            ("brokers", &self.brokers.iter().join("")),
            ("broker-config", &self.broker_config),
            ("ask", ask.name()),
            ("answer", value),
        ])
    }
}

fn sections(parts: &[(&str, &str)]) -> String {
    parts
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(name, text)| format!("--- {name}\n{}\n", text.trim_end()))
        .collect()
}

/// An explanation's steps, each with the line of code that it is about.
pub fn steps(reasons: &[Reason], code: &str) -> String {
    let lines = code.lines().collect_vec();
    let step = |reason: &Reason| {
        let quoted = reason.line.and_then(|number| Some((number, lines.get(number as usize - 1)?.trim())));
        let place = quoted.map_or(String::new(), |(number, text)| {
            format!(
                r#"<span class="place"><b>Line {number}</b> <code>{}</code></span>"#,
                escape(&text[..text.floor_char_boundary(120)])
            )
        });
        format!("<li>{place}{}</li>", Html::from_text(&reason.text))
    };
    format!(r#"<ol class="steps">{}</ol>"#, reasons.iter().map(step).join(""))
}

/// The number that a timeline question asks for.
pub fn count_in_timeline(case: &trace::Case, ask: &str) -> Result<usize, Refusal> {
    let steps = case.run()?;
    let outputs = || steps.iter().flat_map(|step| &step.outputs);
    Ok(match ask {
        "outputs" => outputs().count(),
        "dropped" => steps.iter().filter(|step| step.dropped).count(),
        _ => {
            let latest: std::collections::HashMap<_, _> =
                outputs().map(|output| ((&output.key, output.window), &output.value)).collect();
            latest.values().filter(|value| ***value != Emitted::Tombstone).count()
        }
    })
}

pub fn work_out_timeline(case: &trace::Case, ask: &str) -> Result<Worked, Refusal> {
    let count = count_in_timeline(case, ask)?;
    let total = match ask {
        "outputs" => format!("That makes {}.", counted(count, "emitted record")),
        "dropped" => format!("That makes {}.", counted(count, "dropped record")),
        _ => format!("That makes {} with a count.", counted(count, "window")),
    };
    let (value, trace) = (count.to_string(), serde_json::to_string(case).expect("plain data serialises"));
    let explanation = format!("{}<p>{total}</p>", pictures::timeline(case, usize::MAX)?);
    Ok(Worked { check: sections(&[("trace", &trace), ("ask", ask), ("answer", &value)]), value, explanation })
}

pub fn timeline_assumption(ask: &str) -> String {
    let rule = match ask {
        "outputs" => "Tombstones count as emitted records.",
        "dropped" => "A record counts as dropped if it is dropped from any of its windows.",
        _ => "Closed windows count too, and each key has its own. A session that was merged away does not count.",
    };
    format!(r#"<p class="aside">There is one partition, and the cache is off. {rule}</p>"#)
}
