use std::fs;
use std::io::{Cursor, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Executor, PgConnection};
use tokio::runtime::Runtime;

use crate::browser::Browser;
use crate::server::{Server, eventually};
use crate::{BASICS, CHAPTER};

/// Text that means something to `COPY`. The server stores each page's source.
const AWKWARD: &str = "\\N\tcafé \"漢\"\n\\.\n";

#[test]
fn a_backup_of_a_running_server_restores_every_row_into_a_new_folder() {
    let (original, learner) = used_server();
    let file = back_up(&original);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(learner.get(&original, "/healthz").status, 200, "its Postgres is left running");

    let (before, mut copy) = (original.contents(), original);
    copy.stop(Signal::SIGTERM);
    copy.data = copy.root.path().join("new");
    succeeds(copy.tool(&["restore", &file]));
    assert_eq!(copy.postmaster(), None, "the Postgres that it started is stopped");
    copy.start();
    // A site without an admin makes a new link for one at each start.
    copy.sql("DELETE FROM invitations WHERE expires_at > (SELECT min(expires_at) FROM invitations)");
    assert!(before.contains("漢"));
    assert_eq!(copy.contents(), before);
    let page = learner.get(&copy, BASICS);
    assert_eq!(learner.submit(&copy, &page.question(2).choose("third")).verdicts(), [true, false, false]);
    assert_eq!(copy.sql("SELECT count(DISTINCT id) FROM responses"), "3", "ids go on from where they were");
}

#[test]
fn a_stopped_private_postgres_moves_through_a_pipe_to_an_external_one() {
    let (mut original, learner) = used_server();
    original.stop(Signal::SIGTERM);
    let host = Server::basics();
    let mut external = hosted_by(&host);
    fails(external.tool(&["backup", "-"]), "there is no Streamwise data in the database school");

    let runtime = Runtime::new().unwrap();
    let mut neighbour = connect(&runtime, &host, "school");
    runtime.block_on(neighbour.execute("CREATE TABLE installation (of_another_program text)")).unwrap();
    fails(external.tool(&["restore", &back_up(&original)]), "restore into an empty database");
    runtime.block_on(neighbour.execute("DROP TABLE installation")).unwrap();

    let mut backup = original.tool(&["backup", "-"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut restore = external.tool(&["restore", "-"]);
    restore.stdin(backup.stdout.take().unwrap());
    succeeds(restore);
    assert!(backup.wait().unwrap().success());
    assert_eq!(original.postmaster(), None);

    external.start();
    assert_eq!(learner.get(&external, BASICS).verdicts(), [true, false]);
    fails(external.tool(&["restore", &back_up(&external), "--replace"]), "stop every server");
}

#[test]
fn a_restore_replaces_work_only_when_asked_and_with_the_server_stopped() {
    let (mut server, learner) = used_server();
    let file = back_up(&server);
    learner.submit(&server, &learner.get(&server, BASICS).question(2).choose("third"));
    fails(server.tool(&["restore", &file, "--replace"]), "stop every server");
    server.stop(Signal::SIGKILL);
    fails(server.tool(&["restore", &file]), "add --replace");
    assert_eq!(server.rows(&["responses"]), [3]);

    succeeds(server.tool(&["restore", &file, "--replace"]));
    server.start();
    assert_eq!(learner.get(&server, BASICS).verdicts(), [true, false]);

    let mut unused = Server::basics();
    unused.stop(Signal::SIGTERM);
    succeeds(unused.tool(&["restore", &file]));
}

#[test]
fn a_restore_that_fails_changes_nothing() {
    let (mut server, _) = used_server();
    let file = back_up(&server);
    let (good, before) = (fs::read(&file).unwrap(), server.contents());
    server.stop(Signal::SIGKILL);
    let mut flipped = good.clone();
    let mut zip = zip::ZipArchive::new(Cursor::new(&good)).unwrap();
    flipped[zip.by_name("tables/responses.tsv").unwrap().data_start().unwrap() as usize + 40] ^= 1;
    let with_migration = |version: &'static str| {
        edited(&good, "streamwise.json", |text| {
            let mut manifest: serde_json::Value = serde_json::from_str(&text).unwrap();
            manifest["migrations"][version] = "00".into();
            manifest.to_string()
        })
    };
    for (bytes, message) in [
        (good[..good.len() / 2].to_vec(), "not a whole Streamwise backup"),
        (flipped, "damaged in the table responses"),
        (with_migration("99999"), "made by a newer Streamwise"),
        (with_migration("1"), "with other migrations"),
        (edited(&good, "tables/learners.tsv", |_| String::new()), "violates foreign key"),
        (edited(&good, "tables/responses.tsv", |rows| rows + "nonsense\n"), "in the table responses"),
    ] {
        fs::write(&file, bytes).unwrap();
        fails(server.tool(&["restore", &file, "--replace"]), message);
        assert_eq!(server.contents(), before);
    }

    fs::write(&file, good).unwrap();
    server.sql("CREATE TABLE payroll AS SELECT 1 AS amount");
    fails(server.tool(&["restore", &file, "--replace"]), "it would remove the table public.payroll");
    assert_eq!(server.rows(&["payroll", "responses"]), [1, 2]);
}

#[test]
fn a_backup_of_the_first_schema_is_migrated_as_it_is_restored() {
    let (host, runtime) = (Server::basics(), Runtime::new().unwrap());
    let old = hosted_by(&host);
    let mut connection = connect(&runtime, &host, "school");
    let migrations = sqlx::migrate!("../migrations");
    runtime.block_on(migrations.run_to(1, &mut connection)).unwrap();
    runtime.block_on(connection.execute("INSERT INTO learners (id) VALUES (gen_random_uuid())")).unwrap();
    let file = back_up(&old);
    let applied = runtime.block_on(connection.fetch_all("SELECT FROM _sqlx_migrations")).unwrap();
    assert_eq!(applied.len(), 1, "a backup does not migrate");

    let (mut current, _) = used_server();
    current.stop(Signal::SIGKILL);
    succeeds(current.tool(&["restore", &file, "--replace"]));
    assert_eq!(current.rows(&["learners", "responses", "_sqlx_migrations"]), [1, 0, migrations.iter().count()]);
}

#[test]
fn a_backup_is_of_one_moment_and_an_interrupted_one_keeps_the_last() {
    let ((server, _), runtime) = (used_server(), Runtime::new().unwrap());
    let file = back_up(&server);
    let good = fs::read(&file).unwrap();
    let mut writer = connect(&runtime, &server, "postgres");
    let mut held_up_backup = || {
        runtime.block_on(writer.execute("ROLLBACK; BEGIN; LOCK responses")).unwrap();
        let backup = server.tool(&["backup", &file]).stderr(Stdio::null()).spawn().unwrap();
        eventually(|| server.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") != "0");
        backup
    };

    let mut backup = held_up_backup();
    kill(Pid::from_raw(backup.id() as i32), Signal::SIGTERM).unwrap();
    assert_eq!(backup.wait().unwrap().code(), Some(1));
    assert_eq!(fs::read(&file).unwrap(), good);
    assert_eq!(Path::new(&file).parent().unwrap().read_dir().unwrap().count(), 1, "no draft is left");
    server.sql("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted");
    eventually(|| server.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") == "0");

    let mut backup = held_up_backup();
    runtime.block_on(writer.execute("DELETE FROM responses; COMMIT")).unwrap();
    assert!(backup.wait().unwrap().success());
    let mut copy = stopped_server();
    succeeds(copy.tool(&["restore", &file]));
    copy.start();
    assert_eq!([server.rows(&["responses"]), copy.rows(&["responses"])], [[0], [2]]);
}

#[test]
fn a_mistyped_name_makes_and_overwrites_nothing() {
    let (server, absent) = (Server::basics(), stopped_server());
    let chapter = server.path("01-basics.md").display().to_string();
    fails(absent.tool(&["backup", "-"]), "there is no Streamwise data in");
    fails(absent.tool(&["restore", &chapter]), "not a whole Streamwise backup");
    assert!(!absent.data.exists());
    fails(server.tool(&["backup", &chapter]), "is not a Streamwise backup");
    assert_eq!(fs::read_to_string(&chapter).unwrap(), CHAPTER);
}

fn stopped_server() -> Server {
    Server::stopped(&[("01-basics.md", CHAPTER)])
}

fn used_server() -> (Server, Browser) {
    let chapter = CHAPTER.replace("Some text.", AWKWARD);
    let (server, learner) = (Server::with(&[("01-basics.md", &chapter)]), Browser::default());
    let page = learner.get(&server, BASICS);
    learner.submit(&server, &page.question(1).choose("right"));
    assert_eq!(learner.submit(&server, &page.question(5).with("text", "1")).verdicts(), [true, false]);
    (server, learner)
}

/// An empty database in another's Postgres, whose owner is no superuser.
fn hosted_by(host: &Server) -> Server {
    host.sql("CREATE ROLE teacher LOGIN");
    host.sql("CREATE DATABASE school OWNER teacher");
    let mut server = stopped_server();
    let sockets = &host.postmaster().unwrap()[4];
    server.database_url = Some(format!("postgres://teacher:hunter2@localhost/school?host={sockets}"));
    server
}

fn connect(runtime: &Runtime, host: &Server, database: &str) -> PgConnection {
    let user = if database == "school" { "teacher" } else { "streamwise" };
    let options = PgConnectOptions::new().socket(&host.postmaster().unwrap()[4]).port(5432);
    runtime.block_on(options.username(user).database(database).connect()).unwrap()
}

fn back_up(server: &Server) -> String {
    let folder = server.root.path().join("backups");
    fs::create_dir_all(&folder).unwrap();
    let file = folder.join("a backup.zip").display().to_string();
    succeeds(server.tool(&["backup", &file]));
    file
}

#[track_caller]
fn succeeds(mut command: Command) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !message.contains("hunter2"), "{message}");
}

#[track_caller]
fn fails(mut command: Command, part: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    let is_clear = message.contains(part) && message.lines().count() == 1 && !message.contains("hunter2");
    assert!(output.status.code() == Some(1) && is_clear, "{message}");
}

/// A well-formed zip with one entry changed.
fn edited(backup: &[u8], name: &str, edit: impl FnOnce(String) -> String) -> Vec<u8> {
    let mut original = zip::ZipArchive::new(Cursor::new(backup)).unwrap();
    let mut text = String::new();
    original.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        if original.index_for_name(name) != Some(index) {
            copy.raw_copy_file(original.by_index(index).unwrap()).unwrap();
        }
    }
    copy.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    copy.write_all(edit(text).as_bytes()).unwrap();
    copy.finish().unwrap().into_inner()
}
