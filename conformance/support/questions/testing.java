static TopologyTestDriver driver;
static TestInputTopic<String, String> in, fares, zones;
static TestOutputTopic<String, Long> out;
static MockConsumer<String, String> consumer;
static List<ConsumerRecord<String, String>> handled;
