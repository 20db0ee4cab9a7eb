//! A browser's connection, opened again if the server closes it. It does little, since it shares the cores with what it measures.

use std::io::Read;
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

pub const AS_A_BROWSER: &str = "gzip, deflate, br, zstd";

pub struct Connection {
    sender: SendRequest<Full<Bytes>>,
    host: String,
    is_closed: bool,
    pub encodings: &'static str,
}

pub struct Reply {
    pub response: Response<Bytes>,
    pub time: Duration,
}

pub fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

impl Connection {
    pub async fn open(url: &str) -> Self {
        let host = url.trim_start_matches("http://").to_owned();
        let stream = TcpStream::connect(&host).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let (sender, connection) = handshake(TokioIo::new(stream)).await.unwrap();
        tokio::spawn(connection);
        Self { sender, host, is_closed: false, encodings: AS_A_BROWSER }
    }

    /// A form is posted as the script posts it. Any status from 400 up ends the benchmark.
    pub async fn send(&mut self, cookie: &str, address: &str, form: Option<String>) -> Reply {
        let mut request = Request::get(address)
            .header("host", &self.host)
            .header("cookie", cookie)
            .header("accept-encoding", self.encodings);
        if form.is_some() {
            request = request
                .method("POST")
                .header("content-type", "application/x-www-form-urlencoded")
                .header("streamwise-swap", "true");
        }
        let start = Instant::now();
        if self.is_closed {
            self.sender = Self::open(&self.host).await.sender;
        }
        self.sender.ready().await.unwrap();
        let (head, body) = self
            .sender
            .send_request(request.body(form.unwrap_or_default().into()).unwrap())
            .await
            .unwrap()
            .into_parts();
        self.is_closed = head.headers.contains_key("connection");
        let response = Response::from_parts(head, body.collect().await.unwrap().to_bytes());
        assert!(response.status().as_u16() < 400, "{address}: {}", response.status());
        Reply { response, time: start.elapsed() }
    }
}

impl Reply {
    pub fn text(&self) -> String {
        let bytes = &self.response.body()[..];
        if !self.response.headers().contains_key("content-encoding") {
            return String::from_utf8_lossy(bytes).into_owned();
        }
        let mut text = String::new();
        flate2::read::GzDecoder::new(bytes).read_to_string(&mut text).unwrap();
        text
    }

    pub fn location(&self) -> &str {
        self.response.headers()["location"].to_str().unwrap()
    }
}
