static class Redact extends ContextualProcessor<String, String, String, String> {
    @Override public void process(Record<String, String> record) {
        context().forward(record.withValue(record.value().replaceAll("\\d", "#")));
    }
}

static class RedactValue extends ContextualFixedKeyProcessor<String, String, String> {
    @Override public void process(FixedKeyRecord<String, String> record) {
        context().forward(record.withValue(record.value().replaceAll("\\d", "#")));
    }
}
