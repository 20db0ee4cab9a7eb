//! `/playground`

use app::pages::playground as page;
use axum::Form;
use axum::extract::Query;
use axum::http::HeaderMap;
use axum::response::{Html, IntoResponse};
use course::playground::Input;
use serde::Deserialize;

use crate::web::{Caller, Failure, Reply, Visit, wants_swap};

#[derive(Deserialize)]
pub struct Link {
    s: Option<String>,
}

pub async fn open(caller: Caller, Query(link): Query<Link>) -> Reply {
    let input = link.s.map_or(Some(Input::example(0)), |packed| Input::from_link(&packed)).ok_or(Failure::NotFound)?;
    whole_page(caller, input).await
}

pub async fn analyse(caller: Caller, headers: HeaderMap, Form(input): Form<Input>) -> Reply {
    if !wants_swap(&headers) {
        return whole_page(caller, input).await;
    }
    Ok(Html(caller.shared.model.run(move || page::results(&input, &input.examine())).await?).into_response())
}

async fn whole_page(caller: Caller, input: Input) -> Reply {
    let shared = caller.shared.clone();
    // The scores in the navigation are not worth losing the learner's code for.
    let visit = Visit::load(caller.clone()).await.unwrap_or_else(|_| Visit::new(caller, None));
    shared.model.run(move || visit.page(|site| page::render(site, &input, &input.examine()))).await?
}
