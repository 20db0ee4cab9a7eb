use proptest::prelude::*;
use streamwise_course::PageKind;
use streamwise_course::load::{File, Memory, load, with_ids};

use crate::{course_of, problems, question};

fn html(text: &str) -> String {
    course_of(&[("page.md", &format!("# Page\n\n{text}"))]).course.all_pages()[0].body.to_string()
}

#[test]
fn text_means_what_its_author_meant() {
    for (text, expected) in [
        ("**상태 저장소(store)**는 있다", "<p><strong>상태 저장소(store)</strong>는 있다</p>"),
        ("**`KTable`**은 표", "<p><strong><code>KTable</code></strong>은 표</p>"),
        ("키는**\"중요\"**하다", "<p>키는<strong>\"중요\"</strong>하다</p>"),
        ("`(a)**는`", "<p><code>(a)**는</code></p>"),
        ("A Serde<String> or List<B>", "<p>A Serde&lt;String&gt; or List&lt;B&gt;</p>"),
        ("3~6개, 1~2개", "<p>3~6개, 1~2개</p>"),
        ("~6 or so~ and ~~gone~~", "<p>~6 or so~ and <del>gone</del></p>"),
        ("Press <kbd>Tab</kbd><!-- a note -->", "<p>Press <kbd>Tab</kbd></p>"),
    ] {
        assert_eq!(html(text), expected);
    }
}

#[test]
fn authored_scripts_stay_text() {
    let tags = regex::Regex::new(r#"(?i)<script|<[^<>]*( on\w+=|href="(javascript|data))"#).unwrap();
    for text in [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "<details ontoggle=alert(1)>x",
        "[a](javascript:alert(1)) [b](JaVaScRiPt:alert(1)) <javascript:alert(1)> [c](data:text/html,x)",
        "![\" onerror=\"alert(1)](x.png)",
        "```java\nString s = \"</code><script>\";\n```",
        "```java topology\nbuilder.stream(\"<script>\").to(\"\\\"><script>\");\n```",
        "```timeline\nstream-count\n<script>=<script> @1\n```",
    ] {
        let html = html(text);
        assert!(!tags.is_match(&html), "{text} gave {html}");
    }
}

#[test]
fn a_file_gives_the_same_course_however_it_was_saved() {
    const CLEAN: &str = "---\npart: One\n---\n\n# Title\n\nText.\n\n## Part\n\nMore.\n\n## Q: Which?\n<!-- id: which -->\n\n- [x] this\n- [ ] that\n  > No.\n\nExplanation: Because.\n";
    let outline = |path: &str, text: &str| {
        let loaded = course_of(&[(path, text)]);
        assert_eq!(loaded.problems, [], "{path}: {text}");
        let page = loaded.course.page(PageKind::Chapter, "my-page").unwrap();
        (
            page.title.clone(),
            page.part.clone(),
            page.body.clone(),
            page.questions[0].version.id,
            page.questions[0].key.id,
        )
    };
    let clean = outline("chapters/01-my-page.md", CLEAN);
    for path in ["chapters/01-my-page.MD", "Chapters/01 My Page.md", "my-page.markdown", "week 1/2. my page.md"] {
        assert_eq!(outline(path, CLEAN), clean);
    }
    for text in [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace("- [x]", "* [X]").replace("- [ ]", "* [ ]"),
        CLEAN.replace("  > No", "\t> No").replace("- [", "-\t[").replace("part: ", "part:\t"),
        CLEAN.replace("  > No", "> No"),
        CLEAN
            .replace("# Title", "Title\n=====")
            .replace("## Part", "Part\n----")
            .replace("## Q: Which?", "Q: Which?\n---"),
        CLEAN.replace("\nExplanation:", "**EXPLANATION:**"),
        CLEAN.replace("Explanation:", "**Explanation**:") + "---\n",
        CLEAN.replace("- [ ] that", "\n- [ ] that"),
        CLEAN.trim_end().to_owned(),
    ] {
        assert_eq!(outline("chapters/01-my-page.md", &text), clean, "{text}");
    }
}

#[test]
fn a_hangul_name_is_one_id_in_either_composition() {
    for path in ["03-상태.md", "03-\u{1109}\u{1161}\u{11bc}\u{1110}\u{1162}.md"] {
        let course = course_of(&[(path, "# 상태")]).course;
        assert_eq!(course.page(PageKind::Chapter, "상태").unwrap().address(), "/chapters/%EC%83%81%ED%83%9C");
    }
}

#[test]
fn a_file_that_is_not_utf8_is_named() {
    let file = File { path: "old.md".into(), bytes: Ok(b"# Title\ncaf\xe9"[..].into()) };
    let problem = &load(&[&[file]], Memory::default()).problems[0];
    assert_eq!(
        (problem.file.as_str(), problem.line, problem.message.as_str()),
        ("old.md", 2, "This file is not UTF-8.")
    );
}

#[test]
fn nothing_swallows_a_question_silently() {
    const NEXT: &str = "## Q: Next?\n\n```java\nint x;\n```\n\nAnswer: 1\n";
    for (opening, expected) in [
        ("```java\nint y;\n\n", "2: This code fence runs on over the question on line 5."),
        ("<details>\n", "2: This HTML runs on over the question on line 3."),
        ("<!-- a note\n\n", "2: This comment is never closed, and hides what follows."),
        ("~~~\n", "2: This code fence is never closed."),
    ] {
        assert_eq!(problems(&format!("# Page\n{opening}{NEXT}"))[0], expected);
    }
    assert_eq!(
        problems("# Page\n\n##Q: Tight?\n\nAnswer: 1"),
        ["3: This line is not a heading, so its question would be lost."]
    );

    let loaded = course_of(&[("page.md", &format!("# Page\n<details>\n\nHidden.\n\n{NEXT}"))]);
    assert_eq!(loaded.problems[0].message, "This tag has no `</details>`.");
    let page = &loaded.course.all_pages()[0];
    assert!(page.body.as_str().ends_with("</details>") && page.questions.len() == 1);
}

#[test]
fn links_work_as_on_github_and_dead_ones_are_warnings() {
    let loaded = course_of(&[
        (
            "chapters/01-a.md",
            "# A\n\n[1](02-b.md#the-map-call) [2](<../pitfalls/x y.md>) ![3](../i/p%20q.png) [4][ref] [5](02-b.md#no) [6](no.md)\n\n[ref]: /labs",
        ),
        ("chapters/02-b.md", "# B\n\n## The `map()` call"),
        ("pitfalls/x y.md", "# X\n## L\n## R"),
        ("i/p q.png", ""),
    ]);
    assert_eq!(
        loaded.course.all_pages()[0].body.as_str(),
        r#"<p><a href="/chapters/b#the-map-call">1</a> <a href="/pitfalls/x-y">2</a> <img src="/files/i/p%20q.png" alt="3"> <a href="/labs">4</a> <a href="/chapters/b">5</a> 6</p>"#
    );
    let messages: Vec<_> = loaded.problems.iter().map(|problem| problem.message.as_str()).collect();
    assert_eq!(
        messages,
        ["`02-b.md#no` points to a heading that does not exist.", "`no.md` is no page or image of the course."]
    );
}

#[test]
fn a_pitfall_is_an_introduction_two_sides_and_the_rest() {
    let course =
        course_of(&[("pitfalls/p.md", "# P\nIntro\n## L\nl\n## Q: Hm?\nAnswer: 1\n## R\nr\n## Rule\nx")]).course;
    let page = course.page(PageKind::Pitfall, "p").unwrap();
    let [left, right] = page.sides.as_ref().unwrap();
    let parts = [&page.body, left, right, &page.after_sides].map(|html| html.as_str().replace('\n', ""));
    assert_eq!(
        parts,
        [
            "<p>Intro</p>",
            r#"<h2 id="l">L</h2><p>l</p>"#,
            r#"<h2 id="r">R</h2><p>r</p>"#,
            r#"<h2 id="rule">Rule</h2><p>x</p>"#
        ]
    );
}

#[test]
fn a_question_mark_may_be_numbered_or_spelled_out() {
    for mark in ["Q1:", "Q.", "Q2.", "Question:", "Question 3:", "1. Q:", "1. **Q**:"] {
        assert_eq!(question(&format!("## {mark} Which one?\nAnswer: 1")).listing.title, "Which one?");
    }
    for heading in ["Q1 results", "Q.E.D.", "Questions: a list", "Query: one"] {
        assert!(html(&format!("## {heading}")).contains(heading));
    }
    assert_eq!(problems("# Page\n\n##Q1: Tight?"), ["3: This line is not a heading, so its question would be lost."]);
    assert!(problems("# Page\n## Question 1\n- [x] a\n- [ ] b")[0].starts_with("2: This heading starts no question"));
    assert!(problems("# Page\n```properties\n# Question: why?\n```").is_empty());
}

#[test]
fn ids_are_written_under_their_headings_whatever_the_line_ends() {
    const TEXT: &str = "# T\r\n\npasted\rtext\n\n## Q: one\n\nAnswer: 1\n## Q: two\r\nAnswer: 2";
    let loaded = course_of(&[("t.md", TEXT)]);
    assert_eq!(
        with_ids(TEXT, &loaded.missing_ids.iter().collect::<Vec<_>>()),
        TEXT.replace("one\n", "one\n<!-- id: t-one -->\n").replace("two\r\n", "two\r\n<!-- id: t-two -->\r\n")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(7), cases: 1500, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_mix_of_the_format_loads_without_a_panic(lines in prop::collection::vec(prop::sample::select(&[
        "", "", "---", "===", "# T", "## Q: a?", "## Q:", "### Q: **b**", "Q: c", "## S", "- [x] a", "- [ ] b", "- [ ]", "-", "  > why", "> q", ">", "  - [x] n", "1. a",
        "2. b", "Order:", "Match:", "| a | b |", "|---|---|", "| c | d |", "| e |", "Answer:", "Answer: 1", "Ask: tasks", "Ask: outputs", "Goal: tasks = 1",
        "Solution:", "Explanation: e", "See: [x](#s)", "Partitions: a=1", "```", "```java", "```java topology", "```timeline", "```settings", "tumbling size=5",
        "a @1", "builder.stream(\"a\");", "<!-- id: x -->", "<!--", "<details>", "</details>", "**가(나)**다", "id: [", "\t", "[x]: y", "![", "é",
    ][..]), 0..30)) {
        for path in ["a.md", "pitfalls/a.md"] {
            let loaded = course_of(&[(path, &lines.join("\n"))]);
            prop_assert!(loaded.problems.iter().all(|problem| (1..=lines.len().max(1) as u32 + 1).contains(&problem.line)));
        }
    }
}

#[test]
fn an_image_has_its_size_in_the_page() {
    let svg = "<?xml version='1.0'?>\n<svg stroke-width='2' height='20.5px' width='30'><rect width='1'/></svg>";
    let files = [
        ("a.md", "![a](a.svg) ![b](b.gif) ![c](c.svg)"),
        ("a.svg", svg),
        ("b.gif", "GIF89a\x07\0\x05\0\0\0\0"),
        ("c.svg", "<svg width='100%' height='5'/>"),
    ];
    let body = course_of(&files).course.all_pages()[0].body.to_string();
    assert!(
        body.contains(r#"alt="a" width="30" height="20">"#)
            && body.contains(r#"alt="b" width="7" height="5">"#)
            && body.contains(r#"alt="c">"#),
        "{body}"
    );
}

#[test]
fn an_image_is_found_without_quotes_and_is_never_a_page() {
    let loaded = course_of(&[("a.md", "<img src=a.svg alt=found> ![empty]() ![page](a.md)"), ("a.svg", "<svg/>")]);
    let body = loaded.course.all_pages()[0].body.to_string();
    assert_eq!(body.trim(), r#"<p><img src="/files/a.svg" alt="found"> empty page</p>"#);
    assert!(loaded.problems[0].message.contains("leads to a page"));
}
