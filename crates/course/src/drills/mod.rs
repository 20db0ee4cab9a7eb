//! Questions made from a seed. The model gives the key, and each wrong option is what one misconception would give.

mod domains;
mod pipeline;
mod records;
mod startup;
mod topologies;

use fastrand::Rng;
use itertools::Itertools;

use crate::Html;
use crate::question::computed::Worked;
use crate::question::{Arrangement, Input, Key, Listing, Question, Shown, Solution};

pub const LEVELS: u8 = 3;

pub struct Kind {
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// The chapter that teaches it.
    pub chapter: &'static str,
    /// Makes a candidate, or nothing if this roll of the dice gives no fair question.
    candidate: fn(&mut Rng, u8) -> Option<Candidate>,
}

pub static KINDS: [Kind; 7] = [
    Kind {
        id: "repartition-topics",
        title: "Repartition topics",
        summary: "Follow the marks through a snippet.",
        chapter: "repartitioning",
        candidate: topologies::repartition_topics,
    },
    Kind {
        id: "changelogs-and-stores",
        title: "Changelogs and stores",
        summary: "Find the state, and what backs it up.",
        chapter: "state-stores",
        candidate: topologies::stores,
    },
    Kind {
        id: "sub-topologies-and-tasks",
        title: "Sub-topologies and tasks",
        summary: "Cut a topology up and count its tasks.",
        chapter: "tasks-and-threads",
        candidate: topologies::tasks,
    },
    Kind {
        id: "join-start-up",
        title: "Will the join start?",
        summary: "Judge co-partitioning from the code and the counts.",
        chapter: "joins",
        candidate: startup::join,
    },
    Kind {
        id: "window-membership",
        title: "Window membership",
        summary: "Put records into their windows.",
        chapter: "windows",
        candidate: records::windows,
    },
    Kind {
        id: "late-records",
        title: "Late records",
        summary: "Track stream time and grace.",
        chapter: "time",
        candidate: records::late,
    },
    Kind {
        id: "join-output",
        title: "Join output",
        summary: "Work out what a join emits.",
        chapter: "joins",
        candidate: records::join_output,
    },
];

struct Candidate {
    title: &'static str,
    value: String,
    /// Wrong answers, each with the misconception behind it.
    mistakes: Vec<(String, &'static str)>,
    /// For an answer that is a verdict: each one's name and wording.
    verdicts: &'static [(&'static str, &'static str)],
    /// Renders the body and works out the explanation. Most candidates are passed over before that.
    finish: Box<dyn FnOnce() -> Option<(String, Worked)>>,
    /// What the question comes to without its names and its idle operators.
    essence: String,
}

pub struct Drill {
    pub question: Question,
    pub essence: String,
}

/// One level up after three right answers in a row, and one down after two wrong ones. `marks` starts with the latest.
pub fn next_level(marks: &[(u8, bool)]) -> u8 {
    let Some(&(level, is_right)) = marks.first() else { return 1 };
    match (is_right, marks.iter().take_while(|mark| **mark == (level, is_right)).count()) {
        (true, 3..) => (level + 1).min(LEVELS),
        (false, 2..) => level.saturating_sub(1).max(1),
        _ => level,
    }
}

impl Kind {
    pub fn find(id: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.id == id)
    }

    /// What answers to this kind are filed under.
    pub fn history(&self) -> String {
        format!("drill/{}", self.id)
    }

    pub fn generate(&self, level: u8, seed: u64) -> Drill {
        // After this many tries the key may have any rank.
        const PATIENCE: usize = 100;
        let mut dice = Rng::with_seed(seed);
        // The key is as often the smallest, the middle or the largest option, or each verdict, so guessing does not pay.
        let wanted_rank = dice.usize(..3);
        // Some numbers come up more often by nature. Wishing for a remainder spreads them.
        let wanted_remainder = dice.usize(..3);
        let drill = (0..).find_map(|tries| {
            let candidate = (self.candidate)(&mut dice, level.clamp(1, LEVELS))?;
            if tries < PATIENCE / 2 && candidate.value.parse().is_ok_and(|key: usize| key % 3 != wanted_remainder) {
                return None;
            }
            let rank = if tries < PATIENCE { wanted_rank } else { dice.usize(..3) };
            let options = candidate.options(rank, &mut dice)?;
            self.assemble(candidate, options)
        });
        drill.expect("the search ends only with a drill")
    }

    fn assemble(&self, candidate: Candidate, options: Vec<(String, Option<&'static str>)>) -> Option<Drill> {
        let (body, Worked { value, explanation, check }) = (candidate.finish)()?;
        let feedback = options.iter().map(|(_, mistake)| Html::from_text(mistake.unwrap_or_default())).collect();
        let solution =
            Solution::Choice { right: options.iter().positions(|(_, mistake)| mistake.is_none()).collect(), feedback };
        let input = Input::Choice {
            options: options.iter().map(|(text, _)| Html::from_text(text)).collect(),
            takes_several: false,
            arrangement: Arrangement::Shuffled { pinned: 0 },
        };
        let shown = Shown { title: Html::from_text(candidate.title), body: Html::trusted(body), input };
        let see = Html::trusted(format!(r#"<a href="/chapters/{}">The chapter</a>"#, self.chapter));
        let listing = Listing {
            answer: vec![value],
            options: options.into_iter().map(|(text, _)| text).collect(),
            checks: vec![check],
            ..Listing::default()
        };
        let question = Question::new(
            self.history(),
            self.history(),
            shown,
            Key { solution, explanation: Html::trusted(explanation), see },
            listing,
        );
        Some(Drill { question, essence: candidate.essence })
    }
}

impl Candidate {
    /// Three options in their natural order, with the key at `rank`, if the mistakes allow that.
    fn options(&self, rank: usize, dice: &mut Rng) -> Option<Vec<(String, Option<&'static str>)>> {
        let mistake_for =
            |value: &str| self.mistakes.iter().find(|(own, _)| own == value && *own != self.value).map(|(_, why)| *why);
        if !self.verdicts.is_empty() {
            return (self.verdicts[rank].0 == self.value).then(|| {
                self.verdicts.iter().map(|(name, wording)| ((*wording).to_owned(), mistake_for(name))).collect()
            });
        }
        let key: usize = self.value.parse().ok()?;
        let (below, above): (Vec<usize>, Vec<usize>) = self
            .mistakes
            .iter()
            .filter_map(|(value, _)| value.parse::<usize>().ok())
            .filter(|&value| value != key)
            .unique()
            .partition(|&value| value < key);
        let values = dice
            .choose_multiple(below, rank)
            .into_iter()
            .chain([key])
            .chain(dice.choose_multiple(above, 2 - rank))
            .sorted()
            .collect_vec();
        (values.len() == 3)
            .then(|| values.iter().map(usize::to_string).map(|value| (value.clone(), mistake_for(&value))).collect())
    }
}

fn pick<T: Copy>(dice: &mut Rng, choices: &[T]) -> T {
    choices[dice.usize(..choices.len())]
}

pub use domains::java_declarations;
