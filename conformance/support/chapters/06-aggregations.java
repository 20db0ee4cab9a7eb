record Pledge(String campaign, long cents) {}
record Grant(long cents) {}
static <T> Serde<T> jsonSerde(Class<T> type) { return anySerde(); }
