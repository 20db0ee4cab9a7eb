use crate::browser::Browser;
use crate::people::{PASSWORD, account};
use crate::server::Server;

#[test]
fn length_is_the_only_rule_but_for_common_passwords() {
    let server = Server::basics();
    for (password, advice) in [
        ("seven 7", "at least 8"),
        (&"long ".repeat(52), "at most 256"),
        ("password123", "first that anyone would guess"),
        ("QWERTYUIOP", "first that anyone would guess"),
        ("Some Learner", "first that anyone would guess"),
    ] {
        let page = Browser::default().sign_up(&server, "some learner", password);
        assert!(page.status == 422 && page.text(".notice").contains(advice), "{password}");
        assert_eq!(
            page.attributes("main input", "value"),
            ["some learner"],
            "the name is kept, and the password is not"
        );
    }
    for (name, password) in [("a", "zxqvkwpm"), ("b", "83920571"), ("c", "여덟글자비밀번호"), ("d", &"abc ".repeat(16))]
    {
        assert_eq!(Browser::default().sign_up(&server, name, password).status, 200);
        assert_eq!(Browser::default().sign_in(&server, name, password).status, 200);
    }
    assert_eq!(Browser::default().sign_in(&server, "d", "abc ".repeat(16).trim()).status, 422, "nothing is cut off");
    assert!(Browser::default().sign_up(&server, "Ａ", PASSWORD).text(".notice").contains("taken"));
    // OWASP's smallest setting for Argon2id.
    assert_eq!(server.sql("SELECT count(DISTINCT password_hash) FROM learners WHERE password_hash LIKE '$argon2id$v=19$m=19456,t=2,p=1$%'"), "4");
}

#[test]
fn an_unknown_name_and_a_wrong_password_get_the_same_reply() {
    let server = Server::basics();
    account(&server, "known", "learner");
    let [known, unknown] = ["known", "nobody"].map(|name| {
        let page = Browser::default().sign_in(&server, name, "not the password");
        (page.status, page.body.replace(name, ""))
    });
    assert_eq!(known, unknown);
}

#[test]
fn guessing_is_throttled_and_a_classroom_behind_the_same_address_gets_in() {
    let server = Server::basics();
    server.set_clock("2030-01-01 12:00Z");
    let _ = ["target", "classmate"].map(|name| account(&server, name, "learner"));
    let status = |name: &str, password: &str| Browser::default().sign_in(&server, name, password).status;
    let mut guesses = std::thread::scope(|scope| {
        [(); 14].map(|()| scope.spawn(|| status("target", "a guess!"))).map(|guess| guess.join().unwrap())
    })
    .to_vec();
    guesses.extend((0..10).map(|_| status("target", "a guess!")));
    assert_eq!(guesses.iter().filter(|&&status| status == 422).count(), 10);
    assert_eq!([status("target", PASSWORD), status("classmate", PASSWORD)], [429, 200]);

    server.sql(
        "INSERT INTO guesses (name_hash, address) SELECT gen_random_uuid(), '127.0.0.1' FROM generate_series(1, 300)",
    );
    assert_eq!([(); 4].map(|()| status("other", "a guess!")), [422, 422, 422, 429]);
    assert_eq!([status("classmate", "a slip!!"), status("classmate", PASSWORD)], [422, 200]);
    server.set_clock("2030-01-01 12:16Z");
    assert_eq!(status("target", PASSWORD), 200);
    assert!(!server.log().contains("a guess!") && !server.log().contains(PASSWORD));
}
