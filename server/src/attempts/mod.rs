//! Quizzes: showing an attempt, answering in it, and starting the next.
//!
//! A quiz is named by its page's address, such as `chapters/joins`. Its attempts are numbered rounds. A round has no
//! row until its first answer, so reading stores nothing. Exams, practice sets and assignments are begun by a button.

pub mod answer;
pub mod drills;
pub mod lookup;
pub mod pages;
pub mod results;
pub mod retake;
pub mod store;

use std::sync::Arc;

use app::quiz::{Card, CardState, Quiz};
use course::question::{Question, Response, content_id};
use course::{Course, PageKind};
use jiff::Timestamp;
use serde::Serialize;
use uuid::Uuid;

use crate::web::{Caller, Failure, Visit};

/// The questions of an attempt, in order.
#[derive(Clone, Default, Serialize)]
pub struct Sheet {
    id: Uuid,
    pub quiz: String,
    pub version_ids: Vec<Uuid>,
}

/// A row of the view `whole_attempts`, or one that is not stored yet.
#[derive(Default)]
pub struct Attempt {
    pub id: Option<Uuid>,
    pub learner_id: Option<Uuid>,
    pub round: i32,
    pub seed: i64,

    pub sheet: Sheet,
    is_partial: bool,
    is_reset: bool,
    drill_level: Option<u8>,
    pub is_exam: bool,
    pub deadline: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    answers: Vec<Answer>,
    /// A later round or a reset has taken its place.
    is_superseded: bool,
    /// Its question, for a drill that is not stored yet.
    pub fresh_drill: Option<Question>,
}

struct Answer {
    position: usize,
    response: Response,
    key_id: Uuid,
    is_right: bool,
}

/// Whether the questions without an answer are shown with their keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    Open,
    WithKeys,
}

impl Sheet {
    pub fn new<'a>(quiz: &str, questions: impl IntoIterator<Item = &'a Question>) -> Self {
        let version_ids: Vec<Uuid> = questions.into_iter().map(|question| question.version.id).collect();
        Self { id: content_id(&(quiz, &version_ids)), quiz: quiz.to_owned(), version_ids }
    }

    /// The quiz as the course has it now. It is empty if the course has no such quiz.
    fn current(course: &Course, quiz: &str) -> Self {
        Self::new(quiz, questions_of(course, quiz).iter().map(|question| &**question))
    }

    pub fn all_of(course: &Course) -> impl Iterator<Item = Self> {
        let pages = course.all_pages().iter().map(course::Page::quiz_id);
        let cards = course.pages(PageKind::Pitfall).map(|page| format!("cards/{}", page.id));
        let questions = course.practice_questions().map(|(_, question)| format!("questions/{}", question.name));
        let sheets = pages.chain(cards).chain(questions).map(|quiz| Self::current(course, &quiz));
        sheets.filter(|sheet| !sheet.version_ids.is_empty())
    }
}

fn questions_of<'a>(course: &'a Course, quiz: &str) -> &'a [Arc<Question>] {
    let questions = match quiz.split_once('/') {
        Some(("questions", name)) => course.question(name).map(|(_, question)| std::slice::from_ref(question)),
        Some(("cards", id)) => course.page(PageKind::Pitfall, id).map(|page| page.flashcard.as_slice()),
        Some((section, id)) => {
            PageKind::from_section(section).and_then(|kind| course.page(kind, id)).map(course::Page::quiz)
        }
        None => None,
    };
    questions.unwrap_or_default()
}

/// Whether the first answer begins a round. For any other quiz, a made-up form would be a way to its keys.
fn begins_with_an_answer(quiz: &str) -> bool {
    quiz.split_once('/').is_some_and(|(section, _)| {
        matches!(section, "questions" | "cards" | "drills") || PageKind::from_section(section).is_some()
    })
}

impl Attempt {
    pub fn unbegun(caller: &Caller, sheet: Sheet, round: i32) -> Self {
        Self { round, seed: caller.seed(&sheet.quiz, round), sheet, ..Self::default() }
    }

    /// The round after `last`, with the questions that the course has now.
    fn after(visit: &Visit, quiz: &str, last: Option<&Self>) -> Self {
        Self::unbegun(&visit.caller, Sheet::current(&visit.course, quiz), last.map_or(1, |last| last.round + 1))
    }

    fn answer_at(&self, position: usize) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.position == position)
    }

    /// The attempt as its learner saw it. Only wordings and keys that the course no longer has are read from the database.
    pub async fn view(&self, visit: &Visit, blanks: Blanks) -> Result<Quiz, Failure> {
        let mut cards = Vec::new();
        for (position, &version_id) in self.sheet.version_ids.iter().enumerate() {
            let answer = self.answer_at(position);
            let (version, key) = match &self.fresh_drill {
                Some(drill) => (drill.version.clone(), drill.key.clone()),
                None => {
                    store::version_and_key(visit.pool(), &visit.course, version_id, answer.map(|answer| answer.key_id))
                        .await?
                }
            };
            let state = match answer {
                Some(Answer { response, is_right, .. }) => {
                    CardState::Answered { key, response: response.clone(), is_right: *is_right, notice: None }
                }
                None if blanks == Blanks::WithKeys => CardState::Unanswered { key },
                None if visit.course.is_kept_for_exams(&version.history) => CardState::Withdrawn,
                None => CardState::Open,
            };
            cards.push(Card { version, state });
        }
        let current = questions_of(&visit.course, &self.sheet.quiz).iter().map(|question| question.version.id);
        let can_retake = current.len() > 0;
        let is_current = if self.is_partial {
            self.sheet.version_ids.iter().all(|id| current.clone().any(|current| current == *id))
        } else {
            current.eq(self.sheet.version_ids.iter().copied())
        };
        Ok(Quiz {
            id: self.sheet.quiz.clone(),
            round: self.round,
            sheet: self.sheet.id,
            seed: self.seed,
            level: self.drill_level,
            is_outdated: can_retake && !is_current && !self.is_superseded,
            can_retake,
            is_review: false,
            cards,
        })
    }
}

/// The next question of a quiz of one, for the review queue.
pub async fn next_for_review(visit: &Visit, quiz: &str) -> Result<Quiz, Failure> {
    let attempt = if quiz.starts_with("drills/") {
        drills::next_attempt(visit, quiz).await?
    } else {
        match lookup::load(visit.caller.clone(), quiz, lookup::LATEST).await?.1 {
            Some(last) if last.answers.is_empty() && !last.is_reset => last,
            last => Attempt::after(visit, quiz, last.as_ref()),
        }
    };
    Ok(Quiz { is_review: true, ..attempt.view(visit, Blanks::Open).await? })
}
