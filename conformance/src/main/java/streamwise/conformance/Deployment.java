package streamwise.conformance;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.ThreadMetadata;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** Instances of one application on a real broker. Closing it removes its topics. */
final class Deployment implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final AtomicInteger STARTED = new AtomicInteger();

    private final String applicationId = "app" + STARTED.incrementAndGet();
    private final Map<String, Object> connection;
    private final Admin admin;
    private final List<String> topics;
    private final List<KafkaStreams> instances = new ArrayList<>();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    Deployment(Broker broker, Map<String, String> partitions) throws Exception {
        connection = Map.of("bootstrap.servers", broker.bootstrapServers());
        admin = Admin.create(connection);
        topics = List.copyOf(partitions.keySet());
        admin.createTopics(topics.stream().map(name -> new NewTopic(name, Integer.parseInt(partitions.get(name)), (short) 1)).toList()).all().get();
        require(() -> admin.listTopics().names().get().containsAll(topics));
    }

    /** What the constructor of KafkaStreams throws passes through. */
    void start(Snippet snippet, Map<String, String> settings, int count) {
        for (int i = 0; i < count; i++) {
            Properties properties = Built.properties(settings);
            properties.putAll(connection);
            properties.put("application.id", applicationId);
            properties.put("state.dir", Scratch.folder(applicationId + "-" + i));
            if (count > 1) properties.put("consumer.heartbeat.interval.ms", "200"); // Members hear of a rebalance sooner.
            KafkaStreams instance = new KafkaStreams(Built.topology(snippet, properties), properties);
            instance.setUncaughtExceptionHandler(error -> {
                failure.compareAndSet(null, error);
                return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
            });
            instances.add(instance);
        }
        instances.forEach(KafkaStreams::start);
    }

    /** Waits until the assignment has stood still for a while, and returns what was thrown instead, or null. */
    Throwable settle() throws Exception {
        AtomicInteger calmPolls = new AtomicInteger();
        require(() -> {
            boolean isCalm = instances.stream().allMatch(instance -> instance.state() == KafkaStreams.State.RUNNING) && tasks() > 0;
            return failure.get() != null || calmPolls.updateAndGet(polls -> isCalm ? polls + 1 : 0) > 10;
        });
        return failure.get();
    }

    int tasks() {
        return threads().stream().mapToInt(thread -> thread.activeTasks().size()).sum();
    }

    long idleThreads() {
        return threads().stream().filter(thread -> thread.activeTasks().isEmpty()).count();
    }

    private List<ThreadMetadata> threads() {
        return instances.stream().flatMap(instance -> instance.metadataForLocalThreads().stream()).toList();
    }

    /** Sends a record through the application, and judges exactly-once by what comes out. */
    String exactlyOnce(String input, String output) throws Exception {
        try (var producer = new KafkaProducer<>(connection, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(input, "key", "value")).get();
        }
        Map<String, Object> committedOnly = new HashMap<>(connection);
        committedOnly.put("isolation.level", "read_committed");
        committedOnly.put("auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(committedOnly, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(new TopicPartition(output, 0)));
            Callable<Boolean> hasEnded = () -> failure.get() != null || !consumer.poll(Duration.ofMillis(50)).isEmpty();
            if (!await(Duration.ofSeconds(10), hasEnded)) {
                if (!admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get()
                        .containsAll(List.of("__consumer_offsets", "__transaction_state"))) return "too-few-brokers";
                require(hasEnded);
            }
        }
        if (failure.get() != null) return "invalid-config";
        return admin.listTransactions().all().get().stream().anyMatch(open -> open.transactionalId().startsWith(applicationId + "-"))
            ? "works" : "not-enabled";
    }

    private static void require(Callable<Boolean> condition) throws Exception {
        if (!await(PATIENCE, condition)) throw new AssertionError("Kafka did not get there within " + PATIENCE);
    }

    private static boolean await(Duration patience, Callable<Boolean> condition) throws Exception {
        for (Instant deadline = Instant.now().plus(patience); Instant.now().isBefore(deadline); Thread.sleep(100)) {
            if (condition.call()) return true;
        }
        return false;
    }

    @Override public void close() throws Exception {
        instances.forEach(instance -> instance.close(Duration.ZERO));
        instances.forEach(instance -> instance.close(Duration.ofSeconds(5)));
        admin.deleteTopics(topics).all().get();
        require(() -> admin.listTopics().names().get().stream().noneMatch(topics::contains));
        admin.close();
    }
}
