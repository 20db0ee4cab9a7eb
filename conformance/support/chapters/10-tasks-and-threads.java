static KafkaStreams streams;
static String planRoute(String ride) { return ride; }
