//! `streamwise topology`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use itertools::Itertools;
use serde_json::{Value, json};
use streams::ask::{Reason, counted, repartition_cause, store_cause, unchecked_join};
use streams::partitions::{Counts, Startup, parse_counts};
use streams::{Analysis, Refusal, RefusalKind, Settings, advice, analyse};

use super::{print, read_text};

#[derive(Args)]
pub struct Options {
    /// Java source or describe() text, or - for standard input
    file: PathBuf,
    /// A properties file. It is passed to build(), unless the source calls build() itself
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The input topics' partitions, as in orders=6,customers=3
    #[arg(long, value_parser = |text: &str| parse_counts(text).map_err(|refusal| refusal.message))]
    partitions: Option<Counts>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Describe,
    Json,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let (source, config) = (read_text(&options.file)?, options.config.as_deref().map(read_text).transpose()?);
    let report = Settings::parse(&config.unwrap_or_default())
        .and_then(|settings| analyse(&source, &settings))
        .and_then(|analysis| {
            let startup = options.partitions.as_ref().map(|counts| analysis.startup(counts)).transpose()?;
            if !analysis.stand_ins.is_empty() && options.format != Format::Json {
                eprintln!("Names in ‹ › are not in the source, and are taken to differ from one another.");
            }
            let fails = matches!(startup, Some(Startup::FailsAtRebalance(_)));
            let output = match options.format {
                Format::Text => text(&analysis, startup)?,
                Format::Describe => analysis.describe()?,
                Format::Json => format!("{:#}\n", json(&analysis, startup)?),
            };
            Ok((output, fails))
        });
    match report {
        Ok((output, fails)) => print(&output).map(|()| ExitCode::from(u8::from(fails))),
        Err(refusal) if options.format == Format::Json => {
            print(&format!("{:#}\n", refusal_json(&refusal))).map(|()| ExitCode::FAILURE)
        }
        Err(refusal) => Err(refusal.into()),
    }
}

fn refusal_json(Refusal { kind, message, line }: &Refusal) -> Value {
    match kind {
        RefusalKind::Throws(exception) => json!({"error": exception, "message": message}),
        RefusalKind::Invalid => json!({"error": "InvalidSource", "message": message, "line": line}),
        RefusalKind::CannotTell | RefusalKind::TooLarge => json!({"unsupported": message, "line": line}),
    }
}

fn json(analysis: &Analysis, startup: Option<Startup>) -> Result<Value, Refusal> {
    let mut facts = analysis.facts()?;
    facts["stand_ins"] = json!(analysis.stand_ins);
    facts["advice"] =
        advice::advise(analysis).iter().map(|reason| json!({"line": reason.line, "message": reason.text})).collect();
    match startup {
        None => {}
        Some(Startup::FailsAtRebalance(mismatch)) => {
            facts["startup"] = "fails-at-rebalance".into();
            facts["error"] = "TopologyException".into();
            facts["message"] = format!("Topics not co-partitioned: {}", mismatch.counts()).into();
        }
        Some(Startup::Runs(layout)) => {
            let layout = layout?;
            let changelogs = analysis
                .changelogs()
                .filter_map(|log| Some((log.topic, layout.partitions_of_store(analysis, log.store)?)));
            facts["startup"] = "runs".into();
            facts["tasks"] = layout.tasks().into();
            facts["tasks_by_sub_topology"] =
                layout.sub_topologies.iter().map(|tasks| (tasks.id.to_string(), tasks.count)).collect();
            facts["partitions"] = layout.partitions.clone().into_iter().chain(changelogs).collect();
            facts["unchecked_mismatch"] =
                json!(layout.unchecked.map(|mismatch| unchecked_join(&mismatch).map(|reason| reason.text).join(" ")));
        }
    }
    Ok(facts)
}

fn text(analysis: &Analysis, startup: Option<Startup>) -> Result<String, Refusal> {
    let section = |title: &str, reasons: Vec<Reason>| {
        let line = |reason: &Reason| {
            format!("  {}{}\n", reason.line.map_or(String::new(), |line| format!("line {line}: ")), reason.text)
        };
        if reasons.is_empty() {
            format!("{title}: none\n")
        } else {
            format!("{title}:\n{}", reasons.iter().map(line).join(""))
        }
    };
    let repartitions = analysis.topology.repartitions.iter().map(|(name, topic)| {
        Reason::at(topic.call, format!("{}\n    {}.", analysis.full_topic_name(name), repartition_cause(topic)))
    });
    let changelogs = analysis.changelogs().map(|log| {
        Reason::at(log.store.call, format!("{} ({})\n    {}.", log.topic, log.cleanup_policy, store_cause(log.store)))
    });
    let tasks = match startup {
        None => vec![Reason::general("give --partitions to count them")],
        Some(Startup::FailsAtRebalance(mismatch)) => {
            vec![Reason::at(mismatch.join, format!("fails at the first rebalance, since {}", mismatch.counts()))]
        }
        Some(Startup::Runs(layout)) => {
            let layout = layout?;
            let each = layout
                .sub_topologies
                .iter()
                .map(|tasks| Reason::general(format!("sub-topology {}: {}", tasks.id, tasks.count)));
            each.chain([Reason::general(format!("in all: {}", layout.tasks()))])
                .chain(layout.unchecked.iter().flat_map(unchecked_join))
                .collect()
        }
    };
    Ok([
        format!(
            "{}, {}\n",
            counted(analysis.working_sub_topologies().count(), "sub-topology"),
            counted(analysis.topology.live_stores().count(), "store")
        ),
        section("Repartition topics", repartitions.collect()),
        if analysis.is_from_describe() {
            "Changelog topics: describe() text does not say\n".to_owned()
        } else {
            section("Changelog topics", changelogs.collect())
        },
        section("Tasks", tasks),
        section("Advice", advice::advise(analysis)),
    ]
    .concat())
}
