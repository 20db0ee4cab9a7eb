use itertools::Itertools;
use streamwise_course::drills::{KINDS, next_level};
use streamwise_course::question::Solution;

/// Prints its figures with `--nocapture`.
#[test]
fn drills_are_varied_and_guessing_does_not_pay() {
    const SEEDS: usize = 1000;
    for kind in &KINDS {
        let drills = (0..SEEDS).map(|seed| kind.generate((seed % 3) as u8 + 1, seed as u64)).collect_vec();
        let different = drills.iter().map(|drill| &drill.essence).unique().count();
        let commonest_answer = *drills.iter().counts_by(|drill| &drill.question.listing.answer).values().max().unwrap();
        let ranks = drills.iter().counts_by(|drill| {
            let Solution::Choice { right, feedback } = &drill.question.key.key.solution else { panic!("not a choice") };
            assert_eq!(
                feedback.iter().positions(|why| why.is_empty()).collect_vec(),
                *right,
                "each wrong option names its misconception"
            );
            assert_eq!((right.len(), feedback.len()), (1, 3));
            right[0]
        });
        let commonest_rank = *ranks.values().max().unwrap();
        println!(
            "{}: {different} different, commonest answer {commonest_answer}, commonest rank {commonest_rank}, of {SEEDS}",
            kind.id
        );
        assert!(different >= 500 && commonest_answer <= 400 && commonest_rank <= 433, "{}", kind.id);
    }
}

#[test]
fn a_seed_gives_one_drill() {
    for kind in &KINDS {
        assert_eq!(kind.generate(2, 99).question.key.id, kind.generate(2, 99).question.key.id);
    }
}

#[test]
fn the_level_follows_the_learner() {
    let (right, wrong) = (true, false);
    assert_eq!(next_level(&[]), 1);
    assert_eq!(next_level(&[(1, right); 3]), 2);
    assert_eq!(next_level(&[(2, right), (1, right), (1, right)]), 2);
    assert_eq!(next_level(&[(3, right); 3]), 3);
    assert_eq!(next_level(&[(2, wrong), (2, wrong), (2, right)]), 1);
    assert_eq!(next_level(&[(1, wrong); 3]), 1);
}
