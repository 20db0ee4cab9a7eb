//! Making and starting the Postgres cluster in a data folder.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::owner::Owner;
use super::postmaster::{Postmaster, SOCKET, wait_until};
use super::programs;

pub const USER: &str = "streamwise";
/// A socket's whole path may have about 100 bytes.
const LONGEST_SOCKET_FOLDER: usize = 85;
/// After a kill, the old backends take a moment to let go of the shared memory.
const PATIENCE: Duration = Duration::from_secs(15);
const LONGEST_RECOVERY: Duration = Duration::from_secs(600);

pub struct Cluster {
    pub path: PathBuf,
    pub owner: Owner,
    folder: PathBuf,
}

impl Cluster {
    pub fn within(folder: &Path) -> Result<Self> {
        let path = folder.join("postgres");
        Ok(Self { owner: Owner::of(&path)?, path, folder: folder.to_owned() })
    }

    pub fn postmaster(&self) -> Option<Postmaster> {
        Postmaster::recorded(&self.path)
    }

    /// Makes the cluster if there is none, and gives the folder for its socket.
    pub fn prepare(&self) -> Result<PathBuf> {
        let folder = &self.folder;
        if !self.owner.can_enter(folder) {
            fs::set_permissions(folder, PermissionsExt::from_mode(folder.metadata()?.permissions().mode() | 0o011))?;
            ensure!(
                self.owner.can_enter(folder),
                "Postgres runs as an unprivileged user, who cannot reach {}; choose a folder such as /var/lib/streamwise with --data",
                folder.display()
            );
        }
        if !self.path.exists() {
            self.initialise()?;
        }
        let mut sockets = folder.join("run");
        if sockets.as_os_str().len() > LONGEST_SOCKET_FOLDER || sockets.to_str().is_none() {
            sockets = tempfile::Builder::new().prefix("streamwise-").tempdir_in("/tmp")?.keep();
        }
        Ok(sockets)
    }

    /// Ctrl-C stops a Postgres that is not detached. A server detaches it, to let requests finish first.
    pub fn start(&self, sockets: &Path, is_detached: bool) -> Result<()> {
        let version = fs::read_to_string(self.path.join("PG_VERSION")).ok().and_then(|text| text.trim().parse().ok());
        let mut command = self.owner.command(&programs::find(version, self.owner)?.join("postgres"));
        command.env("PGDATA", &self.path);
        if is_detached {
            command.process_group(0);
        }
        self.owner.make_private_folder(sockets)?;
        self.configure(sockets)?;
        let log_path = self.folder.join("postgres.log");
        let log = self.owner.append_to(&log_path)?;
        command.stdout(log.try_clone()?).stderr(log.try_clone()?);

        let deadline = Instant::now() + PATIENCE;
        loop {
            // Postgres trusts these while any process has the old id, even a zombie or a stranger after a reboot.
            for stale in [self.path.join("postmaster.pid"), sockets.join(format!("{SOCKET}.lock"))] {
                fs::remove_file(stale).ok();
            }
            let logged_before = log.metadata()?.len() as usize;
            let mut child = command.spawn().context("cannot run postgres")?;
            let reaper = std::thread::spawn(move || child.wait());
            let is_ready = || self.postmaster().is_some_and(|postmaster| postmaster.is_ready());
            wait_until(LONGEST_RECOVERY, || reaper.is_finished() || is_ready());
            if is_ready() {
                return Ok(());
            }
            let logged = fs::read(&log_path).unwrap_or_default();
            let logged = String::from_utf8_lossy(logged.get(logged_before..).unwrap_or_default());
            let cause = logged.lines().rfind(|line| line.contains("FATAL") || line.contains("PANIC"));
            let cause = cause.or(logged.lines().last()).unwrap_or("no reason given");
            ensure!(
                cause.contains("shared memory block") && Instant::now() < deadline,
                "Postgres did not start: {cause} (see {})",
                log_path.display()
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Made under another name, so that an interrupted first start leaves no half-made cluster.
    fn initialise(&self) -> Result<()> {
        let mut initdb = self.owner.command(&programs::find(None, self.owner)?.join("initdb"));
        let scratch = self.folder.join("postgres.new");
        fs::remove_dir_all(&scratch).ok();
        self.owner.make_private_folder(&scratch)?;
        initdb.args(["--encoding=UTF8", "--no-locale", "--auth-local=trust", "--auth-host=reject", "--username", USER]);
        let output = initdb.arg("--pgdata").arg(&scratch).output().context("cannot run initdb")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{}", complaint.lines().next().unwrap_or("initdb failed"));
        let mut settings = self.owner.append_to(&scratch.join("postgresql.conf"))?;
        settings.write_all(b"\ninclude 'streamwise.conf'\n")?;
        settings.sync_all()?;
        fs::rename(scratch, &self.path)?;
        Ok(File::open(&self.folder)?.sync_all()?)
    }

    fn configure(&self, sockets: &Path) -> Result<()> {
        let sockets = sockets.display().to_string().replace('\\', "\\\\").replace('\'', "''").replace('"', "\"\"");
        let settings = format!(
            "listen_addresses = ''\nport = 5432\nunix_socket_directories = '\"{sockets}\"'\nfsync = on\nsynchronous_commit = on\nshared_buffers = 256MB\n"
        );
        let path = self.path.join("streamwise.conf");
        fs::remove_file(&path).ok();
        Ok(self.owner.append_to(&path)?.write_all(settings.as_bytes())?)
    }
}
