//! How questions behave, from each learner's first answer to them.

use super::{Standings, Tally};

/// With fewer answers than this, a figure says nothing.
pub const FEWEST_LEARNERS: usize = 5;
/// A discrimination must be this many standard errors below zero to cast doubt on the key.
const DOUBT: f64 = -1.96;

#[derive(Clone, Copy)]
pub struct Figures {
    pub tally: Tally,
    /// The mean mark.
    pub facility: Option<f64>,
    /// Pearson's correlation of the mark with the learner's mean mark on the other questions that they answered.
    pub discrimination: Option<f64>,
    pub is_key_doubtful: bool,
}

/// The figures of each of `items`, which are also "the other questions" to one another.
pub fn figures(items: &[usize], learners: &[Standings]) -> Vec<Figures> {
    let totals: Vec<Tally> =
        learners.iter().map(|learner| items.iter().map(|&item| learner.first(item)).collect()).collect();
    let of_item = |&item: &usize| {
        let tally: Tally = learners.iter().map(|learner| learner.first(item)).collect();
        let mark_and_rest = |(learner, total): (&Standings, &Tally)| {
            let mark = f64::from(u8::from(learner.first(item)?));
            (total.answered > 1).then(|| (mark, (total.right as f64 - mark) / (total.answered - 1) as f64))
        };
        let pairs: Vec<(f64, f64)> = learners.iter().zip(&totals).filter_map(mark_and_rest).collect();
        let facility = (tally.answered >= FEWEST_LEARNERS).then(|| tally.right as f64 / tally.answered as f64);
        let discrimination = correlation(&pairs).filter(|_| pairs.len() >= FEWEST_LEARNERS);
        let is_key_doubtful = facility.is_some_and(|facility| facility <= 0.2)
            || discrimination.is_some_and(|value| value * (pairs.len() as f64).sqrt() <= DOUBT);
        Figures { tally, facility, discrimination, is_key_doubtful }
    };
    items.iter().map(of_item).collect()
}

/// `None` when either side does not vary.
fn correlation(pairs: &[(f64, f64)]) -> Option<f64> {
    let mean =
        |value: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| value(x, y)).sum::<f64>() / pairs.len() as f64;
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let (variance_x, variance_y) = (mean(&|x, _| (x - mean_x).powi(2)), mean(&|_, y| (y - mean_y).powi(2)));
    (variance_x.min(variance_y) > 1e-12)
        .then(|| mean(&|x, y| (x - mean_x) * (y - mean_y)) / (variance_x * variance_y).sqrt())
}
