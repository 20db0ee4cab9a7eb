package streamwise.conformance;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.kafka.streams.errors.TopologyException;
import streamwise.conformance.CaseFile.Case;
import tools.jackson.databind.json.JsonMapper;

/** Fills in the expected sections of cases from real Kafka. */
final class Recorder {
    static final JsonMapper JSON = new JsonMapper();
    private static final List<String> EXPECTED = List.of("describe", "facts", "layout", "steps", "answer");
    private static final int BATCH = 250;

    private Recorder() { }

    static void record(List<Case> cases, boolean usesBroker) throws Exception {
        try (Answers answers = new Answers(usesBroker)) {
            for (int from = 0; from < cases.size(); from += BATCH) {
                List<Case> batch = cases.subList(from, Math.min(cases.size(), from + BATCH));
                List<String> codes = batch.stream().filter(each -> each.has("java") && !each.has("page")).map(each -> each.text("java")).toList();
                Iterator<Snippet> compiled = codes.isEmpty() ? null : Snippet.compileAll(codes, Domain.class).iterator();
                for (Case each : batch) {
                    each.sections().keySet().removeAll(EXPECTED);
                    Snippet snippet = !each.has("java") ? null
                        : each.has("page") ? CourseBlocks.snippet(each.text("page").trim(), each.text("java")) : compiled.next();
                    record(each, snippet, answers);
                }
            }
        }
    }

    private static void record(Case each, Snippet snippet, Answers answers) throws Exception {
        String ask = each.text("ask").trim();
        if (each.has("trace")) {
            List<Traces.Step> steps = new Traces(JSON.readTree(each.text("trace"))).run();
            if (ask.isEmpty()) each.with("steps", steps.stream().map(JSON::writeValueAsString).collect(Collectors.joining("\n")));
            else each.with("answer", Answers.ofTrace(ask, steps).toString());
        } else if (ask.isEmpty()) {
            recordTopology(each, snippet);
        } else {
            each.with("answer", answers.ofSnippet(ask, each, snippet).toString());
        }
    }

    private static void recordTopology(Case each, Snippet snippet) {
        Built built;
        String facts;
        try {
            built = new Built(snippet, each);
            facts = JSON.writeValueAsString(built.facts());
        } catch (RuntimeException thrown) {
            Map<String, String> error = new LinkedHashMap<>();
            error.put("error", thrown.getClass().getSimpleName());
            error.put("message", Objects.toString(thrown.getMessage(), ""));
            each.with("facts", JSON.writeValueAsString(error));
            return;
        }
        each.with("describe", built.describe()).with("facts", facts);
        if (each.has("partitions")) {
            try {
                each.with("layout", JSON.writeValueAsString(built.layOut(false)));
            } catch (TopologyException thrown) {
                each.with("layout", "\"fails-at-rebalance\"");
            }
        }
    }
}
