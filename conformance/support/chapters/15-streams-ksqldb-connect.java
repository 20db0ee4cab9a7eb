record Booking(String status) {}
static Serde<Booking> bookingSerde = anySerde();
