//! Headers that every reply carries, those of a download, and the one that the script sends.

use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::IntoResponse;

use super::Reply;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// A handler's own value for one of these stands.
pub fn protect(headers: &mut HeaderMap) {
    const DEFAULTS: [(header::HeaderName, HeaderValue); 4] = [
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::REFERRER_POLICY, HeaderValue::from_static("same-origin")),
        // Going back must not show an answered question as open.
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ];
    for (name, value) in DEFAULTS {
        headers.entry(name).or_insert(value);
    }
}

/// The script wants only the parts of the page that changed.
pub fn wants_swap(headers: &HeaderMap) -> bool {
    headers.contains_key("streamwise-swap")
}

/// A file for the browser to save.
pub fn download(name: &str, media_type: &'static str, bytes: impl Into<Vec<u8>>) -> Reply {
    let disposition = format!("attachment; filename*=UTF-8''{}", course::encode_path(&name.replace('/', "-")));
    Ok(([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, &disposition)], bytes.into())
        .into_response())
}
