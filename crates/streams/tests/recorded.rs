//! The model against what real Kafka did. docs/conformance.md has the format of the cases.
//!
//! `STREAMWISE_CASES` names a folder of generated cases to check in place of the committed ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use streamwise_streams::ask::{Ask, Givens};
use streamwise_streams::partitions::{Startup, parse_counts};
use streamwise_streams::{Analysis, Refusal, RefusalKind, Settings, analyse, trace};

type Case = BTreeMap<String, String>;

enum Outcome {
    Same,
    CannotTell(String),
    CannotTellLayout,
    Differs(String),
}

#[test]
fn the_model_agrees_with_kafka() {
    let generated = std::env::var_os("STREAMWISE_CASES").map(PathBuf::from);
    let cases = read_cases(generated.as_deref().unwrap_or(Path::new("tests/cases")));
    let (mut differences, mut unknown, mut unknown_layouts) = (Vec::new(), Vec::new(), 0);
    for (name, case) in &cases {
        match check(case) {
            Outcome::Same => {}
            Outcome::CannotTellLayout => unknown_layouts += 1,
            Outcome::CannotTell(why) => unknown.push(format!("{name}: {why}")),
            Outcome::Differs(how) => differences.push(format!("=== {name}\n{}{how}", section(case, "java"))),
        }
    }
    println!(
        "{} cases: {} differ, {} cannot tell, {unknown_layouts} cannot tell the layout",
        cases.len(),
        differences.len(),
        unknown.len()
    );
    assert!(!cases.is_empty());
    differences.sort_by_key(String::len);
    assert!(differences.is_empty(), "{}", differences[..differences.len().min(5)].join("\n"));
    let allowed = if generated.is_some() { cases.len() / 100 } else { 0 };
    assert!(unknown.len() <= allowed, "{}", unknown.join("\n"));
    assert!(unknown_layouts <= allowed * 3);
}

#[test]
fn describe_text_reads_back_as_the_same_topology() {
    for (name, case) in
        read_cases(Path::new("tests/cases/topologies")).iter().filter(|(_, case)| case.contains_key("describe"))
    {
        let facts: Value = serde_json::from_str(&case["facts"]).unwrap();
        for text in
            [case["describe"].clone(), case["describe"].replace('\n', "\r\n"), case["describe"].replace('\n', " ")]
        {
            let read = analyse(&text, &Settings::default()).unwrap_or_else(|refusal| panic!("{name}: {refusal}"));
            let words = |text: &str| {
                itertools::sorted(text.split([' ', ',', '\n', '[', ']']).map(str::to_owned)).collect::<Vec<_>>()
            };
            assert_eq!(words(&read.describe().unwrap()), words(&case["describe"]), "{name}");
            assert_eq!(read.facts().unwrap()["repartition_topics"], facts["repartition_topics"], "{name}");
        }
    }
}

fn read_cases(path: &Path) -> Vec<(String, Case)> {
    if path.is_dir() {
        return std::fs::read_dir(path).unwrap().flat_map(|entry| read_cases(&entry.unwrap().path())).collect();
    }
    let (mut cases, mut current) = (Vec::<(String, Case)>::new(), "");
    let text = std::fs::read_to_string(path).unwrap();
    for line in text.lines() {
        if let Some(name) = line.strip_prefix("=== ") {
            cases.push((name.into(), Case::new()));
        } else if let Some(name) = line.strip_prefix("--- ") {
            current = name;
        } else {
            *cases.last_mut().unwrap().1.entry(current.into()).or_default() += &format!("{line}\n");
        }
    }
    cases
}

fn section<'a>(case: &'a Case, name: &str) -> &'a str {
    case.get(name).map_or("", String::as_str)
}

fn compare<T: PartialEq + std::fmt::Display>(model: T, kafka: T) -> Outcome {
    if model == kafka { Outcome::Same } else { Outcome::Differs(format!("model:\n{model}\nKafka:\n{kafka}")) }
}

fn check(case: &Case) -> Outcome {
    if let Some(trace) = case.get("trace") {
        let steps = serde_json::from_str::<trace::Case>(trace).unwrap().run().unwrap();
        let lines: String = steps.iter().map(|step| serde_json::to_string(step).unwrap() + "\n").collect();
        return compare(format!("{trace}{lines}"), format!("{trace}{}", case["steps"]));
    }
    let givens = Givens {
        settings: Settings::parse(section(case, "properties")).unwrap(),
        partitions: parse_counts(section(case, "partitions")).unwrap(),
        instances: section(case, "instances").trim().parse().ok(),
        brokers: section(case, "brokers").trim().parse().ok(),
        broker_settings: Settings::parse(section(case, "broker-config")).unwrap(),
    };
    if let Some(ask) = case.get("ask") {
        let answer = Ask::from_name(ask.trim()).unwrap().answer(case.get("java").map(String::as_str), &givens);
        return compare(
            answer.map_or_else(|refusal| refusal.to_string(), |answer| answer.value).as_str(),
            case["answer"].trim(),
        );
    }
    let facts: Value = serde_json::from_str(&case["facts"]).unwrap();
    match analyse(&case["java"], &givens.settings).and_then(|analysis| Ok((analysis.describe()?, analysis))) {
        Ok((describe, _)) if describe != section(case, "describe") => {
            Outcome::Differs(format!("model:\n{describe}Kafka:\n{}{facts}", section(case, "describe")))
        }
        Ok((_, analysis)) => check_facts(case, &analysis, &givens, facts),
        Err(Refusal { kind: RefusalKind::Throws(error), message, .. }) => {
            // The model leaves out, from the ellipsis on, what Kafka prints of its own objects.
            let real = facts["message"].as_str().unwrap_or_default();
            let is_abridged = message.split_once('…').is_some_and(|(start, _)| real.starts_with(start));
            compare(json!({"error": error, "message": if is_abridged { real } else { &message }}), facts.clone())
        }
        Err(refusal) if refusal.kind == RefusalKind::CannotTell => Outcome::CannotTell(refusal.message),
        Err(refusal) => Outcome::Differs(refusal.to_string()),
    }
}

fn check_facts(case: &Case, analysis: &Analysis, givens: &Givens, facts: Value) -> Outcome {
    let mut model = analysis.facts().unwrap();
    model.as_object_mut().unwrap().remove("state_stores");
    if model != facts || !case.contains_key("layout") {
        return compare(model, facts);
    }
    let layout = match analysis.startup(&givens.partitions) {
        Ok(Startup::FailsAtRebalance(_)) => json!("fails-at-rebalance"),
        Ok(Startup::Runs(Ok(layout))) => {
            let internal: BTreeMap<_, _> =
                layout.partitions.iter().filter(|(topic, _)| !givens.partitions.contains_key(*topic)).collect();
            json!({"tasks": layout.tasks(), "repartitionTopics": internal})
        }
        Ok(Startup::Runs(Err(_))) if case["layout"].contains("tasks") => return Outcome::CannotTellLayout,
        Ok(Startup::Runs(Err(_))) => json!("runs"),
        Err(_) => return Outcome::CannotTellLayout,
    };
    compare(layout, serde_json::from_str(&case["layout"]).unwrap())
}
