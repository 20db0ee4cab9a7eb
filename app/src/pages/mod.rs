//! A file for each page. Each function returns a whole document.

pub mod account;
pub mod assignments;
pub mod drills;
pub mod exams;
pub mod failure;
pub mod home;
pub mod labs;
pub mod pitfalls;
pub mod playground;
pub mod progress;
pub mod question;
pub mod reading;
pub mod report;
pub mod review;
pub mod search;
pub mod teach;
mod today;
