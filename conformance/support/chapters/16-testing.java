static TestInputTopic<String, String> in;

/** The topology that the chapter draws. */
static Topology pointsTopology() {
    StreamsBuilder builder = new StreamsBuilder();
    Serde<String> text = Serdes.String();
    builder.stream("points", Consumed.with(text, Serdes.Long()))
           .filter((member, points) -> points > 0)
           .groupByKey()
           .reduce(Long::sum, Materialized.as("balances"))
           .toStream()
           .to("member-balances", Produced.with(text, Serdes.Long()));
    return builder.build();
}

static class DoublePoints extends ContextualProcessor<String, Long, String, Long> {
    @Override public void process(Record<String, Long> record) {
        context().forward(record.withValue(record.value() * 2));
    }
}
