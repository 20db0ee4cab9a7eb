package streamwise.conformance;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import streamwise.conformance.CaseFile.Case;

/** A random window, join or count, with records that crowd its boundaries, arrive late and carry nulls. */
final class RandomTrace {
    private RandomTrace() { }

    static Case generate(long seed) {
        Dice dice = new Dice(seed);
        // The large unit crosses the 60-second segments of the stores.
        long unit = dice.percent(20) ? 10_000 : 1;
        int length = dice.between(1, 10);
        String operation = dice.either("tumbling", "hopping", "sliding", "sliding", "session", "session", "stream-stream-join",
            "stream-stream-join", "stream-stream-join", "stream-table-join", "table-table-join", "stream-count", "table-regroup-count");
        Map<String, Object> trace = new LinkedHashMap<>(Map.of("operation", operation));
        switch (operation) {
            case "tumbling", "hopping" -> trace.put("size", length * unit);
            case "sliding" -> trace.put("difference", length * unit);
            case "session" -> trace.put("gap", (length - 1) * unit);
            case "stream-stream-join" -> trace.put("difference", (length - 1) * unit);
            default -> { }
        }
        boolean isJoin = operation.endsWith("-join");
        if (trace.size() > 1) trace.put("grace", dice.percent(35) ? 0 : dice.between(1, 12) * unit);
        if (trace.size() > 1 && !isJoin) trace.put("suppress", dice.percent(35));
        if (operation.equals("hopping")) trace.put("advance", dice.between(1, length) * unit);
        if (isJoin) trace.put("join", operation.equals("stream-table-join") ? dice.either("inner", "left") : dice.either("inner", "left", "outer"));

        List<Map<String, Object>> records = new ArrayList<>();
        int clock = dice.percent(50) ? 0 : dice.between(0, 40);
        for (int left = dice.between(2, 16); left > 0; left--) {
            clock += dice.between(0, dice.percent(15) ? 20 : 4);
            Map<String, Object> record = new LinkedHashMap<>();
            if (isJoin) record.put("side", dice.either("left", "right"));
            record.put("key", dice.percent(5) ? null : dice.either("a", "a", "a", "b", "ab"));
            record.put("value", dice.percent(10) ? null : dice.either("x", "y", "z"));
            record.put("timestamp", Math.max(0, clock - (dice.percent(35) ? dice.between(1, 22) : 0)) * unit);
            records.add(record);
        }
        trace.put("records", records);
        return new Case("trace-" + seed).with("trace", Recorder.JSON.writeValueAsString(trace));
    }
}
