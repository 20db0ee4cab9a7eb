use std::collections::BTreeMap;

use fsrs::{FSRS, MemoryState};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::BASICS;
use crate::browser::Browser;
use crate::server::Server;

fn answer_again(server: &Server, learner: &Browser, name: &str, is_right: bool) {
    let mut page = learner.get(server, &format!("/questions/{name}"));
    if !page.verdicts().is_empty() {
        page = learner.submit(server, &page.form("#sw-outcome form").with("scope", "whole"));
    }
    assert_eq!(
        learner.submit(server, &page.question(1).choose(if is_right { "yes" } else { "no" })).verdicts(),
        [is_right]
    );
}

/// The expected schedule is kept one answer at a time, as a flashcard program keeps it. The server replays the log.
#[test]
fn after_random_histories_the_schedule_and_the_standings_are_those_of_the_log() {
    let chapter: String = (0..4)
        .map(|number| format!("## Q: Number {number}?\n<!-- id: q{number} -->\n- [x] yes\n- [ ] no\n\n"))
        .collect();
    let (server, fsrs) = (Server::with(&[("a.md", &chapter)]), FSRS::default());
    for (seed, zone) in [(1, "America/New_York"), (2, "Asia/Seoul"), (3, "Europe/Berlin")] {
        let (learner, mut dice) = (Browser::default(), fastrand::Rng::with_seed(seed));
        learner.get(&server, "/");
        learner.post(&server, "/plan", &[("zone", zone)]);
        // The histories run through the spring changes of both zones that have one.
        let mut now: Timestamp = "2030-03-01T00:00Z".parse().unwrap();
        let mut cards: BTreeMap<usize, (MemoryState, Date, Date)> = BTreeMap::new();
        for _ in 0..40 {
            now += (dice.i64(1..60) * dice.i64(1..120)).minutes();
            server.set_clock(&now.to_string());
            let today = jiff::tz::TimeZone::get(zone).unwrap().to_datetime(now).date();
            let (number, is_right) = (dice.usize(0..4), dice.u8(0..4) > 0);
            answer_again(&server, &learner, &format!("q{number}"), is_right);
            let earlier = cards.get(&number);
            let days = earlier.map_or(0, |(_, last, _)| (today - *last).get_days() as u32);
            let states = fsrs.next_states(earlier.map(|(state, ..)| *state), 0.9, days).unwrap();
            let (state, wait) = if is_right {
                (states.good.memory, states.good.interval.round().clamp(1.0, 365.0) as i64)
            } else {
                (states.again.memory, 0)
            };
            cards.insert(number, (state, today, today + wait.days()));

            let (due, next) = (
                cards.values().filter(|(.., due)| *due <= today).count(),
                cards.values().map(|(.., due)| due).min().unwrap(),
            );
            let expected = if due > 0 { format!("{due} item") } else { format!(" on {}.", next.strftime("%-d %B %Y")) };
            let shown = learner.get(&server, "/review").text("#sw-due");
            assert!(
                if due > 0 { shown.starts_with(&expected) } else { shown.ends_with(&expected) },
                "{zone} {now}: {shown} is not {expected}"
            );
        }
    }
    let standings = || server.sql("SELECT string_agg(encode(standings, 'hex'), ' ' ORDER BY id) FROM learners");
    let stored = standings();
    server.sql("UPDATE learners SET standings = ''; SELECT 1 FROM learners, replay_standings(id, array(SELECT DISTINCT item FROM responses WHERE learner_id = learners.id))");
    assert_eq!(standings(), stored);
}

#[test]
fn an_item_comes_due_at_the_learners_midnight_after_a_clock_change() {
    let (server, learner) = (Server::basics(), Browser::default());
    learner.get(&server, "/");
    learner.post(&server, "/plan", &[("zone", "America/New_York")]);
    // 23:30 on 9 March there. The clocks go forward that night, and FSRS's first interval after "good" is two days.
    server.set_clock("2030-03-10 04:30Z");
    learner.answer(&server, BASICS, "right");
    server.set_clock("2030-03-11 03:59Z");
    assert_eq!(learner.get(&server, "/review").text("#sw-due"), "Nothing is due. Next: 1 item on 11 March 2030.");
    server.set_clock("2030-03-11 04:00Z");
    assert_eq!(learner.get(&server, "/review").text("#sw-due"), "1 item due.");
}

#[test]
fn the_queue_has_missed_questions_fresh_drills_and_flashcards() {
    let pair = "---\nchapter: basics\n---\n# This or that\n## This\nLeft side.\n## That\nRight side.";
    let (server, learner) =
        (Server::with(&[("01-basics.md", crate::CHAPTER), ("pitfalls/pair.md", pair)]), Browser::default());
    learner.answer(&server, BASICS, "wrong");
    let missed = learner.get(&server, "/review");
    assert_eq!([missed.text("#sw-due"), missed.text(".card h3")], ["2 items due.", "One?"]);
    let card = learner.get(&server, &learner.submit(&server, &missed.question(1).choose("wrong")).link("Next"));
    assert!(card.text(".card h3") == "This or that" && card.text(".flashcard").contains("Right side."));
    let again = learner.submit(&server, &card.form(".card form").with("recalled", "yes"));
    learner.submit(&server, &again.question(1).choose("right"));
    assert!(learner.get(&server, "/review").text("#sw-due").starts_with("Nothing is due"));

    let drill = learner.get(&server, "/drills/repartition-topics");
    let key = streams::analyse(&drill.text(".card pre"), &Default::default()).unwrap().topology.repartitions.len();
    let wrong = drill.texts(".option").into_iter().find(|option| *option != key.to_string()).unwrap();
    assert_eq!(learner.submit(&server, &drill.question(1).choose(&wrong)).verdicts(), [false]);
    let fresh = learner.get(&server, "/review");
    assert_eq!(fresh.text("#sw-quiz"), "A fresh drill");
    assert_eq!((fresh.attributes("[name=round]", "value"), fresh.verdicts()), (vec!["2".into()], vec![]));
}

#[test]
fn the_notebook_shows_the_code_every_option_the_answer_and_the_section() {
    let chapter = "# Keys\n## Moving keys\nText.\n## Q: What happens?\n```java\nstream.selectKey(mapper);\n```\n- [x] marked\n- [ ] moved\n- [ ] dropped\n\nSee: [the section](#moving-keys)";
    let (server, learner) = (Server::with(&[("keys.md", chapter)]), Browser::default());
    learner.answer(&server, "/chapters/keys", "moved");
    let notebook = learner.get(&server, "/review/mistakes");
    assert_eq!((notebook.text(".card pre"), notebook.texts(".part").len()), ("stream.selectKey(mapper);".into(), 3));
    assert_eq!(
        [notebook.text(".marked .wrong .part"), notebook.link("the section")],
        ["moved", "/chapters/keys#moving-keys"]
    );
}
