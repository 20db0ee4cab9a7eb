//! What can go wrong with a request, and the page that says so.

use std::sync::Arc;
use std::time::Instant;

use app::pages::failure::Unsaved;
use app::{Site, Visitor};
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use course::question::Fields;
use tokio::time::timeout;

use super::limits::{LARGEST_FORM, LONGEST_REQUEST, LONGEST_SENDING, LONGEST_UPLOAD, MOST_FIELDS};
use super::{Shared, headers};

pub type Reply = Result<Response, Failure>;

#[derive(Clone, Copy, Debug)]
pub enum Failure {
    NotFound,
    BadRequest,
    SignIn,
    Forbidden,
    /// The form is for a question that its attempt does not have.
    QuestionChanged,
    DeadLink,
    TimeIsUp,
    NoCookie,
    TooOften,
    TooLarge,
    Unavailable,
    Internal,
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        let code = error.as_database_error().and_then(|error| error.code());
        // Postgres refuses a value, such as text with a NUL. Its message would quote what someone typed.
        if code.as_deref().is_some_and(|code| code.starts_with("22")) {
            return Self::BadRequest;
        }
        tracing::error!(%error, "a query failed");
        if matches!(error, sqlx::Error::ColumnDecode { .. } | sqlx::Error::Decode(_)) {
            Self::Internal
        } else {
            Self::Unavailable
        }
    }
}

/// The course could not be loaded again.
impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        tracing::error!("{error:#}");
        Self::Unavailable
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::BadRequest => StatusCode::BAD_REQUEST,
            Self::SignIn => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::QuestionChanged | Self::TimeIsUp => StatusCode::CONFLICT,
            Self::DeadLink => StatusCode::GONE,
            Self::NoCookie => StatusCode::PRECONDITION_REQUIRED,
            Self::TooOften => StatusCode::TOO_MANY_REQUESTS,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, axum::Extension(self)).into_response()
    }
}

/// Bounds a request's size and time, and gives every error a page, whether a handler, an extractor or a layer raised it.
pub async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let (start, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let (mut response, form) = run(request, next).await;
    if response.status().as_u16() >= 400 && !has_type(response.headers(), &["text/html", "application/json"]) {
        response = explain(&shared, response, &uri, form);
    }
    headers::protect(response.headers_mut());
    let (route, status) = (route.as_ref().map_or("other", MatchedPath::as_str), response.status());
    let method = if matches!(method, Method::GET | Method::POST) { method.as_str() } else { "other" };
    shared.metrics.observe(method, route, status, start.elapsed());
    tracing::debug!(
        method,
        route,
        status = status.as_u16(),
        milliseconds = start.elapsed().as_millis() as u64,
        "request"
    );
    response
}

fn has_type(headers: &HeaderMap, types: &[&str]) -> bool {
    headers
        .get(header::CONTENT_TYPE)
        .is_some_and(|own| types.iter().any(|kind| own.as_bytes().starts_with(kind.as_bytes())))
}

/// Also returns the form that was posted, so that a failure can offer it again.
async fn run(mut request: Request, next: Next) -> (Response, Option<Bytes>) {
    let is_upload = has_type(request.headers(), &["multipart/form-data"]);
    let mut form = None;
    if request.method() == Method::POST && !is_upload {
        match timeout(LONGEST_SENDING, to_bytes(std::mem::take(request.body_mut()), LARGEST_FORM)).await {
            Ok(Ok(bytes)) if bytes.split(|&byte| byte == b'&').nth(MOST_FIELDS).is_none() => {
                (*request.body_mut(), form) = (Body::from(bytes.clone()), Some(bytes))
            }
            Ok(_) => return (Failure::TooLarge.into_response(), None),
            Err(_) => return (StatusCode::REQUEST_TIMEOUT.into_response(), None),
        }
    }
    let response = timeout(if is_upload { LONGEST_UPLOAD } else { LONGEST_REQUEST }, next.run(request)).await;
    (response.unwrap_or_else(|_| Failure::Unavailable.into_response()), form)
}

fn explain(shared: &Shared, response: Response, uri: &Uri, form: Option<Bytes>) -> Response {
    let status = response.status().as_u16();
    let (title, advice) = wording(response.extensions().get().copied(), status);
    let here = uri.path_and_query().map_or("/", |path| path.as_str());
    let sign_in = (status == 401).then(|| {
        if form.is_some() { "/sign-in".to_owned() } else { format!("/sign-in?next={}", course::encode_path(here)) }
    });
    // A password is never written into a page.
    let fields = form
        .filter(|_| matches!(status, 401 | 428 | 429 | 500..))
        .and_then(|bytes| serde_urlencoded::from_bytes::<Fields>(&bytes).ok())
        .filter(|fields| fields.0.iter().all(|(name, _)| !name.contains("password")));
    let unsaved = fields.map(|fields| Unsaved { address: here.to_owned(), fields });
    let site = Site { course: &shared.library.course(), visitor: &Visitor::default() };
    let page = app::pages::failure::render(site, title, advice, unsaved, sign_in);
    let (mut parts, _) = response.into_parts();
    parts.headers.remove(header::CONTENT_TYPE);
    parts.headers.remove(header::CONTENT_LENGTH);
    (parts, Html(page)).into_response()
}

fn wording(failure: Option<Failure>, status: u16) -> (&'static str, &'static str) {
    match (failure, status) {
        (Some(Failure::Forbidden), _) => {
            ("Not for this account", "This needs a role that your account does not have. An admin can give it.")
        }
        (Some(Failure::TimeIsUp), _) => {
            ("This exam is over", "That change came too late to count. What was saved in time has been graded.")
        }
        (_, 401) => {
            ("Sign in first", "This needs an account, and this browser is not signed in. A sign-in ends after 30 days.")
        }
        (_, 403) => ("Refused", "This form came from another site, so nothing was changed."),
        (_, 404) => (
            "No such page",
            "This address leads nowhere. The page may have been renamed, or it may belong to another account or browser.",
        ),
        (_, 408) => ("Too slow", "The form did not arrive within 30 seconds. Go back and send it again."),
        (_, 409) => (
            "This question has changed",
            "It was edited, or the quiz was restarted in another tab. Reload the quiz to go on.",
        ),
        (_, 410) => ("This link no longer works", "It has been used, replaced or has run out. Ask for a new one."),
        (_, 413) => (
            "Too large",
            "The limit is 4 MiB and 2,000 fields for a form, and 25 MiB and 50 files for an upload. Go back and send less at a time.",
        ),
        (_, 428) => (
            "Cookies are needed",
            "Progress is kept under a cookie, and this browser sent none. Allow cookies for this site, then try again.",
        ),
        (_, 429) => (
            "Too many requests",
            "This browser or its network has sent more than the site takes in an hour. Wait a minute, then try again.",
        ),
        (_, 503) => ("The database is not answering", "Nothing that was saved is lost. Try again in a moment."),
        (_, 500..) => (
            "Something went wrong",
            "This is a fault in Streamwise, and the server's log has the details. Nothing that was saved is lost.",
        ),
        _ => ("This request makes no sense", "Go back, reload the page and try again."),
    }
}
