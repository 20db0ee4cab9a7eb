//! `/progress`

use crate::attempts::results;
use crate::web::{Reply, Visit};

const ATTEMPTS_LISTED: i64 = 20;

pub async fn page(visit: Visit) -> Reply {
    let attempts = results::latest(&visit, visit.visitor.id, (ATTEMPTS_LISTED, 0));
    let (schedule, exams, attempts) = tokio::try_join!(super::schedule(&visit), results::exams(&visit), attempts)?;
    visit.page(|site| app::pages::progress::render(site, &schedule, &exams, &attempts))
}
