//! Classes. An instructor sees only their own, and an admin sees all.

pub mod assignments;
pub mod learners;
pub mod manage;
pub mod membership;
pub mod overview;
pub mod spreadsheet;

use app::Role;
use app::pages::assignments::Assignment;
use course::study::Standings;
use sqlx::Result;
use sqlx::types::Json;
use uuid::Uuid;

use crate::web::{Failure, Visit};

/// Having one proves that the visitor may see the class.
pub struct Class {
    pub id: Uuid,
    pub name: String,
    join_code: Uuid,
}

pub struct Member {
    pub id: Uuid,
    pub name: String,
    pub standings: Standings,
}

impl Class {
    pub async fn taught(visit: &Visit, id: Uuid) -> Result<Self, Failure> {
        let instructor = visit.require(Role::Instructor)?;
        let class = sqlx::query_as!(
            Self,
            "SELECT id, name, join_code FROM classes WHERE id = $1 AND (instructor_id = $2 OR $3)",
            id,
            instructor,
            visit.visitor.role == Role::Admin,
        );
        class.fetch_optional(visit.pool()).await?.ok_or(Failure::NotFound)
    }

    fn address(&self) -> String {
        format!("/teach/classes/{}", self.id)
    }

    pub async fn roster(&self, visit: &Visit) -> Result<Vec<Member>> {
        let rows = sqlx::query!(
            r#"SELECT id, name AS "name!", standings FROM enrolments JOIN learners ON id = learner_id WHERE class_id = $1 ORDER BY name_key"#,
            self.id
        );
        let rows = rows.fetch_all(visit.pool()).await?;
        Ok(rows
            .into_iter()
            .map(|row| Member { id: row.id, name: row.name, standings: Standings(row.standings) })
            .collect())
    }

    async fn assignments(&self, visit: &Visit) -> Result<Vec<Assignment>> {
        let rows = sqlx::query_scalar!(
            r#"SELECT to_json(assignments) AS "assignment!: Json<Assignment>" FROM assignments WHERE class_id = $1 ORDER BY due_at, title"#,
            self.id
        );
        Ok(rows.fetch_all(visit.pool()).await?.into_iter().map(|assignment| assignment.0).collect())
    }
}
