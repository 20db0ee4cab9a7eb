static Admin admin;
static Map<String, String> priceList;
static Map<String, String> names;
static Producer<String, String> producer;
static Consumer<String, String> consumer;
static org.apache.kafka.common.TopicPartition partition;
