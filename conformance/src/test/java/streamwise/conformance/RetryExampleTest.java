package streamwise.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the retry chapter's EmailListener on three emails: one always fails, one is not worth a retry, and one is fine. */
class RetryExampleTest {
    private record Delivery(String email, long millis) { }

    private record DeadLetter(String email, String reason) { }

    private static final List<Delivery> deliveries = new CopyOnWriteArrayList<>();
    private static final List<DeadLetter> deadLetters = new CopyOnWriteArrayList<>();
    private static SpringExample example;

    @BeforeAll
    static void sendThreeEmails() throws Exception {
        CourseBlocks page = CourseBlocks.load("chapters/20-retries.md");
        var invalidAddress = (RuntimeException) page.declaredClass("Support$InvalidAddressException").getConstructor().newInstance();
        example = new SpringExample("emails", 2);
        example.collaborator(page.declaredClass("Support$Mailer"), arguments -> {
            String email = (String) arguments[0];
            deliveries.add(new Delivery(email, System.currentTimeMillis()));
            if (email.equals("full")) throw new IllegalStateException("Mailbox full");
            if (email.equals("malformed")) throw invalidAddress;
        });
        example.collaborator(page.declaredClass("Support$Undelivered"),
            arguments -> deadLetters.add(new DeadLetter((String) arguments[0], (String) arguments[1])));
        example.start(page.declaredClass("EmailListener"));
        for (String email : List.of("full", "malformed", "fine")) example.template.send("emails", 0, "key", email).get();
        SpringExample.await("two dead letters", () -> deadLetters.size() >= 2);
    }

    @AfterAll
    static void stop() {
        if (example != null) example.close();
    }

    @Test
    void createsATopicOfOnePartitionForEachDelayAndOneForDeadLetters() throws Exception {
        Map<String, Integer> partitions = new HashMap<>();
        example.admin.describeTopics(example.admin.listTopics().names().get()).allTopicNames().get()
            .forEach((name, topic) -> partitions.put(name, topic.partitions().size()));
        assertEquals(Map.of("emails", 2, "emails-retry-500", 1, "emails-retry-1000", 1, "emails-retry-2000", 1,
            "emails-retry-4000", 1, "emails-dlt", 1), partitions);
    }

    @Test
    void fiveAttemptsAreFiveDeliveriesWithFourWaits() {
        List<Delivery> attempts = deliveriesOf("full");
        assertEquals(5, attempts.size());
        // Spring counts each delay from the failure, so a slow machine can only lengthen it.
        List<Duration> delays = List.of(Duration.ofMillis(500), Duration.ofSeconds(1), Duration.ofSeconds(2), Duration.ofSeconds(4));
        for (int retry = 1; retry < attempts.size(); retry++) {
            long waited = attempts.get(retry).millis() - attempts.get(retry - 1).millis();
            assertTrue(waited >= delays.get(retry - 1).toMillis(), "Retry " + retry + " came after " + waited + " ms");
        }
    }

    @Test
    void onlyTheRetriedEmailPassesThroughTheRetryTopics() throws Exception {
        for (int delay : List.of(500, 1000, 2000, 4000)) assertEquals(1, recordsIn("emails-retry-" + delay));
    }

    @Test
    void anExcludedExceptionIsDeliveredOnce() {
        assertEquals(1, deliveriesOf("malformed").size());
    }

    @Test
    void aLaterEmailOvertakesTheFailingOne() {
        List<String> order = deliveries.stream().map(Delivery::email).toList();
        assertEquals(1, deliveriesOf("fine").size());
        assertTrue(order.indexOf("fine") < order.lastIndexOf("full"), order.toString());
    }

    @Test
    void bothFailuresReachTheDltHandlerWithTheirReason() throws Exception {
        assertEquals(List.of("malformed", "full"), deadLetters.stream().map(DeadLetter::email).toList());
        assertTrue(deadLetters.get(1).reason().contains("Mailbox full"), deadLetters.get(1).reason());
        assertEquals(2, recordsIn("emails-dlt"));
    }

    private static List<Delivery> deliveriesOf(String email) {
        return deliveries.stream().filter(delivery -> delivery.email().equals(email)).toList();
    }

    private static long recordsIn(String topic) throws Exception {
        var partition = new TopicPartition(topic, 0);
        return example.admin.listOffsets(Map.of(partition, OffsetSpec.latest())).partitionResult(partition).get().offset();
    }
}
