//! Grading past answers again, each by the present key of the wording that it was given to.

use std::collections::HashMap;

use app::Role;
use app::pages::teach::question::{self, Changes};
use axum::Form;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use course::question::{Fields, Key, Response, content_id};
use itertools::Itertools;
use sqlx::types::Json;
use uuid::Uuid;

use crate::attempts::results::title_of;
use crate::web::{Failure, Reply, Visit};

const NAMES_LISTED: usize = 200;

/// A response that an earlier key marked.
struct Stale {
    attempt_id: Uuid,
    position: i32,
    learner_id: Uuid,
    response: Json<Response>,
    is_right: bool,
    current_key: Uuid,
    quiz: String,
    assignment: Option<String>,
    /// Only for a learner whom the instructor teaches.
    name: Option<String>,
}

struct Regrading {
    item: i32,
    title: String,
    /// Each with its new mark.
    responses: Vec<(Stale, bool)>,
    changes: Changes,
}

impl Regrading {
    async fn work_out(visit: &Visit, history: &str) -> Result<Self, Failure> {
        let instructor = visit.require(Role::Instructor)?;
        let (_, question) = visit.course.question_of_history(history).ok_or(Failure::NotFound)?;
        let item = visit.course.item(history).ok_or(Failure::NotFound)? as i32;
        let keys = sqlx::query!(
            r#"SELECT key_id, key AS "key: Json<Key>" FROM question_versions
               JOIN current_keys ON current_keys.version_id = question_versions.id JOIN answer_keys ON answer_keys.id = key_id
               WHERE history = $1 ORDER BY key_id"#,
            history,
        );
        let keys = keys.fetch_all(visit.pool()).await?.into_iter().map(|row| (row.key_id, row.key.0)).collect_vec();
        let ids = keys.iter().map(|(id, _)| *id).collect_vec();
        let stale = sqlx::query_as!(
            Stale,
            r#"SELECT attempt_id, position, own.learner_id, response AS "response: Json<Response>", is_right, current_keys.key_id AS current_key,
                      quiz, (SELECT title FROM assignments WHERE id = assignment_id) AS assignment,
                      CASE WHEN $4 OR EXISTS (SELECT FROM enrolments JOIN classes ON classes.id = class_id
                                              WHERE enrolments.learner_id = learners.id AND instructor_id = $3) THEN name END AS name
               FROM learners,
               LATERAL (SELECT * FROM responses WHERE learner_id = learners.id AND item = $1 AND key_id <> ALL($2) OFFSET 0) AS own
               JOIN current_keys USING (version_id) JOIN attempts ON attempts.id = attempt_id
               WHERE current_keys.key_id = ANY($2) ORDER BY name_key, own.id"#,
            item,
            &ids,
            instructor,
            visit.visitor.role == Role::Admin,
        );
        let (stale, keys) = (stale.fetch_all(visit.pool()).await?, HashMap::<_, _>::from_iter(keys));
        let mark = move |stale: Stale| (keys[&stale.current_key].accepts(&stale.response), stale);
        let marked = move || stale.into_iter().map(mark).map(|(is_right, stale)| (stale, is_right)).collect_vec();
        let responses = visit.caller.shared.model.run(marked).await?;

        let changed = || responses.iter().filter(|(stale, is_right)| stale.is_right != *is_right);
        let named = changed().filter_map(|(stale, is_right)| {
            Some((stale.name.clone()?, title_of(&visit.course, &stale.quiz, stale.assignment.as_deref()), *is_right))
        });
        let changes = Changes {
            stamp: content_id(&ids),
            with_old_key: responses.len(),
            has_earlier_wordings: ids.len() > 1,
            now_right: changed().filter(|(_, is_right)| *is_right).count(),
            now_wrong: changed().filter(|(_, is_right)| !is_right).count(),
            named: named.take(NAMES_LISTED).collect(),
        };
        Ok(Self { item, title: question.listing.title.clone(), responses, changes })
    }

    /// A response whose mark stays gets the new key too, so that its feedback is the corrected one.
    async fn store(&self, visit: &Visit) -> sqlx::Result<()> {
        let (attempts, positions, keys, marks): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = self
            .responses
            .iter()
            .map(|(stale, is_right)| (stale.attempt_id, stale.position, stale.current_key, *is_right))
            .multiunzip();
        let learners = self.responses.iter().map(|(stale, _)| stale.learner_id).collect_vec();
        let mut transaction = visit.pool().begin().await?;
        sqlx::query!("SELECT FROM learners WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE", &learners)
            .execute(&mut *transaction)
            .await?;
        let learners = sqlx::query_scalar!(
            "WITH marked AS (
                 UPDATE responses SET key_id = given.key_id, is_right = given.is_right
                 FROM unnest($1::uuid[], $2::integer[], $3::uuid[], $4::boolean[]) AS given (attempt_id, position, key_id, is_right)
                 WHERE (responses.attempt_id, responses.position) = (given.attempt_id, given.position) RETURNING learner_id
             )
             SELECT DISTINCT learner_id FROM marked",
            &attempts,
            &positions,
            &keys,
            &marks,
        )
        .fetch_all(&mut *transaction)
        .await?;
        sqlx::query!(
            "SELECT FROM unnest($1::uuid[]) AS learner, replay_standings(learner, $2)",
            &learners,
            &[self.item][..]
        )
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await
    }
}

pub async fn preview(visit: Visit, Path(history): Path<String>) -> Reply {
    let Regrading { title, changes, .. } = Regrading::work_out(&visit, &history).await?;
    visit.page(|site| question::regrade(site, &history, &title, &changes, false))
}

pub async fn apply(visit: Visit, Path(history): Path<String>, Form(fields): Form<Fields>) -> Reply {
    let regrading = Regrading::work_out(&visit, &history).await?;
    // If the key has changed again since the preview, the instructor gets a new preview.
    let is_agreed = fields.parsed("stamp") == Some(regrading.changes.stamp);
    if is_agreed {
        regrading.store(&visit).await?;
        tracing::info!(history, responses = regrading.responses.len(), "a question was regraded");
    }
    let page = visit.page(|site| question::regrade(site, &history, &regrading.title, &regrading.changes, is_agreed))?;
    Ok((if is_agreed { StatusCode::OK } else { StatusCode::CONFLICT }, page).into_response())
}
