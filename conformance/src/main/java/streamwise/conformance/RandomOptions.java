package streamwise.conformance;

import java.util.List;

/** Random option arguments for {@link RandomProgram}. An argument comes with its leading comma, or is empty. */
final class RandomOptions {
    private final Dice dice;
    private final int naming;
    private int names;

    RandomOptions(Dice dice) {
        this.dice = dice;
        naming = dice.among(List.of(0, 15, 40, 90));
    }

    /** Now and then one that is taken or illegal. */
    String name() {
        if (dice.percent(1) && dice.percent(15)) return dice.either("\"n1\"", "\"no good\"");
        return "\"" + dice.either("n", "n", "step-", "by_key.") + ++names + dice.maybe(3, "-repartition") + "\"";
    }

    String named(String type) {
        return dice.maybe(naming, ", " + type + ".as(" + name() + ")");
    }

    String materialized(boolean isWindowed) {
        return dice.maybe(Math.max(naming, 20), alwaysMaterialized(isWindowed));
    }

    String alwaysMaterialized(boolean isWindowed) {
        String start = dice.percent(30) ? "with(null, null)"
            : isWindowed || dice.percent(75) ? "as(" + name() + ")" : "as(" + keyValueSupplier() + ")";
        String retention = dice.maybe(isWindowed ? 10 : 0, ".withRetention(Duration.ofSeconds(" + dice.either("3600", "3600", "3600", "12") + "))");
        return ", (Materialized) Materialized." + start + retention + logging() + dice.maybe(10, ".withCachingDisabled()");
    }

    String logging() {
        return dice.maybe(20, dice.either(".withLoggingDisabled()", ".withLoggingEnabled(new HashMap<>())",
            ".withLoggingEnabled(Map.of(\"cleanup.policy\", \"compact,delete\"))"));
    }

    private String keyValueSupplier() {
        return dice.percent(50) ? "Stores.inMemoryKeyValueStore(" + name() + ")"
            : "Stores.persistentVersionedKeyValueStore(" + name() + ", Duration.ofSeconds(30))";
    }

    String storeBuilder(String name) {
        return "Stores." + dice.either(
            "keyValueStoreBuilder(Stores.persistentKeyValueStore(" + name + ")",
            "timestampedKeyValueStoreBuilder(Stores.persistentTimestampedKeyValueStore(" + name + ")",
            "versionedKeyValueStoreBuilder(Stores.persistentVersionedKeyValueStore(" + name + ", Duration.ofMinutes(1))",
            "windowStoreBuilder(Stores.inMemoryWindowStore(" + name + ", Duration.ofMinutes(2), Duration.ofMinutes(1), false)",
            "sessionStoreBuilder(Stores.persistentSessionStore(" + name + ", Duration.ofMinutes(1))")
            + ", Serdes.String(), Serdes.String())" + logging();
    }

    String windows() {
        String size = "Duration.ofSeconds(10)";
        return dice.either("TimeWindows.ofSizeWithNoGrace(" + size + ")", "TimeWindows.ofSizeAndGrace(" + size + ", " + size + ")",
            "TimeWindows.ofSizeWithNoGrace(" + size + ").advanceBy(Duration.ofSeconds(5))",
            "SlidingWindows.ofTimeDifferenceWithNoGrace(" + size + ")", "SessionWindows.ofInactivityGapWithNoGrace(" + size + ")");
    }

    /** The window, and perhaps a {@code StreamJoined}. */
    String streamJoined() {
        String windows = ", JoinWindows." + (dice.percent(8) ? "of" : "ofTimeDifferenceWithNoGrace") + "(Duration.ofSeconds(5))";
        String supplier = "(Stores.inMemoryWindowStore(" + name() + ", Duration.ofSeconds(10), Duration.ofSeconds(10), true))";
        return windows + dice.maybe(Math.max(naming, 20), ", StreamJoined.with(null, null, null)" + dice.maybe(50, ".withName(" + name() + ")")
            + dice.maybe(50, ".withStoreName(" + name() + ")") + dice.maybe(10, dice.either(".withThisStoreSupplier", ".withOtherStoreSupplier") + supplier) + logging());
    }

    String suppressed(boolean untilClose) {
        String buffer = "Suppressed.BufferConfig.unbounded()" + logging();
        return "Suppressed." + (untilClose ? "untilWindowCloses(" : "untilTimeLimit(Duration.ofSeconds(1), ") + buffer + ")"
            + dice.maybe(naming, ".withName(" + name() + ")");
    }
}
