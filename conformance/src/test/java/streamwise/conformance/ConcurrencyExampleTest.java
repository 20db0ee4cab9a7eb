package streamwise.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.GroupState;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the consuming chapter's two listeners on three photos, and watches which calls overlap and on which threads. */
class ConcurrencyExampleTest {
    private static final List<String> PHOTOS = List.of("a", "b", "c");
    /** How long a call stays open for the others to join it. Calls that do overlap return as soon as all three have begun. */
    private static final Duration BRIEFLY = Duration.ofMillis(500);
    private static final Duration PATIENTLY = Duration.ofSeconds(30);

    private static CourseBlocks page;

    private final Set<String> threadNames = ConcurrentHashMap.newKeySet();
    private final List<String> finished = new CopyOnWriteArrayList<>();
    private final CountDownLatch allBegun = new CountDownLatch(PHOTOS.size());
    private final AtomicInteger inProgress = new AtomicInteger();
    private final AtomicInteger mostAtOnce = new AtomicInteger();

    @BeforeAll
    static void compile() throws Exception {
        page = CourseBlocks.load("chapters/19-consuming.md");
    }

    @Test
    void oneConsumerHandlesOneAfterAnotherEvenOnThreePartitions() throws Exception {
        run("PhotoListener", 1, 3, BRIEFLY);
        assertEquals(1, mostAtOnce.get());
        assertEquals(1, threadNames.size(), threadNames.toString());
    }

    @Test
    void threeConsumersOnOnePartitionStillHandleOneAfterAnother() throws Exception {
        run("ParallelPhotoListener", 3, 1, BRIEFLY);
        assertEquals(1, mostAtOnce.get());
        assertEquals(1, threadNames.size(), threadNames.toString());
        assertEquals(PHOTOS, finished);
    }

    @Test
    void threeConsumersOnThreePartitionsWorkSideBySide() throws Exception {
        run("ParallelPhotoListener", 3, 3, PATIENTLY);
        assertEquals(3, mostAtOnce.get());
        assertEquals(3, threadNames.size(), threadNames.toString());
    }

    private void run(String listener, int expectedConsumers, int partitions, Duration hold) throws Exception {
        try (var example = new SpringExample("photos", partitions)) {
            example.collaborator(page.declaredClass("Support$Resizer"), arguments -> resize((String) arguments[0], hold));
            example.start(page.declaredClass(listener));
            // The first consumer to join owns every partition for a moment, and would take all the photos.
            SpringExample.await("the group to settle", () -> settled(example, expectedConsumers, partitions));
            for (int i = 0; i < PHOTOS.size(); i++) example.template.send("photos", i % partitions, null, PHOTOS.get(i));
            SpringExample.await("three thumbnails", () -> finished.size() >= PHOTOS.size());
        }
        assertEquals(PHOTOS, finished.stream().sorted().toList());
    }

    private static boolean settled(SpringExample example, int consumers, int partitions) {
        ConsumerGroupDescription group = example.admin.describeConsumerGroups(List.of(SpringExample.GROUP))
            .describedGroups().get(SpringExample.GROUP).toCompletionStage().toCompletableFuture()
            .exceptionally(notThereYet -> null).join();
        return group != null && group.groupState() == GroupState.STABLE && group.members().size() == consumers
            && group.members().stream().mapToInt(member -> member.assignment().topicPartitions().size()).sum() == partitions;
    }

    private void resize(String photo, Duration hold) {
        threadNames.add(Thread.currentThread().getName());
        mostAtOnce.accumulateAndGet(inProgress.incrementAndGet(), Math::max);
        allBegun.countDown();
        try {
            allBegun.await(hold.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        inProgress.decrementAndGet();
        finished.add(photo);
    }
}
