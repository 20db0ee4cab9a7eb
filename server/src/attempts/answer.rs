//! Grading and storing one answer. It counts once, whole or not at all, and is acknowledged only after the commit.

use app::quiz::{CardState, card_anchor};
use axum::Form;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse};
use course::question::{Fields, Response, Solution, Version};
use uuid::Uuid;

use super::{Answer, Attempt, Blanks, Sheet, begins_with_an_answer, drills, lookup, questions_of, store};
use crate::content;
use crate::web::{Caller, Failure, Reply, Visit, redirect, wants_swap};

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
    visit: Visit,
    attempt: Attempt,
    position: usize,
}

enum Outcome {
    Stored,
    SentBack(String),
    AnsweredDifferently,
    /// Another request got there between our read and our write.
    LostRace,
}

pub async fn answer(caller: Caller, headers: HeaderMap, Form(fields): Form<Fields>) -> Reply {
    let target = Target::read(&fields).ok_or(Failure::BadRequest)?;
    if caller.is_new {
        return Err(Failure::NoCookie);
    }
    // A race can be lost twice: once for the attempt and once for the answer.
    for _ in 0..3 {
        let mut submission = Submission::load(caller.clone(), &target).await?;
        match submission.apply(&fields).await? {
            Outcome::LostRace => {}
            outcome => return submission.reply(outcome, &fields, wants_swap(&headers)).await,
        }
    }
    Err(Failure::Unavailable)
}

impl<'a> Target<'a> {
    fn read(fields: &'a Fields) -> Option<Self> {
        Some(Self {
            quiz: fields.get("quiz").filter(|quiz| !quiz.contains('\0'))?,
            round: fields.parsed("round").filter(|&round| round > 0)?,
            sheet: fields.parsed("sheet")?,
            version: fields.parsed("version")?,
            level: fields.parsed("level"),
        })
    }
}

impl Submission {
    async fn load(caller: Caller, target: &Target<'_>) -> Result<Self, Failure> {
        let (visit, stored) = lookup::load(caller, target.quiz, target.round).await?;
        let attempt = match (stored, target.level) {
            (Some(attempt), _) if attempt.is_exam => return Err(Failure::BadRequest),
            (Some(attempt), _) if attempt.round == target.round => attempt,
            (None, _) if visit.visitor.name.is_none() && target.quiz.starts_with("assignments/") => {
                return Err(Failure::SignIn);
            }
            (earlier, _)
                if !begins_with_an_answer(target.quiz)
                    || earlier.as_ref().map_or(0, |earlier| earlier.round) + 1 != target.round =>
            {
                return Err(Failure::QuestionChanged);
            }
            (_, Some(level)) => {
                drills::generate(&visit.caller, target.quiz, target.round, level).ok_or(Failure::BadRequest)?
            }
            // The learner may have opened the page before an edit. The attempt gets the questions that they saw.
            _ => {
                let sheet = match Sheet::current(&visit.course, target.quiz) {
                    current if current.id == target.sheet => Some(current),
                    _ => store::sheet(visit.pool(), target.sheet, target.quiz).await?,
                };
                Attempt::unbegun(&visit.caller, sheet.ok_or(Failure::QuestionChanged)?, target.round)
            }
        };
        let position =
            attempt.sheet.version_ids.iter().position(|&id| id == target.version).ok_or(Failure::QuestionChanged)?;
        Ok(Self { visit, attempt, position })
    }

    async fn apply(&mut self, fields: &Fields) -> Result<Outcome, Failure> {
        let Self { visit, attempt, position } = &*self;
        let (version, key) = match &attempt.fresh_drill {
            Some(drill) => (drill.version.clone(), drill.key.clone()),
            None => {
                store::version_and_key(visit.pool(), &visit.course, attempt.sheet.version_ids[*position], None).await?
            }
        };
        let response = version.shown.input.read(fields);
        if let Some(first) = attempt.answer_at(*position) {
            let is_same = response.as_ref() == Ok(&first.response);
            return Ok(if is_same { Outcome::Stored } else { Outcome::AnsweredDifferently });
        }
        // It was a practice question when the page was opened, and its key is a secret now.
        if visit.course.is_kept_for_exams(&version.history) {
            return Err(Failure::QuestionChanged);
        }
        let response = match response {
            Ok(response) => response,
            Err(message) => return Ok(Outcome::SentBack(message.to_owned())),
        };
        let is_right = if matches!(key.key.solution, Solution::Rewrite(_)) {
            let (key, response) = (key.clone(), response.clone());
            match visit.caller.shared.model.run(move || key.key.hint(&response)).await? {
                Some(hint) if fields.get("give_up").is_none() => return Ok(Outcome::SentBack(hint)),
                hint => hint.is_none(),
            }
        } else {
            key.key.accepts(&response)
        };
        self.store(&version, Answer { position: self.position, response, key_id: key.id, is_right }).await
    }

    async fn store(&mut self, version: &Version, answer: Answer) -> Result<Outcome, Failure> {
        let Self { visit, attempt, .. } = self;
        // An answer from an old tab replaces no standing.
        let standing = visit.course.item(&version.history).and_then(|item| visit.visitor.standings.latest(item));
        let is_counted = !attempt.is_superseded || standing.is_none();
        let stored = match (visit.visitor.id, &attempt.fresh_drill) {
            (Some(learner), None) => {
                store::record(visit.pool(), learner, attempt, version, &answer, is_counted).await?
            }
            _ => {
                let mut transaction = visit.pool().begin().await?;
                let learner = visit.learner(&mut *transaction).await?;
                if let Some(drill) = &attempt.fresh_drill {
                    content::store::save_questions(&mut transaction, [drill].into_iter()).await?;
                    content::store::save_sheets(&mut transaction, std::slice::from_ref(&attempt.sheet)).await?;
                }
                let stored = store::record(&mut *transaction, learner, attempt, version, &answer, is_counted).await?;
                if stored.is_some() {
                    transaction.commit().await?;
                }
                stored
            }
        };
        let Some((id, standings)) = stored else { return Ok(Outcome::LostRace) };
        (attempt.id, visit.visitor.standings) = (Some(id), standings);
        attempt.answers.push(answer);
        Ok(Outcome::Stored)
    }

    /// Where the question is seen by a browser without scripts.
    fn address(&self, is_review: bool) -> String {
        let Self { visit, attempt, position } = self;
        let is_flashcard =
            attempt.answer_at(*position).is_some_and(|answer| matches!(answer.response, Response::Recalled(_)));
        let is_on_its_page = !attempt.is_superseded && !questions_of(&visit.course, &attempt.sheet.quiz).is_empty();
        let page = match attempt.id {
            Some(id) if is_review && !is_flashcard => format!("attempts/{id}?review=yes"),
            _ if is_review => return "/review".to_owned(),
            Some(id) if !is_on_its_page => format!("attempts/{id}"),
            _ => course::encode_path(&attempt.sheet.quiz),
        };
        format!("/{page}#{}", card_anchor(*position))
    }

    async fn reply(self, outcome: Outcome, fields: &Fields, is_swap: bool) -> Reply {
        let is_review = fields.get("review").is_some();
        if let (Outcome::Stored, false) = (&outcome, is_swap) {
            return redirect(&self.address(is_review));
        }
        let mut quiz = self.attempt.view(&self.visit, Blanks::Open).await?;
        quiz.is_review = is_review;
        let status = match (outcome, &mut quiz.cards[self.position].state) {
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
        let html = if is_swap {
            quiz.changes(self.visit.site(), self.position)
        } else {
            app::pages::question::sent_back(self.visit.site(), &quiz, self.position, self.address(is_review))
        };
        Ok((status, Html(html)).into_response())
    }
}
