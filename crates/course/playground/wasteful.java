KStream<String, Payment> payments = builder
    .<String, Payment>stream("payments")
    .map((card, p) -> KeyValue.pair(card, p.inEuros()));

payments.groupByKey().count();
payments.groupByKey().reduce(Payment::larger);
