//! A Postgres of our own in the data folder, shared between one server and any commands.
//!
//! Two file locks, which the system frees however a process ends, say who may start and stop it. A server holds
//! `server.lock` for life. `start.lock` is held while starting, and for life by a command that has started Postgres.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::cluster::{Cluster, USER};
use super::postmaster::{Postmaster, wait_until};

/// How long a command waits for a server to bring its Postgres back.
const RESTART: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Makes a cluster if need be, and takes over a Postgres that a killed server left.
    Serve,
    /// Needs a cluster, and leaves a running Postgres running.
    Visit,
    /// Like a visit, but makes a cluster if need be and refuses one that a server has.
    Restore,
}

pub struct PrivatePostgres {
    cluster: Cluster,
    sockets: PathBuf,
    /// Held by whoever has to stop Postgres.
    lock: Option<File>,
}

impl PrivatePostgres {
    pub fn open(folder: &Path, purpose: Purpose) -> Result<Self> {
        let cluster = Cluster::within(folder)?;
        let unusable = || format!("cannot write to the data folder {} (choose another with --data)", folder.display());
        let exists = cluster.path.try_exists().with_context(unusable)?;
        ensure!(exists || purpose != Purpose::Visit, super::no_data(&folder.display().to_string()));
        fs::create_dir_all(folder).with_context(unusable)?;
        let open_lock = |name| cluster.owner.append_to(&folder.join(name)).with_context(unusable);
        let (start_lock, server_lock) = (open_lock("start.lock")?, open_lock("server.lock")?);
        if start_lock.try_lock().is_err() {
            eprintln!("Waiting for another Streamwise command to finish with {}", folder.display());
            start_lock.lock()?;
        }

        let ready = || cluster.postmaster().filter(Postmaster::is_ready);
        let is_served = server_lock.try_lock().is_err();
        if is_served {
            ensure!(purpose != Purpose::Restore, super::in_use(&folder.display().to_string()));
            ensure!(
                purpose != Purpose::Serve,
                "another Streamwise is using {}; stop it, or choose another folder with --data",
                folder.display()
            );
            wait_until(RESTART, || ready().is_some() || server_lock.try_lock().is_ok());
        }
        let is_server = purpose == Purpose::Serve;
        if let Some(postmaster) = ready() {
            postmaster.thaw();
            return Ok(Self { cluster, sockets: postmaster.sockets, lock: is_server.then_some(server_lock) });
        }
        ensure!(server_lock.try_lock().is_ok(), "the server's Postgres in {} does not answer", folder.display());

        // One that was left while it started or stopped.
        cluster.postmaster().map_or(Ok(()), |postmaster| postmaster.stop())?;
        let sockets = cluster.prepare()?;
        cluster.start(&sockets, is_server)?;
        Ok(Self { cluster, sockets, lock: Some(if is_server { server_lock } else { start_lock }) })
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
        if self.cluster.postmaster().is_some_and(|postmaster| postmaster.is_running()) {
            return Ok(());
        }
        self.cluster.start(&self.sockets, true)
    }
}

impl Drop for PrivatePostgres {
    fn drop(&mut self) {
        if self.lock.is_none() {
            return;
        }
        if let Some(Err(error)) = self.cluster.postmaster().map(|postmaster| postmaster.stop()) {
            eprintln!("streamwise: {error:#}");
        }
        fs::remove_dir(&self.sockets).ok();
    }
}
