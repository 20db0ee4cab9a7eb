//! Dumps of used databases, made with `pg_dump --inserts` and named after their last migration. They are never edited.

use crate::BASICS;
use crate::browser::Browser;
use crate::people::PASSWORD;
use crate::server::Server;

/// Loads the dump in place of the server's database, and starts the server on it.
fn opened(dump: &str) -> Server {
    let mut server = Server::basics();
    server.stop(nix::sys::signal::Signal::SIGKILL);
    server.sql(&format!("DROP SCHEMA public CASCADE; CREATE SCHEMA public; {dump}"));
    let log = "SELECT string_agg(concat(id, attempt_id, position, version_id, response, answered_at), ' ' ORDER BY id) FROM responses";
    let state = |server: &Server| (server.rows(&["learners", "sessions", "attempts"]), server.sql(log));
    let before = state(&server);
    server.start();
    assert_eq!(state(&server), before);
    server
}

/// Each dump has a guest who answered two questions, retook the quiz, answered from the old tab and did a drill.
fn check_the_guest(server: &Server) {
    let guest = Browser::default();
    guest.get(server, "/");
    guest.cookies.lock().unwrap().values_mut().for_each(|token| *token = "1".repeat(32));
    let progress = guest.get(server, "/progress");
    assert_eq!(progress.text(".masteries span"), "2 right, 2 missed, 1 unseen");
    let attempts = progress
        .attributes("a[href^='/attempts/']", "href")
        .into_iter()
        .map(|address| guest.get(server, &address).verdicts());
    assert_eq!(attempts.collect::<Vec<_>>(), [vec![false], vec![true, false], vec![false, false, true]]);
    let chapter = guest.get(server, BASICS);
    assert_eq!(guest.submit(server, &chapter.question(5).with("text", "1")).verdicts(), [true, false, false]);
    assert_eq!(guest.get(server, "/review").status, 200);
}

#[test]
fn a_database_of_guests_opens_whole() {
    check_the_guest(&opened(include_str!("../databases/schema-1.sql")));
}

#[test]
fn a_database_with_accounts_exams_classes_and_pages_opens_whole() {
    let server = opened(include_str!("../databases/schema-3.sql"));
    check_the_guest(&server);
    let (learner, instructor) = (Browser::default(), Browser::default());
    assert!(learner.sign_in(&server, "민지", PASSWORD).text(".today").contains("1 January 2099"));
    let exams = learner.get(&server, "/exams");
    assert_eq!(exams.table("Your exams").iter().map(|row| &row[1]).collect::<Vec<_>>(), ["Under way", "1 of 6 (17%)"]);
    assert_eq!(learner.get(&server, &exams.link("Diagnostic")).attributes("input[name=text]", "value"), ["7654321"]);
    let image = learner.get(&server, "/chapters/published").attributes("img", "src").remove(0);
    assert_eq!(learner.get(&server, &image).body, "<svg/>");

    instructor.sign_in(&server, "선생님", PASSWORD);
    let class = instructor.get(&server, &instructor.get(&server, "/teach").link("스터디"));
    assert_eq!(
        instructor.get(&server, &class.link("Published")).table("Results")[0][..3],
        ["민지", "Done", "1 of 1 (100%)"]
    );
    assert_eq!(instructor.get(&server, "/teach/pages/edit?path=chapters/published.md").text("textarea"), "# A draft");
    assert_eq!(instructor.get(&server, "/teach/questions").table("Reported by learners"), [["예?", "1 open report"]]);
}
