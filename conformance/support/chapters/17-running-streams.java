static KafkaStreams streams;
static Properties props;
static java.util.concurrent.atomic.AtomicBoolean healthy;
