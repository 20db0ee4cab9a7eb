static StoreBuilder<KeyValueStore<String, Long>> lastSeenBuilder = Stores.keyValueStoreBuilder(
    Stores.persistentKeyValueStore("last-seen"), Serdes.String(), Serdes.Long());
static ProcessorContext<String, String> context = new MockProcessorContext<>();
static void report(long time) {}

static class GateTally extends ContextualProcessor<String, String, String, Long> {
    private KeyValueStore<String, Long> tally;

    @Override public void init(ProcessorContext<String, Long> context) {
        super.init(context);
        tally = context.getStateStore("tally");
    }

    @Override public void process(Record<String, String> scan) {
        long total = Objects.requireNonNullElse(tally.get(scan.key()), 0L) + 1;
        tally.put(scan.key(), total);
        context().forward(scan.withValue(total));
    }
}
