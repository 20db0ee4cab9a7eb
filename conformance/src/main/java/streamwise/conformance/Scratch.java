package streamwise.conformance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;

/** Folders for Kafka's local state, removed when the JVM ends. */
final class Scratch {
    private static final Path ROOT;

    static {
        try {
            ROOT = Files.createTempDirectory("conformance");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Utils.delete(ROOT.toFile());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }

    private Scratch() { }

    static String folder(String name) {
        return ROOT.resolve(name).toString();
    }
}
