//! The compiled-in assets, and the course's images.

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{Uri, header};
use axum::response::IntoResponse;

use super::{App, Failure, Reply};

pub async fn asset(uri: Uri) -> Reply {
    let asset = app::assets::all().into_iter().find(|asset| asset.address == uri.path()).ok_or(Failure::NotFound)?;
    Ok((
        [(header::CONTENT_TYPE, asset.media_type), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")],
        asset.content,
    )
        .into_response())
}

pub async fn image(State(shared): App, Path(path): Path<String>) -> Reply {
    let image = shared.course().image(&path).cloned().ok_or(Failure::NotFound)?;
    // An SVG that is opened by itself must run no script either.
    let policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";
    let headers = [
        (header::CONTENT_TYPE, image.media_type),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, policy),
    ];
    Ok((headers, Bytes::from_owner(image.bytes)).into_response())
}
