//! A running Postgres, as its `postmaster.pid` describes it.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System};

pub const SOCKET: &str = ".s.PGSQL.5432";
/// For each way of stopping. Postgres kills its own backends 5 s into the second.
const TIME_TO_STOP: Duration = Duration::from_secs(15);

pub struct Postmaster {
    pid: Pid,
    started: u64,
    pub sockets: PathBuf,
    has_started_up: bool,
}

impl Postmaster {
    /// The file outlives a killed Postgres, so this does not mean that one runs.
    pub fn recorded(cluster: &Path) -> Option<Self> {
        let file = fs::read(cluster.join("postmaster.pid")).ok()?;
        let file = String::from_utf8_lossy(&file);
        let line = |index: usize| file.lines().nth(index).unwrap_or_default();
        // A copy of a folder in use names the original's Postgres.
        let identity = |folder: &Path| folder.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()));
        if identity(Path::new(line(1))).is_some_and(|named| Some(named) != identity(cluster)) {
            return None;
        }
        Some(Self {
            pid: Pid::from_u32(line(0).parse().ok()?),
            started: line(2).parse().ok()?,
            sockets: line(4).into(),
            has_started_up: line(7).trim() == "ready",
        })
    }

    pub fn is_ready(&self) -> bool {
        self.has_started_up && self.is_listening()
    }

    pub fn is_running(&self) -> bool {
        self.with_process(|_| ()).is_some()
    }

    /// Wakes a Postgres that SIGSTOP froze.
    pub fn thaw(&self) {
        self.with_process(|process| process.kill_with(Signal::Continue));
    }

    /// A fast shutdown, or failing that an immediate one, from which the next start recovers.
    pub fn stop(&self) -> Result<()> {
        self.thaw();
        for signal in [Signal::Interrupt, Signal::Quit] {
            self.with_process(|process| process.kill_with(signal));
            if wait_until(TIME_TO_STOP, || !self.is_running()) {
                return Ok(());
            }
        }
        bail!("Postgres, process {}, does not stop", self.pid)
    }

    fn is_listening(&self) -> bool {
        UnixStream::connect(self.sockets.join(SOCKET)).is_ok()
    }

    fn with_process<T>(&self, action: impl FnOnce(&Process) -> T) -> Option<T> {
        let mut system = System::new();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[self.pid]), true, ProcessRefreshKind::nothing());
        let process = system.process(self.pid)?;
        let is_alive = process.name() == "postgres" && process.status() != ProcessStatus::Zombie;
        // Another Postgres can have the id after a reboot. Ours started when the file says, or listens where it says.
        (is_alive && (process.start_time().abs_diff(self.started) < 5 || self.is_listening())).then(|| action(process))
    }
}

/// `pg_ctl` looks only every 100 ms, which is several times as long as a start takes.
pub fn wait_until(limit: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + limit;
    while !condition() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(4));
    }
    true
}
