package streamwise.conformance;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig.InternalConfig;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.JoinWindows;
import org.apache.kafka.streams.kstream.KGroupedStream;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.SessionWindows;
import org.apache.kafka.streams.kstream.SlidingWindows;
import org.apache.kafka.streams.kstream.Suppressed;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.kstream.ValueJoiner;
import org.apache.kafka.streams.kstream.Windowed;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.Record;
import tools.jackson.databind.JsonNode;

/** Pipes a trace's records through {@link TopologyTestDriver}: one partition, RocksDB stores, no cache. */
final class Traces {
    private static final ValueJoiner<String, String, String> JOINER = (left, right) -> left + "+" + right;

    record Step(List<Map<String, Object>> outputs, boolean dropped) { }

    private final StreamsBuilder builder = new StreamsBuilder();
    private final JsonNode trace;

    Traces(JsonNode trace) {
        this.trace = trace;
    }

    @SuppressWarnings("deprecation") // The constructor that takes a start time.
    List<Step> run() {
        Properties properties = Built.properties(Map.of(
            "default.key.serde", Serdes.StringSerde.class.getName(),
            "default.value.serde", Serdes.StringSerde.class.getName(),
            "state.dir", Scratch.folder("trace"),
            "statestore.cache.max.bytes", "0"));
        properties.put(InternalConfig.EMIT_INTERVAL_MS_KSTREAMS_OUTER_JOIN_SPURIOUS_RESULTS_FIX, 0L);
        List<Map<String, Object>> outputs = new ArrayList<>();
        collect(define(), outputs);
        List<Step> steps = new ArrayList<>();
        try (var driver = new TopologyTestDriver(builder.build(), properties, Instant.EPOCH)) {
            for (JsonNode record : trace.required("records")) {
                double droppedBefore = dropped(driver);
                driver.createInputTopic(record.path("side").asString("input"), new StringSerializer(), new StringSerializer())
                    .pipeInput(record.get("key").stringValue(null), record.get("value").stringValue(null), record.get("timestamp").longValue());
                steps.add(new Step(List.copyOf(outputs), dropped(driver) > droppedBefore));
                outputs.clear();
            }
        }
        return steps;
    }

    private KStream<?, ?> define() {
        String operation = trace.required("operation").asString();
        return switch ((operation + " " + trace.path("join").asString("")).trim()) {
            case "tumbling" -> finish(grouped().windowedBy(timeWindows()).count());
            case "hopping" -> finish(grouped().windowedBy(timeWindows().advanceBy(millis("advance"))).count());
            case "sliding" -> finish(grouped().windowedBy(SlidingWindows.ofTimeDifferenceAndGrace(millis("difference"), millis("grace"))).count());
            case "session" -> finish(grouped().windowedBy(SessionWindows.ofInactivityGapAndGrace(millis("gap"), millis("grace"))).count());
            case "stream-count" -> grouped().count().toStream();
            case "table-regroup-count" -> table("input").groupBy((key, value) -> KeyValue.pair(value, value)).count().toStream();
            case "stream-stream-join inner" -> stream("left").join(stream("right"), JOINER, joinWindows());
            case "stream-stream-join left" -> stream("left").leftJoin(stream("right"), JOINER, joinWindows());
            case "stream-stream-join outer" -> stream("left").outerJoin(stream("right"), JOINER, joinWindows());
            case "stream-table-join inner" -> stream("left").join(table("right"), JOINER);
            case "stream-table-join left" -> stream("left").leftJoin(table("right"), JOINER);
            case "table-table-join inner" -> table("left").join(table("right"), JOINER).toStream();
            case "table-table-join left" -> table("left").leftJoin(table("right"), JOINER).toStream();
            case "table-table-join outer" -> table("left").outerJoin(table("right"), JOINER).toStream();
            default -> throw new AssertionError("No such trace: " + trace);
        };
    }

    private KStream<String, String> stream(String topic) {
        return builder.stream(topic);
    }

    private KTable<String, String> table(String topic) {
        return builder.table(topic);
    }

    /** With its own key serde, which suppress needs. */
    private KGroupedStream<String, String> grouped() {
        return stream("input").groupByKey(Grouped.with(Serdes.String(), Serdes.String()));
    }

    private Duration millis(String name) {
        return Duration.ofMillis(trace.required(name).longValue());
    }

    private TimeWindows timeWindows() {
        return TimeWindows.ofSizeAndGrace(millis("size"), millis("grace"));
    }

    private JoinWindows joinWindows() {
        return JoinWindows.ofTimeDifferenceAndGrace(millis("difference"), millis("grace"));
    }

    private KStream<?, ?> finish(KTable<Windowed<String>, Long> counts) {
        boolean suppress = trace.path("suppress").asBoolean(false);
        return (suppress ? counts.suppress(Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded())) : counts).toStream();
    }

    private static <K, V> void collect(KStream<K, V> stream, List<Map<String, Object>> outputs) {
        stream.process(() -> (Processor<K, V, Void, Void>) record -> outputs.add(output(record)));
    }

    private static Map<String, Object> output(Record<?, ?> record) {
        Map<String, Object> output = new LinkedHashMap<>();
        output.put("key", record.key());
        if (record.key() instanceof Windowed<?> windowed) {
            output.put("key", windowed.key());
            output.put("window", List.of(windowed.window().start(), windowed.window().end()));
        }
        output.put("value", record.value());
        output.put("timestamp", record.timestamp());
        return output;
    }

    private static double dropped(TopologyTestDriver driver) {
        return driver.metrics().values().stream().filter(metric -> metric.metricName().name().equals("dropped-records-total"))
            .mapToDouble(metric -> (Double) metric.metricValue()).sum();
    }
}
