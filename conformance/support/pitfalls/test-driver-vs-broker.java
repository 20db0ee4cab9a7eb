static class DropRepeats extends ContextualProcessor<String, String, String, String> {
    @Override public void process(Record<String, String> record) {
        KeyValueStore<String, String> seen = context().getStateStore("seen");
        if (seen.putIfAbsent(record.key(), record.value()) == null) context().forward(record);
    }
}
