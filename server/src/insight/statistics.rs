//! The statistics of questions, over one class or over every learner on the site. They name nobody.

use std::cmp::Reverse;

use app::Role;
use app::pages::teach::question;
use app::pages::teach::questions::{self, Group, Row};
use axum::extract::{Path, Query};
use course::question::Response;
use course::study::{Standings, statistics};
use course::{Course, Html};
use itertools::Itertools;
use serde::Deserialize;
use sqlx::types::Json;
use uuid::Uuid;

use crate::classes::Class;
use crate::web::{Failure, Reply, Visit};

#[derive(Deserialize)]
pub struct Scope {
    class: Option<Uuid>,
}

struct Sample {
    class: Option<Class>,
    learners: Vec<Uuid>,
    standings: Vec<Standings>,
}

impl Sample {
    async fn load(visit: &Visit, scope: Scope) -> Result<Self, Failure> {
        visit.require(Role::Instructor)?;
        if let Some(id) = scope.class {
            let class = Class::taught(visit, id).await?;
            let (learners, standings) =
                class.roster(visit).await?.into_iter().map(|member| (member.id, member.standings)).unzip();
            return Ok(Self { class: Some(class), learners, standings });
        }
        let rows = sqlx::query!("SELECT id, standings FROM learners WHERE role = 'learner' AND standings <> ''")
            .fetch_all(visit.pool())
            .await?;
        let (learners, standings) = rows.into_iter().map(|row| (row.id, Standings(row.standings))).unzip();
        Ok(Self { class: None, learners, standings })
    }

    fn group(&self) -> Group<'_> {
        Group(self.class.as_ref().map(|class| (class.id, class.name.as_str())))
    }

    fn rows<'a>(&self, course: &'a Course) -> Vec<Row<'a>> {
        let items = course.graded_questions().map(|(item, ..)| item).collect_vec();
        let figures = tokio::task::block_in_place(|| statistics::figures(&items, &self.standings));
        course
            .graded_questions()
            .zip(figures)
            .map(|((_, page, question), figures)| Row { page, question, figures })
            .collect()
    }
}

pub async fn list(visit: Visit, Query(scope): Query<Scope>) -> Reply {
    let sample = Sample::load(&visit, scope).await?;
    let mut rows = sample.rows(&visit.course);
    rows.sort_by_key(|Row { figures, .. }| {
        Reverse((figures.is_key_doubtful, figures.tally.answered - figures.tally.right, figures.tally.answered))
    });
    let reported = sqlx::query!(
        r#"SELECT history, to_json(min(shown ->> 'title')) AS "title!: Json<Html>", count(*) AS "count!"
           FROM reports JOIN question_versions ON question_versions.id = version_id
           WHERE NOT is_resolved GROUP BY history ORDER BY count(*) DESC, history"#
    );
    let reported = reported
        .fetch_all(visit.pool())
        .await?
        .into_iter()
        .map(|row| (row.history, row.title.0, row.count as usize))
        .collect_vec();
    visit.page(|site| questions::render(site, sample.group(), &rows, &reported))
}

pub async fn question(visit: Visit, Path(history): Path<String>, Query(scope): Query<Scope>) -> Reply {
    let sample = Sample::load(&visit, scope).await?;
    let item = visit.course.item(&history).ok_or(Failure::NotFound)?;
    let row = sample.rows(&visit.course).into_iter().find(|row| row.question.version.history == history);
    let given = sqlx::query!(
        r#"SELECT response AS "response: Json<Response>", count(*) AS "count!"
           FROM unnest($1::uuid[]) AS learner,
           LATERAL (SELECT response, version_id FROM responses WHERE learner_id = learner AND item = $2 ORDER BY id LIMIT 1) AS first
           WHERE version_id = $3 GROUP BY response ORDER BY count(*) DESC, response"#,
        &sample.learners,
        item as i32,
        row.as_ref().map(|row| row.question.version.id),
    );
    let given =
        given.fetch_all(visit.pool()).await?.into_iter().map(|row| (row.response.0, row.count as usize)).collect_vec();
    let reports = super::reports::about(&visit, &history).await?;
    visit.page(|site| question::render(site, &history, sample.group(), row.as_ref(), &given, &reports))
}
