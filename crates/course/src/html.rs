//! Markup that is safe to put in a page. Only this crate can make it, and only from escaped text.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Html(Arc<str>);

impl Html {
    pub(crate) fn trusted(markup: impl Into<Arc<str>>) -> Self {
        Self(markup.into())
    }

    /// Plain text, in which what stands between backticks is code.
    pub fn from_text(text: &str) -> Self {
        let parts: Vec<&str> = text.split('`').collect();
        let part = |(index, part): (usize, &&str)| match (index % 2, index + 1 == parts.len()) {
            (0, _) => escape(part).into_owned(),
            (_, true) => format!("`{}", escape(part)),
            _ => format!("<code>{}</code>", escape(part)),
        };
        Self::trusted(parts.iter().enumerate().map(part).collect::<String>())
    }

    /// The content of a `<textarea>`, whose first line break a browser drops.
    pub fn for_textarea(text: &str) -> Self {
        Self::trusted(format!("\n{}", escape(text)))
    }

    pub fn shared(&self) -> Arc<str> {
        self.0.clone()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// For text, and for an attribute in double quotes.
pub fn escape(text: &str) -> Cow<'_, str> {
    html_escape::encode_double_quoted_attribute(text)
}

/// A box that scrolls sideways by itself, and that the keyboard can reach.
pub(crate) fn scroll_box(label: &str) -> String {
    format!(r#"<div class="scroll" tabindex="0" role="group" aria-label="{label}">"#)
}
