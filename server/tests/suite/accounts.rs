use crate::BASICS;
use crate::browser::Browser;
use crate::people::{PASSWORD, account, path_of};
use crate::server::Server;

#[test]
fn signing_up_keeps_a_guests_progress_and_renews_the_token() {
    let (server, laptop, phone) = (Server::basics(), Browser::default(), Browser::default());
    assert!(laptop.get(&server, "/").text("#sw-guest").contains("tied to this browser"));
    laptop.answer(&server, BASICS, "right");
    let as_guest = laptop.twin();
    assert!(laptop.sign_up(&server, "민지", PASSWORD).texts("#sw-guest").is_empty());
    assert_eq!(as_guest.get(&server, BASICS).verdicts(), [false; 0]);

    // The same name, decomposed and with spaces around it.
    assert_eq!(phone.sign_in(&server, " \u{1106}\u{1175}\u{11ab}\u{110c}\u{1175} ", PASSWORD).address, "/");
    assert_eq!([laptop.get(&server, BASICS).verdicts(), phone.get(&server, BASICS).verdicts()], [[true]; 2]);
    let stored = server.sql("SELECT string_agg(encode(token_hash, 'hex'), ' ') FROM sessions");
    assert!(phone.token().len() == 32 && !stored.contains(&phone.token()) && !stored.contains(&laptop.token()));
}

#[test]
fn signing_in_asks_before_it_merges_a_guests_work() {
    let server = Server::basics();
    account(&server, "learner", "learner").answer(&server, BASICS, "wrong");
    let shared = Browser::default();
    shared.submit(&server, &shared.get(&server, BASICS).question(5).with("text", "7654321"));

    assert!(shared.sign_in(&server, "learner", PASSWORD).text(".lead").contains("gave 1 answer"));
    assert_eq!(shared.get(&server, BASICS).text("#sw-score"), "0/5", "not merged without a yes");
    shared.post(&server, "/sign-out", &[]);
    assert_eq!(shared.get(&server, BASICS).verdicts(), [true], "the guest's work is back");

    let offer = shared.sign_in(&server, "learner", PASSWORD);
    shared.submit(&server, &offer.form("main form"));
    assert!(shared.get(&server, "/progress").text(".lead").starts_with("Answered: 2 of 5 questions, with 1 right"));
    assert_eq!(server.rows(&["learners", "attempts", "responses"]), [1, 2, 2]);
}

#[test]
fn a_sign_in_ends_with_sign_out_a_new_password_or_its_time() {
    let server = Server::basics();
    server.set_clock("2030-01-01 12:00Z");
    let first = account(&server, "learner", "learner");
    let device = |password: &str| {
        let (browser, before) = (Browser::default(), Browser::default());
        browser.get(&server, "/sign-in");
        *before.cookies.lock().unwrap() = browser.cookies.lock().unwrap().clone();
        browser.sign_in(&server, "LEARNER", password);
        assert!(browser.is_signed_in(&server) && !before.is_signed_in(&server));
        browser
    };
    let (second, copied) = (device(PASSWORD), first.twin());
    first.post(&server, "/sign-out", &[]);
    assert!(!copied.is_signed_in(&server) && second.is_signed_in(&server));

    device(PASSWORD).post(&server, "/sign-out", &[("everywhere", "yes")]);
    assert!(!second.is_signed_in(&server));

    let (changer, other) = (device(PASSWORD), device(PASSWORD));
    let change = |current: &str| {
        changer.post(&server, "/account/password", &[("current_password", current), ("password", "another long one")])
    };
    assert_eq!(change("not the password").status, 422);
    let copied = changer.twin();
    assert_eq!(change(PASSWORD).status, 200);
    assert!(changer.is_signed_in(&server) && !other.is_signed_in(&server) && !copied.is_signed_in(&server));

    server.set_clock("2030-01-31 11:59Z");
    assert!(changer.is_signed_in(&server));
    server.set_clock("2030-01-31 12:01Z");
    assert!(!changer.is_signed_in(&server));
    assert_eq!(changer.answer(&server, BASICS, "right").verdicts(), [true], "it goes on as a guest");
    assert_eq!(device("another long one").get(&server, BASICS).verdicts(), [false; 0]);
}

#[test]
fn a_forgotten_password_is_reset_by_a_link_that_works_once() {
    let server = Server::basics();
    let (admin, learner) = (account(&server, "admin", "admin"), account(&server, "learner", "learner"));
    let action = admin.get(&server, "/teach/people?q=learner").form("form[action$=password-link]");
    let replaced = path_of(&admin.submit(&server, &action).attributes(".shareable", "value")[0]);
    let link = path_of(&server.run(&["user", "reset", "Learner"]));

    let browser = Browser::default();
    let set = |link: &str, password: &str| browser.post(&server, link, &[("password", password)]).status;
    assert_eq!(
        [
            set(&replaced, "a whole new one"),
            set(&link, "short"),
            set(&link, "a whole new one"),
            set(&link, "yet another one")
        ],
        [410, 422, 200, 410]
    );
    assert!(browser.is_signed_in(&server) && !learner.is_signed_in(&server));
    assert_eq!(Browser::default().sign_in(&server, "learner", PASSWORD).status, 422);
}

#[test]
fn the_first_admin_comes_from_a_link_that_is_printed_while_there_is_none() {
    let mut server = Server::basics();
    assert_eq!(server.rows(&["learners"]), [0], "there is no default account");
    let claim = |server: &Server| {
        server.printed.iter().find_map(|line| line.strip_prefix("To become the first admin, open ").map(path_of))
    };
    let (link, admin) = (claim(&server).unwrap(), Browser::default());
    let form = admin.get(&server, &link).form("main form").with("name", "admin").with("password", PASSWORD);
    assert_eq!(admin.submit(&server, &form).address, "/teach");
    assert_eq!(Browser::default().get(&server, &link).status, 410);
    assert!(
        admin
            .post(&server, "/account/delete", &[("confirming_password", PASSWORD)])
            .text(".notice")
            .contains("only admin")
    );
    assert_eq!(server.run(&["user", "list"]), "admin\tadmin\n");

    server.stop(nix::sys::signal::Signal::SIGTERM);
    server.start();
    assert_eq!(claim(&server), None);
}

#[test]
fn sign_up_can_be_closed_or_limited_to_invitations() {
    let server = Server::basics();
    let accept = |link: &str, name: &str| {
        let (browser, token) = (Browser::default(), link.trim().rsplit('/').next().unwrap());
        browser.get(&server, "/");
        browser.post(&server, "/sign-up", &[("invitation", token), ("name", name), ("password", PASSWORD)]).status
    };
    let [first, second] = [(); 2].map(|()| server.run(&["user", "invite"]));
    server.run(&["user", "sign-up", "invitation"]);
    assert_eq!(
        [Browser::default().sign_up(&server, "a", PASSWORD).status, accept(&first, "b"), accept(&first, "c")],
        [403, 200, 410]
    );
    server.run(&["user", "sign-up", "closed"]);
    assert_eq!(
        [accept(&second, "d"), accept(&server.run(&["user", "invite", "--role", "instructor"]), "e")],
        [403, 200]
    );
    assert_eq!(server.run(&["user", "list"]), "instructor\te\nlearner\tb\n");
}

#[test]
fn a_learner_downloads_their_data_and_deletes_the_account() {
    let server = Server::basics();
    let (learner, other) = (account(&server, "learner", "learner"), account(&server, "other", "learner"));
    other.answer(&server, BASICS, "right");
    let page = learner.submit(&server, &learner.get(&server, BASICS).question(5).with("text", "42"));
    learner.post(&server, &page.link("Report a problem"), &[("text", "Unclear")]);

    let data = learner.get(&server, "/account/data.json").json();
    assert_eq!((&data["account"]["name"], &data["reports"][0]["message"]), (&"learner".into(), &"Unclear".into()));
    assert_eq!(data["attempts"].as_array().unwrap().len(), 1);
    assert_eq!(data["attempts"][0]["answers"][0]["response"]["text"], "42");

    assert_eq!(learner.post(&server, "/account/delete", &[("confirming_password", "wrong one")]).status, 422);
    learner.post(&server, "/account/delete", &[("confirming_password", PASSWORD)]);
    assert_eq!(server.rows(&["learners", "sessions", "attempts", "responses", "reports"]), [1, 1, 1, 1, 0]);
}
