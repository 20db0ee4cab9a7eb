use crate::browser::Browser;
use crate::content::edit;
use crate::people::{account, class};
use crate::server::Server;
use crate::{BASICS, CHAPTER};

#[test]
fn statistics_match_an_independent_calculation_on_first_answers() {
    let chapter: String = (0..4)
        .map(|number| format!("## Q: Number {number}?\n<!-- id: q{number} -->\n- [x] yes\n- [ ] no\n\n"))
        .collect();
    let server = Server::with(&[("a.md", &format!("{chapter}## Q: Miskeyed?\n<!-- id: bad -->\n- [ ] yes\n- [x] no"))]);
    let instructor = account(&server, "teacher", "instructor");
    let figures = |name: &str| instructor.get(&server, &format!("/teach/questions/{name}"));
    for (index, marks) in ["1101", "1100", "1011", "0100", "111-", "0000", "10-1", "0010"].iter().enumerate() {
        if index == 4 {
            assert_eq!(figures("q0").texts("#sw-facility, #sw-discrimination"), ["not enough data"; 2]);
        }
        let learner = Browser::default();
        let page = learner.get(&server, "/chapters/a");
        for (number, mark) in (1..).zip(marks.chars()).filter(|(_, mark)| *mark != '-') {
            learner.submit(&server, &page.question(number).choose(if mark == '1' { "yes" } else { "no" }));
        }
        learner.answer(&server, "/questions/q0", "no");
    }
    // From Python's statistics.mean and statistics.correlation.
    let expected =
        [[0.625, 0.7062046123], [0.5, -0.1025978352], [0.4285714286, 0.0700140042], [0.4285714286, 0.5954913342]];
    for (number, expected) in expected.iter().enumerate() {
        let shown: Vec<f64> = figures(&format!("q{number}"))
            .attributes("dd data", "value")
            .iter()
            .map(|value| value.parse().unwrap())
            .collect();
        assert!((shown[0] - expected[0]).abs() < 1e-6 && (shown[1] - expected[1]).abs() < 1e-6, "{shown:?}");
    }
    let mut chosen = figures("q0").table("What they chose");
    chosen.sort();
    assert_eq!(chosen, [["no", "", "3 of 8"], ["yes", "✓ Key", "5 of 8"]]);

    (0..5).for_each(|_| drop(Browser::default().answer(&server, "/questions/bad", "yes")));
    let list = instructor.get(&server, "/teach/questions");
    assert_eq!((list.texts("td:has(.flag) a"), list.text("td a")), (vec!["Miskeyed?".to_owned()], "Miskeyed?".into()));
}

#[test]
fn regrading_changes_only_the_affected_marks_and_only_once() {
    let server = Server::basics();
    let instructor = account(&server, "teacher", "instructor");
    let learners = ["right", "wrong", "also wrong"].map(|option| {
        let learner = account(&server, &format!("chose {option}"), "learner");
        learner.submit(&server, &learner.answer(&server, BASICS, option).question(5).with("text", "7654321"));
        learner
    });
    let class = class(&server, &instructor, &[&learners[0], &learners[2]]);
    let responses = || {
        server.sql("SELECT string_agg(concat(id, attempt_id, position, version_id, response, answered_at), ' ' ORDER BY id) FROM responses")
    };
    let marks = || learners.each_ref().map(|learner| learner.get(&server, BASICS).verdicts());
    let (given, before) = (responses(), marks());
    let flip = |to: &str| {
        edit(
            &server,
            "01-basics.md",
            &CHAPTER.replace("[x] right", "[ ] right").replace(&format!("[ ] {to}"), &format!("[x] {to}")),
        )
    };
    let preview = || instructor.get(&server, "/teach/questions/one/regrade");

    flip("still wrong");
    let outdated = preview().form("main form");
    flip("wrong");
    let shown = instructor.submit(&server, &outdated);
    assert_eq!((shown.status, marks()), (409, before));
    assert_eq!(
        shown.text("#sw-changes"),
        "Regrading would change 1 mark from wrong to right, and 1 from right to wrong."
    );
    assert_eq!(shown.table("In your classes"), [["chose right", "Basics", "✓ to ✗ Not right"]]);

    instructor.submit(&server, &shown.form("main form"));
    assert_eq!((marks(), responses()), ([vec![false, true], vec![true, true], vec![false, true]], given));
    assert_eq!(learners[1].get(&server, BASICS).text("#sw-score"), "2/5");
    assert_eq!(instructor.get(&server, &class).table("Most missed"), [["One?", "2 of 2"]]);
    let after = server.contents();
    instructor.submit(&server, &shown.form("main form"));
    assert_eq!((preview().text("#sw-changes"), server.contents()), ("No mark would change.".into(), after));
}

#[test]
fn a_report_is_kept_with_the_wording_that_the_learner_saw() {
    let (server, learner) = (Server::basics(), Browser::default());
    let instructor = account(&server, "teacher", "instructor");
    let form = learner.get(&server, &learner.get(&server, BASICS).link("Report a problem")).form("main form");
    edit(&server, "01-basics.md", &CHAPTER.replace("One?", "Reworded?"));
    let too_long = learner.submit(&server, &form.clone().with("text", &"x".repeat(4001)));
    assert_eq!((too_long.status, too_long.text("textarea").len()), (422, 4001));
    learner.submit(&server, &form.with("text", "<b>Two</b> are right"));
    let drill = learner.get(&server, &learner.get(&server, "/drills").attributes(".tiles a", "href")[0]);
    learner.submit(
        &server,
        &learner.get(&server, &drill.link("Report a problem")).form("main form").with("text", "A drill"),
    );

    let list = instructor.get(&server, "/teach/questions");
    assert_eq!(list.table("Reported by learners").len(), 2);
    let page = instructor.get(&server, &list.link("One?"));
    assert_eq!([page.text(".reports blockquote"), page.text(".reports details b")], ["<b>Two</b> are right", "One?"]);
    instructor.submit(&server, &page.form(".reports form"));
    let list = instructor.get(&server, "/teach/questions");
    assert_eq!(instructor.get(&server, &list.attributes("td a", "href")[0]).texts(".reports blockquote"), ["A drill"]);
}
