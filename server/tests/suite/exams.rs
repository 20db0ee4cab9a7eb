use std::collections::HashSet;

use nix::sys::signal::Signal;

use crate::CHAPTER;
use crate::browser::{Browser, Form, Page};
use crate::content::edit;
use crate::people::{PASSWORD, account};
use crate::server::{Server, eventually};

fn start(server: &Server, learner: &Browser, format: &str) -> Page {
    learner.get(server, "/exams");
    learner.post(server, "/exams", &[("format", format)])
}

pub fn question(paper: &Page, title: &str) -> Form {
    paper.question(paper.texts(".card h3").iter().position(|own| own == title).expect(title) + 1)
}

fn ticked(paper: &Page) -> Vec<String> {
    paper.texts(".option:has(input[checked])")
}

#[test]
fn an_exam_gives_no_feedback_resumes_elsewhere_and_feeds_the_review_queue() {
    let server = Server::basics();
    let (laptop, phone) = (account(&server, "learner", "learner"), Browser::default());
    let paper = start(&server, &laptop, "short");
    let saved = laptop.swap(&server, &question(&paper, "One?").choose("wrong").with("flag", "yes"));
    let stepped = laptop.submit(&server, &question(&paper, "How many?").with("text", "7654321").with("go", "5"));
    assert_eq!((saved.json()["is_answered"].as_bool(), stepped.text("#sw-answered")), (Some(true), "2".into()));

    phone.sign_in(&server, "learner", PASSWORD);
    let resumed = start(&server, &phone, "short");
    assert_eq!((&resumed.address, resumed.texts(".option")), (&paper.address, paper.texts(".option")));
    assert_eq!((ticked(&resumed), resumed.texts(".grid .flagged").len()), (vec!["wrong".to_owned()], 1));
    let by_answer_form = question(&paper, "One?")
        .choose("right")
        .with("quiz", "exams/short")
        .with("round", "1")
        .with("sheet", &server.sql("SELECT sheet_id FROM attempts"));
    let sneaked = phone.request(&server, "/answers", Some(&by_answer_form.fields), &[]);
    for page in [
        paper,
        saved,
        stepped,
        sneaked,
        phone.get(&server, "/account/data.json"),
        phone.get(&server, "/review/mistakes"),
    ] {
        assert!(!page.body.contains("MARKER") && page.verdicts().is_empty(), "{}", page.address);
    }

    let report = phone.submit(&server, &resumed.form("form[action$=finish]"));
    assert_eq!(report.text("#sw-result"), "Your score: 1 of 5 (20%). Left blank: 3.");
    assert_eq!(report.table("By chapter")[0][..2], ["Basics", "1/5"]);
    assert!(report.body.contains("MARKER-one"));
    assert_eq!(laptop.get(&server, "/review").texts(".card h3"), ["One?"]);
}

#[test]
fn a_stale_tab_never_overwrites_newer_work() {
    let (server, learner) = (Server::basics(), Browser::default());
    let first_tab = start(&server, &learner, "short");
    let second_tab = learner.get(&server, &first_tab.address);
    let autosave = |tab: &Page, option: &str, edit: &str| {
        learner.swap(&server, &question(tab, "One?").choose(option).with("edit", edit))
    };
    let stands = || ticked(&learner.get(&server, &first_tab.address));

    assert_eq!(autosave(&first_tab, "right", "1").status, 200);
    let refused = learner.submit(&server, &question(&second_tab, "One?").choose("wrong"));
    assert!(refused.status == 409 && refused.text(".notice").contains("another tab") && ticked(&refused) == ["right"]);
    // The other order: a save by the button, and then an autosave that had not seen it.
    assert_eq!(learner.submit(&server, &question(&refused, "One?").choose("also wrong")).status, 200);
    assert_eq!((autosave(&first_tab, "wrong", "2").status, stands()), (409, vec!["also wrong".into()]));

    // One tab's autosaves arrive out of order, and one of them twice.
    let tab = learner.get(&server, &first_tab.address);
    assert_eq!(
        [autosave(&tab, "right", "2").status, autosave(&tab, "wrong", "1").status, autosave(&tab, "right", "2").status],
        [200, 409, 200]
    );
    assert_eq!(stands(), ["right"]);

    for round in 0..10 {
        let [by_script, by_button] = ["script", "button"].map(|by| {
            question(&learner.get(&server, &tab.address), "How many?").with("text", &format!("{by} {round}"))
        });
        let statuses = std::thread::scope(|scope| {
            [
                scope.spawn(|| learner.swap(&server, &by_script.with("edit", "1"))),
                scope.spawn(|| learner.submit(&server, &by_button)),
            ]
            .map(|save| save.join().unwrap().status)
        });
        let winner = match statuses {
            [200, 409] => "script",
            [409, 200] => "button",
            other => panic!("{other:?}"),
        };
        assert_eq!(
            learner.get(&server, &tab.address).attributes("input[name=text]", "value"),
            [format!("{winner} {round}")]
        );
    }
}

#[test]
fn the_servers_clock_decides_and_an_exam_is_graded_once() {
    let (server, learner) = (Server::basics(), Browser::default());
    server.set_clock("2030-01-01 12:00Z");
    let paper = start(&server, &learner, "short");
    assert_eq!(paper.attributes("#sw-exam", "data-seconds"), ["1800"]);
    server.set_clock("2030-01-01 12:29:59.9Z");
    assert_eq!(learner.swap(&server, &question(&paper, "One?").choose("right")).status, 200);
    server.set_clock("2030-01-01 12:30Z");
    let late = learner.swap(&server, &question(&paper, "How many?").with("text", "7654321"));
    assert_eq!((late.status, late.text("h1")), (409, "This exam is over".into()));

    let hand_in = paper.form("form[action$=finish]");
    let open = |is_reload: bool| {
        if is_reload { learner.get(&server, &paper.address) } else { learner.submit(&server, &hand_in) }
    };
    let reports = std::thread::scope(|scope| {
        [true, false, true, false].map(|is_reload| scope.spawn(move || open(is_reload))).map(|tab| tab.join().unwrap())
    });
    assert!(reports.iter().all(|report| report.text("#sw-result").starts_with("Your score: 1 of 5")));
    assert_eq!(server.rows(&["responses", "exam_drafts"]), [1, 0]);
    assert_ne!(start(&server, &learner, "short").address, paper.address, "the next exam can begin");
}

#[test]
fn handing_in_while_saves_arrive_grades_every_acknowledged_one() {
    let (server, learner) = (Server::basics(), Browser::default());
    let mut acknowledged = 0;
    for _ in 0..10 {
        let paper = start(&server, &learner, "short");
        let (save, hand_in) = (question(&paper, "One?").choose("right"), paper.form("form[action$=finish]"));
        let status = std::thread::scope(|scope| {
            let _ = [(); 2].map(|()| scope.spawn(|| learner.submit(&server, &hand_in)));
            learner.swap(&server, &save).status
        });
        acknowledged += usize::from(status == 200);
        assert_eq!(server.rows(&["responses", "exam_drafts"]), [acknowledged, 0]);
    }
}

#[test]
fn what_was_saved_is_graded_after_a_restart_past_the_deadline_as_it_was_seen() {
    let (mut server, learner) = (Server::basics(), Browser::default());
    server.set_clock("2030-01-01 12:00Z");
    let paper = start(&server, &learner, "full");
    edit(&server, "01-basics.md", &CHAPTER.replace("also wrong", "a new option"));
    learner.swap(&server, &question(&paper, "One?").choose("right"));
    server.stop(Signal::SIGKILL);
    server.set_clock("2030-01-01 18:00Z");
    server.start();
    eventually(|| server.rows(&["responses"]) == [1]);
    let report = learner.get(&server, &paper.address);
    assert!(report.verdicts() == [true] && report.body.contains("also wrong"));
    assert_eq!(
        learner.get(&server, "/exams").table("Your exams"),
        [["Full mock exam", "1 of 5 (20%)", "1 Jan 2030, 13:30 UTC"]]
    );
}

#[test]
fn exams_spread_over_the_chapters_and_favour_unseen_questions() {
    let (server, learner) = (Server::built_in(), Browser::default());
    let mut seen = HashSet::new();
    for (format, count, chapters) in [("diagnostic", 20, 20), ("full", 60, 20), ("short", 20, 15)] {
        let paper = start(&server, &learner, format);
        let versions = paper.attributes("input[name=version]", "value");
        assert!(versions.len() == count && versions.iter().all(|version| !seen.contains(version)), "{format}");
        for (number, version) in (1..).zip(versions) {
            let save = learner.swap(&server, &paper.question(number).with("choice", "0").with("text", "1"));
            seen.extend((save.json()["is_answered"] == true).then_some(version));
        }
        let report = learner.submit(&server, &paper.form("form[action$=finish]"));
        assert!(report.table("By chapter").len() >= chapters && report.texts("#sw-start").len() == 1, "{format}");
    }
    assert!(seen.len() > 70);
    assert!(learner.get(&server, "/").text(".today").contains("Start: What Streams is"), "an exam begins no chapter");
    learner.submit(&server, &learner.get(&server, "/chapters/joins").question(1).with("choice", "0").with("text", "1"));
    assert!(learner.get(&server, "/").text(".today").contains("Continue: Joins"));
}

#[test]
fn custom_practice_picks_kinds_and_unseen_or_missed_questions() {
    let (server, learner) = (Server::basics(), Browser::default());
    learner.answer(&server, crate::BASICS, "wrong");
    let titles = |fields: &[(&str, &str)]| learner.post(&server, "/practice", fields).texts(".card h3");
    assert_eq!(titles(&[("scope", "missed"), ("chapter", "basics")]), ["One?"]);
    assert_eq!(titles(&[("scope", "unseen"), ("kind", "single"), ("kind", "order")]), ["In order?"]);
    let none = learner.post(&server, "/practice", &[("scope", "missed"), ("kind", "typed")]);
    assert_eq!((none.status, none.attributes("input[checked]", "value")), (422, vec!["typed".into()]));

    let set = learner.post(&server, "/practice", &[("scope", "missed")]);
    assert_eq!(learner.submit(&server, &set.question(1).choose("right")).verdicts(), [true]);
}
