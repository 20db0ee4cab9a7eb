//! The pages that follow from a learner's whole log: the plan, reviews and progress.

pub mod home;
pub mod progress;
pub mod reset;
pub mod review;

use course::study::{Logged, Schedule};
use itertools::izip;
use sqlx::{PgExecutor, Result};
use uuid::Uuid;

use crate::database::moment;
use crate::web::Visit;

/// The log comes from one index, as one row of arrays.
async fn schedule(visit: &Visit) -> Result<Schedule> {
    let mut log = Vec::new();
    if visit.visitor.standings.has_begun() {
        let row = sqlx::query!(
            r#"SELECT coalesce(array_agg(item), '{}') AS "items!", coalesce(array_agg(date_part('epoch', answered_at)), '{}') AS "times!",
                      coalesce(array_agg(is_right), '{}') AS "marks!", coalesce(array_agg(is_counted), '{}') AS "counted!"
               FROM (SELECT item, answered_at, is_right, is_counted FROM responses WHERE learner_id = $1 ORDER BY item, id) AS log"#,
            visit.visitor.id,
        );
        let row = row.fetch_one(visit.pool()).await?;
        let logged = |(item, at, is_right, is_counted): (i32, f64, bool, bool)| Logged {
            item: item as usize,
            at: moment(at),
            is_right,
            is_counted,
        };
        log.extend(izip!(row.items, row.times, row.marks, row.counted).map(logged));
    }
    Ok(Schedule::replay(&log, &visit.visitor.time_zone(), visit.visitor.now))
}

/// For after the marks of these items have changed by any way but a single answer.
pub async fn replay_standings(executor: impl PgExecutor<'_>, learner: Uuid, items: &[i32]) -> Result<()> {
    sqlx::query!("SELECT FROM replay_standings($1, $2)", learner, items).execute(executor).await.map(drop)
}
