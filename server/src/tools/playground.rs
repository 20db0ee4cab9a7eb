//! `/playground`

use app::Site;
use app::pages::playground as page;
use axum::extract::{Query, State};
use axum::http::HeaderMap;
use axum::response::{Html, IntoResponse};
use axum::{Extension, Form};
use course::playground::Input;
use serde::Deserialize;

use crate::progress;
use crate::web::{App, Failure, Guest, Reply, Shared, wants_swap};

#[derive(Deserialize)]
pub struct Link {
    s: Option<String>,
}

pub async fn open(State(shared): App, Extension(guest): Extension<Guest>, Query(link): Query<Link>) -> Reply {
    let input = link.s.map_or(Some(Input::example(0)), |packed| Input::from_link(&packed)).ok_or(Failure::NotFound)?;
    whole_page(&shared, &guest, input).await
}

pub async fn analyse(
    State(shared): App,
    Extension(guest): Extension<Guest>,
    headers: HeaderMap,
    Form(input): Form<Input>,
) -> Reply {
    if !wants_swap(&headers) {
        return whole_page(&shared, &guest, input).await;
    }
    Ok(Html(shared.compute(move || page::results(&input, &input.examine())).await?).into_response())
}

async fn whole_page(shared: &Shared, guest: &Guest, input: Input) -> Reply {
    // The scores in the navigation are not worth losing the learner's code for.
    let (course, standings) = (shared.course(), progress::standings(&shared.pool, guest).await.unwrap_or_default());
    Ok(Html(
        shared
            .compute(move || page::render(Site { course: &course, standings: &standings }, &input, &input.examine()))
            .await?,
    )
    .into_response())
}
