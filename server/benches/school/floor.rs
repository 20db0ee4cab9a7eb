//! The floor: bare axum and sqlx in a process of its own, with the server's pool, allocator and compression.

#[path = "../../src/web/compression.rs"]
mod compression;
#[path = "../../src/database/pool.rs"]
mod pool;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::Html;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use sqlx::PgPool;
use uuid::Uuid;

use crate::server::Server;

pub const ROLE: &str = "as-floor";

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub struct Floor {
    pub url: String,
    process: Child,
}

impl Floor {
    /// `GET /{n}` sends the nth page after one SELECT, and `POST /answers` does one INSERT.
    pub fn start(server: &Server, pages: &[String]) -> Self {
        server.sql("CREATE TABLE IF NOT EXISTS floor (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, answer text NOT NULL)");
        let file = server.root.path().join("pages.json");
        std::fs::write(&file, serde_json::to_vec(pages).unwrap()).unwrap();
        let database = server.beside("postgres").database_url.take().unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut process = command.args([ROLE, &database]).arg(file).stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { url, process }
    }
}

impl Drop for Floor {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

#[tokio::main]
pub async fn serve(database: &str, file: &str) {
    let pages: Vec<String> = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let pages: &'static [String] = pages.leak();
    let read = move |State(pool): State<PgPool>, Path(page): Path<usize>, headers: HeaderMap| async move {
        let token = Uuid::try_parse(headers["cookie"].to_str().unwrap().split_once('=').unwrap().1).unwrap();
        let hash = blake3::hash(token.as_bytes());
        let select = sqlx::query_scalar::<_, Uuid>("SELECT learner_id FROM sessions WHERE token_hash = $1");
        select.bind(hash.as_bytes()).fetch_one(&pool).await.unwrap();
        Html(Bytes::from_static(pages[page].as_bytes()))
    };
    let write = |State(pool): State<PgPool>, answer: String| async move {
        sqlx::query("INSERT INTO floor (answer) VALUES ($1)").bind(answer).execute(&pool).await.unwrap();
    };
    let router = Router::new().route("/{page}", get(read)).route("/answers", post(write)).layer(compression::layer());
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("http://{}", listener.local_addr().unwrap());
    let listener = listener.tap_io(|connection| connection.set_nodelay(true).unwrap());
    axum::serve(listener, router.with_state(pool::pool_options().connect(database).await.unwrap())).await.unwrap();
}
