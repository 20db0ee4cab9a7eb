//! Java as people paste it. Each form must give the topology of the plain statements, which `recorded.rs` ties to Kafka.

use proptest::prelude::*;
use streamwise_streams::{RefusalKind, Settings, advice, analyse, limits};

const PLAIN: &str = r#"builder.stream("in").selectKey((k, v) -> v).groupByKey().count(Materialized.as("in-counts")).toStream().to("out");"#;

fn describe(java: &str) -> String {
    analyse(java, &Settings::default())
        .and_then(|analysis| analysis.describe())
        .unwrap_or_else(|refusal| panic!("{refusal}\n{java}"))
}

fn refusal(java: &str) -> (RefusalKind, Option<u32>, String) {
    let refusal = analyse(java, &Settings::default()).map(|_| ()).expect_err(java);
    (refusal.kind, refusal.line, refusal.message)
}

#[test]
fn every_way_of_wrapping_the_statements_gives_their_topology() {
    let named = |name: &str| PLAIN.replace("builder", name);
    for java in [
        PLAIN.trim_end_matches(';').to_owned(),
        format!("{PLAIN} // done").replace(' ', "\u{a0}"),
        named("sb"),
        format!("var b = new StreamsBuilder(); {} new KafkaStreams(b.build(), props).start();", named("b")),
        format!("@Bean public void flow(StreamsBuilder streams) {{ {} }}", named("streams")),
        format!("class App {{ static Topology build() {{ StreamsBuilder builder = new StreamsBuilder(); {PLAIN} return builder.build(); }} }}"),
        format!("class App {{ @Autowired StreamsBuilder builder; @PostConstruct void init() {{ {PLAIN} }} }}"),
        format!("public static void main(String[] args) {{ if (args.length == 0) {{ usage(); return; }} for (String a : args) log.info(a); var builder = new StreamsBuilder(); try {{ {PLAIN} }} catch (Exception e) {{ return; }} }}"),
        r#"package shop; import static shop.App.Names.*;
           public class App {
               interface Names { String IN = "in"; }
               private final String suffix;
               App(String suffix) { this.suffix = suffix; }
               private KTable<String, Long> counted(KStream<String, String> s) { return s.groupByKey().count(Materialized.as(String.format("%s-", IN) + suffix)); }
               void define(StreamsBuilder b) {
                   Function<KStream<String, String>, KTable<String, Long>> count = this::counted;
                   count.apply(b.stream(Names.IN).selectKey(App::key)).toStream().to("out");
               }
               public static void main(String[] args) {
                   StreamsBuilder b = new StreamsBuilder();
                   new App("counts").define(b);
                   KafkaStreams streams = new KafkaStreams(b.build(), new Properties());
                   Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
               }
           }"#
        .to_owned(),
    ] {
        assert_eq!(describe(&java), describe(PLAIN), "{java}");
    }
}

#[test]
fn properties_in_the_code_count_only_where_kafka_reads_them() {
    let java = |build: &str| {
        format!(
            r#"Properties p = new Properties(); p.put(StreamsConfig.APPLICATION_ID_CONFIG, "shop"); p.put(StreamsConfig.TOPOLOGY_OPTIMIZATION_CONFIG, StreamsConfig.OPTIMIZE);
               builder.table("t", Materialized.as("rows")); new KafkaStreams(builder.{build}, p);"#
        )
    };
    let [passed, forgotten] = ["build(p)", "build()"].map(|build| analyse(&java(build), &Settings::default()).unwrap());
    assert_eq!(passed.changelogs().count(), 0);
    assert_eq!(forgotten.changelogs().next().unwrap().topic, "shop-rows-changelog");
    assert!(advice::advise(&forgotten)[0].text.contains("must also be passed to `build(props)`"));
}

#[test]
fn a_name_from_elsewhere_is_shown_as_a_stand_in() {
    let analysis =
        analyse(r#"builder.stream(Topics.IN).to(config.getProperty("out") + "-v2");"#, &Settings::default()).unwrap();
    assert_eq!(analysis.stand_ins, ["‹Topics.IN›".into(), "‹out›-v2".into()]);
}

#[test]
fn what_could_shape_the_topology_unseen_is_never_guessed() {
    for second_line in [
        r#"for (String t : topics) s.to(t);"#,
        r#"if (debug) s.peek(p);"#,
        r#"var t = fast ? s : builder.stream("b");"#,
        r#"topics.forEach(t -> s.to(t));"#,
        r#"Enricher.apply(s);"#,
        r#"List<KStream> all = List.of(s); register(all);"#,
        r#"addMore(builder);"#,
        r#"addMore();"#,
        r#"other.groupByKey().count();"#,
        r#"s.groupByKey().count(materialized);"#,
        r#"s.groupByKey().count(Materialized.as(suppliers.pick())).suppress(Suppressed.untilTimeLimit(d, unbounded()));"#,
        r#"s.process(new ElsewhereSupplier());"#,
        r#"s.join(table, (a, b) -> a);"#,
        r#"add(s); void add(KStream x) { if (off) return; x.to("b"); }"#,
        r#"var m = Materialized.as("x"); if (cheap) m.withLoggingDisabled(); s.toTable(m);"#,
        r#"s.split().branch(p, Branched.withConsumer(Elsewhere::handle));"#,
        r#"builder.table("t", Materialized.as("x")); builder.build(load());"#,
        r#"new StreamsBuilder().stream("b");"#,
    ] {
        let (kind, line, message) =
            refusal(&format!("KStream<String, String> s = builder.stream(\"a\");\n{second_line}"));
        assert_eq!((kind, line), (RefusalKind::CannotTell, Some(2)), "{second_line}: {message}");
    }
}

#[test]
fn what_would_not_compile_gets_its_line_and_the_replacement() {
    for (second_line, part) in [
        (r#"s.through("t");"#, "Use `repartition()`"),
        (r#"s.branch(a, b);"#, "Use `split()"),
        (r#"s.transformValues(T::new);"#, "Use `processValues()`"),
        (r#"s.groupByKey().windowedBy(TimeWindows.of(d));"#, "ofSizeWithNoGrace"),
        (r#"s.join(s, j, JoinWindows.ofTimeDifferenceWithNoGrace(d), Joined.with(a, b, c));"#, "takes `StreamJoined"),
        (r#"s.count();"#, "Group it first"),
        (r#"s.filter((k, v) -> v != null;"#, "`)` is missing"),
        (r#"s.filter(...);"#, "`...` is not Java"),
        (r#"s.to(“out”);"#, "curly"),
    ] {
        let (kind, line, message) = refusal(&format!("var s = builder.stream(\"a\");\n{second_line}"));
        assert!(
            (kind, line) == (RefusalKind::Invalid, Some(2)) && message.contains(part),
            "{second_line}: {line:?} {message}"
        );
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let doubling: String = (0..40).map(|level| format!("void h{level}() {{ h{0}(); h{0}(); }}", level + 1)).collect();
    for java in [
        " ".repeat(limits::SOURCE_BYTES + 1),
        format!("int x = {}1{};", "(".repeat(50_000), ")".repeat(50_000)),
        format!("{}{}", "{".repeat(5_000), "}".repeat(5_000)),
        format!("{}{}", "class A { ".repeat(5_000), "}".repeat(5_000)),
        format!("builder.stream(\"a\"){};", ".peek(p)".repeat(20_000)),
        format!("h0(); {doubling}"),
    ] {
        assert_eq!(refusal(&java).0, RefusalKind::TooLarge, "{}", &java[..40]);
    }
    let diamonds = format!("var s = builder.stream(\"a\"); {}", "s = s.peek(p).merge(s.peek(p));".repeat(80));
    assert_eq!(analyse(&diamonds, &Settings::default()).unwrap().describe().unwrap_err().kind, RefusalKind::TooLarge);
}

#[test]
fn advice_points_at_the_line() {
    let java = "var s = builder.stream(\"a\")\n.map((k, v) -> new KeyValue<>(k, v.trim()));\ns.groupByKey().count(Materialized.as(\"n\"));\ns.groupByKey().count();";
    let advice = advice::advise(&analyse(java, &Settings::default()).unwrap());
    assert_eq!(advice.iter().map(|reason| reason.line.unwrap()).collect::<Vec<_>>(), [2, 2, 4]);
    for (reason, part) in advice.iter().zip(["Use `mapValues`", "2 repartition topics", "`Materialized.as(..)`"]) {
        assert!(reason.text.contains(part), "{}", reason.text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(3), cases: 3000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_recorded_case_with_pieces_swapped_never_panics(start: prop::sample::Index, swaps: Vec<(prop::sample::Index, prop::sample::Index)>) {
        let recorded = concat!(include_str!("cases/topologies/optimisation.txt"), include_str!("cases/topologies/names-and-stores.txt"));
        let sections: Vec<&str> = recorded.split("--- ").filter_map(|section| section.strip_prefix("java").or(section.strip_prefix("describe"))).collect();
        let mut pieces: Vec<&str> = start.get(&sections).split_inclusive([')', ';', '\n']).collect();
        for (to, from) in swaps.iter().take(2) {
            let (to, piece) = (to.index(pieces.len()), *from.get(&pieces));
            pieces.insert(to, piece);
        }
        if let Ok(analysis) = analyse(&pieces.concat(), &Settings::parse("topology.optimization=all").unwrap()) {
            let counts = analysis.input_topics().map(|topic| (topic.to_string(), 3)).collect();
            let _ = (analysis.startup(&counts), analysis.facts(), advice::advise(&analysis));
            let stores = analysis.topology.live_stores().count();
            prop_assert!(analysis.changelogs().count() <= stores && analysis.describe().is_ok());
        }
    }
}
