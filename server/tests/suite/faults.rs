use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use itertools::Itertools;
use nix::sys::signal::Signal;

use crate::BASICS;
use crate::browser::{Browser, Form, Page};
use crate::exams::question;
use crate::server::{Server, eventually};

/// Sends it again, as a learner would, until it is acknowledged.
fn insist(browser: &Browser, site: &RwLock<String>, address: &str, form: Option<&Form>) -> Page {
    let mut page = None;
    eventually(|| {
        let site = site.read().unwrap().clone();
        page = browser.send(&site, address, form.and_then(Form::encoded), &[]).ok().filter(|page| page.status != 503);
        page.is_some()
    });
    page.filter(|page| page.status < 400).expect(address)
}

#[test]
fn through_twenty_kills_of_each_under_load_every_acknowledged_answer_is_stored_once() {
    let mut server = Server::basics();
    let (site, is_over, given) = (RwLock::new(server.url.clone()), AtomicBool::new(false), AtomicUsize::new(0));
    let start_exam = Browser::default().get(&server, "/exams").form("form[action='/exams']");
    let learn = |sits_exams: bool| {
        while !is_over.load(SeqCst) {
            let (browser, number) = (Browser::default(), given.fetch_add(1, SeqCst).to_string());
            let send = |form: &Form| insist(&browser, &site, &form.action, Some(form));
            let mut page = insist(&browser, &site, BASICS, None);
            if sits_exams {
                page = insist(&browser, &site, send(&start_exam).headers["location"].to_str().unwrap(), None);
            }
            send(&question(&page, "How many?").with("text", &number));
            sits_exams.then(|| send(&page.form("form[action$=finish]")));
        }
    };
    std::thread::scope(|scope| {
        let learners = [false, false, true, true].map(|sits_exams| scope.spawn(move || learn(sits_exams)));
        let let_them_work = || {
            let enough = given.load(SeqCst) + 8;
            eventually(|| given.load(SeqCst) > enough || learners.iter().any(|learner| learner.is_finished()));
        };
        for round in 0..20 {
            let_them_work();
            server.stop(Signal::SIGKILL);
            if round % 2 == 0 {
                server.kill_postgres();
            }
            server.start();
            site.write().unwrap().clone_from(&server.url);
            if round % 2 == 1 {
                let_them_work();
                server.kill_postgres();
            }
        }
        let_them_work();
        is_over.store(true, SeqCst);
    });
    let stored = server
        .sql("SELECT string_agg(response ->> 'text', ' ' ORDER BY (response ->> 'text')::integer) FROM responses");
    assert_eq!(stored, (0..given.load(SeqCst)).join(" "));
    assert_eq!(server.rows(&["learners", "attempts", "exam_drafts"]), [given.load(SeqCst), given.load(SeqCst), 0]);
}

fn before_each_response(server: &Server, statement: &str) {
    server.sql(&format!(
        "CREATE OR REPLACE FUNCTION trouble() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {statement}; RETURN NEW; END $$;
         CREATE OR REPLACE TRIGGER trouble BEFORE INSERT ON responses FOR EACH ROW EXECUTE FUNCTION trouble()"
    ));
}

#[test]
fn a_full_disk_or_a_slow_database_gives_a_503_that_keeps_the_input() {
    let server = Server::basics();
    for (count, trouble) in [(1, "RAISE disk_full"), (2, "PERFORM pg_sleep(11)")] {
        let learner = Browser::default();
        before_each_response(&server, trouble);
        let failed = learner.submit(&server, &learner.get(&server, BASICS).question(5).with("text", "7654321"));
        assert_eq!((failed.status, failed.text("main pre")), (503, "7654321".into()));
        before_each_response(&server, "NULL");
        assert_eq!(
            (learner.submit(&server, &failed.form("main form")).verdicts(), server.rows(&["responses"])),
            (vec![true], vec![count])
        );
    }
}

#[test]
fn sigterm_lets_a_request_that_is_under_way_finish() {
    let (mut server, learner) = (Server::basics(), Browser::default());
    let form = learner.get(&server, BASICS).question(1).choose("right");
    before_each_response(&server, "PERFORM pg_sleep(2)");
    let reply = std::thread::scope(|scope| {
        let request =
            scope.spawn(|| learner.send(&server.url, &form.action, form.encoded(), &[("streamwise-swap", "true")]));
        eventually(|| server.sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'") == "1");
        server.signal(Signal::SIGTERM);
        request.join().unwrap().unwrap()
    });
    assert_eq!(reply.verdicts(), [true]);
    server.stop(Signal::SIGTERM);
    server.start();
    assert_eq!(learner.get(&server, BASICS).verdicts(), [true]);
}
