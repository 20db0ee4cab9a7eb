//! What follows from a learner's answers: standings, the review schedule, today's plan, exams and statistics.

pub mod draw;
mod plan;
mod schedule;
mod standings;
pub mod statistics;

pub use plan::Plan;
pub use schedule::{Logged, Memory, Queue, Schedule};
pub use standings::{Standings, Tally};
