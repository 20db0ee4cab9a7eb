//! One learner of a class, as the instructor sees them.

use app::pages::teach::learner::{self, Member};
use axum::extract::{Path, Query};
use uuid::Uuid;

use super::Class;
use crate::attempts::results::{self, Summary};
use crate::attempts::{Blanks, store};
use crate::web::{Failure, Paging, Reply, Visit, redirect};

const ATTEMPTS_LISTED: usize = 50;

/// Also proves that the learner is in the class.
async fn name_of(visit: &Visit, class: &Class, learner: Uuid) -> Result<String, Failure> {
    let name = sqlx::query_scalar!(
        r#"SELECT name AS "name!" FROM enrolments JOIN learners ON id = learner_id WHERE class_id = $1 AND id = $2"#,
        class.id,
        learner
    );
    name.fetch_optional(visit.pool()).await?.ok_or(Failure::NotFound)
}

pub async fn page(visit: Visit, Path((class, id)): Path<(Uuid, Uuid)>, Query(paging): Query<Paging>) -> Reply {
    let class = Class::taught(&visit, class).await?;
    let member = Member { class: (class.id, &class.name), learner: (id, &name_of(&visit, &class, id).await?) };
    let attempts = results::latest(&visit, Some(id), paging.limit_and_offset(ATTEMPTS_LISTED)).await?;
    let (listed, more) = attempts.split_at(attempts.len().min(ATTEMPTS_LISTED));
    visit.page(|site| learner::render(site, &member, listed, paging.number(), !more.is_empty()))
}

pub async fn attempt(visit: Visit, Path((class, id)): Path<(Uuid, Uuid)>) -> Reply {
    let class = Class::taught(&visit, class).await?;
    let attempt = store::by_id(visit.pool(), id).await?.ok_or(Failure::NotFound)?;
    let learner = attempt.learner_id.unwrap_or_default();
    let member =
        Member { class: (class.id, &class.name), learner: (learner, &name_of(&visit, &class, learner).await?) };
    let (title, quiz) =
        (Summary::of(visit.pool(), id).await?.title(&visit.course), attempt.view(&visit, Blanks::WithKeys).await?);
    visit.page(|site| learner::attempt(site, &member, &title, &quiz))
}

pub async fn remove(visit: Visit, Path((class, learner)): Path<(Uuid, Uuid)>) -> Reply {
    let class = Class::taught(&visit, class).await?;
    super::membership::disenrol(&visit, class.id, learner).await?;
    redirect(&class.address())
}
