//! Spaced repetition. The schedule is replayed from the log whenever it is needed, so the two cannot disagree.

use std::collections::{BTreeMap, HashMap};

use fsrs::{FSRS, FSRSItem, FSRSReview};
use itertools::Itertools;
use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use super::Tally;
use crate::drills::KINDS;
use crate::{Course, Page, PageKind};

/// An item comes back when the chance of recalling it has fallen to this.
const RETENTION: f32 = 0.9;
const LONGEST_INTERVAL_DAYS: f32 = 365.0;
const NEW_FLASHCARDS_A_DAY: usize = 5;
/// FSRS's ratings.
const AGAIN: u32 = 1;
const GOOD: u32 = 3;

pub struct Logged {
    pub item: usize,
    pub at: Timestamp,
    pub is_right: bool,
    pub is_counted: bool,
}

pub struct Memory {
    pub first_day: Date,
    pub due: Date,
    pub tally: Tally,
    last_answer: Timestamp,
    /// It was answered more than once today, and is still missed.
    is_stubborn: bool,
}

pub struct Schedule {
    pub today: Date,
    /// The answers of each day that has any.
    pub activity: BTreeMap<Date, Tally>,
    memories: HashMap<usize, Memory>,
}

/// What there is to review. Each entry is the id of a quiz of one question.
pub struct Queue {
    pub due: Vec<String>,
    /// How many come due on each later day.
    pub later: BTreeMap<Date, usize>,
}

impl Schedule {
    /// `log` has each item's answers together, oldest first. Days are calendar days in `zone`.
    pub fn replay(log: &[Logged], zone: &TimeZone, now: Timestamp) -> Self {
        let day_of = |at: Timestamp| (at.as_second() + i64::from(zone.to_offset(at).seconds())).div_euclid(86_400);
        let date_of = |day: i64| date(1970, 1, 1).saturating_add(day.days());
        let (fsrs, mut activity, mut memories) = (FSRS::default(), BTreeMap::<i64, Tally>::new(), HashMap::new());
        for answers in log.chunk_by(|a, b| a.item == b.item) {
            let (mut reviews, mut span) = (Vec::with_capacity(answers.len()), None);
            for answer in answers {
                let day = day_of(answer.at);
                activity.entry(day).or_default().add(Some(answer.is_right));
                if answer.is_counted {
                    let (first_day, last_day, _) = span.unwrap_or((day, day, answer));
                    let rating = if answer.is_right { GOOD } else { AGAIN };
                    reviews.push(FSRSReview { rating, delta_t: (day - last_day).max(0) as u32 });
                    span = Some((first_day, day.max(last_day), answer));
                }
            }
            let Some((first_day, last_day, last)) = span else { continue };
            let is_stubborn = last_day == day_of(now) && reviews.len() > 1 && reviews[reviews.len() - 1].delta_t == 0;
            // What was missed stays due until it is got right.
            let state = last.is_right.then(|| fsrs.memory_state(FSRSItem { reviews }, None).ok()).flatten();
            let interval = state.map_or(0.0, |state| {
                fsrs.next_interval(Some(state.stability), RETENTION, GOOD).round().clamp(1.0, LONGEST_INTERVAL_DAYS)
            });
            let (first_day, due) = (date_of(first_day), date_of(last_day + interval as i64));
            let tally = answers.iter().filter(|answer| answer.is_counted).map(|answer| Some(answer.is_right)).collect();
            memories.insert(last.item, Memory { first_day, due, tally, last_answer: last.at, is_stubborn });
        }
        let activity = activity.into_iter().map(|(day, tally)| (date_of(day), tally)).collect();
        Self { today: date_of(day_of(now)), activity, memories }
    }

    pub fn memory(&self, course: &Course, history: &str) -> Option<&Memory> {
        self.memories.get(&course.item(history)?)
    }

    /// What has waited longest comes first, so an item that is missed again goes to the back, behind the new cards too.
    pub fn queue(&self, course: &Course) -> Queue {
        let questions = course.practice_questions().map(|(_, question)| ("questions", &*question.name, &**question));
        let flashcards = course.pages(PageKind::Pitfall).flat_map(|page| &page.flashcard);
        let written = questions
            .chain(flashcards.map(|card| ("cards", &*card.name, &**card)))
            .filter_map(|(section, id, question)| Some((self.memory(course, &question.version.history)?, section, id)));
        let drills = KINDS.iter().filter_map(|kind| Some((self.memory(course, &kind.history())?, "drills", kind.id)));
        let (due, later): (Vec<_>, Vec<_>) = written.chain(drills).partition(|(memory, ..)| memory.due <= self.today);
        let (stubborn, due): (Vec<_>, Vec<_>) = due
            .into_iter()
            .sorted_by_key(|(memory, ..)| memory.last_answer)
            .partition(|(memory, ..)| memory.is_stubborn);
        let quiz = |(_, section, id): (&Memory, &str, &str)| format!("{section}/{id}");
        let new = self.new_flashcards(course).map(|page| format!("cards/{}", page.id));
        Queue {
            due: due.into_iter().map(quiz).chain(new).chain(stubborn.into_iter().map(quiz)).collect(),
            later: later.into_iter().map(|(memory, ..)| memory.due).counts().into_iter().collect(),
        }
    }

    /// A pair's flashcard joins once the learner has answered a question on it or on its chapter.
    fn new_flashcards<'a>(&self, course: &'a Course) -> impl Iterator<Item = &'a Page> {
        let memory = |page: &Page| self.memory(course, &page.flashcard.as_ref()?.version.history);
        let is_begun =
            |page: &Page| page.quiz().iter().any(|question| self.memory(course, &question.version.history).is_some());
        let pairs = || course.pages(PageKind::Pitfall);
        let met_today = pairs().filter_map(memory).filter(|memory| memory.first_day == self.today).count();
        pairs()
            .filter(move |page| {
                memory(page).is_none() && (is_begun(page) || course.chapter_of(page).is_some_and(is_begun))
            })
            .take(NEW_FLASHCARDS_A_DAY.saturating_sub(met_today))
    }
}
