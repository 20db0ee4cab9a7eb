//! The built binary, through HTTP and the command line, on real Postgres.

mod access;
mod accounts;
mod backups;
mod browser;
mod classes;
mod commands;
mod content;
mod database;
mod drills;
mod exams;
mod exchange;
mod faults;
mod import;
mod insight;
mod limits;
mod passwords;
mod people;
mod proxy;
mod publishing;
mod quizzes;
mod review;
mod safety;
mod server;
mod study;
mod tools;
mod upgrade;

use server::CHAPTER;

const BASICS: &str = "/chapters/basics";
