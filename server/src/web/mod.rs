//! The routes, and what every request passes through.

mod assets;
mod failure;
mod guest;
mod headers;

use std::sync::Arc;

use app::{Site, Standings};
use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::{Html, IntoResponse};
use axum::routing::{get, post};
use course::Course;
use sqlx::PgPool;
use tokio::sync::Semaphore;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use tower_http::csrf::CsrfLayer;

use crate::content::Library;
use crate::{attempts, progress, tools};
pub use failure::{Failure, Reply};
pub use guest::Guest;
pub use headers::wants_swap;

/// Room for the largest source, with every byte percent-encoded.
const LARGEST_BODY: usize = 4 * streams::limits::SOURCE_BYTES;

pub type App = State<Arc<Shared>>;

pub struct Shared {
    pub pool: PgPool,
    library: Arc<Library>,
    cookie_name: String,
    model_slots: Arc<Semaphore>,
}

impl Shared {
    pub fn course(&self) -> Arc<Course> {
        self.library.course()
    }

    /// Runs the model on a learner's input, off the threads that serve other requests.
    pub async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Failure> {
        let slot = self.model_slots.clone().acquire_owned().await.map_err(|_| Failure::Internal)?;
        tokio::task::spawn_blocking(move || (work(), slot).0).await.map_err(|_| Failure::Internal)
    }

    /// A page that needs nothing of the learner but the navigation's scores.
    pub async fn page(&self, guest: &Guest, render: impl FnOnce(Site<'_>) -> String) -> Reply {
        let standings: Standings = progress::standings(&self.pool, guest).await?;
        Ok(Html(render(Site { course: &self.course(), standings: &standings })).into_response())
    }
}

pub async fn router(pool: PgPool, library: Arc<Library>) -> sqlx::Result<Router> {
    let installation = sqlx::query_scalar!("SELECT id FROM installation").fetch_one(&pool).await?;
    let cookie_name = format!("streamwise_{}", &installation.simple().to_string()[..12]);
    let model_slots = Arc::new(Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)));
    let shared = Arc::new(Shared { pool, library, cookie_name, model_slots });
    Ok(Router::new()
        .route("/", get(progress::home))
        .route("/progress", get(progress::page))
        .route("/pitfalls", get(progress::pitfalls))
        .route("/chapters/{id}", get(attempts::pages::chapter))
        .route("/pitfalls/{id}", get(attempts::pages::pitfall))
        .route("/practice/{id}", get(attempts::pages::practice))
        .route("/questions/{id}", get(attempts::pages::question))
        .route("/attempts/{id}", get(attempts::pages::attempt))
        .route("/attempts", post(attempts::retake::retake))
        .route("/answers", post(attempts::answer::answer))
        .route("/drills", get(attempts::drills::list))
        .route("/drills/{id}", get(attempts::drills::next))
        .route("/playground", get(tools::playground::open).post(tools::playground::analyse))
        .route("/labs", get(tools::labs::timeline))
        .route("/labs/windows", get(tools::labs::four_windows))
        .route("/labs/tasks", get(tools::labs::tasks))
        .route_layer(from_fn_with_state(shared.clone(), guest::identify))
        .route("/assets/{name}", get(assets::asset))
        .route("/files/{*path}", get(assets::image))
        .route("/healthz", get(health))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(CsrfLayer::new())
        .layer(CatchPanicLayer::new())
        .layer(from_fn_with_state(shared.clone(), failure::explain))
        .layer(from_fn(headers::protect))
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(3)))
        .with_state(shared))
}

async fn health(State(shared): App) -> Reply {
    sqlx::query!("SELECT id FROM installation").fetch_one(&shared.pool).await?;
    Ok("ok\n".into_response())
}
