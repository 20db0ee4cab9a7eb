interface Peers { Long fetchBalance(HostInfo host, String card); }
static class TryAgainLater extends RuntimeException {}
static KafkaStreams streams;
static HostInfo self;
static Peers peers;
static ReadOnlyWindowStore<String, Long> visits;
