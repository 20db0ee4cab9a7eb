use std::sync::LazyLock;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use streamwise_course::search::{Index, LONGEST_QUERY, MOST_HITS, MOST_SETTINGS, Results};
use unicode_normalization::UnicodeNormalization;

use crate::{course_of, folder};

static BUILT_IN: LazyLock<Index> = LazyLock::new(|| Index::new(&folder::built_in().course));

fn index_of(text: &str) -> Index {
    Index::new(&course_of(&[("page.md", text)]).course)
}

fn sections(index: &Index, query: &str) -> Vec<String> {
    index.search(query).hits.into_iter().map(|hit| hit.section.unwrap_or(hit.page)).collect()
}

fn settings(query: &str) -> Vec<String> {
    BUILT_IN.search(query).settings.iter().map(|setting| format!("{} {}", setting.scope, setting.name)).collect()
}

#[test]
fn the_section_that_teaches_a_thing_comes_first() {
    for (query, address) in [
        ("standby", "/chapters/state-stores#standby-replicas"),
        ("num.standby.replicas", "/chapters/state-stores#standby-replicas"),
        ("selectKey", "/chapters/operations#three-separate-questions"),
        ("KTable", "/chapters/streams-and-tables#ktable-every-record-is-an-update"),
        ("hopp", "/chapters/windows#hopping-windows"),
        ("session window", "/chapters/windows#session-windows"),
        ("stream time", "/chapters/time#stream-time"),
        ("foreign key join", "/chapters/joins#foreign-keys"),
        ("copartitioning", "/chapters/joins#co-partitioning"),
        ("What is a poison pill?", "/chapters/serdes-and-errors#poison-pills"),
        ("tombstone", "/chapters/compaction#tombstones"),
        ("map vs mapValues", "/pitfalls/map-vs-mapvalues"),
    ] {
        assert_eq!(BUILT_IN.search(query).hits[0].address, address, "{query}");
    }
}

#[test]
fn a_word_is_found_however_it_is_typed() {
    let index = index_of(
        "# Page\n\n## One\n\nCall `selectKey`.\n\n## Two\n\nSet `num.standby.replicas`.\n\n\
         ## Three\n\nThe changelog topologies, materialised in a café.\n\n## Four\n\nA state store.\n",
    );
    for (section, queries) in [
        (
            "One",
            &["selectKey", ".selectKey()", "select key", "SELECTKEY", "sel", "ｓｅｌｅｃｔＫｅｙ", "“selectKey” "][..],
        ),
        (
            "Two",
            &[
                "standby",
                "num.sta",
                "replica",
                "NUM_STANDBY_REPLICAS_CONFIG",
                "StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG",
            ],
        ),
        ("Three", &["changelogs", "change log", "topology", "materialized", "CAFE\u{301}"]),
        ("Four", &["statestore", "StateStore", "state-stores", "storing"]),
    ] {
        for query in queries {
            assert_eq!(sections(&index, query), [section], "{query}");
        }
    }
}

#[test]
fn korean_is_found_with_or_without_a_particle() {
    let text =
        "# 안내\n\n## 첫째 절\n\n파티션을 나눕니다. KTable은 키가 있습니다.\n\n## 둘째 절\n\n상태저장소 그리고 토픽\n";
    for index in [index_of(text), index_of(&text.nfd().collect::<String>())] {
        for query in [
            "파티션",
            "파티션을",
            "파티션에서는",
            "파티",
            "키",
            "키를",
            "ktable",
            "KTable이란",
            &"파티션".nfd().collect::<String>(),
        ] {
            assert_eq!(sections(&index, query), ["첫째 절"], "{query}");
        }
        for query in ["토픽은", "토픽들이", "저장소", "상태 저장소를"] {
            assert_eq!(sections(&index, query), ["둘째 절"], "{query}");
        }
        assert_eq!(index.search("파티션").hits[0].address, "/chapters/page#%EC%B2%AB%EC%A7%B8-%EC%A0%88");
    }
}

#[test]
fn only_the_prose_of_served_pages_is_found() {
    let question = "## Q: Which aardvark?\n\n- [x] Badger\n- [ ] Coyote\n  > Dingo\n\nExplanation: Echidna.\n";
    let java = "```java topology\nbuilder.stream(\"ferrets\").to(\"out\");\n```";
    let loaded = course_of(&[
        ("page.md", &format!("# Page\n\n{java}\n\n<!-- gecko -->\n\n{question}\n## Later\n\nHeron.\n")),
        ("questions/final.md", &format!("---\nuse: exam\n---\n\n# Ibis\n\nJackal.\n\n{question}")),
        ("pitfalls/pair.md", "# Pair\n\n## Left\n\nKoala.\n\n## Right\n\nLemur.\n\n## After\n\nMarmot.\n"),
    ]);
    assert!(loaded.course.all_pages().iter().any(|page| page.is_for_exams));
    let index = Index::new(&loaded.course);
    for hidden in "aardvark badger coyote dingo echidna gecko ibis jackal playground diagram svg span".split(' ') {
        assert_eq!(index.search(hidden).hits, [], "{hidden}");
    }
    for (query, section) in
        [("ferrets", "Page"), ("heron", "Later"), ("koala", "Left"), ("lemur", "Right"), ("marmot", "After")]
    {
        assert_eq!(sections(&index, query), [section]);
    }
}

#[test]
fn an_excerpt_is_escaped_and_shows_the_match() {
    let padding = "Nothing to see here. ".repeat(30);
    let index = index_of(&format!(
        "# Page\n\n## Short\n\nA `Serde<String>` & more\n\n## Long\n\n{padding}The otter swims. {padding}"
    ));
    let excerpt = |query| index.search(query).hits[0].excerpt.to_string();
    assert_eq!(excerpt("string"), "A Serde&lt;<mark>String</mark>&gt; &amp; more");
    assert_eq!(excerpt("short"), "<mark>Short</mark> · A Serde&lt;String&gt; &amp; more");
    let long = excerpt("otter swims");
    assert!(
        long.starts_with("… The <mark>otter swims</mark>. Nothing") && long.ends_with(" …") && long.len() < 260,
        "{long}"
    );
}

#[test]
fn all_words_must_match_unless_no_section_has_them() {
    let index = index_of("# Page\n\n## One\n\nOtter and heron.\n\n## Two\n\nOtter.\n\n## Three\n\nLemur.\n");
    assert_eq!(sections(&index, "heron otter"), ["One"]);
    assert!(!index.search("heron otter").is_partial);
    assert_eq!(sections(&index, "Why does the heron chase an otter?"), ["One"]);
    assert!(index.search("Why does the heron chase an otter?").is_partial);
    assert_eq!(index.search("walrus"), Results::default());
}

#[test]
fn settings_are_listed_only_when_looked_for() {
    for query in
        ["num.standby.replicas", "num.standby", "standby", "NUM_STANDBY_REPLICAS_CONFIG", "num.standby.replicas=1"]
    {
        assert_eq!(settings(query)[0], "streams num.standby.replicas", "{query}");
    }
    let standby = &BUILT_IN.search("num.standby.replicas").settings[0];
    assert_eq!((standby.default, standby.address.as_deref()), ("0", Some("/chapters/state-stores#standby-replicas")));
    assert_eq!(settings("acks=all"), ["producer acks"]);
    assert_eq!(BUILT_IN.search("num.io.threads").settings[0].address, None);
    assert_eq!(settings("ssl.key").len(), MOST_SETTINGS);
    for query in ["max", "log", "topic", "key", "join", "selectKey", "state store", "how do tasks move"] {
        assert_eq!(settings(query), [""; 0], "{query}");
    }
}

#[test]
fn empty_and_overlong_queries_find_nothing() {
    let longest = format!("{:가<LONGEST_QUERY$}", "standby ");
    assert!(BUILT_IN.search(&longest).total > 0);
    for query in ["", "  ", "...", "*?()[]\\<>'\"%_-\0", &format!("{longest} "), &"standby ".repeat(100_000)] {
        assert_eq!(BUILT_IN.search(query), Results::default());
    }
    let common = BUILT_IN.search("record");
    assert!(common.hits.len() == MOST_HITS && common.total > MOST_HITS);
    assert_eq!(Index::new(&Default::default()).search("record").total, 0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_excerpts_whose_only_markup_is_a_mark(
        lines in prop::collection::vec("(## |- |)[abAB가을é\u{301}İＡ㈜1 ._<>&*`|-]{0,150}", 0..6),
        query in "[abAB가을é\u{301}İＡ㈜1 ._<-]{0,8}",
    ) {
        for hit in index_of(&format!("# Page\n\n{}", lines.iter().join("\n\n"))).search(&query).hits {
            let excerpt = hit.excerpt.as_str();
            prop_assert!(excerpt.contains("<mark>"));
            prop_assert!(!excerpt.replace("<mark>", "").replace("</mark>", "").contains(['<', '>']));
        }
    }
}
