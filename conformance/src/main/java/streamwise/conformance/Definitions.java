package streamwise.conformance;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.storage.internals.log.LogConfig;
import org.apache.kafka.streams.StreamsConfig;

/** Every public setting with its default, as tab-separated lines of scope, name and default. */
final class Definitions {
    private Definitions() { }

    static String table() {
        return rows("streams", StreamsConfig.configDef().configKeys()) + rows("producer", ProducerConfig.configDef().configKeys())
            + rows("consumer", ConsumerConfig.configDef().configKeys()) + rows("broker", KafkaConfig.configDef().configKeys())
            + rows("topic", LogConfig.configKeys());
    }

    private static String rows(String scope, Map<String, ConfigDef.ConfigKey> keys) {
        return new TreeMap<>(keys).values().stream().filter(key -> !key.internalConfig)
            .map(key -> scope + "\t" + key.name + "\t" + (key.hasDefault() ? text(key.defaultValue) : "required") + "\n")
            .collect(Collectors.joining());
    }

    /** Classes go by their simple names, and this machine's temporary folder by the property that names it. */
    private static String text(Object value) {
        if (value instanceof List<?> list) return list.stream().map(Definitions::text).collect(Collectors.joining(","));
        if (value instanceof Class<?> type) return type.getSimpleName();
        return String.valueOf(value).replace(System.getProperty("java.io.tmpdir") + "/kafka-streams", "${java.io.tmpdir}/kafka-streams");
    }
}
