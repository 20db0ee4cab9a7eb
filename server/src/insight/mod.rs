//! Finding and mending faults in questions: statistics, learners' reports, and regrading.

pub mod regrade;
pub mod reports;
pub mod statistics;
