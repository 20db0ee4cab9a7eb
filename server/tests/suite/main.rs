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

/// One question of each kind that needs no model. Every explanation holds a marker.
const CHAPTER: &str = "# Basics

Some text.

## Q: One?
<!-- id: one -->

- [x] right
- [ ] wrong
  > MARKER-why
- [ ] also wrong
- [ ] still wrong

Explanation: MARKER-one

## Q: Several?
<!-- id: several -->

- [x] first
- [x] second
- [ ] third

## Q: In order?
<!-- id: order -->

Order:

1. early
2. middle
3. late

## Q: Match?
<!-- id: match -->

Match:

| Thing | Colour |
|---|---|
| grass | green |
| sky | blue |
| sea | blue |

## Q: How many?
<!-- id: typed -->

Answer: 7654321

Explanation: MARKER-typed
";
const BASICS: &str = "/chapters/basics";
