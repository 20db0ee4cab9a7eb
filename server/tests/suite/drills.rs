use crate::browser::Browser;
use crate::server::Server;

#[test]
fn drills_follow_the_learner_count_and_can_be_reopened() {
    const DRILL: &str = "/drills/repartition-topics";
    let (server, learner) = (Server::with(&[]), Browser::default());
    let mut last = None;
    for _ in 0..3 {
        let page = learner.get(&server, DRILL);
        assert!(
            page.text(".eyebrow").ends_with("Level 1 of 3")
                && page.texts(".card svg, .card a:not(.report a)").is_empty()
        );
        assert_eq!(learner.get(&server, DRILL).texts(".card"), page.texts(".card"));
        let analysis = streams::analyse(&page.text(".card pre"), &Default::default()).unwrap();
        let answered =
            learner.submit(&server, &page.question(1).choose(&analysis.topology.repartitions.len().to_string()));
        assert_eq!(answered.verdicts(), [true]);
        last = Some(answered);
    }
    assert!(learner.get(&server, DRILL).text(".eyebrow").ends_with("Level 2 of 3"));
    assert!(learner.get(&server, "/progress").texts("td").contains(&"3 of 3".to_owned()));

    // With another seed the generator gives another drill, as it would after a change to its code.
    let last = last.unwrap();
    server.sql("UPDATE attempts SET seed = seed / 2");
    assert_eq!(learner.get(&server, &last.address).texts(".card pre, .steps"), last.texts(".card pre, .steps"));
}

#[test]
fn a_rewrite_can_be_edited_until_it_passes_or_given_up() {
    let server = Server::with(&[("questions/more.md", include_str!("../../starter/questions/computed.md"))]);
    let (learner, quitter) = (Browser::default(), Browser::default());
    let page = learner.get(&server, "/questions/starter-rewrite");
    let (form, start) = (page.question(1), page.text("textarea"));
    assert!(!page.body.contains("groupByKey"));

    for (code, hint) in [
        (start.as_str(), "Not yet."),
        ("builder.stream(\"votes\");", "Deleting the work"),
        ("builder.stream(", "This is not valid"),
    ] {
        let sent_back = learner.submit(&server, &form.clone().with("text", code));
        assert!(
            sent_back.status == 422
                && sent_back.text(".notice").starts_with(hint)
                && sent_back.text("textarea") == code
        );
    }
    let solved = learner.submit(&server, &form.with("text", "builder.stream(\"votes\").groupByKey().count()"));
    assert_eq!((solved.verdicts(), solved.texts(".pair h4")), (vec![true], vec!["Before".into(), "After".into()]));
    assert!(solved.body.contains("It did not look at what the lambdas compute."));

    let form =
        quitter.get(&server, "/questions/starter-rewrite").question(1).with("text", &start).with("give_up", "yes");
    assert_eq!(quitter.submit(&server, &form).verdicts(), [false]);
}
