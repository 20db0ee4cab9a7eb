static Producer<String, String> producer;
static org.slf4j.Logger log;
