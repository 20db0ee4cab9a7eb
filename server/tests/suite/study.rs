use crate::BASICS;
use crate::browser::Browser;
use crate::server::Server;

#[test]
fn the_plan_spreads_the_chapters_over_the_days_and_adapts_to_missed_ones() {
    let chapters: Vec<_> = (1..=12)
        .map(|number| (format!("{number}-c{number}.md"), format!("# C{number}\n## Q: {number}?\n- [x] yes\n- [ ] no")))
        .collect();
    let server = Server::with(&chapters.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>());
    let learner = Browser::default();
    server.set_clock("2030-05-01 09:00Z");
    learner.get(&server, "/");
    learner.post(&server, "/plan", &[]);
    let refused = learner.post(&server, "/plan", &[("date", "2030-04-30"), ("zone", "Asia/Seoul")]);
    assert_eq!(
        (refused.status, refused.attributes(".today input[name]:not([type=hidden])", "value")),
        (422, vec!["2030-04-30".into(), "Asia/Seoul".into()])
    );

    let home = learner.post(&server, "/plan", &[("date", "2030-05-16"), ("zone", "Asia/Seoul")]);
    assert_eq!(home.text("#sw-outlook"), "15 days to your exam, with 12 chapters to go.");
    let readings = || {
        learner
            .get(&server, "/")
            .texts(".today li")
            .into_iter()
            .filter(|step| step.contains("Read and"))
            .collect::<Vec<_>>()
    };
    assert_eq!(readings(), ["Read and answer: C1"]);
    learner.answer(&server, "/chapters/c1", "yes");
    assert_eq!(readings(), ["✓ Done: Read and answer: C1"]);

    server.set_clock("2030-05-11 09:00Z");
    assert_eq!(readings(), ["Read and answer: C2", "Read and answer: C3", "Read and answer: C4"]);
    server.set_clock("2030-05-14 09:00Z");
    assert!(learner.get(&server, "/").text(".today").contains("Sit a mock exam"));
}

#[test]
fn progress_shows_the_weakest_topic_and_a_reset_keeps_past_attempts() {
    let (server, learner) = (Server::basics(), Browser::default());
    let old_tab = learner.answer(&server, BASICS, "wrong");
    learner.submit(&server, &old_tab.question(5).with("text", "7654321"));
    let progress = learner.get(&server, "/progress");
    assert_eq!(progress.text(".masteries span"), "1 right, 1 missed, 3 unseen");
    assert_eq!(progress.table("Weakest topics")[0][..2], ["Basics", "1 of 2"]);
    assert_eq!(learner.submit(&server, &progress.form("form[action='/practice']")).text(".card h3"), "One?");

    let after = learner.submit(&server, &learner.get(&server, &progress.link("Reset")).form("main form"));
    assert_eq!(after.text(".masteries span"), "0 right, 0 missed, 5 unseen");
    assert!(
        learner.get(&server, BASICS).verdicts().is_empty() && learner.get(&server, "/review").texts(".card").is_empty()
    );
    assert_eq!(learner.get(&server, &after.link("Basics")).status, 200);
    assert_eq!(
        learner.get(&server, after.attributes("a[href^='/attempts/']", "href").last().unwrap()).verdicts(),
        [false, true]
    );
    assert_eq!(learner.answer(&server, BASICS, "right").text("#sw-score"), "1/5");
}

#[test]
fn search_finds_settings_methods_beginnings_and_korean_but_no_keys() {
    let mut server = Server::stopped(&[(
        "90-ko.md",
        "# 한국어\n## 상태\n상태 저장소는 디스크에 있다.\n## Q: 어디?\nAnswer: 비밀열쇠\n\nExplanation: 비밀설명",
    )]);
    server.has_built_in = true;
    server.start();
    let search = |words: &str| Browser::default().get(&server, &format!("/search?q={}", course::encode_path(words)));
    assert_eq!(search("num.standby.replicas").table("Settings")[0][0], "num.standby.replicas");
    for (words, marked) in
        [("num.standby.replicas", "standby"), ("selectKey", "selectkey"), ("reparti", "reparti"), ("저장소", "저장소")]
    {
        let page = search(words);
        assert!(page.texts(".hits mark").iter().any(|mark| mark.to_lowercase().contains(marked)), "{words}");
        let link = page.attributes(".hits a", "href").into_iter().find(|link| link.contains('#')).unwrap();
        let ids = Browser::default().get(&server, &link).attributes("h2, h3, h4", "id");
        assert!(ids.iter().any(|id| link.ends_with(&format!("#{}", course::encode_path(id)))), "{link}");
    }
    assert!(["비밀열쇠", "비밀설명"].iter().all(|words| search(words).texts(".hits li").is_empty()));
}
