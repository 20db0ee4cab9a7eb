//! Quizzes: showing an attempt, answering in it, and starting the next.
//!
//! A quiz is named by its page's address, such as `chapters/joins`. Its attempts are numbered rounds. The first round
//! has no row until its first answer, so reading stores nothing.

pub mod answer;
pub mod drills;
pub mod pages;
pub mod retake;
mod store;

use std::sync::Arc;

use app::quiz::{Card, CardState, Quiz};
use course::question::{Question, Response, content_id};
use course::{Course, PageKind};
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use uuid::Uuid;

use crate::web::{Failure, Guest};

/// The questions of an attempt, in order.
#[derive(Clone, Serialize)]
pub struct Sheet {
    id: Uuid,
    quiz: String,
    version_ids: Vec<Uuid>,
}

struct Attempt {
    /// `None` until it is stored.
    id: Option<Uuid>,
    round: i32,
    seed: i64,
    sheet: Sheet,
    is_partial: bool,
    drill_level: Option<u8>,
    is_latest: bool,
    answers: Vec<Answer>,
}

#[derive(Debug, Deserialize)]
struct Answer {
    position: usize,
    response: Response,
    key_id: Uuid,
    is_right: bool,
}

impl Sheet {
    fn new(quiz: &str, version_ids: Vec<Uuid>) -> Self {
        Self { id: content_id(&(quiz, &version_ids)), quiz: quiz.to_owned(), version_ids }
    }

    /// The quiz as the course has it now. It is empty if the course has no such quiz.
    fn current(course: &Course, quiz: &str) -> Self {
        Self::new(quiz, questions_of(course, quiz).iter().map(|question| question.version.id).collect())
    }

    pub fn all_of(course: &Course) -> impl Iterator<Item = Self> {
        let pages = course.all_pages().iter().map(|page| format!("{}/{}", page.kind.section(), page.id));
        let questions = course.practice_questions().map(|question| format!("questions/{}", question.name));
        pages.chain(questions).map(|quiz| Self::current(course, &quiz)).filter(|sheet| !sheet.version_ids.is_empty())
    }
}

fn questions_of<'a>(course: &'a Course, quiz: &str) -> &'a [Arc<Question>] {
    let questions = match quiz.split_once('/') {
        Some(("questions", name)) => course.question(name).map(|(_, question)| std::slice::from_ref(question)),
        Some((section, id)) => {
            PageKind::from_section(section).and_then(|kind| course.page(kind, id)).map(course::Page::quiz)
        }
        None => None,
    };
    questions.unwrap_or_default()
}

/// The title of the quiz's page, if the course still has it.
pub fn title_of(course: &Course, quiz: &str) -> Option<String> {
    match quiz.split_once('/')? {
        ("questions", name) => course.question(name).map(|(_, question)| question.listing.title.clone()),
        ("drills", id) => course::drills::Kind::find(id).map(|kind| kind.title.to_owned()),
        (section, id) => course.page(PageKind::from_section(section)?, id).map(|page| page.title.clone()),
    }
}

impl Attempt {
    fn unbegun(guest: &Guest, sheet: Sheet, round: i32) -> Self {
        Self {
            id: None,
            round,
            seed: guest.seed(&sheet.quiz, round),
            sheet,
            is_partial: false,
            drill_level: None,
            is_latest: true,
            answers: Vec::new(),
        }
    }

    fn answer_at(&self, position: usize) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.position == position)
    }

    /// The attempt as its learner saw it. Only wordings and keys that the course no longer has are read from the database.
    async fn view(&self, pool: &PgPool, course: &Course, fresh_drill: Option<&Question>) -> Result<Quiz, Failure> {
        let mut cards = Vec::new();
        for (position, &version_id) in self.sheet.version_ids.iter().enumerate() {
            let answer = self.answer_at(position);
            let known = course.question_of_version(version_id).map(|question| &**question).or(fresh_drill);
            let (version, key) =
                store::version_and_key(pool, known, version_id, answer.map(|answer| answer.key_id)).await?;
            let answered = |answer: &Answer| CardState::Answered {
                key,
                response: answer.response.clone(),
                is_right: answer.is_right,
                notice: None,
            };
            cards.push(Card { version, state: answer.map_or(CardState::Open, answered) });
        }
        let current = Sheet::current(course, &self.sheet.quiz);
        let is_current = if self.is_partial {
            self.sheet.version_ids.iter().all(|id| current.version_ids.contains(id))
        } else {
            self.sheet.id == current.id
        };
        Ok(Quiz {
            id: self.sheet.quiz.clone(),
            round: self.round,
            sheet: self.sheet.id,
            seed: self.seed,
            level: self.drill_level,
            is_outdated: !is_current && self.is_latest && !current.version_ids.is_empty(),
            cards,
        })
    }
}
