use crate::browser::Browser;
use crate::server::Server;

#[test]
fn the_playground_analyses_shares_and_refuses() {
    let (server, learner) = (Server::with(&[]), Browser::default());
    let form = learner.get(&server, "/playground").form("main form");
    let code = "builder.stream(\"a\")\r\n.map((k, v) -> KeyValue.pair(k, v))\r\n.groupByKey().count();";
    let page = learner.submit(
        &server,
        &form
            .clone()
            .with("code", code)
            .with("partitions", "a=6")
            .with("instances", "5")
            .with("properties", "num.stream.threads=3"),
    );
    assert_eq!(
        page.texts(".topics small"),
        ["Repartition topic, cleanup.policy=delete, 6 partitions", "Changelog, cleanup.policy=compact, 6 partitions"]
    );
    assert!(
        page.body.contains("12 tasks in all. With 15 threads, 3 would be idle.")
            && page.text(".steps").contains("Use mapValues")
    );
    let shared = Browser::default().get(&server, &page.attributes("#sw-results", "data-address")[0]);
    assert_eq!(shared.text("#sw-results"), page.text("#sw-results"));

    let pasted = learner.submit(
        &server,
        &form.clone().with(
            "code",
            &page.text("#sw-results pre").replace("Sub-topology: 1", "Sub-topology: 10").replace("[a]", "[email.send]"),
        ),
    );
    assert_eq!(pasted.texts("svg .title"), ["Sub-topology 0", "Sub-topology 10"]);
    assert_eq!(pasted.text("svg .topic .name"), "email.send");

    let long = "int x;".repeat(50_000);
    for (code, start) in [("builder.stream(\"a\")\n.to(;", "This is not valid (line 2)"), (&long, "Too large")] {
        let refused = learner.submit(&server, &form.clone().with("code", code));
        assert!(
            refused.text(".notice").starts_with(start) && refused.text("textarea") == code,
            "{}",
            refused.text(".notice")
        );
    }
    assert_eq!(learner.get(&server, "/playground?s=cut").status, 404);
}

#[test]
fn the_labs_step_and_give_kafkas_reasons() {
    let (server, learner) = (Server::with(&[]), Browser::default());
    let lab = |query: &str| learner.get(&server, &format!("/labs{query}"));
    let start = lab("?operation=tumbling&size=10&grace=5&records=a@15%0Aa@8&step=1");
    let next = learner.get(&server, &start.attributes("[data-step=next]", "href")[0]);
    assert_eq!(start.texts(".log li").len(), 1);
    assert!(next.texts(".log li")[1].contains("dropped: stream time 15 has reached end 10 + grace 5"));

    for (query, part) in [
        ("?operation=hopping&size=5&advance=9&records=a@1", "Window advancement interval should be more than zero"),
        ("?operation=session&gap=5&grace=-1&records=a@1", "Grace period cannot be negative."),
        ("?operation=hopping&size=999999999&advance=1&records=a@1", "The limit is 100 windows"),
        (&format!("?operation=stream-count&records={}", "a@1%0A".repeat(31)), "from 1 to 30 records"),
        ("/tasks?partitions=6&instances=0&threads=1", "instances goes from 1 to 12"),
    ] {
        assert!(lab(query).text(".notice").contains(part), "{query}");
    }
    assert_eq!(lab("/windows").texts("figure").len(), 4);
    assert_eq!(lab("/tasks?partitions=3,2&instances=2&threads=4").text(".heading"), "5 tasks, and 3 idle threads.");
}
