use crate::BASICS;
use crate::browser::Browser;
use crate::server::Server;

#[test]
fn a_quiz_is_graded_scored_and_retaken() {
    let (server, learner) = (Server::basics(), Browser::default());
    let page = learner.get(&server, BASICS);
    let forms = [
        page.question(1).choose("wrong"),
        page.question(2).choose("first").choose("second"),
        page.question(3).assign(&[("early", "1"), ("middle", "2"), ("late", "3")]),
        page.question(4).assign(&[("grass", "green"), ("sky", "blue"), ("sea", "green")]),
        page.question(5).with("text", "７654321 "),
    ];
    let done = forms.map(|form| learner.submit(&server, &form)).into_iter().next_back().unwrap();
    assert_eq!(done.address, "/chapters/basics#sw-q5");
    assert_eq!(done.verdicts(), [false, true, true, false, true]);
    assert_eq!(done.text("#sw-q1 .wrong .why"), "MARKER-why");
    assert_eq!(done.texts("#sw-q4 .wrong .mark"), ["✗ You chose green. It is blue"]);
    assert_eq!((done.text("#sw-outcome p"), done.text("#sw-score")), ("Your score: 3 of 5.".into(), "3/5".into()));

    let retake = done.form("#sw-outcome form").with("scope", "missed");
    let missed = learner.submit(&server, &retake);
    assert_eq!(missed.texts(".card h3"), ["One?", "Match?"]);
    let again = learner.submit(&server, &missed.question(1).choose("right"));
    assert_eq!(again.text("#sw-score"), "4/5");
    assert_eq!(learner.submit(&server, &retake).verdicts(), [true], "an old tab's retake leaves the round alone");
    assert_eq!(
        learner.submit(&server, &again.form("#sw-outcome form").with("scope", "whole")).texts(".card form").len(),
        5
    );

    let progress = learner.get(&server, "/progress");
    assert!(progress.text(".lead").starts_with("Answered: 5 of 5 questions, with 4 right"));
    let first_attempt = progress.attributes("a[href^='/attempts/']", "href").pop().unwrap();
    assert_eq!(learner.get(&server, &first_attempt).verdicts(), done.verdicts());
    assert_eq!(Browser::default().get(&server, &first_attempt).status, 404);
}

#[test]
fn options_stay_put_on_reload_and_differ_between_learners() {
    let (server, learner) = (Server::basics(), Browser::default());
    let order = |browser: &Browser| browser.get(&server, BASICS).texts("#sw-q1 .option, #sw-q1 .part");
    let first = order(&learner);
    assert_eq!(order(&learner), first);
    learner.submit(&server, &learner.get(&server, BASICS).question(1).choose("right"));
    assert_eq!(order(&learner), first);
    assert!((0..20).any(|_| order(&Browser::default()) != first));
}

#[test]
fn reading_and_non_answers_store_nothing() {
    let (server, learner) = (Server::basics(), Browser::default());
    let page = learner.get(&server, BASICS);
    let cookie = page.headers["set-cookie"].to_str().unwrap();
    assert!(
        cookie.starts_with("streamwise_") && cookie.ends_with("; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax"),
        "{cookie}"
    );

    let sent_back = learner.submit(&server, &page.question(5).with("text", "one or two"));
    assert_eq!((sent_back.status, sent_back.text(".notice")), (422, "Answer with one number, in digits.".into()));
    assert_eq!(sent_back.attributes("input[name=text]", "value"), ["one or two"]);
    for form in [
        page.question(1),
        page.question(1).with("choice", "99"),
        page.question(3).assign(&[("early", "1"), ("middle", "1"), ("late", "3")]),
    ] {
        assert_eq!(learner.submit(&server, &form).status, 422);
    }
    for (name, value, status) in [
        ("round", "0", 400),
        ("round", "7", 409),
        ("quiz", "chapters/other", 409),
        ("quiz", "a\0", 400),
        ("level", "2", 400),
    ] {
        assert_eq!(
            learner.submit(&server, &page.question(1).choose("right").with(name, value)).status,
            status,
            "{name}"
        );
    }
    let cookieless = Browser::default();
    let refused = cookieless.submit(&server, &page.question(1).choose("right"));
    assert_eq!(refused.status, 428);
    assert_eq!(server.rows(&["learners", "attempts", "responses"]), [0, 0, 0]);
    assert_eq!(cookieless.submit(&server, &refused.form("main form")).verdicts(), [true]);
}

#[test]
fn twenty_identical_submissions_at_once_count_once() {
    let (server, learner) = (Server::basics(), Browser::default());
    let page = learner.get(&server, BASICS);
    for form in [page.question(1).choose("right"), page.question(5).with("text", "1")] {
        let pages = std::thread::scope(|scope| {
            [(); 20].map(|()| scope.spawn(|| learner.submit(&server, &form))).map(|thread| thread.join().unwrap())
        });
        assert!(pages.iter().all(|page| page.status == 200 && page.verdicts()[0]));
    }
    assert_eq!(server.rows(&["learners", "attempts", "responses"]), [1, 1, 2]);
}

#[test]
fn a_stale_tab_gets_a_conflict_and_the_first_answer_stands() {
    let (server, learner) = (Server::basics(), Browser::default());
    let page = learner.get(&server, BASICS);
    learner.submit(&server, &page.question(1).choose("wrong"));
    let second = learner.submit(&server, &page.question(1).choose("right"));
    assert_eq!((second.status, second.verdicts()), (409, vec![false]));
    assert!(second.text(".notice").contains("another tab"));
}

#[test]
fn a_tab_left_on_an_earlier_round_does_not_undo_newer_progress() {
    let (server, learner) = (Server::basics(), Browser::default());
    let old_tab = learner.get(&server, BASICS);
    learner.submit(&server, &old_tab.question(2).choose("first"));
    server.sql("INSERT INTO attempts (id, learner_id, quiz, round, sheet_id, seed, is_partial) SELECT gen_random_uuid(), learner_id, quiz, 2, sheet_id, seed, false FROM attempts");
    let newer = learner.get(&server, BASICS);
    assert_eq!(learner.submit(&server, &newer.question(1).choose("right")).text("#sw-score"), "1/5");
    assert_eq!(learner.submit(&server, &old_tab.question(1).choose("wrong")).verdicts(), [false, false]);
    assert_eq!(learner.get(&server, BASICS).text("#sw-score"), "1/5");
}
