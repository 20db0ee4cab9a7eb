/** ConcurrencyExampleTest watches the listeners through this. */
interface Resizer { void resize(String photoId); }

static List<String> payslips;
static KafkaTemplate<String, String> template;
static void render(String value) { }
static void check(String value) { }
