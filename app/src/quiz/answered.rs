//! An answered question: each part marked, and the explanation. Marks are words and signs, never colour alone.

use course::question::{Input, Key, Response, Solution, Version, shuffled};
use course::{Html, escape};
use itertools::Itertools;
use leptos::prelude::*;

use super::letter;
use crate::parts::rows;

/// `given` is the response and its mark. Without one, the key is shown alone.
#[component]
pub fn Feedback<'a>(version: &'a Version, seed: i64, key: &'a Key, given: Option<(&'a Response, bool)>) -> AnyView {
    let order = shuffled(version, seed);
    let (response, is_right) = (given.map(|(response, _)| response), given.is_some_and(|(_, is_right)| is_right));
    let marked = match (&version.shown.input, &key.solution, response) {
        (Input::Choice { options, arrangement, .. }, Solution::Choice { right, feedback }, _) => {
            let chosen = if let Some(Response::Chosen(chosen)) = response { chosen.as_slice() } else { &[] };
            let option = |&index: &usize| {
                let (class, mark) = match (chosen.contains(&index), right.contains(&index)) {
                    (true, true) => ("right", "✓ Your choice, right"),
                    (true, false) => ("wrong", "✗ Your choice, wrong"),
                    (false, true) if given.is_none() => ("missed", "○ Right"),
                    (false, true) => ("missed", "○ Right, not chosen"),
                    (false, false) => ("", ""),
                };
                let why = if mark.is_empty() { Html::default() } else { feedback[index].clone() };
                part(class, letter(*arrangement, index), &options[index], mark.to_owned(), why)
            };
            order.iter().map(option).collect()
        }
        (Input::Order { items }, Solution::Assigned { slots }, Some(Response::Assigned(given))) => {
            let mut order = order;
            order.sort_by_key(|&index| given[index]);
            let place = |index: usize| Some(format!("<b>{}.</b>", given[index] + 1));
            let item = |&index: &usize| match given[index] == slots[index] {
                true => part("right", place(index), &items[index], "✓ In its place".into(), Html::default()),
                false => part(
                    "wrong",
                    place(index),
                    &items[index],
                    format!("✗ It belongs in place {}", slots[index] + 1),
                    Html::default(),
                ),
            };
            order.iter().map(item).collect()
        }
        (Input::Match { rows, values }, Solution::Assigned { slots }, Some(Response::Assigned(given))) => {
            let row = |&index: &usize| match given[index] == slots[index] {
                true => part("right", None, &rows[index], format!("✓ {}", values[given[index]]), Html::default()),
                false => part(
                    "wrong",
                    None,
                    &rows[index],
                    format!("✗ You chose {}. It is {}", values[given[index]], values[slots[index]]),
                    Html::default(),
                ),
            };
            order.iter().map(row).collect()
        }
        (_, Solution::Typed { accepted }, Some(Response::Text(text))) => {
            let (class, mark) = if is_right {
                ("right", "✓ Your answer".to_owned())
            } else {
                ("wrong", format!("✗ Your answer. The right one is {}", accepted[0]))
            };
            vec![part(class, None, &Html::from_text(text), mark, Html::default())]
        }
        (Input::Order { items }, Solution::Assigned { slots }, None) => {
            let item = |index: usize| key_part(&items[index], format!("○ Place {}", slots[index] + 1));
            order.into_iter().sorted_by_key(|&index| slots[index]).map(item).collect()
        }
        (Input::Match { rows, values }, Solution::Assigned { slots }, None) => {
            order.into_iter().map(|index| key_part(&rows[index], format!("○ {}", values[slots[index]]))).collect()
        }
        (_, Solution::Typed { accepted }, None) => vec![key_part(&Html::from_text(&accepted[0]), "○ Right".into())],
        _ => Vec::new(),
    };
    let rewrite = match (&key.solution, response) {
        (Solution::Rewrite(rewrite), Some(Response::Text(code))) => Some(rewrite.feedback(code, is_right)),
        _ => None,
    };
    let back = if let Input::Recall { back } = &version.shown.input { Some(back.clone()) } else { None };
    let verdict = given.map_or("", |_| if is_right { "✓ Right" } else { "✗ Not right" });
    let more = rewrite.or(back).unwrap_or_default();
    let mut markup = String::new();
    for (start, content, end) in [
        (r#"<ul class="marked">"#, marked.concat().as_str(), "</ul>"),
        (r#"<p class="verdict" tabindex="-1">"#, verdict, "</p>"),
        (r#"<div class="prose">"#, key.explanation.as_str(), "</div>"),
        (r#"<div class="prose">"#, more.as_str(), "</div>"),
        (r#"<div class="see">See: "#, key.see.as_str(), "</div>"),
    ] {
        if !content.is_empty() {
            markup.extend([start, content, end]);
        }
    }
    rows(markup)
}

fn part(class: &'static str, label: Option<String>, text: &Html, mark: String, why: Html) -> String {
    let mut markup = [
        r#"<li class=""#,
        class,
        r#""><div class="part">"#,
        &label.unwrap_or_default(),
        "<div>",
        text.as_str(),
        "</div></div>",
    ]
    .concat();
    if !mark.is_empty() {
        markup.extend([r#"<p class="mark">"#, &escape(&mark), "</p>"]);
    }
    if !why.is_empty() {
        markup.extend([r#"<div class="why">"#, why.as_str(), "</div>"]);
    }
    markup + "</li>"
}

fn key_part(text: &Html, mark: String) -> String {
    part("missed", None, text, mark, Html::default())
}
