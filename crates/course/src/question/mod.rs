//! A question is what is [`Shown`] and its [`Key`], kept apart so that an unanswered page cannot hold the key.
//!
//! Both are stored as JSON with every attempt that uses them. Their serialised form must stay readable for ever.

pub(crate) mod computed;
mod grade;
mod response;
mod rewrite;
mod shuffle;
pub(crate) mod written;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Html;
pub use computed::Snippet;
pub use response::{Fields, Response};
pub use rewrite::{Goal, Rewrite};
pub use shuffle::shuffled;

pub struct Question {
    /// The id in its file and its address.
    pub name: String,
    pub version: Arc<Version>,
    pub key: Arc<KeyRevision>,
    pub listing: Listing,
}

/// One wording of a question. Its id does not depend on the key.
#[derive(Debug)]
pub struct Version {
    pub id: Uuid,
    /// What answers are filed under. It outlives rewording and moves.
    pub history: String,
    pub shown: Shown,
}

#[derive(Debug)]
pub struct KeyRevision {
    pub id: Uuid,
    pub key: Key,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shown {
    pub title: Html,
    pub body: Html,
    pub input: Input,
}

/// Lists are in an order that comes from their text alone, so neither they nor an index into them hints at the key.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Input {
    Choice {
        options: Vec<Html>,
        takes_several: bool,
        arrangement: Arrangement,
    },
    Order {
        items: Vec<Html>,
    },
    Match {
        rows: Vec<Html>,
        values: Vec<String>,
    },
    Typed {
        is_number: bool,
    },
    Rewrite {
        code: String,
    },
    /// A flashcard, which the learner marks.
    Recall {
        back: Html,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrangement {
    /// The last few, such as "All of the above", stay last.
    Shuffled { pinned: usize },
    /// As written and with letters, because the text refers to them.
    Lettered,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Key {
    pub solution: Solution,
    pub explanation: Html,
    /// Links to where the point is taught.
    pub see: Html,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Solution {
    /// `feedback` has an entry, perhaps empty, for each option.
    Choice {
        right: Vec<usize>,
        feedback: Vec<Html>,
    },
    /// For each item its place, or for each row its value.
    Assigned {
        slots: Vec<usize>,
    },
    Typed {
        accepted: Vec<String>,
    },
    Rewrite(Box<Rewrite>),
    Recall,
}

/// A question as `streamwise check` lists it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Listing {
    pub title: String,
    pub kind: &'static str,
    pub has_code: bool,
    pub answer: Vec<String>,
    /// As written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    pub line: u32,
    /// What the model was asked, in the format of the conformance cases.
    #[serde(skip)]
    pub checks: Vec<String>,
}

impl Question {
    pub(crate) fn new(name: String, history: String, shown: Shown, key: Key, listing: Listing) -> Self {
        let version = Version { id: content_id(&(&history, &shown)), history, shown };
        let key = KeyRevision { id: content_id(&(version.id, &key)), key };
        Self { name, version: Arc::new(version), key: Arc::new(key), listing }
    }
}

/// An id that is the same wherever and whenever the value is the same.
pub fn content_id(value: &impl Serialize) -> Uuid {
    let json = serde_json::to_vec(value).expect("plain data serialises");
    Uuid::from_bytes(*blake3::hash(&json).as_bytes().first_chunk().expect("a hash is longer than an id"))
}
