use crate::browser::Browser;
use crate::content::edit;
use crate::server::Server;
use crate::{BASICS, CHAPTER};

#[test]
fn keys_stay_hidden_until_the_answer() {
    let (server, learner) = (Server::basics(), Browser::default());
    let page = learner.get(&server, BASICS);
    let assets = [page.attributes("link[rel=stylesheet]", "href"), page.attributes("script", "src")].concat();
    let addresses = [
        "/",
        BASICS,
        "/questions/one",
        "/questions/typed",
        "/progress",
        "/review",
        "/search?q=one",
        "/search?q=many",
        "/files/01-basics.md",
    ]
    .into_iter()
    .chain(assets.iter().map(String::as_str));
    for page in
        addresses.map(|address| learner.get(&server, address)).chain([learner.submit(&server, &page.question(5))])
    {
        assert!(!page.body.contains("MARKER") && !page.body.contains("7654321"), "{}", page.address);
    }

    let other_keys = CHAPTER
        .replace("[x] right", "[ ] right")
        .replace("[ ] wrong", "[x] wrong")
        .replace("1. early", "1. late")
        .replace("3. late", "3. early");
    edit(
        &server,
        "01-basics.md",
        &other_keys
            .replace("grass | green", "grass | blue")
            .replace("sea | blue", "sea | green")
            .replace("7654321", "3"),
    );
    let quiz = |body: &str| body.split_once(r#"class="quiz""#).unwrap().1.to_owned();
    assert_eq!(quiz(&learner.get(&server, BASICS).body), quiz(&page.body));

    let answered = learner.submit(&server, &page.question(1).choose("right"));
    assert!(answered.body.contains("MARKER-one") && !answered.body.contains("MARKER-typed"));
}

#[test]
fn other_sites_cannot_act_for_a_learner() {
    let (server, learner) = (Server::basics(), Browser::default());
    let page = learner.get(&server, BASICS);
    let retake =
        learner.submit(&server, &page.question(2).choose("first")).form("#sw-outcome form").with("scope", "whole");
    for form in [page.question(1).choose("right"), retake] {
        for header in [
            ("origin", "https://other.example"),
            ("origin", "null"),
            ("origin", "http://127.0.0.1:1"),
            ("sec-fetch-site", "same-site"),
        ] {
            let refused = learner.request(&server, &form.action, Some(&form.fields), &[header]);
            assert_eq!((refused.status, refused.headers.get("set-cookie")), (403, None));
        }
        assert_eq!(learner.get(&server, &form.action).status, 405);
    }
    assert_eq!(server.rows(&["attempts", "responses"]), [1, 1]);
    let form = page.question(1).choose("right");
    assert_eq!(learner.request(&server, &form.action, Some(&form.fields), &[("origin", &server.url)]).status, 200);

    let policy = page.headers["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'; script-src 'self';") && !policy.contains("unsafe"));
}

#[test]
fn what_people_type_stays_text() {
    const NASTY: &str = "</textarea></title></option>\"><script>alert(1)</script>";
    let chapter = format!(
        "---\ntitle: '{NASTY}'\npart: '{NASTY}'\n---\n## Q: {NASTY}\nAnswer: word\n## Q: M?\nMatch:\n|a|b|\n|-|-|\n|x|{NASTY}|\n|y|z|"
    );
    let (server, learner) = (Server::with(&[("a.md", &chapter), ("a.svg", "<svg/>")]), Browser::default());
    let page = learner.get(&server, "/chapters/a");
    let playground = learner
        .get(&server, "/playground")
        .form("main form")
        .with("code", &format!("\n{NASTY}"))
        .with("partitions", NASTY);
    let lab = learner.get(
        &server,
        &format!("/labs?operation=tumbling&size=%22%3E%3Cscript%3E&records={}", course::encode_path(NASTY)),
    );
    let (answered, analysed) =
        (learner.submit(&server, &page.question(1).with("text", NASTY)), learner.submit(&server, &playground));
    assert_eq!([page.text("h1"), answered.text(".part"), analysed.text("textarea"), lab.text("textarea")], [NASTY; 4]);
    for page in [page, answered, analysed, lab, learner.get(&server, "/progress")] {
        assert!(!page.body.contains("<script>"), "{}", page.address);
    }
    assert!(
        learner.get(&server, "/files/a.svg").headers["content-security-policy"].to_str().unwrap().ends_with("sandbox")
    );
}
