//! Drills. Each is a round of its kind's quiz, made from the round's seed and stored whole when it is answered.

use app::pages::drills as pages;
use axum::extract::Path;
use course::drills::{Kind, LEVELS, next_level};

use super::{Attempt, Blanks, Sheet};
use crate::web::{Caller, Failure, Reply, Visit};

pub async fn list(visit: Visit) -> Reply {
    visit.page(pages::list)
}

pub async fn next(visit: Visit, Path(id): Path<String>) -> Reply {
    let kind = Kind::find(&id).ok_or(Failure::NotFound)?;
    let view = next_attempt(&visit, &format!("drills/{id}")).await?.view(&visit, Blanks::Open).await?;
    visit.page(|site| pages::one(site, kind, &view))
}

pub(super) async fn next_attempt(visit: &Visit, quiz: &str) -> Result<Attempt, Failure> {
    let recent = sqlx::query!(
        r#"SELECT round, drill_level AS "level!", is_right, is_reset
           FROM (SELECT * FROM attempts WHERE learner_id = $1 AND quiz = $2 ORDER BY round DESC LIMIT 3) AS attempts
           JOIN responses ON attempt_id = attempts.id
           ORDER BY round DESC"#,
        visit.visitor.id,
        quiz,
    )
    .fetch_all(visit.pool())
    .await?;
    let marks: Vec<_> =
        recent.iter().take_while(|row| !row.is_reset).map(|row| (row.level as u8, row.is_right)).collect();
    generate(&visit.caller, quiz, recent.first().map_or(1, |row| row.round + 1), next_level(&marks))
        .ok_or(Failure::NotFound)
}

pub fn generate(caller: &Caller, quiz: &str, round: i32, level: u8) -> Option<Attempt> {
    let kind = Kind::find(quiz.strip_prefix("drills/")?).filter(|_| (1..=LEVELS).contains(&level))?;
    let question = kind.generate(level, caller.seed(quiz, round).cast_unsigned()).question;
    let attempt = Attempt::unbegun(caller, Sheet::new(quiz, [&question]), round);
    Some(Attempt { drill_level: Some(level), fresh_drill: Some(question), ..attempt })
}
