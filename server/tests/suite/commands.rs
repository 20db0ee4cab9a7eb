use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::server::{scratch, streamwise};

/// The exit status and standard output.
fn run(arguments: &[&str], input: &str) -> (i32, String) {
    let mut process = streamwise()
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    process.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = process.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn run_json(arguments: &[&str], input: &str) -> (i32, Value) {
    let (status, output) = run(arguments, input);
    (status, serde_json::from_str(&output).unwrap())
}

#[test]
fn init_writes_a_clean_example_of_each_kind_and_never_overwrites() {
    let folder = scratch();
    let path = folder.path().to_str().unwrap();
    assert_eq!([run(&["init", path], "").0, run(&["init", path], "").0], [0, 1]);
    let (status, report) = run_json(&["check", path, "--format", "json"], "");
    assert_eq!((status, &report["problems"]), (0, &json!([])));
    let kinds: Vec<&Value> = report["questions"].as_array().unwrap().iter().map(|question| &question["kind"]).collect();
    assert_eq!(
        json!(kinds),
        json!(["single", "multiple", "order", "match", "typed", "computed", "computed", "rewrite"])
    );
    assert_eq!(
        [&report["questions"][0]["options"], &report["questions"][5]["answer"]],
        [&json!(["peek", "foreach", "filter"]), &json!(["8"])]
    );
}

#[test]
fn check_reports_every_mistake_with_its_place_excerpt_and_fix() {
    let folder = scratch();
    fs::write(folder.path().join("a.md"), "# A\n## Q: One?\n- [ ] x\n- [ ] y\n## Q: Two?\nAsk: nothing\n").unwrap();
    let (status, report) = run(&["check", folder.path().to_str().unwrap()], "");
    assert_eq!(status, 1);
    for part in ["a.md:3", "3 | - [ ] x", "help: Mark the right one with `[x]`.", "a.md:6", "2 errors, 0 warnings"] {
        assert!(report.contains(part), "{report}");
    }
    assert_eq!([run(&["check", "no-such-folder"], "").0, run(&["check", "--format", "xml"], "").0], [1, 2]);
}

#[test]
fn fix_writes_ids_and_changes_nothing_else() {
    let folder = scratch();
    let file = folder.path().join("a.md");
    fs::write(&file, "\u{feff}# A\r\n## Q: Same?\r\nAnswer: 1\r\n\r\nQ: Same?\r\n---\r\nMore.\r\nAnswer: 2").unwrap();
    for _ in 0..2 {
        assert_eq!(run(&["check", folder.path().to_str().unwrap(), "--fix"], "").0, 0);
        let expected = "\u{feff}# A\r\n## Q: Same?\r\n<!-- id: a-same -->\r\nAnswer: 1\r\n\r\nQ: Same?\r\n---\r\n<!-- id: a-same-2 -->\r\nMore.\r\nAnswer: 2";
        assert_eq!(fs::read_to_string(&file).unwrap(), expected);
    }
}

#[test]
fn topology_prints_facts_errors_and_what_it_cannot_tell() {
    const COUNT: &str = "builder.stream(\"a\").groupBy((k, v) -> v, Grouped.as(\"by\")).count(Materialized.as(\"n\"));";
    let (status, facts) = run_json(&["topology", "-", "--format", "json", "--partitions", "a=6"], COUNT);
    assert_eq!(
        (status, &facts["tasks"], &facts["changelog_topics"]),
        (0, &json!(12), &json!({"app-n-changelog": "compact"}))
    );
    assert!(run(&["topology", "-", "--format", "describe"], COUNT).1.starts_with("Topologies:\n   Sub-topology: 0\n"));
    assert!(run(&["topology", "-"], COUNT).1.contains("line 1: app-by-repartition"));

    let thrown = run_json(&["topology", "-", "--format", "json"], "builder.table(\"a\"); builder.table(\"a\");");
    assert_eq!(
        thrown,
        (
            1,
            json!({"error": "TopologyException", "message": "Invalid topology: Topic a has already been registered by another source."})
        )
    );
    let (status, unsure) = run_json(&["topology", "-", "--format", "json"], "\nwhile (x) builder.stream(\"a\");");
    assert!(status == 1 && unsure["unsupported"].is_string() && unsure["line"] == 2);
}

#[test]
fn trace_prints_each_records_outputs() {
    let case = r#"{"operation": "tumbling", "size": 10, "grace": 0, "records": [{"key": "a", "value": "x", "timestamp": 10}, {"key": "a", "value": "x", "timestamp": 9}]}"#;
    let expected = json!([{"outputs": [{"key": "a", "window": [10, 20], "value": 1, "timestamp": 10}], "dropped": false}, {"outputs": [], "dropped": true}]);
    assert_eq!(run_json(&["trace", "-"], case), (0, expected));
    assert_eq!(run(&["trace", "-"], &case.replace("\"size\": 10", "\"size\": 0")).0, 1);
}
