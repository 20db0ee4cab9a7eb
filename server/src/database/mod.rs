//! Finding, opening and migrating the database.

pub mod backup;
mod batches;
mod cluster;
mod owner;
mod pool;
mod postmaster;
mod private;
mod programs;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, PgConnection, PgPool};
use tokio::task::block_in_place;

pub use batches::Batches;
use pool::pool_options;
use private::{PrivatePostgres, Purpose};

static MIGRATIONS: Migrator = sqlx::migrate!("../migrations");
const FIRST_CONTACT: Duration = Duration::from_secs(10);

#[derive(Args)]
// clap names a group after its struct, and the commands' own structs have this name too.
#[group(skip)]
pub struct Options {
    /// Where the private Postgres keeps its data. Not used when DATABASE_URL is set
    #[arg(long, global = true, value_name = "DIR", env = "STREAMWISE_DATA")]
    data: Option<PathBuf>,
}

/// Dropping it stops a private Postgres, unless a command found that one running.
pub struct Database {
    pub pool: PgPool,
    /// For people to read. It holds no password.
    pub location: String,
    private: Option<PrivatePostgres>,
}

impl Database {
    /// For the server: makes the database if there is none, and migrates it.
    pub async fn open(options: &Options) -> Result<Self> {
        let database = Self::find(options, Purpose::Serve)?;
        database.migrate(database.connect_shared().await?).await?;
        Ok(database)
    }

    /// For a command, with or without a server running: the database must exist, and is migrated.
    pub async fn attach(options: &Options) -> Result<Self> {
        let database = Self::find(options, Purpose::Visit)?;
        database.migrate(database.connect_to_existing().await?).await?;
        Ok(database)
    }

    /// Never returns. Starts a private Postgres again if it dies.
    pub async fn supervise(&self) {
        loop {
            tokio::time::sleep(Duration::from_millis(500)).await;
            if let Some(private) = &self.private
                && let Err(error) = block_in_place(|| private.ensure_running())
            {
                tracing::error!("{error:#}");
            }
            // Even an idle server keeps a live connection, whose lock tells `restore` that the database is in use.
            self.pool.acquire().await.ok();
        }
    }

    fn find(options: &Options, purpose: Purpose) -> Result<Self> {
        let (address, location, private) = match std::env::var("DATABASE_URL").ok().filter(|url| !url.is_empty()) {
            Some(url) => {
                let address = parse_url(&url)?;
                let location = format!(
                    "the database {} at {}:{}",
                    address.get_database().unwrap_or(address.get_username()),
                    address.get_host(),
                    address.get_port()
                );
                (address, location, None)
            }
            None => {
                let folder = std::path::absolute(options.data.clone().map_or_else(default_folder, Ok)?)?;
                let private = block_in_place(|| PrivatePostgres::open(&folder, purpose))?;
                (private.connect_options(), folder.display().to_string(), Some(private))
            }
        };
        Ok(Self { pool: pool_options().connect_lazy_with(address), location, private })
    }

    /// A connection without the pool's time limits. A pool would also retry in silence, where this says what is wrong.
    async fn connect(&self) -> Result<PgConnection> {
        let location = &self.location;
        tokio::time::timeout(FIRST_CONTACT, self.pool.connect_options().connect())
            .await
            .map_err(|_| anyhow!("cannot connect to {location}: it does not answer"))?
            .map_err(|error| anyhow!("cannot connect to {location}: {error}"))
    }

    /// Waits for a restore that is under way, and keeps the next one out.
    async fn connect_shared(&self) -> Result<PgConnection> {
        let mut connection = self.connect().await?;
        sqlx::query("SELECT pg_advisory_lock_shared($1)").bind(pool::IN_USE).execute(&mut connection).await?;
        Ok(connection)
    }

    async fn connect_to_existing(&self) -> Result<PgConnection> {
        let mut connection = self.connect_shared().await?;
        let exists: bool =
            sqlx::query_scalar("SELECT to_regclass('installation') IS NOT NULL").fetch_one(&mut connection).await?;
        ensure!(exists, no_data(&self.location));
        Ok(connection)
    }

    async fn migrate(&self, mut connection: PgConnection) -> Result<()> {
        let location = &self.location;
        MIGRATIONS.run(&mut connection).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => {
                anyhow!("{location} was last used by a newer Streamwise; run that version, or restore an older backup into a new place")
            }
            error => anyhow!("cannot migrate {location}: {error}"),
        })?;
        Ok(sqlx::Connection::close(connection).await?)
    }
}

/// Queries give and take times as seconds, through `date_part('epoch', …)` and `to_timestamp`.
pub fn moment(seconds: f64) -> jiff::Timestamp {
    jiff::Timestamp::from_microsecond((seconds * 1e6).round() as i64).unwrap_or_default()
}

fn in_use(location: &str) -> String {
    format!("Streamwise is using {location}; stop every server and command that uses it, then restore")
}

fn no_data(location: &str) -> String {
    format!("there is no Streamwise data in {location}; check --data and DATABASE_URL, or start the server once")
}

/// The parser's own message could quote the password, and so could a part that a stray `/`, `?` or `#` cut off.
fn parse_url(url: &str) -> Result<PgConnectOptions> {
    let rest = url.strip_prefix("postgres://").or_else(|| url.strip_prefix("postgresql://"));
    let is_plain = rest.is_some_and(|rest| {
        rest.rsplit_once('@').is_none_or(|(credentials, _)| !credentials.contains(['/', '?', '#']))
    });
    let advice = "DATABASE_URL must look like postgres://user:password@host:5432/database, with any / ? # @ in a value percent-encoded";
    is_plain.then(|| url.parse().ok()).flatten().context(advice)
}

fn default_folder() -> Result<PathBuf> {
    if owner::is_root() {
        return Ok("/var/lib/streamwise".into());
    }
    Ok(dirs::data_dir().context("this user has no home folder; choose a data folder with --data")?.join("streamwise"))
}
