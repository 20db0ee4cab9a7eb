package streamwise.conformance;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.streams.StreamsBuilder;

/** What a few statements need around them to compile and run: imports, a class and a builder. */
public abstract class Snippet {
    private static final String IMPORTS = Stream.of(
            "java.time.*", "java.util.*", "java.util.concurrent.*", "java.util.regex.Pattern",
            "java.util.function.Function", "java.util.function.BiFunction",
            "org.apache.kafka.clients.admin.*", "org.apache.kafka.clients.consumer.*",
            "org.apache.kafka.clients.producer.*", "org.apache.kafka.common.*", "org.apache.kafka.common.config.*",
            "org.apache.kafka.common.TopicPartition", "org.apache.kafka.clients.producer.RecordMetadata",
            "org.apache.kafka.common.header.*", "org.apache.kafka.common.serialization.*",
            "org.apache.kafka.common.utils.Bytes", "org.apache.kafka.streams.*", "org.apache.kafka.streams.CloseOptions",
            "org.apache.kafka.streams.errors.*", "org.apache.kafka.streams.kstream.*", "org.apache.kafka.streams.query.*",
            "org.apache.kafka.streams.processor.*", "org.apache.kafka.streams.processor.api.*",
            "org.apache.kafka.streams.processor.api.Record", "org.apache.kafka.streams.processor.api.ProcessorContext",
            "org.apache.kafka.streams.processor.api.MockProcessorContext",
            "org.apache.kafka.streams.state.*", "org.apache.kafka.streams.test.*",
            "org.springframework.context.annotation.Bean", "org.springframework.stereotype.Component",
            "org.springframework.kafka.annotation.*", "org.springframework.kafka.core.*",
            "org.springframework.kafka.listener.*", "org.springframework.kafka.support.*",
            "org.springframework.util.backoff.FixedBackOff",
            "org.junit.jupiter.api.Test", "org.junit.jupiter.api.BeforeEach", "org.junit.jupiter.api.AfterEach",
            "static org.junit.jupiter.api.Assertions.*")
        .map(name -> "import " + name + ";").collect(Collectors.joining());

    protected StreamsBuilder builder;

    protected void define() throws Exception { }

    /** Stands in for an application's own serde. */
    protected static <T> Serde<T> anySerde() {
        return new AnySerde<>();
    }

    /** Runs the statements against the builder. What Kafka throws passes through. */
    final StreamsBuilder applyTo(StreamsBuilder target) {
        builder = target;
        try {
            define();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        return target;
    }

    /** Compiles many snippets in one go, each as a subclass of {@code parent}. */
    static List<Snippet> compileAll(List<String> codes, Class<? extends Snippet> parent) {
        Map<String, String> sources = new HashMap<>();
        for (int i = 0; i < codes.size(); i++) {
            sources.put("Case" + i, statements("Case" + i, parent.getName(), codes.get(i)));
        }
        ClassLoader loader = Javac.compile(sources);
        List<Snippet> snippets = new ArrayList<>();
        for (int i = 0; i < codes.size(); i++) snippets.add(instantiate(loader, "Case" + i));
        return snippets;
    }

    static Snippet instantiate(ClassLoader loader, String name) {
        try {
            return (Snippet) loader.loadClass(name).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static String statements(String name, String parent, String code) {
        return wrap(code, "public class " + name + " extends " + parent + " { protected void define() throws Exception {", "}}");
    }

    static String members(String name, String parent, String code) {
        return wrap(code, "public class " + name + " extends " + parent + " {", "}");
    }

    /** Moves the code's imports to the top. Line numbers are kept. */
    static String wrap(String code, String opening, String closing) {
        StringBuilder imports = new StringBuilder(IMPORTS);
        StringBuilder body = new StringBuilder();
        code.lines().forEach(line -> {
            (line.startsWith("import ") ? imports : body).append(line);
            body.append('\n');
        });
        return imports + opening + body + closing;
    }
}
