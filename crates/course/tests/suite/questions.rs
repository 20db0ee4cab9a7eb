use streamwise_course::question::{Arrangement, Fields, Input, Question, shuffled};

use crate::{course_of, problems, question};

fn typed(question: &Question, text: &str) -> Result<bool, &'static str> {
    question
        .version
        .shown
        .input
        .read(&Fields(vec![("text".into(), text.into())]))
        .map(|response| question.key.key.accepts(&response))
}

fn shown_options(question: &Question, seed: i64) -> Vec<String> {
    let Input::Choice { options, .. } = &question.version.shown.input else { panic!("not a choice") };
    shuffled(&question.version, seed).into_iter().map(|index| options[index].to_string()).collect()
}

#[test]
fn typed_answers_forgive_the_keyboard() {
    let one = question("## Q: How many?\nAnswer: 1");
    for text in ["1", "1 ", "１", "01", "1.", "+1", "\u{3000}1"] {
        assert_eq!(typed(&one, text), Ok(true), "{text}");
    }
    for text in ["10", "-1", "0.1", "1,000"] {
        assert_eq!(typed(&one, text), Ok(false), "{text}");
    }
    for text in ["one or two", "1 or 2", "1,2", "1 2"] {
        assert_eq!(typed(&one, text), Err("Answer with one number, in digits."));
    }
    assert_eq!(typed(&question("## Q: Default?\nAnswer: 30000"), "30,000"), Ok(true));
    assert_eq!(typed(&question("## Q: 무엇?\nAnswer: 상태"), "\u{1109}\u{1161}\u{11bc}\u{1110}\u{1162}"), Ok(true));

    let generic = question("## Q: Type?\nanswer: Serde<String>");
    assert_eq!((typed(&generic, "serde<string>"), typed(&generic, "Serde")), (Ok(true), Ok(false)));
    let several = question("## Q: Which?\nAnswer: `__consumer_offsets` or `a b`");
    assert_eq!(["__consumer_offsets", "A  B", "or"].map(|text| typed(&several, text)), [Ok(true), Ok(true), Ok(false)]);
}

#[test]
fn options_that_refer_to_others_keep_their_place() {
    let pinned = question("## Q: Which?\n- [ ] a\n- [ ] Serde<String>\n- [ ] c\n- [x] All of the above");
    let orders: std::collections::HashSet<_> = (0..40).map(|seed| shown_options(&pinned, seed)).collect();
    assert_eq!(orders.len(), 6);
    assert!(
        orders.iter().all(|order| order[3] == "All of the above" && order.contains(&"Serde&lt;String&gt;".to_owned()))
    );

    for ending in ["- [x] Both A and C", "- [x] d\n\nExplanation: B is wrong.", "- [x] None of the above\n- [ ] e"] {
        let lettered = question(&format!("## Q: Which?\n- [ ] a\n- [ ] b\n- [ ] c\n{ending}"));
        assert!(
            matches!(lettered.version.shown.input, Input::Choice { arrangement: Arrangement::Lettered, .. }),
            "{ending}"
        );
        assert_eq!(shown_options(&lettered, 5)[..3], ["a", "b", "c"]);
    }
}

#[test]
fn what_is_shown_does_not_depend_on_the_key() {
    for (one, other) in [
        ("- [x] a\n- [ ] b\n  > No.\n- [ ] c", "- [ ] c\n- [ ] a\n- [x] b\n\nExplanation: Yes."),
        ("Order:\n1. a\n2. b\n3. c", "Order:\n1. c\n2. a\n3. b"),
        ("Match:\n| l | r |\n|-|-|\n| a | x |\n| b | y |", "Match:\n| l | r |\n|-|-|\n| b | x |\n| a | y |"),
        ("Answer: 1", "Answer: 250"),
    ] {
        let [one, other] = [one, other].map(|body| question(&format!("## Q: Same?\n<!-- id: same -->\n{body}")));
        assert_eq!(one.version.id, other.version.id);
        assert_ne!(one.key.id, other.key.id);
    }
}

#[test]
fn each_mistake_is_reported_at_its_line() {
    const JAVA: &str = "```java\nbuilder.stream(\"a\")\n  .selectKey((k, v) -> v).groupByKey().count();\n```";
    for (body, expected) in [
        (
            "Select two.\n- [x] a\n- [x] b\n- [x] c".to_owned(),
            "1: The question asks for 2 of its options, but the key ticks 3.",
        ),
        ("- [ ] a\n- [ ] b".into(), "2: No option is ticked."),
        ("- [x] a\n- [ ] b\n- [ ] a".into(), "4: This option appears twice."),
        ("- [x] a\n- [] b".into(), "3: This option has no box or no text."),
        ("- [x] a\n- [ ] b\n\nBecause a.".into(), "5: This text comes after the options."),
        ("Just text.".into(), "1: This question has nothing to answer."),
        ("- [x] a\n- [ ] b\n\nAnswer: a".into(), "1: This question is of two kinds at once: options and answer."),
        ("Order:\n1. a\n2. a".into(), "4: This entry appears twice, so a learner cannot tell the two apart."),
        (
            "<!-- id: x -->\nAnswer: 1\n## Q: Again?\n<!-- id: x -->\nAnswer: 2".into(),
            "4: The id `x` is taken by the question at page.md:1.",
        ),
        (format!("{JAVA}\nAsk: repartition-topics\nAnswer: 2"), "7: The answer is `2`, but the model computes `1`."),
        (format!("{JAVA}\nAsk: tasks"), "6: Cannot tell: Give the number of partitions of `a`."),
        (format!("{JAVA}\nAsk: topics"), "6: The model cannot be asked `topics`."),
        (
            JAVA.replace("selectKey", "through") + "\nAsk: tasks",
            "4: This is not valid: `KStream.through` was removed in Kafka 4.0. Use `repartition()`, or `to()` and then `builder.stream()`.",
        ),
        (
            "```timeline\ntumbling size=5\na 3\n```\nAsk: dropped".into(),
            "4: This is not valid: Write this record like `a @3`. A key or a value has up to 24 characters and no spaces.",
        ),
    ] {
        assert_eq!(problems(&format!("## Q: What?\n{body}")), [expected]);
    }
}

#[test]
fn a_computed_key_names_the_mark_the_cause_and_the_topic() {
    let question = question(
        "## Q: How many?\n```java\nbuilder.stream(\"a\")\n.selectKey((k, v) -> v)\n.groupByKey()\n.count();\n```\nAsk: repartition-topics",
    );
    assert_eq!(typed(&question, "1"), Ok(true));
    let explanation = question.key.key.explanation.as_str();
    for part in [
        "<b>Line 2</b>",
        "<b>Line 4</b>",
        "app-KSTREAM-AGGREGATE-STATE-STORE-0000000002-repartition",
        "<svg",
        "/playground?s=",
    ] {
        assert!(explanation.contains(part) && !question.version.shown.body.as_str().contains(part), "{part}");
    }
}

#[test]
fn a_guessable_bank_and_duplicates_are_warned_of() {
    let bank: String = (0..12)
        .map(|number| format!("## Q: Number {number}?\n- [x] the long right one\n- [ ] no\n- [ ] nor\n"))
        .collect();
    let messages =
        problems(&format!("{bank}## Q: Number 0?\n- [ ] nor\n- [ ] no\n- [x] the long right one")).join("\n");
    for part in [
        "the longest option scores 100%",
        "the first option scores 92%",
        "49: This question is the same as the one at page.md:1.",
    ] {
        assert!(messages.contains(part), "{messages}");
    }
}

#[test]
fn exam_questions_and_drafts_are_not_served() {
    let course = course_of(&[
        ("questions/final.md", "---\nuse: exam\n---\n# Final\n## Q: Secret?\n<!-- id: secret -->\nAnswer: 1"),
        ("later.md", "---\ndraft: true\n---\n# Later"),
    ])
    .course;
    assert_eq!(course.all_pages().len(), 1);
    assert!(course.question("secret").is_none() && course.practice_questions().next().is_none());
    assert!(course.page(streamwise_course::PageKind::Questions, "final").is_none());
}

#[test]
fn prose_among_backticked_values_is_an_error() {
    for answer in ["2 (one for `groupBy`)", "`mapValues`\nUnlike `map`, it keeps the key.", "`a` and `b`"] {
        assert_eq!(
            problems(&format!("## Q: What?\nAnswer: {answer}")),
            ["2: This answer mixes values in backticks with other text."]
        );
    }
    for answer in ["`a`, or `b`.", "`a` / **`b`** <!-- both -->", "\n- `a`\n- `b`"] {
        assert_eq!(question(&format!("## Q: What?\nAnswer: {answer}")).listing.answer, ["a", "b"]);
    }
}

#[test]
fn a_typed_key_is_the_text_as_it_reads() {
    let key = |answer: &str| question(&format!("## Q: What?\nAnswer: {answer}")).listing.answer.join("|");
    for (answer, expected) in [
        ("*KTable*", "KTable"),
        ("***KTable***.", "KTable"),
        ("**3**.", "3"),
        ("a _global_ table", "a global table"),
        (r"exactly\_once\_v2", "exactly_once_v2"),
        ("4 <!-- check -->", "4"),
        ("4\n<!-- id: four -->", "4"),
        ("<code>List&lt;B&gt;</code>", "List<B>"),
        ("[KTable](https://example.org)", "KTable"),
    ] {
        assert_eq!(key(answer), expected);
    }
    for answer in ["KStream<K, V>", "__consumer_offsets", "a*b*c", "2 * 3 * 4", "consumer.", "> 5", "*", "1. a"] {
        assert_eq!(key(answer), answer);
    }
}

#[test]
fn an_explanation_is_never_shown_before_answering() {
    const JAVA: &str = "```java\nbuilder.stream(\"a\").to(\"b\");\n```";
    for text in ["> Explanation: So.", "### Explanation:\nSo.", "<details>So.</details>", "Because."] {
        assert_eq!(
            problems(&format!("## Q: What?\nAnswer: 2\n\n{text}")),
            ["4: This text comes after `Answer:`, and would be shown before answering."]
        );
    }
    assert_eq!(
        problems(&format!("## Q: What?\n{JAVA}\nAsk: sub-topologies\n\nBecause.")),
        ["7: This text comes after `Ask:`, and would be shown before answering."]
    );
    for text in ["\n---\nExplanation: So.", "---\n\n**Explanation:** So.", "\n\n## Explanation: So."] {
        assert_eq!(
            problems(&format!("## Q: What?\nAnswer: 2\n{text}")),
            ["5: This explanation is outside its question, and would be shown before answering."]
        );
    }
    for opening in ["Answer: 1", "Answer: 1\n\n<!-- a\nnote -->", "Ask: sub-topologies\n\nGiven this:"] {
        assert!(question(&format!("## Q: What?\n{opening}\n{JAVA}")).listing.has_code);
    }
}

#[test]
fn a_bullet_under_an_option_is_its_feedback() {
    let [bullet, quote] =
        ["-", ">"].map(|mark| question(&format!("## Q: Which?\n- [x] a\n  {mark} Correct.\n- [ ] b")));
    assert_eq!(bullet.version.id, quote.version.id);
    assert!(format!("{:?}", bullet.key.key.solution).contains("Correct."));

    let listed = question("## Q: Which?\n- [x] These:\n  - one\n  - two\n- [ ] b");
    assert!(shown_options(&listed, 0).concat().contains("<li>two</li>"));
    assert_eq!(problems("## Q: Which?\n- [x] a\n  - [ ] b\n- [ ] c"), ["3: This option is inside another."]);
}
