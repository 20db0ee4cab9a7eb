mod built_in;
mod drills;
mod exchange;
mod folder;
mod layers;
mod markdown;
mod questions;
mod rewrites;
mod search;

use std::sync::Arc;

use streamwise_course::load::{File, Loaded, Memory, load};
use streamwise_course::question::Question;

fn files(texts: &[(&str, &str)]) -> Vec<File> {
    texts.iter().map(|(path, text)| File { path: (*path).into(), bytes: Ok(text.as_bytes().into()) }).collect()
}

fn course_of(texts: &[(&str, &str)]) -> Loaded {
    load(&[&files(texts)], Memory::default())
}

/// The question in `text`, which must have no problem.
#[track_caller]
fn question(text: &str) -> Arc<Question> {
    let loaded = course_of(&[("page.md", &format!("# Page\n\n{text}"))]);
    assert_eq!(loaded.problems, []);
    loaded.course.all_pages()[0].questions[0].clone()
}

/// Each problem as `line: message`.
fn problems(text: &str) -> Vec<String> {
    course_of(&[("page.md", text)])
        .problems
        .iter()
        .map(|problem| format!("{}: {}", problem.line, problem.message))
        .collect()
}
