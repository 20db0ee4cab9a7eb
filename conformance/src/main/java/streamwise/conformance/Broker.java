package streamwise.conformance;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.test.KafkaClusterTestKit;
import org.apache.kafka.common.test.TestKitNodes;

/** A real Kafka cluster inside this JVM, listening on loopback. */
final class Broker implements AutoCloseable {
    private final KafkaClusterTestKit cluster;

    private Broker(KafkaClusterTestKit cluster) {
        this.cluster = cluster;
    }

    /** Replication settings keep Kafka's built-in defaults unless {@code config} changes them. */
    static Broker start(int brokers, Map<String, String> config) throws Exception {
        var nodes = new TestKitNodes.Builder().setCombined(true).setNumBrokerNodes(brokers).setNumControllerNodes(1).build();
        // These only make a new cluster ready sooner.
        Map<String, String> settings = new HashMap<>(Map.of(
            "group.initial.rebalance.delay.ms", "0",
            "group.streams.initial.rebalance.delay.ms", "0",
            "group.streams.min.heartbeat.interval.ms", "200",
            "group.streams.heartbeat.interval.ms", "200",
            "offsets.topic.num.partitions", "1",
            "transaction.state.log.num.partitions", "1"));
        settings.putAll(config);
        var builder = new KafkaClusterTestKit.Builder(nodes);
        settings.forEach(builder::setConfigProp);
        KafkaClusterTestKit cluster = builder.build();
        cluster.format();
        cluster.startup();
        cluster.waitForReadyBrokers();
        return new Broker(cluster);
    }

    String bootstrapServers() {
        return cluster.bootstrapServers();
    }

    @Override public void close() {
        try {
            cluster.close();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
