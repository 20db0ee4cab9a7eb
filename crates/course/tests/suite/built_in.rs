use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use streams::definitions;
use streamwise_course::load::Loaded;
use streamwise_course::question::{Fields, Input, Question, Solution, shuffled};
use streamwise_course::{Page, PageKind, playground, timeline};

use crate::folder;

static BUILT_IN: LazyLock<Loaded> = LazyLock::new(folder::built_in);

fn questions() -> impl Iterator<Item = (&'static Page, &'static Question)> {
    BUILT_IN.course.all_pages().iter().flat_map(|page| page.questions.iter().map(move |question| (page, &**question)))
}

fn sources() -> Vec<(String, String)> {
    let pages = folder::files().into_iter().filter(|file| file.path.ends_with(".md"));
    pages.map(|file| (file.path, str::from_utf8(&file.bytes.unwrap()).unwrap().to_owned())).collect()
}

#[test]
fn the_course_is_whole_and_has_no_problem() {
    assert_eq!(BUILT_IN.problems, []);
    assert!(BUILT_IN.missing_ids.is_empty());
    let course = &BUILT_IN.course;
    for chapter in course.pages(PageKind::Chapter).filter(|page| page.part.as_deref() != Some("Reference")) {
        assert!((6..=10).contains(&chapter.questions.len()), "{}", chapter.id);
        assert!(
            ["pitfalls", "sources"]
                .iter()
                .all(|anchor| chapter.contents.iter().any(|heading| heading.anchor == *anchor)),
            "{}",
            chapter.id
        );
    }
    assert!(course.pages(PageKind::Pitfall).all(|page| !page.questions.is_empty() && page.chapter.is_some()));
    for (_, question) in questions() {
        let key = &question.key.key;
        assert!(!key.explanation.is_empty() && key.see.as_str().contains("href"), "{}", question.name);
        if let (Solution::Choice { right, feedback }, "single" | "multiple") = (&key.solution, question.listing.kind) {
            assert!(
                feedback.iter().enumerate().all(|(index, why)| right.contains(&index) || !why.is_empty()),
                "{}",
                question.name
            );
        }
    }
}

/// Prints the course's figures with `--nocapture`.
#[test]
fn the_length_of_an_option_does_not_give_the_key_away() {
    let singles =
        questions().map(|(_, question)| &question.listing).filter(|listing| listing.kind == "single").collect_vec();
    let mean = |score: &dyn Fn(&[String], &String) -> f64| {
        singles.iter().map(|listing| score(&listing.options, &listing.answer[0])).sum::<f64>() / singles.len() as f64
    };
    let picking = |sign: i64| {
        mean(&|options, answer| {
            let picked = options.iter().max_set_by_key(|option| sign * option.chars().count() as i64);
            f64::from(picked.contains(&answer)) / picked.len() as f64
        })
    };
    let (chance, longest, shortest) = (mean(&|options, _| 1.0 / options.len() as f64), picking(1), picking(-1));
    println!(
        "{} single-choice questions: chance {chance:.3}, longest {longest:.3}, shortest {shortest:.3}",
        singles.len()
    );
    assert!((longest - chance).abs() <= 0.1 && (shortest - chance).abs() <= 0.1);
}

/// The forms are filled from the answers as their author wrote them, through the text that a learner sees.
#[test]
fn every_key_scores_full_and_a_wrong_answer_does_not() {
    let tags = Regex::new("<[^>]*>").unwrap();
    let text = |html: &streamwise_course::Html| {
        html_escape::decode_html_entities(&tags.replace_all(html.as_str(), "")).split_whitespace().join(" ")
    };
    for ((_, question), seed) in questions().cartesian_product([1, 2, 3]) {
        let (answer, order) = (&question.listing.answer, shuffled(&question.version, seed));
        let slots = |values: Vec<usize>| {
            values.iter().enumerate().map(|(index, value)| (format!("slot{index}"), value.to_string())).collect_vec()
        };
        let typed = |text: &str| vec![("text".to_owned(), text.to_owned())];
        let (right, wrong) = match &question.version.shown.input {
            Input::Choice { options, .. } => {
                let verdicts = streams::ask::Ask::NAMES
                    .iter()
                    .flat_map(|(_, ask)| ask.verdicts())
                    .filter(|(name, _)| *name == answer[0]);
                let wanted =
                    answer.iter().map(String::as_str).chain(verdicts.map(|(_, wording)| *wording)).collect_vec();
                let (right, wrong): (Vec<usize>, Vec<usize>) =
                    order.iter().partition(|&&index| wanted.contains(&text(&options[index]).as_str()));
                let ticked = |indexes: &[usize]| {
                    indexes.iter().map(|index| ("choice".to_owned(), index.to_string())).collect_vec()
                };
                (ticked(&right), ticked(if wrong.is_empty() { &right[1..] } else { &wrong[..1] }))
            }
            Input::Order { items } => {
                let places =
                    items.iter().map(|item| answer.iter().position(|own| *own == text(item)).unwrap()).collect_vec();
                (slots(places.clone()), slots(places.into_iter().rev().collect()))
            }
            Input::Match { rows, values } => {
                let chosen = rows
                    .iter()
                    .map(|row| {
                        values.iter().position(|value| answer.contains(&format!("{} → {value}", text(row)))).unwrap()
                    })
                    .collect_vec();
                (slots(chosen.clone()), slots(chosen.iter().map(|value| (value + 1) % values.len()).collect()))
            }
            Input::Typed { .. } => (typed(&answer[0]), typed("987654")),
            Input::Rewrite { code } => (typed(&answer[0]), typed(code)),
            Input::Recall { .. } => unreachable!("flashcards have no key"),
        };
        let marks = [right, wrong].map(|fields| {
            question.version.shown.input.read(&Fields(fields)).map(|response| question.key.key.accepts(&response))
        });
        assert_eq!(marks, [Ok(true), Ok(false)], "{}", question.name);
    }
}

/// Dotted names that are no settings of the Kafka clients, brokers or Streams, each with its reason.
const NOT_SETTINGS: &str = include_str!("not_settings.txt");

#[test]
fn every_setting_that_the_course_names_exists() {
    let inline = Regex::new(r"`([a-z][a-z0-9]*(?:\.[a-z][a-z0-9_]*)+)(?:=[^`]*)?`|(?m)^([a-z]+(?:\.[a-z]+)+)=|\x22([a-z]+(?:\.[a-z]+){2,})\x22").unwrap();
    let excused =
        NOT_SETTINGS.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect_vec();
    let (mut unknown, mut named) = (Vec::new(), Vec::new());
    for (path, text) in sources() {
        for name in inline
            .captures_iter(&text)
            .filter_map(|found| found.iter().skip(1).flatten().next())
            .map(|name| name.as_str())
        {
            let bare = ["producer.", "consumer.", "topic."]
                .iter()
                .find_map(|prefix| name.strip_prefix(prefix))
                .unwrap_or(name);
            named.push(name.to_owned());
            if definitions::named(name).chain(definitions::named(bare)).next().is_none() && !excused.contains(&name) {
                unknown.push(format!("{name} in {path}"));
            }
        }
    }
    assert_eq!(unknown.into_iter().unique().collect_vec(), [""; 0]);
    assert_eq!(
        excused.into_iter().filter(|name| !named.iter().any(|named| named == name)).collect_vec(),
        [""; 0],
        "these need no excuse now"
    );
}

#[test]
fn every_default_that_the_course_states_is_kafkas() {
    let statement = Regex::new(
        r"`([a-z][a-z.]*)`(?:,? (?:which |still |also )?defaults to| \(default|'s default is) `?([^`\s]*[^`\s.,;:)])",
    )
    .unwrap();
    let mut checked = 0;
    for (path, text) in sources() {
        for found in statement
            .captures_iter(&text.split_whitespace().join(" "))
            .filter(|found| definitions::named(&found[1]).next().is_some())
        {
            let defaults = definitions::named(&found[1]).map(|definition| definition.default).collect_vec();
            assert!(defaults.contains(&&found[2]), "{path}: {} but Kafka has {defaults:?}", &found[0]);
            checked += 1;
        }
    }
    assert!(checked > 20);
}

#[test]
fn the_examples_and_presets_work() {
    for index in 0..playground::EXAMPLES.len() {
        let input = playground::Input::example(index);
        assert!(input.examine().unwrap().startup.is_ok());
        assert_eq!(
            playground::Input::from_link(input.link().unwrap().strip_prefix("/playground?s=").unwrap()),
            Some(input)
        );
    }
    for (name, block) in timeline::PRESETS {
        let case = timeline::parse(block).unwrap();
        assert_eq!(timeline::Lab::of(&case).case().unwrap(), case);
        assert!(!case.run().unwrap().iter().any(|step| step.is_quirk), "{name}");
    }
}
