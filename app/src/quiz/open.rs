//! The form of an unanswered question.

use course::question::{Fields, Input, Version, shuffled};
use course::{Html, escape};
use leptos::prelude::*;

use super::{Quiz, card_anchor, letter};
use crate::parts::{CodeField, Notice, Prose, TextField, hidden, rows};

#[component]
pub fn AnswerForm<'a>(quiz: &'a Quiz, position: usize, fields: &'a Fields, message: Option<String>) -> AnyView {
    let version = &quiz.cards[position].version;
    let identity = [
        ("quiz", quiz.id.clone()),
        ("round", quiz.round.to_string()),
        ("sheet", quiz.sheet.to_string()),
        ("version", version.id.to_string()),
    ];
    let extras = quiz
        .level
        .map(|level| ("level", level.to_string()))
        .into_iter()
        .chain(quiz.is_review.then(|| ("review", "yes".to_owned())));
    let hidden = hidden(identity.into_iter().chain(extras));
    if let Input::Recall { back } = &version.shown.input {
        let html = back.clone();
        return view! {
            <form method="post" action="/answers">
                {hidden}
                <p class="aside">"Say how the two differ, and how you would tell them apart. Then turn the card over."</p>
                <details class="flashcard">
                    <summary class="button primary">"Turn over"</summary>
                    <Prose html />
                    <div class="actions"><button name="recalled" value="no">"I did not know it"</button><button class="primary" name="recalled" value="yes">"I knew it"</button></div>
                </details>
            </form>
        }
        .into_any();
    }
    let give_up = matches!(version.shown.input, Input::Rewrite { .. })
        .then(|| view! { <button name="give_up" value="yes">"Give up and show a solution"</button> });
    let inputs = view! { <Inputs version seed=quiz.seed position fields /> };
    view! {
        <form id=format!("{}-form", card_anchor(position)) method="post" action="/answers" data-answer="">
            {hidden}
            {inputs}
            {message.map(|text| view! { <Notice text /> })}
            <div class="actions"><button class="primary">"Check"</button>{give_up}</div>
        </form>
    }
    .into_any()
}

/// The controls of a question, filled in from `fields`.
#[component]
pub fn Inputs<'a>(version: &'a Version, seed: i64, position: usize, fields: &'a Fields) -> AnyView {
    let order = shuffled(version, seed);
    let typed = fields.get("text").map(str::to_owned);
    let (hint, inputs) = match &version.shown.input {
        Input::Choice { options, takes_several, arrangement } => {
            let option = |&index: &usize| {
                let kind = if *takes_several { "checkbox" } else { "radio" };
                let checked = if fields.chosen().any(|chosen| chosen == index) { " checked" } else { "" };
                let (letter, text) = (letter(*arrangement, index).unwrap_or_default(), &options[index]);
                format!(
                    r#"<label class="option"><input type="{kind}" name="choice" value="{index}"{checked}>{letter}<div>{text}</div></label>"#
                )
            };
            (
                if *takes_several { "Choose all that apply." } else { "Choose one." },
                rows(order.iter().map(option).collect()),
            )
        }
        Input::Order { items } => {
            let places: Vec<String> = (1..=items.len()).map(|place| place.to_string()).collect();
            let item = |(shown_at, &index): (usize, &usize)| {
                slot(index, &items[index], &places, fields.slot(index).or(Some(shown_at)))
            };
            let items = rows(order.iter().enumerate().map(item).collect());
            ("Put them in order, first to last.", view! { <div class="ordering">{items}</div> }.into_any())
        }
        Input::Match { rows: texts, values } => (
            "Match each row.",
            rows(order.iter().map(|&index| slot(index, &texts[index], values, fields.slot(index))).collect()),
        ),
        Input::Typed { is_number } => {
            let (is_number, label) = (*is_number, if *is_number { "Your answer, a number" } else { "Your answer" });
            ("", view! { <TextField label name="text" value=typed.unwrap_or_default() is_number /> }.into_any())
        }
        Input::Rewrite { code } => {
            let rows = code.lines().count() + 2;
            ("", view! { <CodeField label="Edit the code. You can check it as often as you like." name="text" text=typed.unwrap_or_else(|| code.clone()) rows /> }.into_any())
        }
        Input::Recall { .. } => ("", ().into_any()),
    };
    view! {
        <div role="group" aria-labelledby=format!("{}-title", card_anchor(position))>
            {(!hint.is_empty()).then(|| view! { <p class="aside">{hint}</p> })}
            {inputs}
        </div>
    }
    .into_any()
}

/// A row with a drop-down, which serves both ordering and matching without a script.
fn slot(index: usize, text: &Html, values: &[String], chosen: Option<usize>) -> String {
    let value = |(value, name): (usize, &String)| {
        format!(
            r#"<option value="{value}"{}>{}</option>"#,
            if chosen == Some(value) { " selected" } else { "" },
            escape(name)
        )
    };
    let values: String = values.iter().enumerate().map(value).collect();
    let prompt = if chosen.is_none() { r#"<option value="">Choose…</option>"# } else { "" };
    format!(
        r#"<div class="slot"><label><span>{text}</span><select name="slot{index}">{prompt}{values}</select></label></div>"#
    )
}
