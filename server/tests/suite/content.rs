use std::fs;

use nix::sys::signal::Signal;

use crate::browser::Browser;
use crate::server::{Server, eventually};
use crate::{BASICS, CHAPTER};

/// Saves the chapter with a change, and waits until it is served.
pub fn edit(server: &Server, file: &str, text: &str) {
    let stamp = format!("Stamp {}.", blake3::hash(format!("{file}{text}").as_bytes()));
    server.write(file, &text.replace("Some text.", &stamp));
    let address = format!("/chapters/{}", file.trim_start_matches("01-").trim_end_matches(".md"));
    eventually(|| Browser::default().get(server, &address).body.contains(&stamp));
}

#[test]
fn a_file_that_is_added_appears_and_its_snippet_is_graded() {
    let (server, learner) = (Server::with(&[]), Browser::default());
    assert!(learner.get(&server, "/").body.contains("no chapters yet"));
    let snippet = "builder.stream(\"a\")\n.selectKey((k, v) -> v)\n.groupBy((k, v) -> v)\n.aggregate(() -> 0, (k, v, n) -> n + 1);";
    edit(
        &server,
        "01-keys.md",
        &format!("# Keys\nSome text.\n## Q: How many?\n```java\n{snippet}\n```\nAsk: repartition-topics"),
    );
    let graded = learner.submit(&server, &learner.get(&server, "/chapters/keys").question(1).with("text", "1"));
    assert_eq!(graded.verdicts(), [true]);
    assert_eq!(graded.texts(".steps .place b"), ["Line 2", "Line 3", "Line 4"]);
}

#[test]
fn an_attempt_keeps_the_question_that_the_learner_saw() {
    let (server, begun, reading) = (Server::basics(), Browser::default(), Browser::default());
    let (page, open_page) = (begun.get(&server, BASICS), reading.get(&server, BASICS));
    let before = begun.submit(&server, &page.question(1).choose("right")).texts(".card");
    edit(
        &server,
        "01-basics.md",
        &CHAPTER.replace("One?", "Uno?").replace("also wrong", "new").replace("- [x] second", "- [x] 2nd"),
    );

    let after = begun.get(&server, BASICS);
    assert_eq!(after.texts(".card"), before);
    assert_eq!(after.text("#sw-score"), "1/5");
    assert_eq!(begun.submit(&server, &page.question(2).choose("first").choose("second")).verdicts(), [true, true]);
    assert_eq!(reading.submit(&server, &open_page.question(1).choose("also wrong")).text("#sw-q1 h3"), "One?");
    assert_eq!(begun.submit(&server, &after.form("#sw-outcome form").with("scope", "whole")).text("#sw-q1 h3"), "Uno?");
}

#[test]
fn a_corrected_key_grades_new_answers_and_leaves_old_ones_as_they_were() {
    let (server, early, late) = (Server::basics(), Browser::default(), Browser::default());
    let open_page = late.get(&server, BASICS);
    early.submit(&server, &early.get(&server, BASICS).question(1).choose("right"));
    edit(&server, "01-basics.md", &CHAPTER.replace("[x] right", "[ ] right").replace("[ ] wrong", "[x] wrong"));
    assert_eq!(late.submit(&server, &open_page.question(1).choose("wrong")).verdicts(), [true]);
    assert_eq!(early.get(&server, BASICS).verdicts(), [true]);
    assert_eq!(server.sql("SELECT count(DISTINCT version_id) || ' ' || count(DISTINCT key_id) FROM responses"), "1 2");
}

#[test]
fn history_outlives_moving_deleting_and_restoring() {
    let without_ids = CHAPTER.replace("<!-- id: typed -->", "");
    let (mut server, learner) = (Server::with(&[("01-basics.md", &without_ids)]), Browser::default());
    let page = learner.get(&server, BASICS);
    learner.submit(&server, &page.question(1).choose("right"));
    learner.submit(&server, &page.question(5).with("text", "7654321"));
    let attempt = learner.get(&server, "/questions/one").attributes("td a", "href").remove(0);

    fs::remove_file(server.path("01-basics.md")).unwrap();
    eventually(|| learner.get(&server, BASICS).status == 404);
    assert_eq!(learner.get(&server, &attempt).verdicts(), [true, true]);
    edit(&server, "moved.md", &without_ids);
    server.stop(Signal::SIGTERM);
    server.write("moved.md", &without_ids.replace("How many?", "What number?"));
    server.start();
    assert_eq!(learner.get(&server, "/chapters/moved").text("#sw-score"), "2/5");
    for question in ["/questions/one", "/questions/moved-what-number"] {
        assert_eq!(learner.get(&server, question).texts("td")[1], "✓ Right");
    }
}

#[test]
fn broken_files_keep_their_last_good_version_through_a_restart() {
    let page = |title: &str| format!("# {title}\n\n## Q: {title}?\n\n- [x] yes\n- [ ] no\n");
    let mut server = Server::with(&[("a.md", &page("A")), ("b.md", &page("B")), ("c.md", &page("C"))]);
    let tables = ["question_versions", "answer_keys", "sheets", "question_identities", "last_good_sources"];
    let stored = server.rows(&tables);
    server.write("a.md", &page("Broken").replace("[x]", "[ ]"));
    server.write("b.md", "# Broken\n\n```java\nint x;");
    fs::write(server.path("c.md"), b"# Broken\n\xff").unwrap();
    let errors =
        ["a.md:5: No option is ticked", "b.md:3: This code fence is never closed", "c.md:2: This file is not UTF-8"];
    eventually(|| errors.iter().all(|error| server.log().contains(error)));

    for _ in 0..2 {
        assert_eq!(Browser::default().get(&server, "/").texts(".chapters span"), ["A", "B", "C"]);
        assert_eq!(server.rows(&tables), stored, "loading twice equals loading once");
        server.stop(Signal::SIGTERM);
        server.start();
    }
    edit(&server, "d.md", "# D\nSome text.");
}

#[test]
fn every_page_of_the_built_in_course_is_served_and_its_links_lead_somewhere() {
    let (server, learner) = (Server::built_in(), Browser::default());
    let (mut pending, mut seen) = (vec!["/".to_owned()], std::collections::HashSet::new());
    while let Some(address) = pending.pop() {
        let page = learner.get(&server, &address);
        assert_eq!(page.status, 200, "{address}");
        let links = [page.attributes("a, link", "href"), page.attributes("img, script", "src")].concat();
        let own = links
            .iter()
            .filter(|link| link.starts_with('/') && !link.contains('?'))
            .map(|link| link.split('#').next().unwrap().to_owned());
        pending.extend(own.filter(|link| seen.insert(link.clone())));
    }
    assert_eq!(seen.iter().filter(|address| address.starts_with("/chapters/")).count(), 24);
    assert_eq!(server.log(), "");
}
