use std::os::unix::fs::PermissionsExt;

use nix::sys::signal::Signal;

use crate::BASICS;
use crate::browser::Browser;
use crate::server::{Server, eventually};

#[test]
fn an_acknowledged_answer_survives_every_kind_of_kill() {
    let (mut server, learner) = (Server::basics(), Browser::default());
    assert_eq!(
        [server.sql("SHOW fsync"), server.sql("SHOW synchronous_commit"), server.sql("SHOW listen_addresses")],
        ["on", "on", ""]
    );
    assert_eq!(server.data.join("run").metadata().unwrap().permissions().mode() & 0o777, 0o700);
    let page = learner.get(&server, BASICS);

    learner.submit(&server, &page.question(1).choose("right"));
    server.stop(Signal::SIGKILL);
    server.start();
    assert_eq!(learner.submit(&server, &page.question(2).choose("third")).verdicts(), [true, false]);

    server.stop(Signal::SIGKILL);
    server.kill_postgres();
    server.start();
    assert_eq!(learner.submit(&server, &page.question(5).with("text", "7654321")).verdicts(), [true, false, true]);

    server.kill_postgres();
    eventually(|| learner.get(&server, "/healthz").status == 200);
    assert_eq!(learner.get(&server, BASICS).verdicts(), [true, false, true]);

    server.stop(Signal::SIGTERM);
    assert_eq!(server.postmaster(), None, "a clean exit stops Postgres");
}

#[test]
fn a_cut_in_mid_request_leaves_no_rows_and_keeps_the_input() {
    let (server, learner) = (Server::basics(), Browser::default());
    let form = learner.get(&server, BASICS).question(5).with("text", "7654321");
    // The connection dies at the last of the rows that one answer writes.
    server.sql(
        "CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(5); RETURN NEW; END $$;
         CREATE TRIGGER cut AFTER INSERT ON responses FOR EACH ROW EXECUTE FUNCTION cut()",
    );
    let failed = learner.submit(&server, &form);
    assert_eq!((failed.status, failed.text("main pre")), (503, "7654321".into()));
    assert_eq!(server.rows(&["learners", "attempts", "responses"]), [0; 3]);

    server.sql("DROP TRIGGER cut ON responses");
    assert_eq!(learner.submit(&server, &failed.form("main form")).verdicts(), [true]);
}

#[test]
fn database_url_is_used_in_place_of_a_private_postgres() {
    let (host, learner) = (Server::basics(), Browser::default());
    let mut second = host.beside("postgres");
    second.start();
    learner.submit(&second, &learner.get(&second, BASICS).question(1).choose("right"));
    assert_eq!(learner.get(&host, BASICS).verdicts(), [true]);
    assert!(!second.data.exists());
}

#[test]
fn a_long_data_path_with_spaces_and_quotes_works() {
    let mut server = Server::stopped(&[]);
    for name in ["it's a, \"folder\"".to_owned(), "long ".repeat(30) + "name"] {
        server.data = server.root.path().join(name);
        server.start();
        assert_eq!(Browser::default().get(&server, "/healthz").body, "ok\n");
        server.stop(Signal::SIGTERM);
    }
}

#[test]
fn a_start_that_cannot_work_gives_one_clear_line() {
    let running = Server::basics();
    let closed_port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let with_url = |url: String| {
        let mut command = running.command();
        command.env("DATABASE_URL", url);
        command
    };
    let mut same_port = crate::server::streamwise();
    same_port.env("STREAMWISE_LISTEN", running.url.trim_start_matches("http://"));
    for (mut command, part) in [
        (same_port, "cannot listen on 127.0.0.1:"),
        (running.command(), "another Streamwise is using"),
        (
            with_url(format!("postgres://me:hunter2@{closed_port}/db")),
            "cannot connect to the database db at 127.0.0.1:",
        ),
        (with_url(format!("postgres://me:12/hunter2@{closed_port}/db")), "DATABASE_URL must look like"),
    ] {
        let output = command.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1)
                && message.lines().count() == 1
                && message.contains(part)
                && !message.contains("hunter2"),
            "{message}"
        );
    }
    assert_eq!(Browser::default().get(&running, "/healthz").status, 200);
}
