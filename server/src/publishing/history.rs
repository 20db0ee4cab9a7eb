//! A page's revisions, and the differences between two texts.

use std::time::Duration;

use app::pages::teach::history::{self, Change, Differences};
use axum::extract::Query;
use course::question::Fields;
use similar::{ChangeTag, TextDiff};

use super::{Author, store};
use crate::web::{Failure, Paging, Reply};

const REVISIONS_LISTED: usize = 50;
const LINES_AROUND: usize = 2;
/// After this, the differences are still right but not the fewest.
const LONGEST_SEARCH: Duration = Duration::from_millis(200);

pub(super) fn differences(old: &str, new: &str) -> Differences {
    let (old, new) = (format!("{}\n", old.trim_end()), format!("{}\n", new.trim_end()));
    let diff = TextDiff::configure().timeout(LONGEST_SEARCH).diff_lines(&old, &new);
    let line = |change: similar::Change<&str>| {
        let kind = match change.tag() {
            ChangeTag::Equal => Change::None,
            ChangeTag::Delete => Change::Removed,
            ChangeTag::Insert => Change::Added,
        };
        (kind, change.value().to_owned())
    };
    let hunks = diff.grouped_ops(LINES_AROUND);
    Differences(
        hunks.iter().map(|hunk| hunk.iter().flat_map(|step| diff.iter_changes(step)).map(line).collect()).collect(),
    )
}

pub async fn page(author: Author, Query(query): Query<Fields>, Query(paging): Query<Paging>) -> Reply {
    let path = query.text("path");
    let revisions =
        store::revisions(author.visit.pool(), Some(path), paging.limit_and_offset(REVISIONS_LISTED)).await?;
    let number = query
        .parsed("revision")
        .or(revisions.first().map(|latest| latest.number))
        .filter(|&number| number > 0)
        .ok_or(Failure::NotFound)?;
    let (before, after) = tokio::try_join!(store::text(&author, path, number - 1), store::text(&author, path, number))?;
    let changes = differences(&before.unwrap_or_default(), &after.ok_or(Failure::NotFound)?);
    let (listed, more) = revisions.split_at(revisions.len().min(REVISIONS_LISTED));
    author
        .visit
        .page(|site| history::render(site, path, listed, (number, &changes), (paging.number(), !more.is_empty())))
}
