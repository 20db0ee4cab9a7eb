//! Today's share of what is left before the exam. Nothing is stored, so a missed day spreads over the days that remain.

use jiff::civil::Date;

use super::Schedule;
use crate::{Course, Page, PageKind};

const MOST_REHEARSAL_DAYS: usize = 3;

pub struct Plan<'a> {
    pub days_left: usize,
    /// Today's chapters, each with whether its quiz is done.
    pub chapters: Vec<(&'a Page, bool)>,
    /// Those that are not done, today's included.
    pub chapters_left: usize,
    /// A day for a mock exam and the weakest topics.
    pub is_rehearsal: bool,
}

impl<'a> Plan<'a> {
    /// `None` once the exam is past.
    pub fn new(course: &'a Course, schedule: &Schedule, exam: Date) -> Option<Self> {
        let days_left = usize::try_from((exam - schedule.today).get_days()).ok()?;
        let finished_on = |page: &Page| {
            let first_day = |history: &str| Some(schedule.memory(course, history)?.first_day);
            page.quiz().iter().try_fold(Date::MIN, |day, question| Some(day.max(first_day(&question.version.history)?)))
        };
        // What was finished today stays in the plan, so that the day's share does not grow as it is worked off.
        let mut pending: Vec<(&Page, bool)> = course
            .pages(PageKind::Chapter)
            .map(|page| (page, finished_on(page)))
            .filter(|(_, day)| day.is_none_or(|day| day >= schedule.today))
            .map(|(page, day)| (page, day.is_some()))
            .collect();
        pending.sort_by_key(|(_, is_done)| !is_done);
        let chapters_left = pending.iter().filter(|(_, is_done)| !is_done).count();
        let reading_days = days_left - (days_left / 4).min(MOST_REHEARSAL_DAYS);
        let share = if days_left == 0 { 0 } else { pending.len().div_ceil(reading_days) };
        let is_rehearsal = days_left > 0 && (pending.is_empty() || days_left <= MOST_REHEARSAL_DAYS);
        pending.truncate(share);
        Some(Self { days_left, chapters: pending, chapters_left, is_rehearsal })
    }
}
