use crate::browser::Browser;
use crate::people::{PASSWORD, account, class};
use crate::server::Server;
use crate::{BASICS, CHAPTER};

fn server_with(options: &[&'static str]) -> Server {
    let mut server = Server::stopped(&[("01-basics.md", CHAPTER)]);
    server.options = options.to_vec();
    server.start();
    server
}

/// The status of a new guest's first answer.
fn first_answer(server: &Server, forwarded_for: &str) -> u16 {
    let guest = Browser::default();
    let form = guest.get(server, BASICS).question(1).choose("right");
    guest.request(server, &form.action, Some(&form.fields), &[("x-forwarded-for", forwarded_for)]).status
}

#[test]
fn one_address_cannot_fill_the_database_with_guests_and_is_believed_only_from_a_trusted_proxy() {
    let direct = server_with(&["--new-learners-per-hour", "2"]);
    assert_eq!(["192.0.2.1", "192.0.2.2", "192.0.2.3"].map(|claim| first_answer(&direct, claim)), [200, 200, 429]);
    assert_eq!(direct.rows(&["learners"]), [2]);

    let proxied = server_with(&["--new-learners-per-hour", "1", "--trusted-proxies", "127.0.0.0/8"]);
    let claims = ["192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.2", "2001:db8::1", "2001:db8::2"];
    assert_eq!(claims.map(|claim| first_answer(&proxied, claim)), [200, 200, 429, 200, 429]);
}

#[test]
fn logs_and_metrics_are_structured_and_hold_no_secrets() {
    let server = server_with(&["--metrics-listen", "127.0.0.1:0"]);
    let instructor = account(&server, "teacher", "instructor");
    instructor.get(&server, &class(&server, &instructor, &[&instructor]));
    instructor.sign_in(&server, "teacher", PASSWORD);
    assert_eq!(instructor.get(&server, "/metrics").status, 404);
    let address = server.printed.iter().find_map(|line| line.strip_prefix("Metrics are at ")).unwrap();
    let metrics = Browser::default().send(address, "", None, &[]).unwrap().body;
    assert!(
        metrics.contains(
            r#"streamwise_request_duration_seconds_count{method="POST",route="/join/{code}",status="303"} 1"#
        )
    );

    let (log, code) = (server.log(), server.sql("SELECT replace(join_code::text, '-', '') FROM classes"));
    assert!(
        log.contains("signed in")
            && log.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["level"] == "INFO")
    );
    assert!(
        [PASSWORD, &instructor.token(), &code].iter().all(|secret| !log.contains(secret) && !metrics.contains(secret))
    );
}

#[test]
fn a_form_of_too_many_fields_is_refused() {
    let (server, learner) = (Server::basics(), Browser::default());
    learner.get(&server, "/exams");
    assert_eq!(
        [2_000, 2_001].map(|count| learner.post(&server, "/practice", &vec![("chapter", "basics"); count]).status),
        [200, 413]
    );
}
