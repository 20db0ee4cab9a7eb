record Scan(String depot, long scannedAt) {}
static Serde<Scan> scanSerde = anySerde();
static Scan scan;
static Producer<String, Object> producer;
