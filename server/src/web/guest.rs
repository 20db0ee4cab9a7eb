//! Who is asking. Everyone gets a cookie, and no row until there is something to keep.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use axum_extra::extract::CookieJar;
use course::question::content_id;
use uuid::Uuid;

use super::App;

/// The most that browsers allow. Every page renews it.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

#[derive(Clone)]
pub struct Guest {
    /// Only the hash is stored, so a copy of the database lets nobody in.
    pub token_hash: [u8; 32],
    /// The browser sent no cookie.
    pub is_new: bool,
}

impl Guest {
    /// The same for requests that race to create the learner.
    pub fn first_learner_id(&self) -> Uuid {
        content_id(&("learner", self.token_hash))
    }

    /// Known before the attempt has a row, so the options stay put on reload.
    pub fn seed(&self, quiz: &str, round: i32) -> i64 {
        content_id(&(self.token_hash, quiz, round)).as_u64_pair().0.cast_signed()
    }
}

pub async fn identify(State(shared): App, cookies: CookieJar, mut request: Request, next: Next) -> Response {
    let sent = cookies.get(&shared.cookie_name).and_then(|cookie| Uuid::try_parse(cookie.value()).ok());
    let token = sent.unwrap_or_else(|| {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).expect("the system gives random bytes");
        Uuid::from_bytes(bytes)
    });
    let is_behind_tls = request.headers().get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    request
        .extensions_mut()
        .insert(Guest { token_hash: blake3::hash(token.as_bytes()).into(), is_new: sent.is_none() });

    let mut response = next.run(request).await;
    let cookie = format!(
        "{}={}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{}",
        shared.cookie_name,
        token.simple(),
        if is_behind_tls { "; Secure" } else { "" }
    );
    response.headers_mut().append(header::SET_COOKIE, HeaderValue::try_from(cookie).expect("it is plain ASCII"));
    response
}
