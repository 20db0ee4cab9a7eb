package streamwise.conformance;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Both bounds are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean percent(int chance) {
        return between(1, 100) <= chance;
    }

    String either(String... choices) {
        return among(List.of(choices));
    }

    <T> T among(List<T> choices) {
        return choices.get(between(0, choices.size() - 1));
    }

    String maybe(int chance, String text) {
        return percent(chance) ? text : "";
    }
}
