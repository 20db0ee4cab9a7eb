static boolean running;
static Consumer<String, String> consumer;
static org.slf4j.Logger log;
static void ship(String value) { }
