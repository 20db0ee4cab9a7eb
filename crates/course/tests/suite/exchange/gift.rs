use streamwise_course::question::{Input, Question, Solution};

use super::{assert_refused, imported, one, words};

fn feedback_for(question: &Question, option: &str) -> String {
    let (Input::Choice { options, .. }, Solution::Choice { feedback, .. }) =
        (&question.version.shown.input, &question.key.key.solution)
    else {
        panic!("no choice");
    };
    words(&feedback[options.iter().position(|own| words(own) == option).unwrap()])
}

#[test]
fn each_kind_keeps_its_key() {
    let cases: [(&str, &str, &[&str]); 10] = [
        ("Ends a chain?{~peek~=foreach}", "single", &["foreach"]),
        ("Ends a chain?{~peek =foreach ~filter}", "single", &["foreach"]),
        ("Stateful? {\n~%50%count\n~%-100%map\n\n~%50%reduce\n}", "multiple", &["count", "reduce"]),
        ("Streams runs on brokers.{F}", "single", &["False"]),
        ("Which type? {=Serde<String> =%100%a\\\\*b =`}", "typed", &["Serde<String>", "a*b", "`"]),
        ("How many? {#6}", "typed", &["6"]),
        ("How many? {#\n=%100%6:0#\n=7..7\n~#No.\n}", "typed", &["6", "7"]),
        ("Match. {=stream -> KStream<K, V> =a|b -> *x*}", "match", &["stream → KStream<K, V>", "a|b → *x*"]),
        (r"Which? {=a\=b \{\#\~\:\\\} ~c}", "single", &[r"a=b {#~:\}"]),
        ("Which? {=1. __consumer_offsets__ <b> ~> 5}", "single", &["1. __consumer_offsets__ <b>"]),
    ];
    for (text, kind, answer) in cases {
        let listing = &one(text).listing;
        assert_eq!(
            (listing.kind, listing.answer.iter().map(String::as_str).collect::<Vec<_>>()),
            (kind, answer.to_vec())
        );
    }
}

#[test]
fn feedback_and_names_stay_out_of_sight() {
    let question = one(
        "$CATEGORY: top/Joins\n\n// a comment\n::It is a table::A {=table#Yes. ~stream#No. ####Answer\\: think.} keeps the latest.",
    );
    assert_eq!(question.listing.title, "A _____ keeps the latest.");
    assert_eq!(question.version.shown.body.as_str(), "");
    assert_eq!([feedback_for(&question, "table"), feedback_for(&question, "stream")], ["Yes.", "No."]);
    assert_eq!(words(&question.key.key.explanation), "Answer: think.");

    let question = one("Is it?{TRUE#When wrong#When right}");
    assert_eq!([feedback_for(&question, "True"), feedback_for(&question, "False")], ["When right", "When wrong"]);
}

#[test]
fn html_and_markdown_keep_their_code() {
    let html = r#"[html]<p dir\="ltr">Is 2<sup>3</sup> a Serde<String>?</p><pre>if (a &lt; b) \{\n\n  x();\n\}</pre><ul><li>Given</li></ul>{T}"#;
    let markdown = r"[markdown]Is 2<sup>3</sup> a Serde<String>?\n```\nif (a < b) \{\n\n  x();\n\}\n```\n- Given{T}";
    for text in [html, markdown] {
        let question = one(text);
        let shown = &question.version.shown;
        assert_eq!(shown.title.as_str(), "Is 2<sup>3</sup> a Serde&lt;String&gt;?");
        assert!(shown.body.as_str().contains("if (a &lt; b) {\n\n  x();\n}</code></pre>"), "{}", shown.body);
        assert!(shown.body.as_str().contains("<li>Given</li>"));
    }
}

#[test]
fn plain_text_keeps_the_line_breaks_that_do_not_wrap_a_sentence() {
    let question = one("What does\nthis print?\nx(); // once\ny(); {=1}");
    assert_eq!(question.listing.title, "What does this print?");
    assert_eq!(question.version.shown.body.as_str(), "<p>x(); // once<br />\ny();</p>");
}

#[test]
fn an_equals_sign_within_an_answer_never_changes_the_key() {
    let (questions, problems) = imported("Safest? {\n~acks=0\n=acks=all\n}");
    assert_eq!(questions[0].listing.options, ["acks=0", "acks=all"]);
    assert_eq!(questions[0].listing.answer, ["acks=all"]);
    assert!(problems[0].starts_with("1: An `=` or `~` within an answer"));
    assert_refused("Safest? {~acks=0 ~none}", "1: It is not clear");
    assert_refused("Safest? {=acks=all}", "1: It is not clear");
}

#[test]
fn what_cannot_be_converted_is_reported_at_its_line() {
    let cases = [
        ("Discuss. {}", "This is an essay"),
        ("Only text.", "This text has no answers"),
        ("Pi? {#3.14:0.01}", "This number has a tolerance"),
        ("Which? {=K*}", "This answer has the wildcard"),
        ("Which? {=a =b ~c}", "Several options"),
        ("Which? {~a ~b}", "No option"),
        ("Which? {=a ~a}", "This option appears twice"),
        ("Which? {=a ~b", "These answers have no closing brace"),
        ("A {=x} and {=y}", "A question needs exactly one pair"),
    ];
    for (text, message) in cases {
        let (questions, problems) = imported(&format!("First? {{T}}\n\n// Comment\n{text}\n\nLast? {{F}}"));
        assert!(questions.len() == 2 && problems.len() == 1, "{text}: {problems:?}");
        assert!(problems[0].starts_with(&format!("4: {message}")), "{problems:?}");
    }
    let (questions, problems) = imported("Which? {=a ~%50%b ~c}");
    assert!(questions[0].listing.answer == ["a"] && problems[0].contains("part of the marks"));
}
