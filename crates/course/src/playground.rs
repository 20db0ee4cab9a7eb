//! What the playground is given, how that travels in a link, and what the model finds in it.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use streams::ask::Reason;
use streams::exactly_once::{Cluster, judge};
use streams::partitions::{Startup, parse_counts};
use streams::{Analysis, Refusal, Settings, advice, analyse, limits};

use crate::question::computed::steps;
use crate::{Html, pictures};

/// What proxies accept in an address.
const LONGEST_LINK: usize = 8_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    pub code: String,
    pub properties: String,
    pub partitions: String,
    pub instances: String,
}

pub struct Findings {
    pub analysis: Analysis,
    pub picture: Html,
    pub advice: Option<Html>,
    pub startup: Result<Startup, Refusal>,
    /// Over all instances.
    pub threads: Option<u64>,
    pub exactly_once: Option<Html>,
}

pub const EXAMPLES: [(&str, &str, &str); 5] = [
    ("Re-key and count", include_str!("../playground/count.java"), "searches=6"),
    ("Uneven join", include_str!("../playground/join.java"), "rides=12, drivers=3"),
    ("Needless topics", include_str!("../playground/wasteful.java"), "payments=4"),
    ("Spring bean", include_str!("../playground/bean.java"), "loans=6, books=2"),
    ("describe() text", include_str!("../playground/describe.txt"), "words=3"),
];

impl Input {
    pub fn example(index: usize) -> Self {
        let (_, code, partitions) = EXAMPLES[index];
        Self { code: code.trim_end().into(), partitions: partitions.into(), ..Self::default() }
    }

    /// The link holds the whole input, so it needs no storage and never expires. A very long input has none.
    pub fn link(&self) -> Option<String> {
        let json = serde_json::to_vec(&[&self.code, &self.properties, &self.partitions, &self.instances])
            .expect("strings serialise");
        let link = format!("/playground?s={}", BASE64.encode(miniz_oxide::deflate::compress_to_vec(&json, 6)));
        (link.len() <= LONGEST_LINK).then_some(link)
    }

    pub fn from_link(packed: &str) -> Option<Self> {
        let json =
            miniz_oxide::inflate::decompress_to_vec_with_limit(&BASE64.decode(packed).ok()?, 2 * limits::SOURCE_BYTES)
                .ok()?;
        let [code, properties, partitions, instances] = serde_json::from_slice(&json).ok()?;
        Some(Self { code, properties, partitions, instances })
    }

    pub(crate) fn link_html(&self) -> String {
        self.link()
            .map_or(String::new(), |link| format!(r#"<p class="open"><a href="{link}">Open in the playground</a></p>"#))
    }

    pub fn examine(&self) -> Result<Findings, Refusal> {
        let analysis = analyse(&self.code, &Settings::parse(&self.properties)?)?;
        let listed = |reasons: Vec<Reason>| (!reasons.is_empty()).then(|| Html::trusted(steps(&reasons, &self.code)));
        let each = analysis
            .settings
            .number("num.stream.threads")
            .ok()
            .map(|threads| threads.unwrap_or(1).clamp(0, u32::MAX.into()) as u64);
        let instances =
            if self.instances.trim().is_empty() { Some(1) } else { self.instances.trim().parse::<u32>().ok() };
        Ok(Findings {
            picture: pictures::topology(&analysis),
            advice: listed(advice::advise(&analysis)),
            startup: parse_counts(&self.partitions).and_then(|counts| analysis.startup(&counts)),
            threads: each.zip(instances).map(|(each, instances)| each * u64::from(instances)),
            exactly_once: listed(exactly_once(&analysis.settings)),
            analysis,
        })
    }
}

/// Only when the settings bring the subject up.
fn exactly_once(settings: &Settings) -> Vec<Reason> {
    if !settings.contains("processing.guarantee") {
        return Vec::new();
    }
    let reasons = judge(settings, &Cluster { brokers: Some(3), settings: &Settings::default() })
        .map_or_else(|refusal| vec![Reason::general(refusal.to_string())], |(_, reasons)| reasons);
    [Reason::general("Take a cluster of 3 brokers with Kafka's defaults.")].into_iter().chain(reasons).collect()
}
