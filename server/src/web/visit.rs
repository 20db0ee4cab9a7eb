//! A request with its learner looked up: what most handlers start from.

use std::sync::Arc;

use app::{Filled, Mend, Role, Site, Visitor};
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Redirect};
use course::Course;
use course::question::Fields;
use course::study::Standings;
use serde::Deserialize;
use sqlx::{PgExecutor, PgPool};
use uuid::Uuid;

use super::{Caller, Failure, Reply, Shared};
use crate::database::moment;

pub struct Visit {
    pub caller: Caller,
    pub course: Arc<Course>,
    pub visitor: Visitor,
}

#[derive(Debug, sqlx::Type)]
#[sqlx(type_name = "visitors")]
pub struct VisitorRow {
    token_hash: Vec<u8>,
    id: Uuid,
    name: Option<String>,
    role: String,
    zone: Option<String>,
    exam_date: Option<String>,
    now: f64,
    standings: Vec<u8>,
}

impl From<VisitorRow> for Visitor {
    fn from(VisitorRow { id, name, role, zone, exam_date, now, standings, .. }: VisitorRow) -> Self {
        let (role, exam_date) = (role.parse().unwrap_or_default(), exam_date.and_then(|date| date.parse().ok()));
        Self { id: Some(id), name, role, zone, exam_date, now: moment(now), standings: Standings(standings) }
    }
}

impl FromRequestParts<Arc<Shared>> for Visit {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Failure> {
        Ok(Self::load(Caller::from_request_parts(parts, shared).await?).await?)
    }
}

impl Visit {
    pub async fn load(caller: Caller) -> sqlx::Result<Self> {
        if caller.is_new {
            return Ok(Self::new(caller, None));
        }
        let row = sqlx::query_scalar!(
            r#"SELECT visitors AS "row!: VisitorRow" FROM visitors WHERE token_hash = $1"#,
            &caller.token_hash
        );
        let row = row.fetch_optional(&caller.shared.pool).await?;
        Ok(Self::new(caller, row))
    }

    pub fn new(mut caller: Caller, row: Option<VisitorRow>) -> Self {
        let mut visitor =
            row.map_or_else(|| Visitor { now: jiff::Timestamp::now(), ..Visitor::default() }, Visitor::from);
        visitor.zone = visitor.zone.or(caller.zone.take());
        Self { course: caller.shared.library.course(), caller, visitor }
    }

    pub fn pool(&self) -> &PgPool {
        &self.caller.shared.pool
    }

    pub fn site(&self) -> Site<'_> {
        Site { course: &self.course, visitor: &self.visitor }
    }

    pub fn page(&self, render: impl FnOnce(Site<'_>) -> String) -> Reply {
        Ok(Html(render(self.site())).into_response())
    }

    /// The id of someone who is signed in, with this role or a higher one.
    pub fn require(&self, role: Role) -> Result<Uuid, Failure> {
        let id = self.visitor.id.filter(|_| self.visitor.name.is_some()).ok_or(Failure::SignIn)?;
        if self.visitor.role < role { Err(Failure::Forbidden) } else { Ok(id) }
    }

    /// The learner's id. A first-time guest is stored now.
    pub async fn learner(&self, executor: impl PgExecutor<'_>) -> Result<Uuid, Failure> {
        if let Some(id) = self.visitor.id {
            return Ok(id);
        }
        if self.caller.is_new {
            return Err(Failure::NoCookie);
        }
        if !self.caller.shared.rates.allows_new_learner(self.caller.address) {
            return Err(Failure::TooOften);
        }
        // A request that races this one gets the same guest. The token of a sign-in that has run out gets a new one.
        let id = sqlx::query_scalar!(
            "WITH session AS (
                 INSERT INTO sessions (token_hash, learner_id) VALUES ($1, $2)
                 ON CONFLICT (token_hash) DO UPDATE
                 SET learner_id = CASE WHEN sessions.expires_at > clock() THEN sessions.learner_id ELSE $2 END,
                     expires_at = CASE WHEN sessions.expires_at > clock() THEN sessions.expires_at ELSE 'infinity' END
                 RETURNING learner_id
             ), learner AS (
                 INSERT INTO learners (id) SELECT learner_id FROM session WHERE learner_id = $2
             )
             SELECT learner_id FROM session",
            &self.caller.token_hash,
            Uuid::new_v4(),
        );
        Ok(id.fetch_one(executor).await?)
    }
}

pub fn redirect(address: &str) -> Reply {
    Ok(Redirect::to(address).into_response())
}

/// Shows a form again with what was typed, and says what to mend.
pub async fn refill(fields: Fields, mend: Mend, page: impl AsyncFnOnce(Filled) -> Reply) -> Reply {
    Ok((StatusCode::UNPROCESSABLE_ENTITY, page(Filled { fields, mend: Some(mend) }).await?).into_response())
}

/// `?page=`, counted from 1.
#[derive(Default, Deserialize)]
pub struct Paging {
    page: Option<u32>,
}

impl Paging {
    pub fn number(&self) -> usize {
        self.page.unwrap_or(1).max(1) as usize
    }

    /// The limit asks for one row more than `size`, which tells whether there is another page.
    pub fn limit_and_offset(&self, size: usize) -> (i64, i64) {
        (size as i64 + 1, ((self.number() - 1) * size) as i64)
    }
}
