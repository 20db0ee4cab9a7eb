//! Resetting a chapter. Its answers stay in the log with their marks, and stop counting.

use axum::extract::Path;
use course::PageKind;
use course::drills::KINDS;

use crate::web::{Failure, Reply, Visit, redirect};

pub async fn confirm(visit: Visit, Path(id): Path<String>) -> Reply {
    let page = visit.course.page(PageKind::Chapter, &id).ok_or(Failure::NotFound)?;
    visit.page(|site| app::pages::progress::confirm_reset(site, page))
}

pub async fn reset(visit: Visit, Path(id): Path<String>) -> Reply {
    let course = &visit.course;
    course.page(PageKind::Chapter, &id).ok_or(Failure::NotFound)?;
    let Some(learner) = visit.visitor.id else { return redirect("/progress") };
    let (mut quizzes, mut histories) = (Vec::new(), Vec::new());
    for page in course.family(&id) {
        quizzes.push(page.quiz_id());
        quizzes.extend(page.quiz().iter().map(|question| format!("questions/{}", question.name)));
        histories.extend(page.quiz().iter().chain(&page.flashcard).map(|question| question.version.history.clone()));
    }
    for kind in KINDS.iter().filter(|kind| kind.chapter == id) {
        quizzes.push(format!("drills/{}", kind.id));
        histories.push(kind.history());
    }
    let items: Vec<i32> = histories.iter().filter_map(|history| Some(course.item(history)? as i32)).collect();

    let mut transaction = visit.pool().begin().await?;
    sqlx::query!("SELECT FROM learners WHERE id = $1 FOR NO KEY UPDATE", learner).execute(&mut *transaction).await?;
    sqlx::query!(
        "WITH set_aside AS (UPDATE attempts SET is_reset = true WHERE learner_id = $1 AND quiz = ANY($2) AND NOT is_reset)
         UPDATE responses SET is_counted = false WHERE learner_id = $1 AND item = ANY($3) AND is_counted",
        learner,
        &quizzes,
        &items,
    )
    .execute(&mut *transaction)
    .await?;
    super::replay_standings(&mut *transaction, learner, &items).await?;
    transaction.commit().await?;
    redirect("/progress")
}
