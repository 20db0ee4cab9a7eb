use itertools::Itertools;
use streamwise_course::question::{Arrangement, Input, Question};

use super::{assert_refused, imported, one, words};

fn bank(labels: [&str; 3], after: &str) -> String {
    let [first, second, third] = labels;
    format!("## Question 7\n\nWhich?\n\n{first} map\n{second} count\n{third} reduce\n\n{after}\n")
}

const LETTERS: [&str; 3] = ["- A.", "- B.", "- C."];
const NUMBERS: [&str; 3] = ["1.", "2.", "3."];

fn keeps_its_order(question: &Question) -> bool {
    matches!(question.version.shown.input, Input::Choice { arrangement: Arrangement::Lettered, .. })
}

#[test]
fn the_key_is_read_in_each_usual_form_and_nothing_of_it_is_shown() {
    let (single, several): (&[&str], &[&str]) = (&["count"], &["count", "reduce"]);
    let cases = [
        (LETTERS, "**Answer:** B\n\n**Explanation:**\nSecret.", single),
        (LETTERS, "<details>\n<summary>Response:</summary> \n\n**Answer:** C,B\n\nSecret.\n</details>\n\n---", several),
        (LETTERS, "<details><summary>Answer</summary>B and C => Secret.</details>", several),
        (LETTERS, "### Answer\n\n- B. count\n- C. reduce\n\n### Explanation\nSecret.", several),
        (LETTERS, "<details>\n<summary>Answer</summary>\n\n**B. count**\n\nSecret.", single),
        (["a)", "b)", "c)"], "Correct answer: count\nSecret.", single),
        (["**A.**", "**B.**", "**C.**"], "<details>\n\n> **정답:** `B`\n>\n> Secret.", single),
        (["- [ ]", "- [x]", "- [ ]"], "Explanation: Secret.", single),
        (["A.", "B. ✅", "C."], "Explanation: Secret.", single),
        (NUMBERS, "<details>\n\nThe correct answer is **2. count.**\n\nSecret.", single),
        (NUMBERS, "The correct answers are **2. count** and **3. reduce**.\n\nSecret.", several),
    ];
    for (labels, after, answer) in cases {
        let question = one(&bank(labels, after));
        assert_eq!(question.listing.options, ["map", "count", "reduce"], "{after}");
        assert_eq!(question.listing.answer, answer, "{after}");
        assert_eq!((question.listing.title.as_str(), question.version.shown.body.as_str()), ("Which?", ""));
        assert!(words(&question.key.key.explanation).ends_with("Secret."), "{after}");
    }
}

#[test]
fn an_answer_that_is_in_doubt_is_reported() {
    let cases = [
        (LETTERS, "Answer: D", "9: It is not clear"),
        (LETTERS, "Answer: A or C", "9: It is not clear"),
        (LETTERS, "Answer: A stateful one", "9: It is not clear"),
        (LETTERS, "Answer: A. count", "9: It is not clear"),
        (LETTERS, "Answer: A\n\nThe correct answer is B.", "11: This answer differs"),
        (NUMBERS, "<details>\n\n1. **Incorrect**. No.\n2. **Correct**. Yes.", "1: This question has no answer"),
        (LETTERS, "<details>\n\n**A. map**\n\nNo.\n\n**B. count**\n\nYes.", "1: This question has no answer"),
        (LETTERS, "Answer:\nA. No.\nB. Yes.", "9: It is not clear"),
        (["A.", "B.", "D."], "Answer: A", "7: This option's label"),
    ];
    for (labels, after, problem) in cases {
        assert_refused(&bank(labels, after), problem);
    }
    assert_refused("## Question 1\nHow many?\n1. 2\n2. 3\n3. 6\n\nAnswer: 3", "7: It is not clear");
    assert_refused("## Question 1\nWhich?\n\nAnswer: B\n\nA. x\nB. y", "4: This answer or explanation");
}

#[test]
fn cited_options_keep_their_order() {
    for why in ["A can lose data.", "Unlike the first (C), it counts.", "C는 틀렸다.", "B is correct."] {
        assert!(keeps_its_order(&one(&bank(LETTERS, &format!("Answer: B\n\n{why}")))), "{why}");
    }
    assert!(!keeps_its_order(&one(&bank(LETTERS, "Answer: B\n\nA count keeps state in `B`."))));
    for why in ["Statement 3 is wrong.", "1. Wrong.\n2. Right.\n3. Wrong."] {
        let question = one(&bank(NUMBERS, &format!("Answer: 2\n\n{why}")));
        assert!(keeps_its_order(&question));
        assert!(words(&question.key.key.explanation).starts_with("Options A to C were numbered 1 to 3"));
    }
    let question = one("## Question 1\nWhich?\n1. x\n2. y\n3. Both 1 and 2\n\nAnswer: 3");
    assert!(keeps_its_order(&question) && words(&question.version.shown.body).contains("numbered 1 to 3"));
}

#[test]
fn code_lists_and_labels_in_the_text_stay_in_the_text() {
    let question = one(concat!(
        "### Question 2: 상태 저장소\n\n```yaml\n# Question 3\nAnswer: A\n\nA. x\n```\n\nPartitions: 3\n\n1. One\n2. Two\n\n",
        "A. **Serde<String>**\nB.\n```java\nx();\n```\n\nChoose the correct answer.\n\nAnswer: A\n\n## Explanation\nSee: docs\n---\nMore",
    ));
    assert_eq!(question.listing.title, "상태 저장소");
    assert_eq!(
        words(&question.version.shown.body),
        "# Question 3 Answer: A A. x Partitions: 3 One Two Choose the correct answer."
    );
    assert_eq!(question.listing.options, ["Serde<String>", "x();"]);
    assert!(!serde_json::to_string(&question.version.shown).unwrap().contains("strong"));
    assert_eq!(words(&question.key.key.explanation), "See: docs More");
}

#[test]
fn nothing_swallows_the_next_question() {
    let next = bank(LETTERS, "Answer: C");
    for end in ["<details>\nAnswer: B", "<details>\nAnswer: B\n</details>", "**Answer:** B"] {
        let (questions, problems) = imported(&format!("{}{next}", bank(LETTERS, end).trim_end()));
        assert_eq!(
            (questions.iter().map(|question| &question.listing.answer[0]).join(" "), problems),
            ("count reduce".into(), vec![])
        );
    }
    let (_, problems) = imported(&bank(LETTERS, "Answer: B\n\nAnd this?\nA. x\nB. y\nAnswer: B"));
    assert!(problems[0].starts_with("14: This looks like the answer to another"), "{problems:?}");
    let (questions, problems) = imported(&format!("Hello.\n{}{next}", bank(LETTERS, "Answer: B\n```java")));
    assert_eq!(questions.len(), 1);
    assert!(
        problems[0].starts_with("1: This text is no part") && problems[1].starts_with("2: This code fence"),
        "{problems:?}"
    );
}

#[test]
fn aiken_is_plain_text_and_goes_on_after_a_missing_key() {
    let (questions, problems) = imported(concat!(
        "Is *.log a <b> or a Serde<String>?\nA) __x__\nB) y\nANSWER: A\nExplanation: Secret.\n",
        "No key?\nA. x\nB. y\nLast?\nA. x\nB. y\nANSWER: B\n",
    ));
    let read =
        questions.iter().map(|question| [question.listing.title.as_str(), &question.listing.answer[0]]).collect_vec();
    assert_eq!(read, [["Is *.log a <b> or a Serde<String>?", "__x__"], ["Last?", "y"]]);
    assert_eq!(words(&questions[0].key.key.explanation), "Secret.");
    assert_eq!(problems, ["6: This question has no answer."]);
}
