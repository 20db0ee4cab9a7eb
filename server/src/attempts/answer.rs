//! Grading and storing one answer. It counts once, whole or not at all, and is acknowledged only after the commit.

use std::time::Duration;

use app::quiz::{CardState, Quiz, card_anchor};
use app::{Site, Standings};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect};
use axum::{Extension, Form};
use course::Course;
use course::question::{Fields, Question, Solution, Version};
use uuid::Uuid;

use super::{Answer, Attempt, Sheet, drills, store, title_of};
use crate::content;
use crate::web::{App, Failure, Guest, Reply, Shared, wants_swap};

const LONGEST_WAIT: Duration = Duration::from_secs(10);
const ANSWERED_ELSEWHERE: &str =
    "You answered this in another tab already. That first answer stands, and is shown here.";

/// Which question of which attempt a form is for.
struct Target<'a> {
    quiz: &'a str,
    round: i32,
    sheet: Uuid,
    version: Uuid,
    level: Option<u8>,
}

struct Submission {
    standings: Standings,
    attempt: Attempt,
    /// The question, when it is a drill that is not stored yet.
    drill: Option<Question>,
    position: usize,
}

enum Outcome {
    Stored,
    SentBack(String),
    AnsweredDifferently,
    /// Another request got there between our read and our write.
    LostRace,
}

pub async fn answer(
    State(shared): App,
    Extension(guest): Extension<Guest>,
    headers: HeaderMap,
    Form(fields): Form<Fields>,
) -> Reply {
    let result = tokio::time::timeout(LONGEST_WAIT, handle(&shared, &guest, &fields, wants_swap(&headers))).await;
    result.unwrap_or(Err(Failure::Unavailable)).map_err(|failure| match failure {
        Failure::Unavailable | Failure::NoCookie | Failure::Internal => Failure::Unsaved(Box::new(failure), fields),
        other => other,
    })
}

async fn handle(shared: &Shared, guest: &Guest, fields: &Fields, is_swap: bool) -> Reply {
    let target = Target::read(fields).ok_or(Failure::BadRequest)?;
    if guest.is_new {
        return Err(Failure::NoCookie);
    }
    let course = shared.course();
    // A race can be lost twice: once for the attempt and once for the answer.
    for _ in 0..3 {
        let mut submission = Submission::load(shared, &course, guest, &target).await?;
        match submission.apply(shared, &course, guest, fields).await? {
            Outcome::LostRace => {}
            outcome => return submission.reply(shared, &course, outcome, fields, is_swap).await,
        }
    }
    Err(Failure::Unavailable)
}

impl<'a> Target<'a> {
    fn read(fields: &'a Fields) -> Option<Self> {
        Some(Self {
            quiz: fields.get("quiz").filter(|quiz| !quiz.contains('\0'))?,
            round: fields.get("round")?.parse().ok().filter(|&round| round > 0)?,
            sheet: fields.get("sheet")?.parse().ok()?,
            version: fields.get("version")?.parse().ok()?,
            level: fields.get("level").and_then(|level| level.parse().ok()),
        })
    }
}

impl Submission {
    async fn load(shared: &Shared, course: &Course, guest: &Guest, target: &Target<'_>) -> Result<Self, Failure> {
        let (standings, stored) = store::load(&shared.pool, guest, target.quiz, target.round).await?;
        let (attempt, drill) = match (stored, target.level) {
            (Some(attempt), _) if attempt.round == target.round => (attempt, None),
            (earlier, _) if earlier.as_ref().map_or(0, |earlier| earlier.round) + 1 != target.round => {
                return Err(Failure::QuestionChanged);
            }
            (_, Some(level)) => drills::generate(guest, target.quiz, target.round, level)
                .map(|(attempt, drill)| (attempt, Some(drill)))
                .ok_or(Failure::BadRequest)?,
            // The learner may have opened the page before an edit. The attempt gets the questions that they saw.
            _ => {
                let current = Some(Sheet::current(course, target.quiz)).filter(|sheet| sheet.id == target.sheet);
                let sheet = if current.is_some() {
                    current
                } else {
                    store::sheet(&shared.pool, target.sheet, target.quiz).await?
                };
                (Attempt::unbegun(guest, sheet.ok_or(Failure::QuestionChanged)?, target.round), None)
            }
        };
        let position =
            attempt.sheet.version_ids.iter().position(|&id| id == target.version).ok_or(Failure::QuestionChanged)?;
        Ok(Self { standings, attempt, drill, position })
    }

    async fn apply(
        &mut self,
        shared: &Shared,
        course: &Course,
        guest: &Guest,
        fields: &Fields,
    ) -> Result<Outcome, Failure> {
        let version_id = self.attempt.sheet.version_ids[self.position];
        let known = course.question_of_version(version_id).map(|question| &**question).or(self.drill.as_ref());
        let (version, key) = store::version_and_key(&shared.pool, known, version_id, None).await?;
        let response = version.shown.input.read(fields);
        if let Some(first) = self.attempt.answer_at(self.position) {
            return Ok(if response.as_ref() == Ok(&first.response) {
                Outcome::Stored
            } else {
                Outcome::AnsweredDifferently
            });
        }
        let response = match response {
            Ok(response) => response,
            Err(message) => return Ok(Outcome::SentBack(message.to_owned())),
        };
        let is_right = if matches!(key.key.solution, Solution::Rewrite(_)) {
            let (key, response) = (key.clone(), response.clone());
            match shared.compute(move || key.key.hint(&response)).await? {
                Some(hint) if fields.get("give_up").is_none() => return Ok(Outcome::SentBack(hint)),
                hint => hint.is_none(),
            }
        } else {
            key.key.accepts(&response)
        };

        let answer = Answer { position: self.position, response, key_id: key.id, is_right };
        if !self.store(shared, guest, &version, &answer).await? {
            return Ok(Outcome::LostRace);
        }
        if self.attempt.is_latest || !self.standings.0.contains_key(&version.history) {
            self.standings.0.insert(version.history.clone(), is_right);
        }
        self.attempt.answers.push(answer);
        Ok(Outcome::Stored)
    }

    async fn store(
        &mut self,
        shared: &Shared,
        guest: &Guest,
        version: &Version,
        answer: &Answer,
    ) -> sqlx::Result<bool> {
        if let Some(id) = self.attempt.id {
            return store::record(&shared.pool, id, version, answer, self.attempt.is_latest).await;
        }
        let mut transaction = shared.pool.begin().await?;
        if let Some(drill) = &self.drill {
            content::store::save_questions(&mut transaction, [drill].into_iter()).await?;
            content::store::save_sheets(&mut transaction, std::slice::from_ref(&self.attempt.sheet)).await?;
        }
        let Some(id) = store::begin(&mut transaction, guest, &self.attempt).await? else { return Ok(false) };
        store::record(&mut *transaction, id, version, answer, self.attempt.is_latest).await?;
        transaction.commit().await?;
        self.attempt.id = Some(id);
        Ok(true)
    }

    async fn reply(self, shared: &Shared, course: &Course, outcome: Outcome, fields: &Fields, is_swap: bool) -> Reply {
        let Self { standings, attempt, drill, position } = self;
        if let (Outcome::Stored, Some(id), false) = (&outcome, attempt.id, is_swap) {
            let is_on_its_page =
                attempt.is_latest && attempt.drill_level.is_none() && title_of(course, &attempt.sheet.quiz).is_some();
            let page = if is_on_its_page { course::encode_path(&attempt.sheet.quiz) } else { format!("attempts/{id}") };
            return Ok(Redirect::to(&format!("/{page}#{}", card_anchor(position))).into_response());
        }
        let mut quiz: Quiz = attempt.view(&shared.pool, course, drill.as_ref()).await?;
        let status = match (outcome, &mut quiz.cards[position].state) {
            (Outcome::SentBack(message), state) => {
                *state = CardState::SentBack { fields: fields.clone(), message };
                StatusCode::UNPROCESSABLE_ENTITY
            }
            (Outcome::AnsweredDifferently, CardState::Answered { notice, .. }) => {
                *notice = Some(ANSWERED_ELSEWHERE);
                StatusCode::CONFLICT
            }
            _ => StatusCode::OK,
        };
        let site = Site { course, standings: &standings };
        Ok((
            status,
            Html(if is_swap {
                quiz.changes(site, position)
            } else {
                app::pages::question::sent_back(site, &quiz, position)
            }),
        )
            .into_response())
    }
}
