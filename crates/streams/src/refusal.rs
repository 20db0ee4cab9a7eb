//! Why there is no answer. The model is either right or returns one of these.

use std::fmt;

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub kind: RefusalKind,
    pub message: String,
    /// Counted from 1. Absent when the fault is in no one line.
    pub line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The input is malformed, or would not compile against Kafka 4.4.
    Invalid,
    /// Kafka throws the exception of this name. The message is Kafka's own.
    Throws(&'static str),
    /// The answer depends on something that the text does not show.
    CannotTell,
    /// The input is past one of the `limits`.
    TooLarge,
}

impl Refusal {
    fn new(kind: RefusalKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Invalid, message)
    }

    pub(crate) fn cannot_tell(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::CannotTell, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::TooLarge, message)
    }

    pub(crate) fn throws(exception: &'static str, message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Throws(exception), message)
    }

    pub(crate) fn topology_exception(message: impl fmt::Display) -> Self {
        Self::throws("TopologyException", format!("Invalid topology: {message}"))
    }

    pub(crate) fn illegal_argument(message: impl Into<String>) -> Self {
        Self::throws("IllegalArgumentException", message)
    }

    /// Gives the refusal a line, unless it already has a more exact one.
    pub(crate) fn at(mut self, line: u32) -> Self {
        self.line.get_or_insert(line);
        self
    }

    pub fn headline(&self) -> String {
        match self.kind {
            RefusalKind::Invalid => "This is not valid".into(),
            RefusalKind::Throws(exception) => format!("Kafka throws {exception}"),
            RefusalKind::CannotTell => "Cannot tell".into(),
            RefusalKind::TooLarge => "Too large".into(),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{} (line {line}): {}", self.headline(), self.message),
            None => write!(f, "{}: {}", self.headline(), self.message),
        }
    }
}

impl std::error::Error for Refusal {}
