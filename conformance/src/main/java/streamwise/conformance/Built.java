package streamwise.conformance;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.internals.InternalTopicConfig;
import org.apache.kafka.streams.processor.internals.InternalTopicManager;
import org.apache.kafka.streams.processor.internals.InternalTopologyBuilder;
import org.apache.kafka.streams.processor.internals.PartitionGrouper;
import org.apache.kafka.streams.processor.internals.RepartitionTopics;
import org.apache.kafka.streams.processor.internals.TopologyMetadata;
import org.apache.kafka.streams.processor.internals.assignment.CopartitionedTopicsEnforcer;
import streamwise.conformance.CaseFile.Case;

/** A topology that Kafka built, and what Kafka's own start-up code makes of it. Opens no connection. */
final class Built {
    private final Topology topology;
    private final StreamsConfig config;
    private final InternalTopologyBuilder internals;
    private final Map<String, String> partitions;
    /** As they are before a pattern has matched any topic. */
    private final Collection<Set<String>> copartitionGroups;

    Built(Snippet snippet, Case given) {
        partitions = given.settings("partitions");
        Properties properties = properties(given.settings("properties"));
        topology = topology(snippet, properties);
        config = new StreamsConfig(properties);
        try {
            var field = Topology.class.getDeclaredField("internalTopologyBuilder");
            field.setAccessible(true);
            internals = (InternalTopologyBuilder) field.get(topology);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
        // Changelogs get their names only now, as they do when KafkaStreams is constructed.
        internals.rewriteTopology(config).buildTopology();
        copartitionGroups = internals.copartitionGroups();
        subscribeTo(partitions.keySet());
    }

    static Properties properties(Map<String, String> settings) {
        Properties properties = new Properties();
        properties.put("application.id", "app");
        properties.put("bootstrap.servers", "127.0.0.1:1"); // Required, and never dialled.
        properties.put("default.key.serde", AnySerde.class.getName());
        properties.put("default.value.serde", AnySerde.class.getName());
        properties.putAll(settings);
        return properties;
    }

    static Topology topology(Snippet snippet, Properties properties) {
        return snippet.applyTo(new StreamsBuilder()).build(properties);
    }

    /** An extractor prints its address in memory, which is masked. */
    String describe() {
        return topology.describe().toString().replaceAll("\\(extractor class: .*\\)", "(extractor class: *)");
    }

    Set<String> repartitionTopics() {
        Set<String> topics = new TreeSet<>();
        internals.subtopologyToTopicsInfo().values().forEach(info -> topics.addAll(info.repartitionSourceTopics.keySet()));
        return topics;
    }

    /** Each with its cleanup policy. */
    Map<String, String> changelogTopics() {
        Map<String, String> policies = new TreeMap<>();
        internals.subtopologyToTopicsInfo().values().stream().flatMap(info -> info.nonSourceChangelogTopics().stream())
            .forEach(topic -> policies.put(topic.name(), topic.properties(Map.of(), 0).get("cleanup.policy")));
        return policies;
    }

    int stateStores() {
        return internals.buildTopology().stateStores().size() + topology.describe().globalStores().size();
    }

    int subTopologies() {
        return topology.describe().subtopologies().size();
    }

    Set<String> globalTopics() {
        Set<String> topics = new TreeSet<>();
        topology.describe().globalStores().forEach(store -> topics.addAll(store.source().topicSet()));
        return topics;
    }

    Map<String, Object> facts() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("repartition_topics", repartitionTopics());
        facts.put("changelog_topics", changelogTopics());
        facts.put("sub_topologies", subTopologies());
        facts.put("global_stores", topology.describe().globalStores().size());
        facts.put("copartition_groups", copartitionGroups.stream().map(TreeSet::new)
            .sorted((a, b) -> String.join(" ", a).compareTo(String.join(" ", b))).toList());
        return facts;
    }

    record Layout(int tasks, Map<String, Integer> repartitionTopics) { }

    /**
     * Runs the classic assignor's own steps against a cluster that exists only as metadata.
     * With {@code alwaysCheck}, co-partitioning is enforced even where the assignor skips it.
     */
    Layout layOut(boolean alwaysCheck) {
        List<PartitionInfo> existing = new ArrayList<>();
        partitions.forEach((topic, count) -> {
            for (int i = 0; i < Integer.parseInt(count); i++) existing.add(new PartitionInfo(topic, i, null, null, null));
        });
        Cluster cluster = new Cluster("", List.of(), existing, Set.of(), Set.of());
        Map<String, Integer> created = new TreeMap<>();
        var manager = new InternalTopicManager(Time.SYSTEM, null, config) {
            @Override public Set<String> makeReady(Map<String, InternalTopicConfig> topics) {
                topics.forEach((name, topic) -> created.put(name, topic.numberOfPartitions().orElseThrow()));
                return topics.keySet();
            }
        };
        var metadata = new TopologyMetadata(internals, config);
        var enforcer = new CopartitionedTopicsEnforcer("");
        var repartitions = new RepartitionTopics(metadata, manager, enforcer, cluster, "");
        repartitions.setup();
        if (alwaysCheck && created.isEmpty()) metadata.copartitionGroups().forEach(group -> enforcer.enforce(group, Map.of(), cluster));

        Map<TopologyMetadata.Subtopology, Set<String>> inputs = new HashMap<>();
        internals.subtopologyToTopicsInfo().forEach((id, info) -> inputs.put(id, info.sourceTopics));
        int tasks = new PartitionGrouper().partitionGroups(inputs, cluster.withPartitions(repartitions.topicPartitionsInfo())).size();
        return new Layout(tasks, created);
    }

    /** Lets pattern sources match, as the consumer does before it joins the group. */
    private void subscribeTo(Set<String> topics) {
        try {
            var method = InternalTopologyBuilder.class.getDeclaredMethod("addSubscribedTopicsFromMetadata", Set.class, String.class);
            method.setAccessible(true);
            method.invoke(internals, topics, "");
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
