//! A class's results as CSV.

use axum::extract::Path;
use uuid::Uuid;

use super::{Class, assignments, overview};
use crate::web::{Failure, Reply, Visit, download};

/// Without this mark, Excel reads the file in the system's old code page and garbles Hangul.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

/// Counts have cells of their own, since a spreadsheet takes `3/5` for a date.
pub async fn results(visit: Visit, Path(id): Path<Uuid>) -> Reply {
    let class = Class::taught(&visit, id).await?;
    let (roster, assignments) = tokio::try_join!(class.roster(&visit), class.assignments(&visit))?;
    let work = assignments::work_on(&visit, &assignments).await?;
    let map = overview::heat_map(&visit.course, &roster);

    let mut headings = vec!["Learner".to_owned()];
    for assignment in &assignments {
        headings
            .extend(["right", "questions", "status"].map(|column| as_text(&format!("{}: {column}", assignment.title))));
    }
    for chapter in &map.chapters {
        headings
            .extend(["right at first try", "answered"].map(|column| as_text(&format!("{}: {column}", chapter.title))));
    }
    let rows = map.rows.iter().map(|(learner, name, tallies)| {
        let mut cells = vec![as_text(name)];
        for assignment in &assignments {
            let work = work.get(&(assignment.id, *learner));
            let [right, total] =
                work.map(|work| [work.right, work.total].map(|count| count.to_string())).unwrap_or_default();
            cells.extend([right, total, assignment.status(work, visit.visitor.now).to_owned()]);
        }
        cells.extend(tallies.iter().flat_map(|tally| [tally.right.to_string(), tally.answered.to_string()]));
        cells
    });
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    std::iter::once(headings)
        .chain(rows)
        .try_for_each(|row| writer.write_record(row))
        .map_err(|_| Failure::Internal)?;
    download(
        &format!("{}.csv", class.name),
        "text/csv; charset=utf-8",
        writer.into_inner().map_err(|_| Failure::Internal)?,
    )
}
