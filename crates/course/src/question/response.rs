//! What a learner gave, read from a form.

use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Input;
use super::grade::{as_number, normalised};

const LONGEST_TYPED: usize = 200;
const LONGEST_REWRITE: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    /// Indexes of options, rising.
    Chosen(Vec<usize>),
    /// For each item its place, or for each row its value.
    Assigned(Vec<usize>),
    Text(String),
    Recalled(bool),
}

/// A form's fields. An answer has `choice` any number of times, `slot0`, `slot1` and so on, or `text`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fields(pub Vec<(String, String)>);

impl Fields {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// Empty when the field is missing.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn chosen(&self) -> impl Iterator<Item = usize> {
        self.all("choice").filter_map(|value| value.parse().ok())
    }

    pub fn slot(&self, index: usize) -> Option<usize> {
        self.parsed(&format!("slot{index}"))
    }
}

impl Input {
    /// An error says what to mend, and costs no attempt.
    pub fn read(&self, fields: &Fields) -> Result<Response, &'static str> {
        let slots = |count: usize, values: usize| {
            (0..count).map(|index| fields.slot(index).filter(|&slot| slot < values)).collect::<Option<Vec<_>>>()
        };
        let text = fields.text("text").replace("\r\n", "\n");
        match self {
            Self::Choice { options, takes_several, .. } => {
                match fields.chosen().filter(|&index| index < options.len()).sorted().dedup().collect_vec() {
                    chosen if chosen.is_empty() => Err("Choose an answer first."),
                    chosen if chosen.len() > 1 && !takes_several => Err("Choose only one answer."),
                    chosen => Ok(Response::Chosen(chosen)),
                }
            }
            Self::Order { items } => slots(items.len(), items.len())
                .filter(|places| places.iter().all_unique())
                .map(Response::Assigned)
                .ok_or("Give each item a different place."),
            Self::Match { rows, values } => {
                slots(rows.len(), values.len()).map(Response::Assigned).ok_or("Choose a match for every row.")
            }
            Self::Recall { .. } => {
                fields.get("recalled").map(|value| Response::Recalled(value == "yes")).ok_or("Say whether you knew it.")
            }
            _ if normalised(&text).is_empty() => Err("Type an answer first."),
            _ if text.contains('\0') => Err("The answer has a character that cannot be stored."),
            Self::Typed { .. } if text.chars().count() > LONGEST_TYPED => {
                Err("An answer can have at most 200 characters.")
            }
            Self::Typed { is_number: true } if as_number(&normalised(&text)).is_none() => {
                Err("Answer with one number, in digits.")
            }
            Self::Rewrite { .. } if text.len() > LONGEST_REWRITE => Err("The code can have at most 20,000 characters."),
            Self::Typed { .. } | Self::Rewrite { .. } => Ok(Response::Text(text)),
        }
    }
}
