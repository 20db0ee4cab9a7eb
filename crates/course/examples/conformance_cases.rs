//! Writes the model's keys as cases for `conformance/run` to confirm: the course's, and those of so many drills.
//!
//! `cargo run -p streamwise-course --example conformance_cases -- FOLDER DRILLS`

use std::path::PathBuf;

use itertools::Itertools;
use streamwise_course::drills::{KINDS, LEVELS, java_declarations};
use streamwise_course::timeline::{self, PRESETS};

#[path = "../tests/suite/folder.rs"]
mod folder;

fn main() -> std::io::Result<()> {
    let (output, drills) = std::env::args().skip(1).collect_tuple().expect("give a folder and a number of drills");
    let (output, drills) = (PathBuf::from(output), drills.parse::<usize>().expect("a number of drills"));
    std::fs::create_dir_all(&output)?;

    let course = folder::built_in().course;
    let checks = course.all_pages().iter().flat_map(|page| {
        let checks = page
            .questions
            .iter()
            .flat_map(|question| question.listing.checks.iter().map(|check| (&question.name, check)));
        checks.map(|(name, check)| format!("=== {name}\n--- page\n{}\n{check}", page.file))
    });
    // Questions about the same cluster stand together, so that it starts once.
    let cluster = |case: &String| {
        case.split_once("--- brokers").and_then(|(_, rest)| rest.split("--- ask").next()).map(str::to_owned)
    };
    std::fs::write(output.join("course.txt"), checks.sorted_by_key(cluster).join(""))?;

    let drill = |seed: usize| {
        let (kind, level) = (&KINDS[seed % KINDS.len()], (seed % usize::from(LEVELS)) as u8 + 1);
        let check = kind.generate(level, seed as u64).question.listing.checks.concat();
        format!(
            "=== {}-{seed}\n{}",
            kind.id,
            check.replace("--- java\n", &format!("--- java\n{}", java_declarations()))
        )
    };
    // The Java that the labs show must compile too.
    let lab = |(name, block): &(&str, &str)| {
        let java = timeline::java(&timeline::parse(block).expect("presets are valid"));
        let stores =
            streams::ask::Ask::StateStores.answer(Some(&java), &Default::default()).expect("the model reads it").value;
        format!("=== {name}\n--- java\n{java}\n--- ask\nstate-stores\n--- answer\n{stores}\n")
    };
    std::fs::write(output.join("drills.txt"), (0..drills).map(drill).chain(PRESETS.iter().map(lab)).join(""))
}
