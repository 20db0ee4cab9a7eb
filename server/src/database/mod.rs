//! Finding, opening and migrating the database.

mod owner;
mod private;
mod programs;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, PgPool};
use tokio::task::block_in_place;

use private::PrivatePostgres;

/// How long a request waits for a connection before it gets a 503.
const ACQUIRE: Duration = Duration::from_secs(3);
const FIRST_CONTACT: Duration = Duration::from_secs(10);

/// Dropping it stops a private Postgres.
pub struct Database {
    pub pool: PgPool,
    /// For people to read. It holds no password.
    pub location: String,
    private: Option<PrivatePostgres>,
}

impl Database {
    pub async fn open(data: Option<PathBuf>) -> Result<Self> {
        let (options, location, private) = match std::env::var("DATABASE_URL").ok().filter(|url| !url.is_empty()) {
            Some(url) => {
                let options = parse_url(&url)?;
                let location = format!(
                    "the database {} at {}:{}",
                    options.get_database().unwrap_or(options.get_username()),
                    options.get_host(),
                    options.get_port()
                );
                (options, location, None)
            }
            None => {
                let folder = std::path::absolute(data.map_or_else(default_folder, Ok)?)?;
                let private = block_in_place(|| PrivatePostgres::start(&folder))?;
                (private.connect_options(), folder.display().to_string(), Some(private))
            }
        };
        // A pool would retry in silence, where one attempt says what is wrong.
        let contact = tokio::time::timeout(FIRST_CONTACT, options.connect())
            .await
            .map_err(|_| anyhow!("cannot connect to {location}: it does not answer"))?;
        let mut connection = contact.map_err(|error| anyhow!("cannot connect to {location}: {error}"))?;
        sqlx::migrate!("../migrations")
            .run(&mut connection)
            .await
            .map_err(|error| anyhow!("cannot migrate {location}: {error}"))?;
        let pool = PgPoolOptions::new().max_connections(16).acquire_timeout(ACQUIRE).connect_lazy_with(options);
        Ok(Self { pool, location, private })
    }

    /// Never returns. Starts a private Postgres again if it dies.
    pub async fn supervise(&self) {
        let Some(private) = &self.private else { return std::future::pending().await };
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            if let Err(error) = block_in_place(|| private.ensure_running()) {
                tracing::error!("{error:#}");
            }
        }
    }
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
