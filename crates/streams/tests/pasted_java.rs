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
fn unknown_values_of_different_origin_are_different_names() {
    let both = r#"b.table(topic("orders")); b.table(topic("users"));"#;
    for java in [
        r#"class A { @Value("${a.topic}") String topic; @Autowired void a(StreamsBuilder b) { b.table(topic); } }
           class B { @Value("${b.topic}") String topic; @Autowired void c(StreamsBuilder b) { b.table(topic); } }"#
            .to_owned(),
        format!("String topic(String n) {{ return prefix == null ? n : prefix + n; }} {both}"),
        format!("String topic(String n) {{ if (prefix == null) return n; return prefix + n; }} {both}"),
        format!("String topic(String n) {{ String t = n; if (on) t = prefix + n; return t; }} {both}"),
        "String at(int i) { return names[i]; } b.table(at(0)); b.table(at(1));".to_owned(),
        r#"b.table("t" + UUID.randomUUID()); b.table("t" + UUID.randomUUID());"#.to_owned(),
        r#"b.table(orderProps.getProperty("topic")); b.table(payProps.getProperty("topic"));"#.to_owned(),
        r#"var t = new StringBuilder("a"); b.table(t.toString()); t.append("b"); b.table(t.toString());"#.to_owned(),
        r#"@Data class C { String topic = "a"; } var c = new C(); b.table(c.topic); c.setTopic("b"); b.table(c.topic);"#.to_owned(),
        r#"@ConfigurationProperties("app") class A { String in = null; String other = null;
           @Autowired void a(StreamsBuilder b) { b.table(in); b.table(other); } }"#.to_owned(),
        "b.table(Orders.InputTopic); b.table(Pay.InputTopic);".to_owned(),
        "b.table(Stores.orders()); b.table(Stores.users());".to_owned(),
    ] {
        assert_eq!(describe(&java).matches("Source:").count(), 2, "{java}");
    }
    let same = r#"String topic(String n) { if (bare) return n; return prefix + n; }
                  b.stream(topic("a")).to("x"); b.stream(topic("a")).to("y");"#;
    assert_eq!(describe(same).matches("Source:").count(), 1);
}

#[test]
fn classes_and_beans_run_as_in_java_and_spring() {
    let (one, two) = (r#"b.stream("a").to("x");"#, r#"b.stream("a").to("x"); b.stream("c").to("y");"#);
    for (java, plain) in [
        (r#"int n = 0; b.stream("t" + n++).to("t" + ++n);"#, r#"b.stream("t0").to("t2");"#),
        (
            r#"record Route(String in, String out) {} void add(Route r) { b.stream(r.in()).to(r.out()); }
               add(new Route("a", "x")); add(new Route("c", "y"));"#,
            two,
        ),
        (
            r#"class Base { String out = "default"; Base() { out = "x"; } }
               class Sub extends Base { String copy = out; Sub() {} } b.stream("a").to(new Sub().copy);"#,
            one,
        ),
        (
            r#"class Base { void out(KStream s) { s.to("x"); } }
               class Sub extends Base { void out(KTable t) { t.toStream(); } } new Sub().out(b.stream("a"));"#,
            one,
        ),
        (
            r#"class A { @Autowired void process(StreamsBuilder b) { b.stream("a").to("x"); } }
               class B { @Autowired void wire(StreamsBuilder b) { process(1); b.stream("c").to("y"); } void process(int v) {} }"#,
            two,
        ),
        (
            r#"class A { @Bean void orders(StreamsBuilder b) { b.stream("a").to("x"); } }
               class B { @Autowired void orders(StreamsBuilder b) { b.stream("c").to("y"); } }"#,
            two,
        ),
        (
            r#"class A { @Bean void a(StreamsBuilder b, KTable t) { b.stream("a").to("x"); }
                         @Bean KTable users(StreamsBuilder b) { return b.table("u"); } }"#,
            r#"b.table("u"); b.stream("a").to("x");"#,
        ),
        (
            r#"abstract class Base { @Autowired void wire(StreamsBuilder b) { b.stream(topic()).to("x"); } String topic() { return "default"; } }
               @Component class Orders extends Base { @Override String topic() { return "a"; } }"#,
            one,
        ),
        (
            r#"interface Names { String IN = "a"; } class A implements Names { void wire(StreamsBuilder b) { b.stream(IN).to("x"); } }"#,
            one,
        ),
        (
            r#"class A { void process(StreamsBuilder b) { b.stream("a").to("x"); } }
               class B { void run() { process(1); } void process(int v) {} }"#,
            one,
        ),
    ] {
        assert_eq!(describe(java), describe(plain), "{java}");
    }
}

#[test]
fn what_the_model_does_not_follow_in_classes_is_never_guessed() {
    for java in [
        "@Bean void a(@Qualifier(\"1\") StreamsBuilder b) { b.stream(A); }\n@Bean void c(@Qualifier(\"2\") StreamsBuilder b) { b.stream(C); }",
        "@Bean @Profile(\"dev\") void a(StreamsBuilder b) { b.stream(A); }\n@Bean @Profile(\"prod\") void c(StreamsBuilder b) { b.stream(C); }",
        "var t = new Topology(); t.addSource(\"s\", \"in\");\nPipelines.addSinks(t);",
        "var t = new Topology(); t.addSource(\"s\", \"in\");\nOptional.of(t).ifPresent(x -> x.addSink(\"k\", \"out\", \"s\"));",
        "class A { StreamsBuilder b = new StreamsBuilder(); Topology make() { b.stream(IN);\naddAuditBranch(); return b.build(); } }",
        "class A { StreamsBuilder b = new StreamsBuilder(); Topology make() { b.stream(IN);\naddBranch(\"x\"); return b.build(); } }",
        "class A { class Topics { static String IN = \"a\"; } } class B { class Topics { static String IN = \"b\"; }\nvoid wire(StreamsBuilder b) { b.stream(Topics.IN); } }",
        "class Base { private String topic = \"a\"; }\nclass Sub extends Base { private String topic = \"b\"; } b.stream(new Sub().topic);",
    ] {
        let (kind, line, message) = refusal(java);
        assert_eq!((kind, line), (RefusalKind::CannotTell, Some(2)), "{java}: {message}");
    }
}

#[test]
fn a_topology_can_be_printed_and_started() {
    let java = format!(
        "{PLAIN} var t = builder.build(); log.info(\"{{}}\", t); new TopologyTestDriver(t); new KafkaStreams(t, props);"
    );
    assert_eq!(describe(&java), describe(PLAIN));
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
        format!("void h() {{ {} }} {}", "/**/".repeat(2_000), "h();".repeat(2_000)),
        format!("void h({}int z) {{}} {}", "int a,".repeat(2_000), "h();".repeat(2_000)),
        format!("@Note(\"{}\") void h() {{}} {}", "x".repeat(100_000), "h();".repeat(2_000)),
        format!(
            "var m = new HashMap(); {} {}",
            (0..1_000).map(|key| format!("m.put(\"k{key}\", 1);")).collect::<String>(),
            "builder.build(m);".repeat(1_000)
        ),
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
