//! Who a page is for.

use course::study::{Standings, Tally};
use course::{Course, Page};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Deserialize;
use uuid::Uuid;

/// What every page needs to know.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub course: &'a Course,
    pub visitor: &'a Visitor,
}

#[derive(Default)]
pub struct Visitor {
    /// `None` until there is something to keep.
    pub id: Option<Uuid>,
    /// `None` for a guest.
    pub name: Option<String>,
    pub role: Role,
    /// The name of a time zone.
    pub zone: Option<String>,
    pub exam_date: Option<Date>,
    pub now: Timestamp,
    pub standings: Standings,
}

/// Each may do all that the one before may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Learner,
    Instructor,
    Admin,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Learner, Self::Instructor, Self::Admin];

    pub fn name(self) -> &'static str {
        ["learner", "instructor", "admin"][self as usize]
    }
}

impl std::str::FromStr for Role {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|role| role.name() == name).ok_or("the roles are learner, instructor and admin")
    }
}

impl Visitor {
    pub fn time_zone(&self) -> TimeZone {
        self.zone.as_deref().and_then(|name| TimeZone::get(name).ok()).unwrap_or(TimeZone::UTC)
    }
}

impl Site<'_> {
    pub fn tally<'p>(self, pages: impl IntoIterator<Item = &'p Page>) -> Tally {
        self.visitor.standings.tally(pages)
    }

    /// On the visitor's clock.
    pub fn time(self, at: Timestamp) -> String {
        at.to_zoned_datetime(self.visitor.time_zone()).strftime("%-d %b %Y, %H:%M %Z").to_string()
    }
}
