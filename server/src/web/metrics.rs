//! Metrics for Prometheus. They have a listener of their own, which is off unless it is asked for.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::Shared;

type Labels = [(&'static str, String); 3];

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels, Histogram>,
    connections: Family<[(&'static str, &'static str); 1], Gauge>,
}

impl Metrics {
    pub(super) fn new() -> Self {
        let histogram: fn() -> Histogram = || Histogram::new(exponential_buckets(0.0005, 4.0, 8));
        let (requests, connections) = (Family::new_with_constructor(histogram), Family::default());
        let mut registry = Registry::with_prefix("streamwise");
        registry.register("request_duration_seconds", "Time to answer a request", requests.clone());
        registry.register("database_connections", "Connections in the pool", connections.clone());
        Self { registry, requests, connections }
    }

    /// `route` is a pattern, so no label holds an id or a token.
    pub(super) fn observe(&self, method: &str, route: &str, status: StatusCode, time: Duration) {
        let labels = [("method", method), ("route", route), ("status", status.as_str())];
        self.requests.get_or_create(&labels.map(|(name, value)| (name, value.to_owned()))).observe(time.as_secs_f64());
    }
}

pub fn router(shared: Arc<Shared>) -> Router {
    Router::new().route("/metrics", get(scrape)).with_state(shared)
}

async fn scrape(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let (open, idle) = (i64::from(shared.pool.size()), shared.pool.num_idle() as i64);
    for (state, count) in [("idle", idle), ("busy", open - idle)] {
        shared.metrics.connections.get_or_create(&[("state", state)]).set(count);
    }
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &shared.metrics.registry).expect("a string takes any text");
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}
