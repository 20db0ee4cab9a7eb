//! A class's page. It reads each learner's standings and none of the log, so its time does not grow with the answers.

use std::cmp::Reverse;

use app::Filled;
use app::pages::teach::class::{self, HeatMap, Overview};
use axum::extract::Path;
use course::Course;
use course::study::Tally;
use itertools::Itertools;
use uuid::Uuid;

use super::{Class, Member};
use crate::web::{Reply, Visit};

const MOST_MISSED_LISTED: usize = 10;

pub async fn page(visit: Visit, Path(id): Path<Uuid>) -> Reply {
    show(&visit, Class::taught(&visit, id).await?, Filled::default()).await
}

pub(super) async fn show(visit: &Visit, class: Class, form: Filled) -> Reply {
    let finished = sqlx::query!(
        r#"SELECT assignment_id AS "assignment!", count(*) AS "count!" FROM results
           WHERE assignment_id = ANY(array(SELECT id FROM assignments WHERE class_id = $1)) AND finished_at IS NOT NULL
             AND learner_id IN (SELECT learner_id FROM enrolments WHERE class_id = $1)
           GROUP BY assignment_id"#,
        class.id,
    );
    let (roster, assignments, finished) =
        tokio::try_join!(class.roster(visit), class.assignments(visit), finished.fetch_all(visit.pool()))?;
    let done = |id: Uuid| finished.iter().find(|row| row.assignment == id).map_or(0, |row| row.count as usize);
    let most_missed = (visit.course.graded_questions())
        .map(|(item, _, question)| {
            let tally: Tally = roster.iter().map(|member| member.standings.first(item)).collect();
            (question.version.history.as_str(), question.listing.title.as_str(), tally)
        })
        .filter(|(.., tally)| tally.right < tally.answered)
        .k_smallest_by_key(MOST_MISSED_LISTED, |&(history, _, tally)| {
            (Reverse(tally.answered - tally.right), tally.right, history)
        });
    let overview = Overview {
        id: class.id,
        name: class.name,
        join_link: visit.caller.link(&format!("/join/{}", class.join_code.simple())),
        most_missed: most_missed.collect(),
        heat_map: heat_map(&visit.course, &roster),
        assignments: assignments
            .into_iter()
            .map(|assignment| (done(assignment.id), assignment))
            .map(|(done, assignment)| (assignment, done))
            .collect(),
    };
    visit.page(|site| class::render(site, &overview, &form))
}

/// A chapter's column covers its pitfalls, its practice and its exam questions. A page of no chapter has its own.
pub(super) fn heat_map<'a>(course: &'a Course, roster: &[Member]) -> HeatMap<'a> {
    let mut items = course
        .graded_questions()
        .map(|(item, page, _)| (course.chapter_of(page).unwrap_or(page).address(), item))
        .into_group_map();
    let (chapters, columns): (Vec<_>, Vec<_>) =
        course.all_pages().iter().filter_map(|page| Some((page, items.remove(&page.address())?))).unzip();
    let row = |member: &Member| {
        let tallies = columns.iter().map(|items| items.iter().map(|&item| member.standings.first(item)).collect());
        (member.id, member.name.clone(), tallies.collect())
    };
    HeatMap { chapters, rows: roster.iter().map(row).collect() }
}
