//! Every route, called as every kind of visitor.

use std::collections::BTreeSet;

use crate::browser::Browser;
use crate::exams::question;
use crate::people::{account, assign, class, path_of};
use crate::server::Server;
use crate::{BASICS, CHAPTER};

/// The visitors, by letter: a guest, the owner (a learner of the class), another learner, the class's teacher, another
/// instructor and an admin.
const ALL: &str = "golt!a";
const SIGNED_IN: &str = "olt!a";
const TEACHING: &str = "t!a";
const THIS_CLASS: &str = "ta";

/// A route, who gets in, and a query or form that works for them.
#[rustfmt::skip]
const ROUTES: &[(&str, &str, &str)] = &[
    ("GET /", ALL, ""), ("GET /healthz", ALL, ""), ("GET /assets/{name}", ALL, ""), ("GET /files/{*path}", ALL, ""),
    ("GET /chapters/{id}", ALL, ""), ("GET /pitfalls", ALL, ""), ("GET /pitfalls/{id}", ALL, ""),
    ("GET /practice/{id}", ALL, ""), ("GET /questions/{id}", ALL, ""), ("GET /search", ALL, "q=text"),
    ("GET /drills", ALL, ""), ("GET /drills/{id}", ALL, ""), ("GET /playground", ALL, ""), ("POST /playground", ALL, "code="),
    ("GET /labs", ALL, ""), ("GET /labs/windows", ALL, ""), ("GET /labs/tasks", ALL, ""),
    ("POST /answers", ALL, "{answer}"), ("POST /attempts", ALL, "quiz=chapters/basics&round=1&scope=whole"),
    ("GET /attempts/{id}", "o", ""), ("POST /plan", ALL, "date=2040-01-01"), ("POST /practice", ALL, ""),
    ("GET /report/{version}", ALL, ""), ("POST /report/{version}", ALL, "text=Why"),
    ("GET /review", ALL, ""), ("GET /review/mistakes", ALL, ""), ("GET /progress", ALL, ""),
    ("GET /progress/reset/{id}", ALL, ""), ("POST /progress/reset/{id}", ALL, ""),
    ("GET /exams", ALL, ""), ("POST /exams", ALL, "format=full"),
    ("GET /exams/{id}", "o", ""), ("POST /exams/{id}", "o", "{save}"), ("POST /exams/{id}/finish", "o", ""),
    ("GET /join/{code}", ALL, ""), ("POST /join/{code}", SIGNED_IN, ""),
    ("GET /classes/{class}", "o", ""), ("POST /classes/{class}/leave", "o", ""), ("POST /assignments/{id}", "o", ""),
    ("GET /sign-up", ALL, ""), ("POST /sign-up", ALL, "name=new&password=plum+kettle+sonata"),
    ("GET /sign-in", ALL, ""), ("POST /sign-in", ALL, "name=other&password=plum+kettle+sonata"), ("POST /sign-out", ALL, ""),
    ("GET /invitations/{token}", ALL, ""), ("POST /invitations/{token}", SIGNED_IN, ""),
    ("GET /password/{token}", ALL, ""), ("POST /password/{token}", ALL, "password=a+whole+new+one"),
    ("GET /account", SIGNED_IN, ""), ("GET /account/data.json", SIGNED_IN, ""),
    ("GET /account/merge", SIGNED_IN, ""), ("POST /account/merge", SIGNED_IN, ""),
    ("POST /account/password", SIGNED_IN, "current_password=plum+kettle+sonata&password=a+whole+new+one"),
    ("POST /account/delete", SIGNED_IN, "confirming_password=plum+kettle+sonata"),
    ("GET /teach", TEACHING, ""), ("POST /teach/classes", TEACHING, "name=B"),
    ("GET /teach/classes/{class}", THIS_CLASS, ""), ("GET /teach/classes/{class}/results.csv", THIS_CLASS, ""),
    ("POST /teach/classes/{class}/link", THIS_CLASS, ""), ("POST /teach/classes/{class}/delete", THIS_CLASS, "sure=yes"),
    ("POST /teach/classes/{class}/assignments", THIS_CLASS, "source=exams/short&due=2040-01-01"),
    ("GET /teach/classes/{class}/assignments/{id}", THIS_CLASS, ""),
    ("POST /teach/classes/{class}/assignments/{id}", THIS_CLASS, "due=2041-01-01"),
    ("POST /teach/classes/{class}/assignments/{id}/withdraw", THIS_CLASS, ""),
    ("GET /teach/classes/{class}/learners/{learner}", THIS_CLASS, ""),
    ("POST /teach/classes/{class}/learners/{learner}/remove", THIS_CLASS, ""),
    ("GET /teach/classes/{class}/attempts/{id}", THIS_CLASS, ""),
    ("GET /teach/questions", TEACHING, ""), ("GET /teach/questions", THIS_CLASS, "class={class}"),
    ("GET /teach/questions/{history}", TEACHING, ""), ("GET /teach/questions/{history}", THIS_CLASS, "class={class}"),
    ("GET /teach/questions/{history}/regrade", TEACHING, ""), ("POST /teach/questions/{history}/regrade", TEACHING, "{regrade}"),
    ("POST /teach/reports/{id}", TEACHING, ""),
    ("GET /teach/people", "a", ""), ("POST /teach/people/{learner}/role", "a", "role=admin"),
    ("POST /teach/people/{learner}/password-link", "a", ""),
    ("POST /teach/invitations", "a", "role=admin"), ("POST /teach/sign-up", "a", "sign_up=closed"),
    ("GET /teach/pages", TEACHING, ""), ("GET /teach/pages/history", TEACHING, "path=01-basics.md"),
    ("GET /teach/pages/edit", TEACHING, "path=01-basics.md"), ("POST /teach/pages/edit", TEACHING, "{draft}"),
    ("POST /teach/pages/upload", TEACHING, "{file}"), ("POST /teach/images/delete", TEACHING, "path=images/none.png"),
    ("GET /teach/exchange", TEACHING, ""), ("POST /teach/exchange/import", TEACHING, "{file}"),
    ("GET /teach/exchange/course.zip", TEACHING, ""), ("GET /teach/exchange/questions.gift", TEACHING, ""),
    ("GET /teach/exchange/flashcards.txt", TEACHING, ""),
];

const FILE: &str =
    "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"new.md\"\r\n\r\nSo? {T}\r\n--cut--\r\n";

#[test]
fn the_table_has_every_route() {
    let mut routes = BTreeSet::new();
    for route in include_str!("../../src/web/routes.rs").split(".route(").skip(1) {
        let (path, handlers) = route.trim_start().strip_prefix('"').unwrap().split_once('"').unwrap();
        let methods = ["get", "post", "put", "patch", "delete", "any"].into_iter();
        let has = |method: &&str| {
            [" ", "."]
                .iter()
                .any(|before| handlers.split("\n}").next().unwrap().contains(&format!("{before}{method}(")))
        };
        routes.extend(methods.filter(has).map(|method| format!("{} {path}", method.to_uppercase())));
    }
    assert_eq!(routes, ROUTES.iter().map(|(route, ..)| route.to_string()).collect());
}

#[test]
fn each_visitor_reaches_only_what_is_theirs_and_no_other_site_or_get_changes_anything() {
    let server = Server::with(&[
        ("01-basics.md", CHAPTER),
        ("pitfalls/p.md", "# P\n## A\n## B"),
        ("questions/q.md", "## Q: Q?\nAnswer: 1"),
        ("a.svg", "<svg/>"),
    ]);
    let guest = Browser::default();
    let answer = guest.get(&server, BASICS).question(5).with("text", "1");
    let people = [
        ("owner", "learner"),
        ("other", "learner"),
        ("teacher", "instructor"),
        ("stranger", "instructor"),
        ("admin", "admin"),
    ];
    let [owner, other, teacher, stranger, admin] = people.map(|(name, role)| account(&server, name, role));
    server.run(&["user", "add", "second admin", "--role", "admin"]);
    let class = class(&server, &teacher, &[&owner]);
    let assignment = assign(&server, &teacher, &class, "chapters/basics", "2040-01-01");
    let report = owner.answer(&server, BASICS, "wrong").link("Report a problem");
    owner.post(&server, &report, &[("text", "Why")]);
    let exam = owner.post(&server, "/exams", &[("format", "short")]);
    let draft = teacher
        .edit(&server, "path=01-basics.md", "# Draft", "draft")
        .form("#sw-editor")
        .with("text", "# Next")
        .with("intent", "draft");
    let keys = server.sql("SELECT key_id FROM responses");
    let encoded = |form: &crate::browser::Form| String::from_utf8(form.encoded().unwrap()).unwrap();
    let attempt = server.sql("SELECT attempt_id FROM responses");
    let values = [
        ("{class}", class.rsplit('/').next().unwrap().to_owned()),
        ("{learner}", server.sql("SELECT id FROM learners WHERE name = 'owner'")),
        ("{history}", "one".into()),
        ("/assets/{name}", exam.attributes("script", "src").remove(0)),
        ("{*path}", "a.svg".into()),
        ("/chapters/{id}", BASICS.into()),
        ("/reset/{id}", "/reset/basics".into()),
        ("/pitfalls/{id}", "/pitfalls/p".into()),
        ("/practice/{id}", "/practice/q".into()),
        ("/questions/{id}", "/questions/one".into()),
        ("/drills/{id}", guest.get(&server, "/drills").attributes(".tiles a", "href").remove(0)),
        ("/attempts/{id}", format!("/attempts/{attempt}")),
        ("/exams/{id}", exam.address.clone()),
        ("/assignments/{id}", assignment),
        ("/report/{version}", report),
        ("/reports/{id}", format!("/reports/{}", server.sql("SELECT id FROM reports"))),
        ("{code}", server.sql("SELECT join_code FROM classes")),
        ("/invitations/{token}", path_of(&server.run(&["user", "invite"]))),
        ("/password/{token}", path_of(&server.run(&["user", "reset", "other"]))),
        ("{answer}", encoded(&answer)),
        ("{save}", encoded(&question(&exam, "One?").choose("right"))),
        ("{draft}", encoded(&draft)),
        ("{regrade}", format!("stamp={}", course::question::content_id(&[keys]))),
        ("{file}", FILE.into()),
    ];
    let fill = |text: &str| values.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value));

    let for_each_table = |statement: &str| {
        let each = format!(
            "FOR own IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP EXECUTE format('{statement}', own); END LOOP"
        );
        server.sql(&format!("SET session_replication_role = replica; DO $$ DECLARE own text; BEGIN {each}; END $$"));
    };
    server.sql("CREATE SCHEMA saved");
    for_each_table("CREATE TABLE saved.%1$I AS TABLE %1$I");
    let before = server.contents();
    let visitors = || ALL.chars().zip([&guest, &owner, &other, &teacher, &stranger, &admin].map(Browser::twin));
    for (route, allowed, input) in ROUTES {
        let (method, path) = route.split_once(' ').unwrap();
        let (address, body) = if method == "GET" {
            (fill(&format!("{path}?{input}")), None)
        } else {
            (fill(path), Some(fill(input).into_bytes()))
        };
        let kind =
            if *input == "{file}" { "multipart/form-data; boundary=cut" } else { "application/x-www-form-urlencoded" };
        let call = |visitor: &Browser, origin: &str| {
            visitor.send(&server.url, &address, body.clone(), &[("content-type", kind), ("origin", origin)]).unwrap()
        };
        for (letter, visitor) in visitors() {
            if method == "POST" {
                assert_eq!(call(&visitor, "https://other.example").status, 403, "{route} from another site");
            }
            if method == "GET" || !allowed.contains(letter) {
                let page = call(&visitor, &server.url);
                let is_as_listed =
                    if allowed.contains(letter) { page.status < 400 } else { matches!(page.status, 401 | 403 | 404) };
                assert!(is_as_listed, "{route} as {letter}: {}", page.status);
                assert!(page.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'"));
                assert!(
                    allowed.len() < ALL.len() || letter == 'o' || !page.body.contains(&attempt),
                    "{route} as {letter}"
                );
            }
        }
        assert!(server.contents() == before, "{route} changed something");
        for (letter, visitor) in visitors().filter(|(letter, _)| method == "POST" && allowed.contains(*letter)) {
            let status = call(&visitor, &server.url).status;
            assert!(status < 400, "{route} as {letter}: {status}");
            for_each_table("DELETE FROM %1$I; INSERT INTO %1$I OVERRIDING SYSTEM VALUE TABLE saved.%1$I");
        }
    }
}
