//! `streamwise serve`

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::BoolishValueParser;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use crate::content::Library;
use crate::database::Database;
use crate::web;

/// How long requests under way get to finish after a signal.
const DRAIN: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Options {
    /// The address to listen on
    #[arg(long, value_name = "ADDR", env = "STREAMWISE_LISTEN", default_value = "127.0.0.1:3000")]
    listen: String,
    #[command(flatten)]
    database: crate::database::Options,
    /// A folder of markdown to add to the course. It is reloaded when it changes
    #[arg(long, value_name = "DIR", env = "STREAMWISE_CONTENT")]
    content: Option<PathBuf>,
    /// Leave out the built-in course
    #[arg(long, env = "STREAMWISE_NO_BUILTIN", value_parser = BoolishValueParser::new())]
    no_builtin: bool,
}

#[tokio::main]
pub async fn run(options: Options) -> Result<ExitCode> {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,streamwise=info".into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .with_ansi(false)
        .with_target(false)
        .init();
    // Set up first, so that a signal during start-up still stops Postgres.
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hang_up = signal(SignalKind::hangup())?;

    let listener = TcpListener::bind(&options.listen)
        .await
        .with_context(|| format!("cannot listen on {} (choose another address with --listen)", options.listen))?;
    let folder = options
        .content
        .map(|folder| {
            folder
                .read_dir()
                .and_then(|_| std::path::absolute(&folder))
                .with_context(|| format!("cannot read the content folder {}", folder.display()))
        })
        .transpose()?;
    let database = Database::open(&options.database).await?;
    let library = Arc::new(Library::open(database.pool.clone(), folder, !options.no_builtin).await?);
    let router = web::router(database.pool.clone(), library.clone()).await?;
    println!("Data is in {}", database.location);
    println!("Streamwise is at http://{}", listener.local_addr()?);

    let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
    let listener = axum::serve::ListenerExt::tap_io(listener, |connection| drop(connection.set_nodelay(true)));
    let server =
        tokio::spawn(axum::serve(listener, router).with_graceful_shutdown(async { drop(stopped.await) }).into_future());
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
        _ = hang_up.recv() => {}
        () = library.watch() => {}
        () = database.supervise() => {}
    }
    drop(stop);
    if tokio::time::timeout(DRAIN, server).await.is_err() {
        tracing::warn!("stopped with requests still under way");
    }
    Ok(ExitCode::SUCCESS)
}
