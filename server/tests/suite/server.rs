//! A running `streamwise` with its own folders and its own private Postgres.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use itertools::Itertools;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions};

/// One question of each kind that needs no model. Every explanation holds a marker.
pub const CHAPTER: &str = include_str!("basics.md");

pub fn streamwise() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_streamwise"));
    command.env_remove("DATABASE_URL");
    command
}

/// A folder that an unprivileged Postgres can reach, also when the tests run as root.
pub fn scratch() -> tempfile::TempDir {
    tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o755)).tempdir_in("/tmp").unwrap()
}

#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "it never came true");
        std::thread::sleep(Duration::from_millis(30));
    }
}

pub struct Server {
    pub root: tempfile::TempDir,
    pub data: PathBuf,
    pub url: String,
    pub database_url: Option<String>,
    pub has_built_in: bool,
    pub options: Vec<&'static str>,
    /// What it printed before it served.
    pub printed: Vec<String>,
    process: Option<Child>,
}

impl Server {
    pub fn stopped(files: &[(&str, &str)]) -> Self {
        let root = scratch();
        fs::create_dir(root.path().join("content")).unwrap();
        let server = Self {
            data: root.path().join("data"),
            root,
            url: String::new(),
            database_url: None,
            has_built_in: false,
            options: Vec::new(),
            printed: Vec::new(),
            process: None,
        };
        files.iter().for_each(|(path, text)| server.write(path, text));
        server
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let mut server = Self::stopped(files);
        server.start();
        server
    }

    pub fn basics() -> Self {
        Self::with(&[("01-basics.md", CHAPTER)])
    }

    pub fn built_in() -> Self {
        let mut server = Self::stopped(&[]);
        server.has_built_in = true;
        server.start();
        server
    }

    /// A server that is not started yet, for a database in this one's Postgres.
    pub fn beside(&self, database: &str) -> Self {
        let mut other = Self::stopped(&[("01-basics.md", CHAPTER)]);
        other.database_url =
            Some(format!("postgres://streamwise@localhost/{database}?host={}", self.postmaster().unwrap()[4]));
        other
    }

    /// Another command on the same database.
    pub fn tool(&self, arguments: &[&str]) -> Command {
        let mut command = streamwise();
        command
            .args(arguments)
            .arg("--data")
            .arg(&self.data)
            .envs(self.database_url.iter().map(|url| ("DATABASE_URL", url)));
        command
    }

    /// What the command prints.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        let output = self.tool(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Stops the clock that every server reads.
    pub fn set_clock(&self, time: &str) {
        self.sql(&format!("CREATE OR REPLACE FUNCTION clock() RETURNS timestamptz LANGUAGE sql STABLE AS $$SELECT timestamptz '{time}'$$"));
    }

    pub fn command(&self) -> Command {
        let mut command = streamwise();
        command.args(["--listen", "127.0.0.1:0", "--data"]).arg(&self.data).arg("--content").arg(self.path(""));
        command
            .args(&self.options)
            .args((!self.has_built_in).then_some("--no-builtin"))
            .envs(self.database_url.iter().map(|url| ("DATABASE_URL", url)));
        command
    }

    pub fn start(&mut self) {
        let log = fs::File::create(self.root.path().join("log")).unwrap();
        let mut process = self.command().stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
        self.printed = lines.take_while_inclusive(|line| !line.starts_with("Streamwise is at ")).collect();
        let address = self.printed.last().and_then(|line| line.strip_prefix("Streamwise is at ")).map(str::to_owned);
        self.process = Some(process);
        self.url = address.unwrap_or_else(|| panic!("the server did not start: {}", self.log()));
    }

    pub fn signal(&self, signal: Signal) {
        kill(self.pid(), signal).unwrap();
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.process.as_ref().unwrap().id() as i32)
    }

    pub fn stop(&mut self, signal: Signal) {
        if let Some(mut process) = self.process.take() {
            kill(Pid::from_raw(process.id() as i32), signal).ok();
            process.wait().unwrap();
        }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.root.path().join("log")).unwrap()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root.path().join("content").join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    /// The lines of `postmaster.pid`, while there is one.
    pub fn postmaster(&self) -> Option<Vec<String>> {
        Some(fs::read_to_string(self.data.join("postgres/postmaster.pid")).ok()?.lines().map(str::to_owned).collect())
    }

    /// Kills the postmaster and every backend, as a power cut would.
    pub fn kill_postgres(&self) {
        let postmaster = &self.postmaster().unwrap()[0];
        let backends = self.sql("SELECT string_agg(pid::text, ' ') FROM pg_stat_activity");
        for pid in [postmaster.as_str()].into_iter().chain(backends.split(' ')) {
            kill(Pid::from_raw(pid.parse().unwrap()), Signal::SIGKILL).ok();
        }
    }

    /// The first value that the statements give, or nothing.
    pub fn sql(&self, statements: &str) -> String {
        let options = PgConnectOptions::new()
            .socket(&self.postmaster().unwrap()[4])
            .port(5432)
            .username("streamwise")
            .database("postgres");
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let rows = sqlx::raw_sql(AssertSqlSafe(statements.to_owned()))
                .fetch_all(&mut options.connect().await.unwrap())
                .await
                .unwrap();
            rows.first().map_or(String::new(), |row| sqlx::Row::get_unchecked(row, 0))
        })
    }

    /// Every row, constraint and trigger, as Postgres itself writes them.
    pub fn contents(&self) -> String {
        self.sql(
        "SELECT string_agg(line, E'\n' ORDER BY line) FROM (
             SELECT tablename || query_to_xml(format('SELECT whole::text FROM %I AS whole ORDER BY 1', tablename), true, true, '')
             FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_sqlx_migrations'
             UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
             UNION ALL SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal
         ) AS lines (line)",
    )
    }

    pub fn rows(&self, tables: &[&str]) -> Vec<usize> {
        tables.iter().map(|table| self.sql(&format!("SELECT count(*) FROM {table}")).parse().unwrap()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop(Signal::SIGTERM);
        if let Some(pid) = self.postmaster().and_then(|lines| lines[0].parse().ok()) {
            kill(Pid::from_raw(pid), Signal::SIGQUIT).ok();
        }
    }
}
