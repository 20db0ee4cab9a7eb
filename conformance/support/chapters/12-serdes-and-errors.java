record Ride(int meters, int minutes) {}
static Serde<Ride> rideSerde = anySerde();
static KafkaStreams streams;
static Properties props = new Properties();
