//! The server under a school's load, beside a bare handler. `docs/performance.md` explains the rows.
//!
//! Arguments choose among the parts: `pages`, `rates`, `exam` and `commands`.

#[path = "../../tests/suite"]
#[allow(dead_code)]
mod suite {
    pub mod browser;
    pub mod people;
    pub mod server;
}

mod client;
mod commands;
mod exam;
mod floor;
mod pages;
mod rates;
mod school;

use std::fmt::Display;
use std::time::Duration;

use suite::{browser, people, server};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.split_first() {
        Some((role, rest)) if role == floor::ROLE => return floor::serve(&rest[0], &rest[1]),
        Some((role, rest)) if role == commands::ROLE => return commands::measure(rest),
        _ => {}
    }
    let is_wanted = |part: &str| arguments.is_empty() || arguments.iter().any(|argument| argument == part);
    let mut school = school::School::seed();
    println!("| What | Measured |\n|---|---|");
    row("Answers stored", school.server.rows(&["responses"])[0]);
    if is_wanted("pages") {
        pages::run(&school);
    }
    if is_wanted("rates") {
        rates::run(&school);
    }
    if is_wanted("exam") {
        exam::run(&school);
    }
    row("Server memory afterwards", memory(&school.server));
    assert!(!school.server.log().contains("ERROR"), "{}", school.server.log());
    if is_wanted("commands") {
        commands::run(&mut school.server);
    }
}

fn row(what: &str, measured: impl Display) {
    println!("| {what} | {measured} |");
}

fn milliseconds(time: Duration) -> String {
    let count = time.as_secs_f64() * 1000.0;
    format!("{count:.*} ms", usize::from(count < 20.0) + usize::from(count < 2.0))
}

fn percentile(times: &mut [Duration], percent: usize) -> Duration {
    *times.select_nth_unstable((times.len() - 1) * percent / 100).1
}

/// From Linux's `/proc`.
fn memory(server: &server::Server) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let mebibytes = |name: &str| {
        status.split_once(name).unwrap().1.split_whitespace().next().unwrap().parse::<u64>().unwrap() / 1024
    };
    format!("{} MiB (peak {} MiB)", mebibytes("VmRSS:"), mebibytes("VmHWM:"))
}
