//! What a request itself says about who sent it. Everyone gets a cookie, and no row until there is something to keep.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use course::question::content_id;
use ipnet::IpNet;

use super::{Failure, Shared, Token};

/// The most that browsers allow. Every page renews it.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;
/// The script sets it, so that days and times are the learner's own before they have chosen a zone.
const ZONE_COOKIE: &str = "streamwise_zone";

#[derive(Clone)]
pub struct Caller {
    pub shared: Arc<Shared>,
    pub token: Token,
    pub token_hash: [u8; 32],
    /// The browser sent no cookie.
    pub is_new: bool,
    /// The guest who was in this browser before someone signed in.
    pub waiting_guest: Option<Token>,
    pub zone: Option<String>,
    pub address: IpAddr,
    host: Option<HeaderValue>,
    is_behind_tls: bool,
}

/// A handler adds this to its reply to change who the browser is.
#[derive(Clone)]
pub struct Cookies {
    pub token: Token,
    pub waiting_guest: Option<Token>,
}

impl Caller {
    /// Known before the attempt has a row, so the options stay put on reload.
    pub fn seed(&self, quiz: &str, round: i32) -> i64 {
        content_id(&(self.token_hash, quiz, round)).as_u64_pair().0.cast_signed()
    }

    /// A whole address for `path`, to pass on to other people.
    pub fn link(&self, path: &str) -> String {
        if let Some(url) = &self.shared.settings.url {
            return format!("{}{path}", url.trim_end_matches('/'));
        }
        let host = self.host.as_ref().and_then(|host| host.to_str().ok()).unwrap_or("localhost");
        format!("{}://{host}{path}", if self.is_behind_tls { "https" } else { "http" })
    }
}

impl FromRequestParts<Arc<Shared>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Shared>) -> Result<Self, Failure> {
        parts.extensions.remove().ok_or(Failure::Internal)
    }
}

pub async fn identify(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let (headers, name) = (request.headers(), &shared.cookie_name);
    let (jar, guest_name) = (CookieJar::from_headers(headers), format!("{name}_guest"));
    let token_in = |name: &str| Token::parse(jar.get(name)?.value());
    let (sent, waiting_guest) = (token_in(name), token_in(&guest_name));
    let token = sent.unwrap_or_else(Token::new);
    // Whoever forges this header only makes their own cookie stricter.
    let is_behind_tls = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme.as_bytes().starts_with(b"https"));
    let caller = Caller {
        shared: shared.clone(),
        token,
        token_hash: token.hash(),
        is_new: sent.is_none(),
        waiting_guest,
        zone: jar.get(ZONE_COOKIE).map(|cookie| cookie.value().to_owned()),
        address: client_address(peer.ip(), headers, &shared.settings.trusted_proxies),
        host: headers.get(header::HOST).cloned(),
        is_behind_tls,
    };
    if request.method() == Method::POST && !caller.is_new && !shared.rates.allows_post(&caller.token_hash) {
        return Failure::TooOften.into_response();
    }
    request.extensions_mut().insert(caller);

    let mut response = next.run(request).await;
    let cookies = response.extensions_mut().remove().unwrap_or(Cookies { token, waiting_guest });
    let mut set = |name: &str, token: Option<Token>| {
        let (value, seconds) = token.map_or((String::new(), 0), |token| (token.to_string(), COOKIE_SECONDS));
        let secure = if is_behind_tls { "; Secure" } else { "" };
        let cookie = format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
        response.headers_mut().append(header::SET_COOKIE, HeaderValue::try_from(cookie).expect("it is plain ASCII"));
    };
    set(name, Some(cookies.token));
    if waiting_guest.or(cookies.waiting_guest).is_some() {
        set(&guest_name, cookies.waiting_guest);
    }
    response
}

/// The nearest hop that is not a trusted proxy. One IPv6 customer has a whole /64, which counts as one address.
fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").iter().map(|list| list.to_str().unwrap_or_default());
    let mut hops = lists.flat_map(|list| list.split(',')).rev().map_while(|hop| hop.trim().parse::<IpAddr>().ok());
    let mut address = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(hop) = hops.next()
    {
        address = hop.to_canonical();
    }
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
