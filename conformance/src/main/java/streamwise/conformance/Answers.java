package streamwise.conformance;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.streams.errors.TopologyException;
import streamwise.conformance.CaseFile.Case;

/** Real Kafka's answer to an {@code Ask:}. Start-up questions go to a broker, or else to the assignor's code alone. */
final class Answers implements AutoCloseable {
    private static final Map<String, String> ONE_BROKER = Map.of(
        "offsets.topic.replication.factor", "1", "transaction.state.log.replication.factor", "1", "transaction.state.log.min.isr", "1");

    private final boolean usesBroker;
    private Broker broker;
    private List<Object> brokerShape;

    Answers(boolean usesBroker) {
        this.usesBroker = usesBroker;
    }

    static Object ofTrace(String ask, List<Traces.Step> steps) {
        var outputs = steps.stream().flatMap(step -> step.outputs().stream()).toList();
        Set<List<Object>> windows = new HashSet<>();
        for (var output : ask.equals("windows") ? outputs : List.<Map<String, Object>>of()) {
            List<Object> window = List.of(output.get("key"), output.get("window"));
            if (output.get("value") == null) windows.remove(window);
            else windows.add(window);
        }
        return switch (ask) {
            case "outputs" -> outputs.size();
            case "dropped" -> steps.stream().filter(Traces.Step::dropped).count();
            case "windows" -> windows.size();
            default -> throw new AssertionError("No such question: " + ask);
        };
    }

    Object ofSnippet(String ask, Case question, Snippet snippet) throws Exception {
        if (ask.equals("exactly-once")) return exactlyOnce(question);
        Built built;
        try {
            built = new Built(snippet, question);
        } catch (RuntimeException thrown) {
            if (ask.equals("startup")) return "fails-at-build";
            throw thrown;
        }
        return switch (ask) {
            case "repartition-topics" -> built.repartitionTopics().size();
            case "changelog-topics" -> built.changelogTopics().size();
            case "internal-topics" -> built.repartitionTopics().size() + built.changelogTopics().size();
            case "state-stores" -> built.stateStores();
            case "sub-topologies" -> built.subTopologies();
            default -> usesBroker ? onBroker(ask, question, snippet, built) : fromAssignor(ask, question, built);
        };
    }

    /** A start-up question that names no protocol tells the learner to assume the co-partitioning check. */
    private static boolean assumesCheck(String ask, Case question) {
        return ask.equals("startup") && !question.settings("properties").containsKey("group.protocol");
    }

    private static Object fromAssignor(String ask, Case question, Built built) {
        try {
            int tasks = built.layOut(assumesCheck(ask, question)).tasks();
            return Map.<String, Object>of("startup", "runs", "tasks", tasks).get(ask);
        } catch (TopologyException thrown) {
            return "fails-at-rebalance";
        }
    }

    private Object onBroker(String ask, Case question, Snippet snippet, Built built) throws Exception {
        Map<String, String> settings = question.settings("properties");
        if (assumesCheck(ask, question) && built.repartitionTopics().isEmpty()) settings.put("group.protocol", "streams");
        Map<String, String> partitions = question.settings("partitions");
        built.globalTopics().forEach(topic -> partitions.putIfAbsent(topic, "1"));
        try (var deployment = new Deployment(broker(1, ONE_BROKER), partitions)) {
            deployment.start(snippet, settings, question.number("instances", 1));
            Throwable failure = deployment.settle();
            if (failure instanceof TopologyException) return "fails-at-rebalance";
            if (failure != null) throw new AssertionError(question.name(), failure);
            return Map.<String, Object>of("startup", "runs", "tasks", deployment.tasks(), "idle-threads", deployment.idleThreads()).get(ask);
        }
    }

    private String exactlyOnce(Case question) throws Exception {
        Snippet pipe = new Snippet() {
            @Override protected void define() {
                builder.stream("in").to("out");
            }
        };
        Map<String, String> settings = new HashMap<>(question.settings("properties"));
        List.of("default.key.serde", "default.value.serde")
            .forEach(name -> settings.put(name, "org.apache.kafka.common.serialization.Serdes$StringSerde"));
        var cluster = question.has("brokers") ? broker(question.number("brokers", 1), question.settings("broker-config")) : broker(1, ONE_BROKER);
        try (var deployment = new Deployment(cluster, Map.of("in", "1", "out", "1"))) {
            try {
                deployment.start(pipe, settings, 1);
            } catch (RuntimeException refused) {
                return "invalid-config";
            }
            return deployment.exactlyOnce("in", "out");
        }
    }

    /** Keeps the cluster while the next question asks for the same one. */
    private Broker broker(int count, Map<String, String> config) throws Exception {
        if (!List.of(count, config).equals(brokerShape)) {
            close();
            broker = Broker.start(count, config);
            brokerShape = List.of(count, config);
        }
        return broker;
    }

    @Override public void close() {
        if (broker != null) broker.close();
    }
}
