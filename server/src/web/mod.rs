//! What every request passes through, and what all requests share.

mod assets;
mod caller;
mod compression;
pub mod connections;
mod failure;
mod headers;
mod limits;
pub mod metrics;
mod routes;
mod token;
mod visit;

use std::num::NonZeroU32;
use std::sync::Arc;

use clap::Args;
use ipnet::IpNet;
use sqlx::PgPool;

use crate::attempts::lookup::{Lookups, lookups};
use crate::content::Library;
pub use caller::{Caller, Cookies};
pub use failure::{Failure, Reply};
pub use headers::{download, wants_swap};
use limits::{Rates, Workers};
pub use routes::router;
pub use token::Token;
pub use visit::{Paging, Visit, VisitorRow, redirect, refill};

#[derive(Args)]
#[group(skip)]
pub struct Settings {
    /// The site's address in the links that it makes. By default, the address that each request came to
    #[arg(long, value_name = "URL", env = "STREAMWISE_URL")]
    pub url: Option<String>,
    /// Proxies whose X-Forwarded-For is believed, as addresses or networks separated by commas
    #[arg(long, value_name = "NETS", env = "STREAMWISE_TRUSTED_PROXIES", value_delimiter = ',', value_parser = network)]
    trusted_proxies: Vec<IpNet>,
    /// How many guests and accounts one address may make in an hour
    #[arg(long, value_name = "N", env = "STREAMWISE_NEW_LEARNERS_PER_HOUR", default_value = "10000")]
    new_learners_per_hour: NonZeroU32,
}

pub struct Shared {
    pub pool: PgPool,
    pub library: Arc<Library>,
    pub lookups: Lookups,
    /// Runs the model of Kafka Streams on what people type.
    pub model: Workers,
    pub hashers: Workers,
    pub rates: Rates,
    metrics: metrics::Metrics,
    settings: Settings,
    cookie_name: String,
}

impl Shared {
    pub async fn new(pool: PgPool, library: Arc<Library>, settings: Settings) -> sqlx::Result<Arc<Self>> {
        let installation = sqlx::query_scalar!("SELECT id FROM installation").fetch_one(&pool).await?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Arc::new(Self {
            lookups: lookups(pool.clone(), (cores / 2).clamp(1, 8)),
            pool,
            library,
            model: Workers::new(cores),
            // Each hash takes 19 MiB, and half of the cores stay free for pages.
            hashers: Workers::new((cores / 2).clamp(1, 4)),
            rates: Rates::new(settings.new_learners_per_hour),
            metrics: metrics::Metrics::new(),
            settings,
            cookie_name: format!("streamwise_{}", &installation.simple().to_string()[..12]),
        }))
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<std::net::IpAddr>().map(IpNet::from))
        .map_err(|_| "write it as 10.0.0.1 or 10.0.0.0/8")
}
