//! `/review` and the notebook of mistakes.

use std::collections::HashMap;

use app::pages::review::{self, Mistake};
use axum::extract::Query;
use course::drills::KINDS;
use course::question::Response;
use sqlx::types::Json;

use crate::attempts::{next_for_review, store};
use crate::database::moment;
use crate::web::{Paging, Reply, Visit};

const MISTAKES_LISTED: usize = 20;

pub async fn next(visit: Visit) -> Reply {
    let queue = super::schedule(&visit).await?.queue(&visit.course);
    let quiz = match queue.due.first() {
        Some(quiz) => Some(next_for_review(&visit, quiz).await?),
        None => None,
    };
    visit.page(|site| review::next(site, &queue, quiz.as_ref()))
}

pub async fn notebook(visit: Visit, Query(paging): Query<Paging>) -> Reply {
    let course = &visit.course;
    let questions = course
        .practice_questions()
        .map(|(page, question)| (course.item(&question.version.history), (page.address(), page.title.clone())));
    let drills = KINDS
        .iter()
        .map(|kind| (course.item(&kind.history()), (format!("/drills/{}", kind.id), format!("Drill: {}", kind.title))));
    let mut sources: HashMap<i32, _> =
        questions.chain(drills).filter_map(|(item, source)| Some((item? as i32, source))).collect();
    let (limit, offset) = paging.limit_and_offset(MISTAKES_LISTED);
    // With a bare `item`, Postgres would search the list once for each answer, and not once for each item.
    let rows = sqlx::query!(
        r#"SELECT item AS "item!", version_id, key_id, response AS "response: Json<Response>", date_part('epoch', answered_at) AS "time!",
                  (SELECT seed FROM attempts WHERE id = attempt_id) AS "seed!"
           FROM (SELECT item, max(id) AS id FROM responses WHERE learner_id = $1 AND NOT is_right AND is_counted
                 GROUP BY item HAVING max(item) = ANY($2) ORDER BY 2 DESC LIMIT $3 OFFSET $4) AS latest
           JOIN responses USING (item, id) WHERE learner_id = $1 ORDER BY id DESC"#,
        visit.visitor.id,
        &sources.keys().copied().collect::<Vec<_>>(),
        limit,
        offset,
    )
    .fetch_all(visit.pool())
    .await?;
    let (has_more, mut mistakes) = (rows.len() > MISTAKES_LISTED, Vec::new());
    for row in rows.into_iter().take(MISTAKES_LISTED) {
        let (version, key) = store::version_and_key(visit.pool(), course, row.version_id, Some(row.key_id)).await?;
        let (source, is_mended) = (
            sources.remove(&row.item).unwrap_or_default(),
            visit.visitor.standings.latest(row.item as usize) == Some(true),
        );
        mistakes.push(Mistake {
            version,
            key,
            seed: row.seed,
            response: row.response.0,
            time: moment(row.time),
            source,
            is_mended,
        });
    }
    visit.page(|site| review::notebook(site, &mistakes, paging.number(), has_more))
}
