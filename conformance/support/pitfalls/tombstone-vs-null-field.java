static KafkaTemplate<String, String> template;
static Producer<String, String> producer;
