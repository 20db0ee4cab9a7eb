//! Window definitions, and the parameters that Kafka refuses.

use crate::{Refusal, Result};

/// A duration. `None` is one that the text does not show, which is taken to be valid.
pub type Millis = Option<i64>;

#[derive(Clone, Copy, Debug)]
pub enum Windows {
    Time { size: Millis, grace: Millis },
    Sliding { difference: Millis, grace: Millis },
    Session { gap: Millis, grace: Millis },
    Unlimited,
}

#[derive(Clone, Copy, Debug)]
pub struct JoinWindows {
    pub before: Millis,
    pub after: Millis,
    pub grace: Millis,
    /// False for the deprecated `JoinWindows.of`, whose outer joins emit at once and need no third store.
    pub waits_for_close: bool,
}

pub(super) fn sum(a: Millis, b: Millis) -> Millis {
    a?.checked_add(b?)
}

fn at_least(minimum: i64, value: Millis, message: &str) -> Result<()> {
    if value.is_some_and(|value| value < minimum) { Err(Refusal::illegal_argument(message)) } else { Ok(()) }
}

impl Windows {
    pub fn time(size: Millis, grace: Millis) -> Result<Self> {
        at_least(1, size, "Window size (sizeMs) must be larger than zero.")?;
        at_least(0, grace, "Grace period must not be negative.")?;
        Ok(Self::Time { size, grace })
    }

    pub fn advance_by(self, advance: Millis) -> Result<Self> {
        match (self, advance) {
            (Self::Time { size: Some(size), .. }, Some(advance)) if advance <= 0 || advance > size => {
                Err(Refusal::illegal_argument(format!(
                    "Window advancement interval should be more than zero and less than window duration which is {size} ms, \
                 but given advancement interval is: {advance} ms"
                )))
            }
            _ => Ok(self),
        }
    }

    pub fn sliding(difference: Millis, grace: Millis) -> Result<Self> {
        at_least(0, difference, "Window time difference must not be negative.")?;
        at_least(0, grace, "Window grace period must not be negative.")?;
        Ok(Self::Sliding { difference, grace })
    }

    pub fn session(gap: Millis, grace: Millis) -> Result<Self> {
        at_least(0, gap, "Gap time cannot be negative.")?;
        at_least(0, grace, "Grace period cannot be negative.")?;
        Ok(Self::Session { gap, grace })
    }

    /// A store must keep a window for as long as records can still reach it.
    pub(super) fn check_retention(self, store: &str, retention: Millis) -> Result<()> {
        let (kind, rule, label, length, times, grace) = match self {
            Self::Time { size, grace } => ("window", "its window size", "size", size, 1, grace),
            Self::Sliding { difference, grace } => {
                ("window", "2 * time difference", "time difference", difference, 2, grace)
            }
            Self::Session { gap, grace } => ("session", "the session inactivity gap", "gap", gap, 1, grace),
            Self::Unlimited => ("window", "its window size", "size", Some(i64::MAX), 1, Some(0)),
        };
        match (length, grace, retention) {
            (Some(length), Some(grace), Some(retention))
                if length.saturating_mul(times).saturating_add(grace) > retention =>
            {
                Err(Refusal::illegal_argument(format!(
                    "The retention period of the {kind} store {store} must be no smaller than {rule} plus the grace period. \
                     Got {label}=[{length}], grace=[{grace}], retention=[{retention}]"
                )))
            }
            _ => Ok(()),
        }
    }
}

impl JoinWindows {
    pub fn validated(self) -> Result<Self> {
        at_least(0, self.size(), "Window interval (ie, beforeMs+afterMs) must not be negative.")?;
        at_least(0, self.grace, "Grace period must not be negative.")?;
        Ok(self)
    }

    pub(super) fn size(self) -> Millis {
        sum(self.before, self.after)
    }
}
