//! Choosing the questions of an exam or a practice set. Each draw spreads evenly over the chapters.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

use super::Standings;
use crate::question::{Input, Question};
use crate::{Course, Page};

pub struct Format {
    pub id: &'static str,
    pub title: &'static str,
    pub questions: usize,
    /// The diagnostic has no time limit.
    pub minutes: Option<i32>,
}

pub static FORMATS: [Format; 3] = [
    Format { id: "full", title: "Full mock exam", questions: 60, minutes: Some(90) },
    Format { id: "short", title: "Short mock exam", questions: 20, minutes: Some(30) },
    Format { id: "diagnostic", title: "Diagnostic", questions: 20, minutes: None },
];

/// Empty lists leave nothing out.
pub struct Practice<'a> {
    pub chapters: Vec<&'a str>,
    pub kinds: Vec<&'a str>,
    pub scope: Scope,
    pub count: usize,
}

#[derive(Clone, Copy)]
pub enum Scope {
    /// The missed questions first, then the unseen, then the rest.
    Any,
    Unseen,
    Missed,
}

impl Format {
    pub fn find(id: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.id == id)
    }

    /// Unseen questions come first. The diagnostic puts covering the chapters above that, and keeps their order.
    pub fn draw<'a>(&self, course: &'a Course, standings: &Standings, seed: u64) -> Vec<&'a Question> {
        let is_seen = |question: &Question| {
            course.item(&question.version.history).is_some_and(|item| standings.first(item).is_some())
        };
        let mut dice = Rng::with_seed(seed);
        let mut pool = shuffled(course, &mut dice, |_, question| suits_an_exam(question));
        if self.minutes.is_some() {
            let mut drawn = spread(course, pool, self.questions, |question| is_seen(question).into());
            dice.shuffle(&mut drawn);
            return drawn;
        }
        pool.sort_by_cached_key(|(page, question)| (course.chapter_place(page), is_seen(question)));
        spread(course, pool, self.questions, |_| 0)
    }
}

/// A rewrite is checked as often as the learner likes, which an exam does not allow.
pub fn suits_an_exam(question: &Question) -> bool {
    !matches!(question.version.shown.input, Input::Rewrite { .. })
}

impl Practice<'_> {
    pub fn draw<'a>(&self, course: &'a Course, standings: &Standings, seed: u64) -> Vec<&'a Question> {
        let is_wanted = |page: &Page, question: &Question| {
            let chapter = course.chapter_of(page).map(|chapter| chapter.id.as_str());
            (self.chapters.is_empty() || chapter.is_some_and(|chapter| self.chapters.contains(&chapter)))
                && (self.kinds.is_empty() || self.kinds.contains(&question.listing.kind))
                && match self.scope {
                    Scope::Any => true,
                    Scope::Unseen => standings.of(course, question).is_none(),
                    Scope::Missed => standings.of(course, question) == Some(false),
                }
        };
        let tier = |question: &Question| standings.of(course, question).map_or(1, |is_right| 2 * u8::from(is_right));
        spread(course, shuffled(course, &mut Rng::with_seed(seed), is_wanted), self.count, tier)
    }
}

fn shuffled<'a>(
    course: &'a Course,
    dice: &mut Rng,
    is_wanted: impl Fn(&Page, &Question) -> bool,
) -> Vec<(&'a Page, &'a Question)> {
    let questions = course.practice_questions().map(|(page, question)| (page, &**question));
    let mut pool = questions.filter(|(page, question)| is_wanted(page, question)).collect_vec();
    dice.shuffle(&mut pool);
    pool
}

/// Takes from the lowest tier first, and within a tier from each chapter in turn.
fn spread<'a>(
    course: &Course,
    pool: Vec<(&Page, &'a Question)>,
    count: usize,
    tier: impl Fn(&Question) -> u8,
) -> Vec<&'a Question> {
    let mut turns: HashMap<_, usize> = HashMap::new();
    let ranked = pool.into_iter().map(|(page, question)| {
        let tier = tier(question);
        let turn = turns.entry((course.chapter_place(page), tier)).or_default();
        *turn += 1;
        ((tier, *turn), question)
    });
    ranked.sorted_by_key(|(rank, _)| *rank).take(count).map(|(_, question)| question).collect()
}
