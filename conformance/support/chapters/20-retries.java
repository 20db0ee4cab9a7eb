// RetryExampleTest watches EmailListener through these two.
interface Mailer { void send(String email); }
interface Undelivered { void save(String email, String reason); }

public static class InvalidAddressException extends RuntimeException { }
static class CardExpiredException extends RuntimeException { }
static org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory<String, String> factory;
static void reserve(String value) { }
static void print(String value) { }
static void call(String value) { }
static void charge(String value) { }
