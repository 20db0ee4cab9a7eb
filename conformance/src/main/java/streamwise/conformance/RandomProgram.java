package streamwise.conformance;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import streamwise.conformance.CaseFile.Case;

/** A random program over the whole DSL. Its types are raw, so that any operator can follow any other. */
final class RandomProgram {
    private static final String JOINER = ", (a, b) -> a";

    private final Dice dice;
    private final RandomOptions options;
    private final StringBuilder code = new StringBuilder();
    private final StringBuilder partitions = new StringBuilder();
    private final Map<String, List<String>> variables = new HashMap<>();
    private final List<String> streamTopics = new ArrayList<>();
    private final List<String> windowedTables = new ArrayList<>();
    private int made;

    private RandomProgram(long seed) {
        dice = new Dice(seed);
        options = new RandomOptions(dice);
    }

    static Case generate(long seed) {
        RandomProgram program = new RandomProgram(seed);
        for (int left = program.dice.between(2, 16); left > 0; left--) program.addStatement();
        String optimisation = program.dice.maybe(50, "topology.optimization=" + program.dice.either(
            "all", "all", "all", "merge.repartition.topics", "reuse.ktable.source.topics,single.store.self.join"));
        return new Case("program-" + seed).with("java", program.code.toString()).with("properties", optimisation)
            .with("partitions", program.partitions.toString());
    }

    private void addStatement() {
        switch (dice.between(0, 25)) {
            case 0, 1, 2 -> let("KStream", stream() + "." + dice.either("filter((k, v) -> true", "filterNot((k, v) -> true", "peek((k, v) -> { }",
                "mapValues(v -> v", "flatMapValues(v -> List.of(v)") + options.named("Named") + ")");
            case 3, 4, 5, 6 -> let("KStream", stream() + "." + dice.either("selectKey((k, v) -> v", "map((k, v) -> KeyValue.pair(v, k)",
                "flatMap((k, v) -> List.of(KeyValue.pair(v, k))") + options.named("Named") + ")");
            case 7 -> statement(stream() + dice.either(".to(\"out\"" + options.named("Produced") + ")", ".to((k, v, context) -> \"out\")",
                ".foreach((k, v) -> { }" + options.named("Named") + ")", ".print(Printed.toSysOut()" + dice.maybe(30, ".withName(" + options.name() + ")") + ")"));
            case 8 -> let("KStream", stream() + ".merge(" + use("KStream", 35) + options.named("Named") + ")");
            case 9 -> let("KStream", call(stream(), "repartition", dice.percent(35)
                ? ", Repartitioned.numberOfPartitions(" + dice.either("4", "4", "6") + ")" + dice.maybe(40, ".withName(" + options.name() + ")") : options.named("Repartitioned")));
            case 10 -> split();
            case 11 -> process();
            case 12, 13, 14 -> aggregate();
            case 15 -> cogroup();
            case 16, 17 -> let("KStream", stream() + "." + dice.either("join", "leftJoin", "outerJoin") + "(" + use("KStream", 45) + JOINER + options.streamJoined() + ")");
            case 18, 19 -> let("KStream", stream() + "." + dice.either("join", "leftJoin") + "(" + (dice.percent(25)
                ? use("GlobalKTable", 50) + ", (k, v) -> k" + JOINER + options.named("Named")
                : table() + JOINER + (dice.percent(4) ? ", Joined.with(null, null, null).withGracePeriod(Duration.ofSeconds(" + dice.either("9", "9", "99") + "))" : options.named("Joined"))) + ")");
            case 20 -> let("KTable", call(stream(), "toTable", options.named("Named") + options.materialized(false)));
            case 21 -> let("KStream", call(table(), "toStream", dice.maybe(40, ", (k, v) -> v") + options.named("Named")));
            case 22 -> deriveTable();
            case 23 -> joinTables();
            case 24 -> regroupTable();
            default -> suppress();
        }
    }

    private void aggregate() {
        String windows = dice.maybe(45, options.windows());
        String grouped = use("KGroupedStream", 65) + (windows.isEmpty() ? "" : ".windowedBy(" + windows + ")"
            + dice.maybe(20, ".emitStrategy(EmitStrategy." + dice.either("onWindowClose", "onWindowUpdate") + "())"));
        String operator = dice.either("count", "reduce", "aggregate");
        String functions = Map.of("count", "", "reduce", JOINER, "aggregate", ", () -> 0, (k, v, total) -> total" + merger(windows)).get(operator);
        String result = let("KTable", call(grouped, operator, functions + namedAndMaterialized(!windows.isEmpty())));
        if (!windows.isEmpty()) windowedTables.add(result);
    }

    private void cogroup() {
        String cogrouped = use("KGroupedStream", 70) + ".cogroup((k, v, total) -> total)";
        for (int left = dice.between(0, 2); left > 0; left--) cogrouped += ".cogroup(" + use("KGroupedStream", 80) + ", (k, v, total) -> total)";
        String windows = dice.maybe(40, options.windows());
        String result = let("KTable", cogrouped + (windows.isEmpty() ? "" : ".windowedBy(" + windows + ")")
            + ".aggregate(() -> 0" + merger(windows) + namedAndMaterialized(!windows.isEmpty()) + ")");
        if (!windows.isEmpty()) windowedTables.add(result);
    }

    private static String merger(String windows) {
        return windows.startsWith("Session") ? ", (k, a, b) -> a" : "";
    }

    /** Some aggregations take a name only together with a store. */
    private String namedAndMaterialized(boolean isWindowed) {
        String named = options.named("Named");
        return named + (named.isEmpty() ? options.materialized(isWindowed) : options.alwaysMaterialized(isWindowed));
    }

    private void split() {
        String prefix = "split" + ++made + "-";
        boolean isNamed = dice.percent(65);
        String text = stream() + ".split(" + (isNamed ? "Named.as(\"" + prefix + "\")" : "") + ")";
        List<String> keys = new ArrayList<>();
        for (int position = 1, count = dice.between(1, 3); position <= count; position++) {
            int form = dice.between(0, 3);
            text += ".branch((k, v) -> true" + List.of("", ", Branched.as(\"b" + position + "\")",
                ", Branched.withFunction(s -> s." + dice.either("mapValues(v -> v)", "selectKey((k, v) -> v)") + ")",
                ", Branched.withConsumer(s -> s.to(\"out\"))").get(form) + ")";
            if (form < 3) keys.add(prefix + (form == 1 ? "b" : "") + position);
        }
        boolean hasDefault = dice.percent(50);
        if (hasDefault) keys.add(prefix + 0);
        String branches = let("Map<String, KStream>", text + (hasDefault ? ".defaultBranch()" : ".noDefaultBranch()"));
        if (isNamed) keys.forEach(key -> let("KStream", branches + ".get(\"" + key + "\")"));
    }

    private void process() {
        String stores = "";
        for (int left = dice.between(0, 2); left > 0; left--) stores += ", " + use("String", 60);
        let("KStream", stream() + dice.either(".process(AuditProcessor::new", ".processValues(() -> new TrimProcessor()") + options.named("Named") + stores + ")");
        if (dice.percent(10)) {
            statement("builder.addGlobalStore(" + options.storeBuilder(options.name()) + ", " + topic()
                + ", Consumed.with(Serdes.String(), Serdes.String()), () -> new GlobalUpdater(\"\"))");
        }
    }

    private void deriveTable() {
        if (dice.percent(20)) {
            let("KTable", table() + ".transformValues(Passing::new" + options.materialized(false) + options.named("Named") + (dice.percent(30) ? ", " + use("String", 50) : "") + ")");
        } else {
            let("KTable", table() + dice.either(".filter((k, v) -> true", ".filterNot((k, v) -> true", ".mapValues(v -> v") + options.named("Named") + options.materialized(false) + ")");
        }
    }

    private void joinTables() {
        boolean onForeignKey = dice.percent(45);
        String operator = onForeignKey ? dice.either("join", "leftJoin") : dice.either("join", "leftJoin", "outerJoin");
        let("KTable", table() + "." + operator + "(" + use("KTable", 55) + (onForeignKey ? dice.either(", v -> v", ", (k, v) -> v") : "") + JOINER
            + options.named(onForeignKey ? "TableJoined" : "Named") + options.materialized(false) + ")");
    }

    private void regroupTable() {
        String operator = dice.either("count", "reduce", "aggregate");
        String functions = Map.of("count", "", "reduce", JOINER + JOINER, "aggregate", ", () -> 0, (k, v, t) -> t, (k, v, t) -> t").get(operator);
        let("KTable", call(use("KGroupedTable", 60), operator, functions + namedAndMaterialized(false)));
    }

    private void suppress() {
        boolean isWindowed = !windowedTables.isEmpty() && dice.percent(80);
        let("KTable", (isWindowed ? dice.among(windowedTables) : table()) + ".suppress(" + options.suppressed(dice.percent(isWindowed ? 80 : 5)) + ")");
    }

    private String stream() {
        return use("KStream", 10);
    }

    private String table() {
        return use("KTable", 20);
    }

    /** A variable of the type: often the latest, sometimes an older one, and sometimes a new one. */
    private String use(String type, int chanceOfNew) {
        List<String> known = variables.getOrDefault(type, List.of());
        if (!known.isEmpty() && !dice.percent(chanceOfNew)) return dice.percent(50) ? known.get(known.size() - 1) : dice.among(known);
        return let(type, switch (type) {
            case "KStream" -> "builder.stream(" + subscription() + options.named("Consumed") + ")";
            case "KTable" -> "builder.table(" + topic() + options.named("Consumed") + options.materialized(false) + ")";
            case "GlobalKTable" -> "builder.globalTable(" + topic() + options.named("Consumed") + dice.maybe(30, options.materialized(false)) + ")";
            case "KGroupedStream" -> dice.percent(35) ? stream() + ".groupBy((k, v) -> v" + options.named("Grouped") + ")" : call(stream(), "groupByKey", options.named("Grouped"));
            case "KGroupedTable" -> table() + ".groupBy((k, v) -> KeyValue.pair(v, v)" + options.named("Grouped") + ")";
            default -> addedStore();
        });
    }

    private String addedStore() {
        String name = options.name();
        statement("builder.addStateStore(" + options.storeBuilder(name) + ")");
        return name;
    }

    private String subscription() {
        if (!streamTopics.isEmpty() && dice.percent(12)) return dice.among(streamTopics);
        String first = topic();
        streamTopics.add(dice.percent(85) ? first : dice.percent(60) ? "List.of(" + first + ", " + topic() + ")" : "Pattern.compile(" + first + " + \".*\")");
        return streamTopics.get(streamTopics.size() - 1);
    }

    private String topic() {
        String name = dice.either("orders", "clicks", "users") + "-" + ++made + "x";
        partitions.append(name).append('=').append(dice.percent(80) ? 4 : dice.between(1, 8)).append('\n');
        return "\"" + name + "\"";
    }

    private static String call(String receiver, String method, String arguments) {
        return receiver + "." + method + "(" + arguments.replaceFirst("^, ", "") + ")";
    }

    private String let(String type, String expression) {
        String name = "v" + ++made;
        statement(type + " " + name + " = " + expression);
        variables.computeIfAbsent(type, unused -> new ArrayList<>()).add(name);
        return name;
    }

    private void statement(String text) {
        code.append(text).append(";\n");
    }
}
