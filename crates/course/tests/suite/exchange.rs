mod export;
mod gift;
mod lettered;

use std::sync::Arc;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use regex::Regex;
use streamwise_course::exchange::{LARGEST_IMPORT, import};
use streamwise_course::load::LARGEST_PAGE;
use streamwise_course::question::Question;
use streamwise_course::{Html, Severity};

use crate::course_of;

/// The questions as a course loads them, and each problem as `line: message`.
#[track_caller]
fn imported(text: &str) -> (Vec<Arc<Question>>, Vec<String>) {
    let imported = import("bank", text);
    let problems = imported.problems.iter().map(|problem| format!("{}: {}", problem.line, problem.message)).collect();
    if imported.markdown.is_empty() {
        return (Vec::new(), problems);
    }
    let loaded = course_of(&[("questions/bank.md", &imported.markdown)]);
    assert!(loaded.problems.iter().all(|problem| problem.severity == Severity::Warning), "{:?}", loaded.problems);
    assert!(loaded.missing_ids.is_empty());
    let page = &loaded.course.all_pages()[0];
    assert_eq!((page.questions.len(), page.body.as_str()), (imported.converted, ""));
    (page.questions.clone(), problems)
}

#[track_caller]
fn one(text: &str) -> Arc<Question> {
    let (questions, problems) = imported(text);
    assert_eq!((questions.len(), problems), (1, Vec::new()), "{text}");
    questions[0].clone()
}

#[track_caller]
fn assert_refused(text: &str, start: &str) {
    let (questions, problems) = imported(text);
    assert!(questions.is_empty() && problems.iter().any(|problem| problem.starts_with(start)), "{text}\n{problems:?}");
}

/// The text as it reads.
fn words(html: &Html) -> String {
    thread_local!(static TAG: Regex = Regex::new("<[^>]*>").unwrap());
    let text = TAG.with(|tag| tag.replace_all(html.as_str(), "").into_owned());
    html_escape::decode_html_entities(&text).split_whitespace().join(" ")
}

#[test]
fn a_file_gives_the_same_page_however_it_was_saved_or_named() {
    let banks = [
        "한 개?\nA. 예\nB. 아니요\nANSWER: A\n",
        "한 개? {\n=예\n~아니요\n}\n\n둘? {T}\n",
        "## Question 1\n한 개?\n\n- A. 예\n- B. 아니요\n\n**Answer:** A\n",
    ];
    for bank in banks {
        let saved = format!("\u{feff}{}", bank.replace('\n', " \r\n").replace('한', "\u{1112}\u{1161}\u{11ab}"));
        let clean = import("bank.txt", bank).markdown;
        assert!(clean.contains("## Q: 한 개?\n<!-- id: "), "{clean}");
        assert_eq!(import("bank.gift", &saved).markdown, clean);
    }
}

#[test]
fn ids_differ_between_banks_and_outlast_edits_to_other_questions() {
    let ids = |text: &str| imported(text).0.iter().map(|question| question.name.clone()).collect_vec();
    let first = ids("One? {T}\n\n// [id:7]\nSame? {T}\n\nSame? {T}");
    let other = ids("Two? {T}\n\n// [id:7]\nSame? {T}");
    assert_eq!(first.iter().chain(&other).unique().count(), 5);
    assert_eq!(ids("One? {T}\n\nNew? {T}\n\nSame? {F}")[2], first[1]);
}

#[test]
fn what_is_no_bank_or_is_past_a_limit_is_refused() {
    assert_refused("", "1: This file has no question");
    assert_refused("# Notes\n\nSome text.", "1: This file has no question");
    assert_refused(&format!("[html]{}{{T}}", "<div>".repeat(20_000)), "1: This question embeds");
    assert_refused(&"x".repeat(LARGEST_IMPORT + 1), "1: This file is over the limit of 4 MiB");
    assert_refused(&"Q? {T}\n\n".repeat(5_001), "1: This file is over the limit of 5000 questions");
    let (questions, problems) = imported(&format!("{} {{T}}\n\n", "x".repeat(LARGEST_PAGE * 2 / 5)).repeat(3));
    assert_eq!(questions.len(), 2);
    assert!(problems[0].starts_with("5: A page holds 1 MiB"), "{problems:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_bank_still_gives_a_page_that_loads_or_a_problem(
        bank in 0..3usize,
        edits in prop::collection::vec((0..12usize, prop::sample::select(vec![
            "", "```", "---", "<details>", "<!--", "# 한", "## Q: x", "- [x] y", "A. 한", "See: x", "{", "}", "\\", "=", "> q",
        ])), 0..4),
    ) {
        let banks = [
            "One?\nA. x\nB. y\nANSWER: A\n\nTwo?\nA. x\nB. y\nANSWER: B\n\n\n",
            "[markdown]One? {\n=x\n~y\n####Why.\n}\n\nTwo? {\n=a -> b\n=c -> d\n}\n\n",
            "## Question 1\nOne?\n1. x\n2. y\nAnswer: 1\nWhy.\n## Question 2\nTwo?\nA. x\nB. y\nAnswer: B",
        ];
        let mut lines = banks[bank].split('\n').collect_vec();
        for (place, line) in edits {
            lines.insert(place.min(lines.len()), line);
        }
        let (questions, problems) = imported(&lines.join("\n"));
        prop_assert!(questions.len() >= 2 || !problems.is_empty());
    }
}
