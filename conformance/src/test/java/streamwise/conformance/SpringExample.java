package streamwise.conformance;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.kafka.annotation.EnableKafka;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** A chapter's listener in a plain Spring context, with a broker of its own that creates no topic unasked. */
final class SpringExample implements AutoCloseable {
    @EnableKafka
    static class Listeners { }

    /** The group of a listener that names none. */
    static final String GROUP = "example";

    final Admin admin;
    final KafkaTemplate<String, String> template;
    private final Broker broker;
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    SpringExample(String topic, int partitions) throws Exception {
        broker = Broker.start(1, Map.of("offsets.topic.replication.factor", "1", "auto.create.topics.enable", "false"));
        Map<String, Object> connection = Map.of("bootstrap.servers", broker.bootstrapServers());
        admin = Admin.create(connection);
        admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();

        var producers = new DefaultKafkaProducerFactory<>(connection, new StringSerializer(), new StringSerializer());
        template = new KafkaTemplate<>(producers);
        // The short intervals only make a group settle, and a paused retry resume, sooner.
        Map<String, Object> consumerConfig = Map.of(
            "bootstrap.servers", broker.bootstrapServers(), "group.id", GROUP, "auto.offset.reset", "earliest",
            "heartbeat.interval.ms", 100, "fetch.max.wait.ms", 50);
        var containers = new ConcurrentKafkaListenerContainerFactory<String, String>();
        containers.setConsumerFactory(
            new DefaultKafkaConsumerFactory<>(consumerConfig, new StringDeserializer(), new StringDeserializer()));
        containers.getContainerProperties().setPollTimeout(100);

        context.register(Listeners.class);
        context.registerBean(DefaultKafkaProducerFactory.class, () -> producers);
        context.registerBean(KafkaTemplate.class, () -> template);
        context.registerBean(KafkaAdmin.class, () -> new KafkaAdmin(connection));
        context.registerBean(ThreadPoolTaskScheduler.class);
        context.registerBean("kafkaListenerContainerFactory", ConcurrentKafkaListenerContainerFactory.class, () -> containers);
    }

    /** Supplies an interface of one method that the listener asks for. {@code onCall} gets the arguments of each call. */
    <T> void collaborator(Class<T> type, Consumer<Object[]> onCall) {
        Object proxy = Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) return method.invoke(onCall, arguments);
            onCall.accept(arguments);
            return null;
        });
        context.getBeanFactory().registerSingleton(type.getName(), proxy);
    }

    void start(Class<?> listener) {
        context.registerBean(listener);
        context.refresh();
    }

    static void await(String what, BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(Duration.ofSeconds(90));
        while (!condition.getAsBoolean()) {
            assertTrue(Instant.now().isBefore(deadline), "Timed out waiting for " + what);
            Thread.sleep(20);
        }
    }

    @Override public void close() {
        try (broker; admin) {
            context.close();
        }
    }
}
