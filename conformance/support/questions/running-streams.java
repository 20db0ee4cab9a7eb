static KafkaStreams streams;
static Properties props;
