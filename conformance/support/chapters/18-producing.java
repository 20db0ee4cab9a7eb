record Ticket(String id) { }
record Refund(String id) { }
static Ticket ticket;
static Refund refund;
static KafkaTemplate<String, Object> template;
static Properties props;
static org.slf4j.Logger log;
