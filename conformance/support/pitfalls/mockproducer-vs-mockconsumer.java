interface Alerts { void raise(String device); }
interface Monitor { void pollOnce(); }

static Alerts alerts;
static Monitor monitor;
static MockProducer<String, String> producer;
static MockConsumer<String, String> consumer;
static org.apache.kafka.common.TopicPartition partition;
static ConsumerRecord<String, String> record;
