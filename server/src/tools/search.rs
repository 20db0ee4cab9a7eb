//! `/search`

use axum::extract::Query;
use course::question::Fields;

use crate::web::{Reply, Visit};

pub async fn page(visit: Visit, Query(query): Query<Fields>) -> Reply {
    let query = query.text("q").trim();
    visit.page(|site| app::pages::search::render(site, query, site.course.search(query)))
}
