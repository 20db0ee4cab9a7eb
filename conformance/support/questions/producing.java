interface Archive { void save(org.apache.kafka.clients.producer.RecordMetadata metadata); }
static Archive archive;
static List<String> rows;
static KafkaTemplate<String, String> template;
static Producer<String, String> producer;
