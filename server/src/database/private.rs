//! A Postgres of our own in the data folder, reachable only through a socket in a private folder.

use std::fs::{self, File};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::owner::{Owner, is_root};
use super::programs;

const USER: &str = "streamwise";
/// A socket's whole path may have about 100 bytes.
const LONGEST_SOCKET_FOLDER: usize = 85;
/// After a kill, the old backends take a moment to let go of the shared memory.
const PATIENCE: Duration = Duration::from_secs(15);

pub struct PrivatePostgres {
    owner: Owner,
    programs: PathBuf,
    cluster: PathBuf,
    sockets: PathBuf,
    log: PathBuf,
    /// Held for as long as this server owns the folder. The system frees it however the server ends.
    _lock: File,
}

impl PrivatePostgres {
    pub fn start(folder: &Path) -> Result<Self> {
        let (cluster, run) = (folder.join("postgres"), folder.join("run"));
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("server.lock")));
        let lock = lock.with_context(|| {
            format!("cannot write to the data folder {} (choose another with --data)", folder.display())
        })?;
        ensure!(
            lock.try_lock().is_ok(),
            "another Streamwise is using {}; stop it, or choose another folder with --data",
            folder.display()
        );
        let owner = Owner::of(&cluster)?;
        if is_root() {
            fs::set_permissions(folder, PermissionsExt::from_mode(folder.metadata()?.permissions().mode() | 0o011))?;
        }
        ensure!(
            owner.can_enter(folder),
            "Postgres runs as an unprivileged user, who cannot reach {}; choose a folder such as /var/lib/streamwise with --data",
            folder.display()
        );
        owner.make_private_folder(&run)?;

        let version = fs::read_to_string(cluster.join("PG_VERSION")).ok().and_then(|text| text.trim().parse().ok());
        let programs = programs::find(version, owner)?;
        let mut postgres =
            Self { owner, programs, cluster, log: folder.join("postgres.log"), sockets: run, _lock: lock };
        if !postgres.cluster.exists() {
            postgres.initialise(&folder.join("postgres.new"))?;
        }
        // One that a killed server left running may be in any state. A clean restart is the one sure way on.
        postgres.stop();
        if postgres.sockets.as_os_str().len() > LONGEST_SOCKET_FOLDER || postgres.sockets.to_str().is_none() {
            postgres.sockets = tempfile::Builder::new().prefix("streamwise-").tempdir_in("/tmp")?.keep();
            owner.make_private_folder(&postgres.sockets)?;
        }
        postgres.configure()?;
        postgres.ensure_running()?;
        Ok(postgres)
    }

    pub fn connect_options(&self) -> PgConnectOptions {
        PgConnectOptions::new_without_pgpass()
            .socket(&self.sockets)
            .port(5432)
            .username(USER)
            .database("postgres")
            .ssl_mode(PgSslMode::Disable)
    }

    pub fn ensure_running(&self) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while !self.is_running() {
            // Postgres trusts these while any process has the old id, even a zombie or a stranger after a reboot.
            for stale in [self.cluster.join("postmaster.pid"), self.sockets.join(".s.PGSQL.5432.lock")] {
                fs::remove_file(stale).ok();
            }
            let log = File::options().create(true).append(true).mode(0o600).open(&self.log)?;
            if !self.pg_ctl("start").stdout(log.try_clone()?).stderr(log).status()?.success() {
                let log = fs::read_to_string(&self.log).unwrap_or_default();
                let cause = log
                    .lines()
                    .rfind(|line| line.contains("FATAL") || line.contains("PANIC"))
                    .unwrap_or("no reason given");
                ensure!(
                    cause.contains("shared memory") && Instant::now() < deadline,
                    "Postgres did not start: {cause} (see {})",
                    self.log.display()
                );
            }
        }
        Ok(())
    }

    /// Made under another name, so that an interrupted first start leaves no half-made cluster.
    fn initialise(&self, scratch: &Path) -> Result<()> {
        fs::remove_dir_all(scratch).ok();
        self.owner.make_private_folder(scratch)?;
        let mut initdb = self.owner.command(&self.programs.join("initdb"));
        run(initdb
            .args([
                "--encoding=UTF8",
                "--no-locale",
                "--auth-local=trust",
                "--auth-host=reject",
                "--username",
                USER,
                "--pgdata",
            ])
            .arg(scratch))?;
        let settings = scratch.join("postgresql.conf");
        fs::write(&settings, fs::read_to_string(&settings)? + "\ninclude 'streamwise.conf'\n")?;
        File::open(&settings)?.sync_all()?;
        fs::rename(scratch, &self.cluster)?;
        Ok(File::open(self.cluster.join(".."))?.sync_all()?)
    }

    fn configure(&self) -> Result<()> {
        let sockets = self.sockets.display().to_string().replace('\\', "\\\\").replace('\'', "''").replace('"', "\"\"");
        let settings = format!(
            "listen_addresses = ''\nport = 5432\nunix_socket_directories = '\"{sockets}\"'\nfsync = on\nsynchronous_commit = on\n"
        );
        let path = self.cluster.join("streamwise.conf");
        fs::write(&path, settings)?;
        Ok(fs::set_permissions(path, PermissionsExt::from_mode(0o644))?)
    }

    fn is_running(&self) -> bool {
        let pid_file = fs::read_to_string(self.cluster.join("postmaster.pid")).unwrap_or_default();
        let Some(pid) = pid_file.lines().next().and_then(|pid| pid.parse().ok()).map(Pid::from_u32) else {
            return false;
        };
        let mut system = System::new();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, ProcessRefreshKind::nothing());
        // Another Postgres can have the id after a reboot. Ours listens where the file says, or started when it says.
        let line = |index: usize| pid_file.lines().nth(index).unwrap_or_default();
        let is_listening = || UnixStream::connect(Path::new(line(4)).join(".s.PGSQL.5432")).is_ok();
        let is_ours =
            |process: &Process| process.start_time().abs_diff(line(2).parse().unwrap_or(0)) < 5 || is_listening();
        system.process(pid).is_some_and(|process| {
            process.name() == "postgres" && process.status() != ProcessStatus::Zombie && is_ours(process)
        })
    }

    fn pg_ctl(&self, action: &str) -> Command {
        let mut command = self.owner.command(&self.programs.join("pg_ctl"));
        // As an argument, the path would pass through a shell.
        command.args([action, "--wait", "--timeout=600", "--silent"]).env("PGDATA", &self.cluster);
        command
    }

    fn stop(&self) {
        if self.is_running()
            && let Err(error) = run(self.pg_ctl("stop").arg("--mode=fast"))
        {
            tracing::error!("cannot stop Postgres: {error:#}");
        }
    }
}

impl Drop for PrivatePostgres {
    fn drop(&mut self) {
        self.stop();
        // Only a temporary socket folder is empty.
        fs::remove_dir(&self.sockets).ok();
    }
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    if !output.status.success() {
        bail!("{}", String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or("a Postgres program failed"));
    }
    Ok(())
}
