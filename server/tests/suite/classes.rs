use crate::browser::Browser;
use crate::exams::question;
use crate::people::{PASSWORD, account, assign, class, path_of};
use crate::server::Server;
use crate::{BASICS, CHAPTER};

const FINAL: &str = "---\nuse: exam\nchapter: basics\n---\n# Final\n## Q: SECRET-title?\n<!-- id: secret -->\n- [x] yes\n- [ ] no\n\nExplanation: SECRET-why";

#[test]
fn the_first_attempt_counts_through_retakes_resets_and_merges() {
    let server = Server::basics();
    server.set_clock("2030-01-01 12:00Z");
    let (instructor, learner) = (account(&server, "teacher", "instructor"), account(&server, "김민지", "learner"));
    let class = class(&server, &instructor, &[]);
    let invitation =
        learner.get(&server, &path_of(&instructor.get(&server, &class).attributes(".shareable", "value")[0]));
    assert!(invitation.text("main").contains("The instructor sees your name"));
    learner.submit(&server, &invitation.form("main form"));
    let start = assign(&server, &instructor, &class, "chapters/basics", "2030-01-08");
    let due = learner.get(&server, "/").table("Due for your classes").remove(0);
    assert!(due[0].contains("open-book") && due[1] == "8 Jan 2030, 23:59 UTC");

    let work = learner.post(&server, &start, &[]);
    learner.submit(&server, &work.question(1).choose("wrong"));
    learner.submit(&server, &work.question(5).with("text", "7654321"));
    let results = || {
        (
            instructor.get(&server, &format!("{class}{start}")).table("Results"),
            instructor.get(&server, &class).table("Learners by chapters"),
        )
    };
    let before = results();
    assert_eq!(
        (&before.0[0][..3], &before.1[0][..]),
        (&["김민지", "Under way", "1 of 5 (20%)"].map(String::from)[..], &["김민지", "1/2"].map(String::from)[..])
    );

    assert_eq!(learner.post(&server, &start, &[]).address, work.address);
    assert_eq!(learner.submit(&server, &work.question(1).choose("right").with("round", "2")).status, 409);
    learner.answer(&server, BASICS, "right");
    learner.post(&server, "/progress/reset/basics", &[]);
    let guest = Browser::default();
    guest.answer(&server, BASICS, "right");
    guest.submit(&server, &guest.sign_in(&server, "김민지", PASSWORD).form("main form"));
    assert_eq!(results(), before);

    let overview = instructor.get(&server, &class);
    assert_eq!(overview.table("Most missed"), [["One?", "1 of 1"]]);
    let attempts = instructor.get(&server, &overview.link("김민지")).attributes("a[href*='/attempts/']", "href");
    assert_eq!(instructor.get(&server, attempts.last().unwrap()).status, 200);
    learner.post(&server, &format!("{}/leave", class.trim_start_matches("/teach")), &[]);
    assert_eq!(instructor.get(&server, &attempts[0]).status, 404);
}

#[test]
fn exam_questions_are_reachable_only_inside_an_assigned_exam() {
    let server = Server::with(&[("01-basics.md", CHAPTER), ("questions/final.md", FINAL)]);
    server.set_clock("2030-01-01 12:00Z");
    let instructor = account(&server, "teacher", "instructor");
    let [learner, late, outsider] = ["learner", "late", "outsider"].map(|name| account(&server, name, "learner"));
    let class = class(&server, &instructor, &[&learner, &late]);
    let start = assign(&server, &instructor, &class, "practice/final", "2030-01-02T12:00");
    assert!(learner.get(&server, "/").table("Due for your classes")[0][0].contains("closed-book"));
    let finds_no_secret = || {
        let addresses = [
            "/",
            BASICS,
            "/practice/final",
            "/questions/secret",
            "/search?q=secret",
            "/review",
            "/review/mistakes",
            "/progress",
            "/account/data.json",
        ];
        let draws = [learner.post(&server, "/exams", &[("format", "full")]), learner.post(&server, "/practice", &[])];
        for page in addresses.map(|address| learner.get(&server, address)).iter().chain(&draws) {
            assert!(!page.body.contains("SECRET"), "{}", page.address);
        }
    };
    finds_no_secret();
    assert_eq!(outsider.post(&server, &start, &[]).status, 404);

    let paper = learner.post(&server, &start, &[]);
    let form = question(&paper, "SECRET-title?").choose("no");
    let sheet = server.sql("SELECT sheet_id FROM attempts WHERE assignment_id IS NOT NULL");
    for quiz in ["practice/final", "questions/secret", start.trim_start_matches('/')] {
        let made_up = form.clone().with("quiz", quiz).with("round", "1").with("sheet", &sheet);
        for browser in [&learner, &outsider] {
            assert!(matches!(browser.request(&server, "/answers", Some(&made_up.fields), &[]).status, 400 | 409));
        }
    }
    learner.swap(&server, &form);
    let report = learner.submit(&server, &paper.form("form[action$=finish]"));
    assert!(report.text("#sw-result") == "Your score: 0 of 1 (0%)." && !report.body.contains("SECRET"));
    finds_no_secret();

    let other_class = crate::people::class(&server, &instructor, &[]);
    assign(&server, &instructor, &other_class, "practice/final", "2030-01-05T12:00");
    server.set_clock("2030-01-02 12:03Z");
    assert!(!learner.get(&server, &paper.address).body.contains("SECRET"), "another class has yet to sit it");
    server.set_clock("2030-01-05 12:03Z");
    assert!(learner.get(&server, &paper.address).body.contains("SECRET-why"));
    assert_eq!(late.post(&server, &start, &[]).status, 409);
}

#[test]
fn the_csv_is_utf_8_for_a_spreadsheet_and_formulas_stay_text() {
    let server = Server::basics();
    let instructor = account(&server, "teacher", "instructor");
    let learners = ["김민지", "=1+1", "@SUM(A1), \"x\"", "<script>alert(1)</script>"]
        .map(|name| account(&server, name, "learner"));
    let class = class(&server, &instructor, &learners.each_ref());
    learners[0].answer(&server, BASICS, "right");
    let file = instructor.get(&server, &format!("{class}/results.csv"));
    assert_eq!(
        file.body,
        "\u{feff}Learner,Basics: right at first try,Basics: answered\r\n<script>alert(1)</script>,0,0\r\n'=1+1,0,0\r\n\"'@SUM(A1), \"\"x\"\"\",0,0\r\n김민지,1,1\r\n"
    );
    assert_eq!(file.headers["content-disposition"], "attachment; filename*=UTF-8''%EC%8A%A4%ED%84%B0%EB%94%94%20A.csv");
    assert!(!instructor.get(&server, &class).body.contains("<script>"));
}

#[test]
fn a_question_that_becomes_an_exam_question_leaves_the_attempts_that_have_it_open() {
    let (server, learner) = (Server::basics(), Browser::default());
    let old_tab = learner.answer(&server, BASICS, "right");
    crate::content::edit(&server, "01-basics.md", &format!("---\nuse: exam\n---\n{CHAPTER}"));
    assert_eq!(learner.submit(&server, &old_tab.question(5).with("text", "1")).status, 409);
    let page = learner.get(&server, BASICS);
    assert_eq!(
        (page.texts(".card h3"), page.text("#sw-outcome p")),
        (vec!["One?".to_owned()], "Your score: 1 of 1.".into())
    );
}
