static org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory<String, String> factory;
static void upload(String value) { }
static void page(String value) { }
