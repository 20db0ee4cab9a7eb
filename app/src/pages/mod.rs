//! A file for each page. Each function returns a whole document.

pub mod drills;
pub mod failure;
pub mod home;
pub mod labs;
pub mod pitfalls;
pub mod playground;
pub mod progress;
pub mod question;
pub mod reading;
