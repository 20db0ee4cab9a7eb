static KafkaStreams streams;
