record Payment(String shop, long cents) {}

static class Click {
    int getStatus() { return 200; }
    String getUrl() { return "/"; }
}

static class DropRepeats extends ContextualFixedKeyProcessor<String, String, String> {
    @Override public void process(FixedKeyRecord<String, String> record) {
        KeyValueStore<String, String> seen = context().getStateStore("seen");
        if (seen.putIfAbsent(record.key(), "") == null) context().forward(record);
    }
}

static Serde<Payment> paymentSerde = anySerde();
static Serde<Click> clickSerde = anySerde();
static Properties props = new Properties();

static int riskScore(Payment payment) { return 0; }
