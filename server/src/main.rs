//! The `streamwise` binary. Exit status: 0 fine, 1 the input is at fault, 2 wrong usage.

mod accounts;
mod attempts;
mod classes;
mod commands;
mod content;
mod database;
mod exams;
mod housekeeping;
mod insight;
mod publishing;
mod study;
mod tools;
mod web;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use commands::{backup, check, export, import, init, restore, serve, topology, trace, user};

/// Rendering a page makes thousands of small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A self-hosted platform for learning Kafka Streams. With no command, it serves the course.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the course
    Serve(serve::Options),
    /// Report the mistakes in a folder of markdown, or in the built-in course
    Check(check::Options),
    /// Work out the topology of Java source or describe() text
    Topology(topology::Options),
    /// Run the records of a JSON case through a window, a join or a count
    Trace(trace::Options),
    /// Write a starter folder with one example of each kind of question
    Init(init::Options),
    /// Manage accounts, roles and invitations
    User(user::Options),
    /// Print a GIFT, Aiken or lettered markdown question bank as markdown for a course
    Import(import::Options),
    /// Write the whole course, with the published pages, as a folder of markdown
    Export(export::Options),
    /// Write everything in the database to a file. The server can keep running
    Backup(backup::Options),
    /// Fill the database from a backup. The server must be stopped
    Restore(restore::Options),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(options) => serve::run(options),
        Command::Check(options) => check::run(&options),
        Command::Topology(options) => topology::run(&options),
        Command::Trace(options) => trace::run(&options),
        Command::Init(options) => init::run(&options),
        Command::User(options) => user::run(options),
        Command::Import(options) => import::run(&options),
        Command::Export(options) => export::run(options),
        Command::Backup(options) => backup::run(&options),
        Command::Restore(options) => restore::run(&options),
    };
    result.unwrap_or_else(|error| {
        // A reader such as `head` has seen enough.
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("streamwise: {error:#}");
        ExitCode::FAILURE
    })
}
