//! `/teach/pages`

use app::pages::teach::pages::{self, Edited, Upload};

use super::{Author, store};
use crate::web::Reply;

pub async fn page(author: Author) -> Reply {
    show(&author, &[]).await
}

pub(super) async fn show(author: &Author, uploads: &[Upload]) -> Reply {
    let pool = author.visit.pool();
    let images = sqlx::query_scalar!("SELECT path FROM published_images ORDER BY path").fetch_all(pool);
    let (revisions, images) = tokio::try_join!(store::revisions(pool, None, (i64::MAX, 0)), images)?;
    let edited = revisions
        .into_iter()
        .map(|latest| Edited { has_file_changed: latest.beneath != author.file_stamp(&latest.path), latest });
    author.visit.page(|site| pages::render(site, &edited.collect::<Vec<_>>(), &images, uploads))
}
