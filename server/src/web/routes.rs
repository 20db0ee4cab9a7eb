//! Every address. The handlers check who is asking; a test calls each route here as every kind of visitor.

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::csrf::CsrfLayer;

use super::limits::{LARGEST_FORM, LARGEST_UPLOAD};
use super::{Reply, Shared, assets, caller, compression, failure};
use crate::{accounts, attempts, classes, exams, insight, publishing, study, tools};

type Routes = Router<Arc<Shared>>;

pub fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .merge(learning())
        .merge(accounts())
        .merge(teaching())
        .merge(publishing())
        .route_layer(from_fn_with_state(shared.clone(), caller::identify))
        .route("/assets/{name}", get(assets::asset))
        .route("/files/{*path}", get(assets::image))
        .route("/healthz", get(health))
        .layer((
            compression::layer(),
            from_fn_with_state(shared.clone(), failure::guard),
            CatchPanicLayer::new(),
            CsrfLayer::new(),
            DefaultBodyLimit::max(LARGEST_FORM),
        ))
        .with_state(shared)
}

fn learning() -> Routes {
    Router::new()
        .route("/", get(study::home::page))
        .route("/plan", post(study::home::set_exam_date))
        .route("/pitfalls", get(attempts::pages::pitfalls))
        .route("/chapters/{id}", get(attempts::pages::chapter))
        .route("/pitfalls/{id}", get(attempts::pages::pitfall))
        .route("/practice/{id}", get(attempts::pages::practice))
        .route("/questions/{id}", get(attempts::pages::question))
        .route("/attempts/{id}", get(attempts::pages::attempt))
        .route("/attempts", post(attempts::retake::retake))
        .route("/answers", post(attempts::answer::answer))
        .route("/drills", get(attempts::drills::list))
        .route("/drills/{id}", get(attempts::drills::next))
        .route("/report/{version}", get(insight::reports::form).post(insight::reports::send))
        .route("/review", get(study::review::next))
        .route("/review/mistakes", get(study::review::notebook))
        .route("/progress", get(study::progress::page))
        .route("/progress/reset/{id}", get(study::reset::confirm).post(study::reset::reset))
        .route("/exams", get(exams::start::list).post(exams::start::exam))
        .route("/practice", post(exams::start::practice))
        .route("/exams/{id}", get(exams::pages::open).post(exams::save::save))
        .route("/exams/{id}/finish", post(exams::finish::hand_in))
        .route("/join/{code}", get(classes::membership::invite).post(classes::membership::join))
        .route("/classes/{class}", get(classes::membership::page))
        .route("/classes/{class}/leave", post(classes::membership::leave))
        .route("/assignments/{id}", post(classes::membership::start))
        .route("/search", get(tools::search::page))
        .route("/playground", get(tools::playground::open).post(tools::playground::analyse))
        .route("/labs", get(tools::labs::timeline))
        .route("/labs/windows", get(tools::labs::four_windows))
        .route("/labs/tasks", get(tools::labs::tasks))
}

fn accounts() -> Routes {
    Router::new()
        .route("/sign-up", get(accounts::sign_up::form).post(accounts::sign_up::submit))
        .route("/sign-in", get(accounts::sign_in::form).post(accounts::sign_in::submit))
        .route("/sign-out", post(accounts::sign_in::sign_out))
        .route("/invitations/{token}", get(accounts::sign_up::invitation).post(accounts::sign_up::accept))
        .route("/password/{token}", get(accounts::settings::password_form).post(accounts::settings::set_password))
        .route("/account", get(accounts::settings::page))
        .route("/account/merge", get(accounts::merge::offer).post(accounts::merge::accept))
        .route("/account/password", post(accounts::settings::change_password))
        .route("/account/delete", post(accounts::settings::delete))
        .route("/account/data.json", get(accounts::download::everything))
}

fn teaching() -> Routes {
    Router::new()
        .route("/teach", get(classes::manage::list))
        .route("/teach/classes", post(classes::manage::create))
        .route("/teach/classes/{class}", get(classes::overview::page))
        .route("/teach/classes/{class}/results.csv", get(classes::spreadsheet::results))
        .route("/teach/classes/{class}/link", post(classes::manage::renew_link))
        .route("/teach/classes/{class}/delete", post(classes::manage::delete))
        .route("/teach/classes/{class}/assignments", post(classes::assignments::create))
        .route(
            "/teach/classes/{class}/assignments/{id}",
            get(classes::assignments::page).post(classes::assignments::move_due_date),
        )
        .route("/teach/classes/{class}/assignments/{id}/withdraw", post(classes::assignments::withdraw))
        .route("/teach/classes/{class}/learners/{learner}", get(classes::learners::page))
        .route("/teach/classes/{class}/learners/{learner}/remove", post(classes::learners::remove))
        .route("/teach/classes/{class}/attempts/{id}", get(classes::learners::attempt))
        .route("/teach/questions", get(insight::statistics::list))
        .route("/teach/questions/{history}", get(insight::statistics::question))
        .route("/teach/questions/{history}/regrade", get(insight::regrade::preview).post(insight::regrade::apply))
        .route("/teach/reports/{id}", post(insight::reports::resolve))
        .route("/teach/people", get(accounts::admin::people))
        .route("/teach/people/{learner}/role", post(accounts::admin::set_role))
        .route("/teach/people/{learner}/password-link", post(accounts::admin::password_link))
        .route("/teach/invitations", post(accounts::admin::invite))
        .route("/teach/sign-up", post(accounts::admin::set_sign_up))
}

fn publishing() -> Routes {
    let uploads = DefaultBodyLimit::max(LARGEST_UPLOAD);
    Router::new()
        .route("/teach/pages", get(publishing::list::page))
        .route("/teach/pages/edit", get(publishing::editor::open).post(publishing::editor::submit))
        .route("/teach/pages/history", get(publishing::history::page))
        .route("/teach/pages/upload", post(publishing::upload::files).layer(uploads))
        .route("/teach/images/delete", post(publishing::upload::delete_image))
        .route("/teach/exchange", get(publishing::exchange::page))
        .route("/teach/exchange/import", post(publishing::exchange::import).layer(uploads))
        .route("/teach/exchange/course.zip", get(publishing::exchange::course))
        .route("/teach/exchange/questions.gift", get(publishing::exchange::gift))
        .route("/teach/exchange/flashcards.txt", get(publishing::exchange::anki))
}

async fn health(State(shared): State<Arc<Shared>>) -> Reply {
    sqlx::query!("SELECT id FROM installation").fetch_one(&shared.pool).await?;
    Ok("ok\n".into_response())
}
