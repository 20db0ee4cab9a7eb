//! What can go wrong with a request, and the page that says so.

use std::time::Duration;

use app::{Site, Standings};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use course::question::Fields;

use super::App;

pub type Reply = Result<Response, Failure>;

/// Longer than the limit on storing an answer, which ends in a page that keeps the answer.
const LONGEST_REQUEST: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub enum Failure {
    NotFound,
    BadRequest,
    /// The form is for a question that its attempt does not have.
    QuestionChanged,
    NoCookie,
    Unavailable,
    Internal,
    /// An answer that was not stored, to be offered again.
    Unsaved(Box<Failure>, Fields),
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        tracing::error!("database: {error}");
        if matches!(error, sqlx::Error::ColumnDecode { .. } | sqlx::Error::Decode(_)) {
            Self::Internal
        } else {
            Self::Unavailable
        }
    }
}

impl Failure {
    fn status(&self) -> StatusCode {
        match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::BadRequest => StatusCode::BAD_REQUEST,
            Self::QuestionChanged => StatusCode::CONFLICT,
            Self::NoCookie => StatusCode::PRECONDITION_REQUIRED,
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Unsaved(cause, _) => cause.status(),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status(), axum::Extension(self)).into_response()
    }
}

/// Gives every error a page, whether a handler, an extractor or a layer raised it.
pub async fn explain(State(shared): App, request: Request, next: Next) -> Response {
    let mut response = tokio::time::timeout(LONGEST_REQUEST, next.run(request))
        .await
        .unwrap_or_else(|_| Failure::Unavailable.into_response());
    let has_page =
        response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    if has_page || response.status().as_u16() < 400 {
        return response;
    }
    let (title, advice) = match response.status().as_u16() {
        403 => ("Refused", "This form came from another site, so nothing was changed."),
        404 => (
            "No such page",
            "This address leads nowhere. The page may have been renamed, or it may belong to another browser.",
        ),
        409 => (
            "This question has changed",
            "It was edited, or the quiz was restarted in another tab. Reload the quiz to go on.",
        ),
        413 => ("Too large", "The limit is 256 KiB of text. Paste only the part that builds the topology."),
        428 => (
            "Cookies are needed",
            "Progress is kept under a cookie, and this browser sent none. Allow cookies for this site, then try again.",
        ),
        503 => ("The database is not answering", "Nothing that was saved is lost. Try again in a moment."),
        500.. => (
            "Something went wrong",
            "This is a fault in Streamwise, and the server's log has the details. Nothing that was saved is lost.",
        ),
        _ => ("This request makes no sense", "Go back, reload the page and try again."),
    };
    let unsaved = match response.extensions_mut().remove() {
        Some(Failure::Unsaved(_, fields)) => Some(fields),
        _ => None,
    };
    let page = app::pages::failure::render(
        Site { course: &shared.course(), standings: &Standings::default() },
        title,
        advice,
        unsaved,
    );
    let (mut parts, _) = response.into_parts();
    parts.headers.remove(header::CONTENT_TYPE);
    parts.headers.remove(header::CONTENT_LENGTH);
    (parts, Html(page)).into_response()
}
