//! Starting, the commands, and how loading grows with the course.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use itertools::Itertools;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::Signal;

use crate::browser::Browser;
use crate::people::account;
use crate::server::Server;
use crate::{memory, milliseconds, percentile, row};

pub const ROLE: &str = "as-timer";

fn median_of(runs: usize, mut work: impl FnMut() -> Duration) -> Duration {
    percentile(&mut (0..runs).map(|_| work()).collect_vec(), 50)
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Runs in a process of its own, since the system keeps only the peak of all of a process's children.
pub fn measure(arguments: &[String]) {
    let run = || {
        assert!(
            crate::server::streamwise()
                .args(arguments)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .unwrap()
                .success()
        )
    };
    let first = timed(run);
    let time = if first.as_secs() > 1 { first } else { median_of(5, || timed(run)) };
    print!("{}, {} MiB", milliseconds(time), getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() / 1024);
}

fn command(what: &str, arguments: &[&str]) {
    let output = Command::new(std::env::current_exe().unwrap()).arg(ROLE).args(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}");
    row(what, String::from_utf8(output.stdout).unwrap());
}

/// The built-in course so many times over, each copy with ids and question titles of its own.
fn copies(count: usize) -> Server {
    let (server, content) = (Server::stopped(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/../content"));
    for (copy, file) in (0..count)
        .cartesian_product(walkdir::WalkDir::new(content).min_depth(2).into_iter().map(Result::unwrap).collect_vec())
    {
        let (path, mut text) =
            (file.path().strip_prefix(content).unwrap(), std::fs::read_to_string(file.path()).unwrap());
        if path.extension().unwrap() == "md" {
            let id = path
                .file_stem()
                .unwrap()
                .to_str()
                .unwrap()
                .trim_start_matches(|first: char| first.is_ascii_digit() || first == '-');
            for start in ["<!-- id: ", "## Q: ", "\nchapter: "] {
                text = text.replace(start, &format!("{start}c{copy}-"));
            }
            text = text.replacen("---\n", &format!("---\nid: c{copy}-{id}\n"), 1);
        }
        server.write(&format!("{copy}/{}", path.display()), &text);
    }
    server
}

pub fn run(server: &mut Server) {
    let start = median_of(3, || {
        server.stop(Signal::SIGTERM);
        timed(|| {
            server.start();
            assert_eq!(Browser::default().get(server, "/chapters/joins").status, 200);
        })
    });
    row("Start to first page, Postgres included", milliseconds(start));

    let path = |name: &str| server.root.path().join(name).display().to_string();
    command("`backup` of all this", &["backup", &path("backup.zip"), "--data", &path("data")]);
    command("`restore` of it", &["restore", &path("backup.zip"), "--data", &path("restored")]);
    command("`user list`", &["user", "list", "--data", &path("data")]);
    row("`export`", milliseconds(timed(|| drop(server.run(&["export", &path("export")])))));
    command(
        "`topology` of ten operators",
        &["topology", concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/streams/benches/ten_operators.java")],
    );
    command("`check` of the built-in course", &["check"]);

    for (count, size) in [(1, "the built-in course"), (10, "ten times that")] {
        let mut server = copies(count);
        if count > 1 {
            command(&format!("`check` of {size}"), &["check", &server.path("").display().to_string()]);
        }
        server.start();
        let (instructor, mut edition) = (account(&server, "instructor", "instructor"), 0);
        let reload = median_of(5, || {
            edition += 1;
            timed(|| {
                assert_eq!(
                    instructor.edit(&server, "template=chapters", &format!("# Edition {edition}"), "publish").status,
                    200
                )
            })
        });
        assert_eq!(instructor.get(&server, "/").texts(".chapters a").len(), 24 * count + edition);
        row(&format!("Publishing, which reloads {size}"), format!("{}, {}", milliseconds(reload), memory(&server)));
        std::fs::write(path("bank.gift"), instructor.get(&server, "/teach/exchange/questions.gift").body).unwrap();
        if count == 1 {
            command("`import` of its questions as GIFT", &["import", &path("bank.gift")]);
        }
    }
}
