static String withCarrier(String value, Headers headers) {
    Header carrier = headers.lastHeader("carrier");
    return carrier == null ? value : value + " " + new String(carrier.value(), java.nio.charset.StandardCharsets.UTF_8);
}

static class AddCarrier extends ContextualProcessor<String, String, String, String> {
    @Override public void process(Record<String, String> parcel) {
        context().forward(parcel.withValue(withCarrier(parcel.value(), parcel.headers())));
    }
}

static class AddCarrierToValue extends ContextualFixedKeyProcessor<String, String, String> {
    @Override public void process(FixedKeyRecord<String, String> parcel) {
        context().forward(parcel.withValue(withCarrier(parcel.value(), parcel.headers())));
    }
}

static class LoanLedger extends ContextualProcessor<String, String, Void, Void> {
    @Override public void process(Record<String, String> event) {
        KeyValueStore<String, String> onLoan = context().getStateStore("on-loan");
        onLoan.put(event.key(), event.value());
    }
}
