//! Accepting connections. `axum::serve` would keep a silent one open for ever.

use std::io;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpSocket, lookup_host};

/// For a request's headers to arrive. It is longer than proxies keep an idle connection, so they close it first.
const LONGEST_SILENCE: Duration = Duration::from_secs(75);
/// How long requests under way get to finish after a signal.
const DRAIN: Duration = Duration::from_secs(10);
/// Each holds about 25 kB while it is idle. Further ones are closed after their reply, and browsers connect again.
const KEPT_CONNECTIONS: usize = 500;
const WAITING_CONNECTIONS: u32 = 4096;

pub async fn listen(address: &str) -> io::Result<TcpListener> {
    // The usual limit of 1,024 open files is less than one school's browsers.
    if let Ok((_, most)) = getrlimit(Resource::RLIMIT_NOFILE) {
        setrlimit(Resource::RLIMIT_NOFILE, most, most).ok();
    }
    let mut result = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in lookup_host(address).await? {
        result = result.or_else(|_| {
            let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            socket.set_reuseaddr(true)?;
            socket.bind(address)?;
            socket.listen(WAITING_CONNECTIONS)
        });
    }
    result
}

pub async fn serve(mut listener: TcpListener, router: Router, stop: impl Future<Output = ()>) {
    let (connections, mut http) = (GracefulShutdown::new(), http1::Builder::new());
    http.timer(TokioTimer::new()).header_read_timeout(LONGEST_SILENCE);
    let mut stop = std::pin::pin!(stop);
    loop {
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stop => break,
        };
        stream.set_nodelay(true).ok();
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request)
        });
        http.keep_alive(connections.count() < KEPT_CONNECTIONS);
        tokio::spawn(connections.watch(http.serve_connection(TokioIo::new(stream), service)));
    }
    drop(listener);
    if tokio::time::timeout(DRAIN, connections.shutdown()).await.is_err() {
        tracing::warn!("stopped with requests still under way");
    }
}
