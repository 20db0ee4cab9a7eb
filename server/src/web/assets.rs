//! The compiled-in assets, and the course's images.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{Uri, header};
use axum::response::IntoResponse;

use super::{Failure, Reply, Shared};

pub async fn asset(uri: Uri) -> Reply {
    let asset = app::assets::all().into_iter().find(|asset| asset.address == uri.path()).ok_or(Failure::NotFound)?;
    Ok((
        [(header::CONTENT_TYPE, asset.media_type), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")],
        asset.content.as_str(),
    )
        .into_response())
}

pub async fn image(State(shared): State<Arc<Shared>>, Path(path): Path<String>) -> Reply {
    let image = shared.library.course().image(&path).cloned().ok_or(Failure::NotFound)?;
    // An SVG that is opened by itself must run no script either.
    let policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";
    let headers = [
        (header::CONTENT_TYPE, image.media_type),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, policy),
    ];
    Ok((headers, Bytes::from_owner(image.bytes)).into_response())
}
