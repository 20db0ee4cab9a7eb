use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use streamwise_course::exchange::{anki, gift};
use streamwise_course::question::{Arrangement, Input, Question, Solution};
use streamwise_course::{Course, Html, PageKind};

use super::{imported, words};
use crate::{course_of, folder};

fn compact(html: &Html) -> String {
    words(html).replace([' ', ':'], "")
}

/// Pictures and playground links do not travel, and they come last.
fn before_pictures(html: &Html) -> String {
    let text = html.as_str();
    let end = ["<figure", r#"<p class="open">"#].iter().filter_map(|mark| text.find(mark)).min();
    compact(&serde_json::from_value(text[..end.unwrap_or(text.len())].into()).unwrap())
}

/// Each code block with its language and its spacing.
fn code(html: &Html) -> Vec<String> {
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| Regex::new("(?s)<pre.*?</pre>").unwrap());
    BLOCK.find_iter(html.as_str()).map(|block| block.as_str().replace("<i></i>", "")).collect()
}

/// What may be answered, each with its mark and its feedback.
fn answers(question: &Question) -> BTreeMap<String, String> {
    match (&question.version.shown.input, &question.key.key.solution) {
        (Input::Choice { options, takes_several, arrangement }, Solution::Choice { right, feedback }) => (0..options
            .len())
            .map(|index| {
                (
                    options[index].to_string(),
                    format!(
                        "{} {takes_several} {} {}",
                        right.contains(&index),
                        *arrangement == Arrangement::Lettered,
                        words(&feedback[index])
                    ),
                )
            })
            .collect(),
        (Input::Match { rows, values }, Solution::Assigned { slots }) => {
            rows.iter().zip(slots).map(|(row, &slot)| (row.to_string(), values[slot].clone())).collect()
        }
        (Input::Typed { is_number }, Solution::Typed { accepted }) => {
            accepted.iter().map(|value| (value.clone(), is_number.to_string())).collect()
        }
        other => panic!("{other:?}"),
    }
}

/// How many questions came back.
fn assert_round_trip(course: &Course) -> usize {
    let exported = gift(course);
    let (questions, problems) = imported(&exported);
    assert_eq!(problems, [""; 0]);
    let copies: HashMap<_, _> = questions.iter().map(|question| (&question.name, question)).collect();
    for original in course.all_pages().iter().flat_map(|page| &page.questions) {
        let name = &original.name;
        if !["single", "multiple", "match", "typed", "computed"].contains(&original.listing.kind) {
            assert!(exported.contains(&format!("// Left out: {name},")) && !copies.contains_key(name), "{name}");
            continue;
        }
        let copy = copies[name];
        let (shown, copied) = (&original.version.shown, &copy.version.shown);
        assert_eq!(shown.title, copied.title, "{name}");
        assert_eq!((compact(&shown.body), code(&shown.body)), (compact(&copied.body), code(&copied.body)), "{name}");
        assert_eq!(answers(original), answers(copy), "{name}");

        let (why, copied) = (&original.key.key.explanation, &copy.key.key.explanation);
        assert_eq!(code(why), code(copied), "{name}");
        let has_log = why.as_str().contains(r#"<ol class="log">"#);
        let (before, copied) = (before_pictures(why), before_pictures(copied));
        assert!(
            if has_log { copied.starts_with(&before) && copied.contains("Emits") } else { copied == before },
            "{name}\n{before}\n{copied}"
        );
    }
    copies.len()
}

#[test]
fn the_built_in_course_survives_a_trip_through_gift() {
    assert!(assert_round_trip(&folder::built_in().course) > 300);
}

const AWKWARD: &str = r"# Joins / 조인

## Q: Is `a\b` {x} = ~y #1: Serde<String>?
<!-- id: 기호 -->

| a | b |
|---|---|
| `x` | **저장소(store)**는 |

```properties
# a comment

a=b\n
```

- [x] %50% of `a -> b`
  > [plain] #why
- [x] [html] 3~6
- [x] Both A and B
- [ ] // none

Explanation: B is right. #### Really.

## Q: Select all that apply.
<!-- id: all -->

- [x] one
- [ ] two

## Q: Typed?
<!-- id: typed -->

Answer: `%5%a*`, `k=v`, `T`
";

#[test]
fn gifts_own_marks_survive_as_text() {
    let course = course_of(&[("page.md", AWKWARD)]).course;
    assert_eq!(assert_round_trip(&course), 3);
    let exported = gift(&course);
    for part in
        ["$CATEGORY: Streamwise/Joins // 조인\n\n", "\t~%33.33333%(C) Both A and B\n", "\t~%-100%two", r"=%100%%5%a\\*"]
    {
        assert!(exported.contains(part), "{part}\n{exported}");
    }
}

#[test]
fn exam_questions_are_exported_and_what_gift_would_misread_is_named() {
    let page = "---\nuse: exam\n---\n# E\n## Q: A?\nAnswer: 1\n## Q: B?\nAnswer: `k -> v`\n## Q: C?\n![x](../x.png)\n\nAnswer: 1";
    let exported = gift(&course_of(&[("questions/e.md", page), ("x.png", "")]).course);
    assert!(exported.contains("// Left out: e-b,") && exported.contains("// Left out: e-c,"), "{exported}");
    let (questions, problems) = imported(&exported);
    assert!(questions.len() == 1 && problems[0].contains("kept for exams"), "{problems:?}");
}

#[test]
fn each_pitfall_is_one_card_with_no_question_in_it() {
    let cards = |course: &Course| -> Vec<[String; 4]> {
        let file = anki(course);
        assert!(file.starts_with("#separator:Tab\n#html:true\n") && file.contains("\n#guid column:4\n"));
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(b'\t').comment(Some(b'#')).has_headers(false);
        reader.from_reader(file.as_bytes()).deserialize().map(Result::unwrap).collect()
    };
    let course = folder::built_in().course;
    assert_eq!(cards(&course).iter().map(|card| &card[3]).unique().count(), course.pages(PageKind::Pitfall).count());

    let pitfall = |title: &str| {
        let text = format!("# {title}\n## Left\n```\n#a\t\"b\"\n```\n## Right\nText\n## Q: Secret?\nAnswer: secret");
        cards(&course_of(&[("pitfalls/pair.md", &text)]).course).remove(0)
    };
    let [front, back, _, guid] = pitfall("Serde<String>");
    assert!(front.contains("Serde&lt;String&gt;") && back.contains("#a\t&quot;b&quot;") && back.contains("Right"));
    assert!(!back.contains("ecret"));
    assert_eq!(pitfall("Reworded")[3], guid);
}
