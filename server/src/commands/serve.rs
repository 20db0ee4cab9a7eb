//! `streamwise serve`

use std::io::IsTerminal;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use crate::accounts::links;
use crate::content::{Layers, Library};
use crate::database::Database;
use crate::web::{Shared, connections};
use crate::{housekeeping, web};

#[derive(Args)]
pub struct Options {
    /// The address to listen on
    #[arg(long, value_name = "ADDR", env = "STREAMWISE_LISTEN", default_value = "127.0.0.1:3000")]
    listen: String,
    #[command(flatten)]
    database: crate::database::Options,
    #[command(flatten)]
    layers: Layers,
    #[command(flatten)]
    web: web::Settings,
    /// Serve metrics for Prometheus on this address. They are off without it
    #[arg(long, value_name = "ADDR", env = "STREAMWISE_METRICS_LISTEN")]
    metrics_listen: Option<String>,
}

#[tokio::main]
pub async fn run(options: Options) -> Result<ExitCode> {
    start_logging();
    // Set up first, so that a signal during start-up still stops Postgres.
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hang_up = signal(SignalKind::hangup())?;

    let listener = listen(&options.listen, "--listen").await?;
    let metrics = match &options.metrics_listen {
        Some(address) => Some(listen(address, "--metrics-listen").await?),
        None => None,
    };
    let layers = options.layers.checked()?;
    let database = Database::open(&options.database).await?;
    let library = Arc::new(Library::open(database.pool.clone(), layers).await?);
    let address = format!("http://{}", listener.local_addr()?);
    let public_address = options.web.url.clone().unwrap_or_else(|| address.replace("0.0.0.0", "localhost"));
    let shared = Shared::new(database.pool.clone(), library.clone(), options.web).await?;
    println!("Data is in {}", database.location);
    if let Some(metrics) = metrics {
        println!("Metrics are at http://{}/metrics", metrics.local_addr()?);
        tokio::spawn(connections::serve(metrics, web::metrics::router(shared.clone()), std::future::pending()));
    }
    if let Some(path) = links::claim(&database.pool).await? {
        println!("To become the first admin, open {}{path}", public_address.trim_end_matches('/'));
    }
    println!("Streamwise is at {address}");

    let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
    let server = tokio::spawn(connections::serve(listener, web::router(shared.clone()), async { drop(stopped.await) }));
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
        _ = hang_up.recv() => {}
        () = library.watch() => {}
        () = database.supervise() => {}
        () = housekeeping::run(&shared) => {}
    }
    drop(stop);
    server.await?;
    Ok(ExitCode::SUCCESS)
}

/// Lines of JSON, unless a person is reading.
fn start_logging() {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,streamwise=info".into());
    let logger = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .with_ansi(false)
        .with_target(false);
    if std::io::stderr().is_terminal() { logger.init() } else { logger.json().flatten_event(true).init() }
}

async fn listen(address: &str, option: &str) -> Result<TcpListener> {
    connections::listen(address)
        .await
        .with_context(|| format!("cannot listen on {address} (choose another address with {option})"))
}
