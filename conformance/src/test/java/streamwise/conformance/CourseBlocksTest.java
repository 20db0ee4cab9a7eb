package streamwise.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CourseBlocksTest {
    private static final Path CONTENT = CourseBlocks.ROOT.resolve("content");

    static List<String> pages() throws IOException {
        try (Stream<Path> files = Files.walk(CONTENT)) {
            return files.map(file -> CONTENT.relativize(file).toString()).filter(name -> name.endsWith(".md")).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyBlockCompilesAndEveryTestThatItShowsPasses(String page) throws Exception {
        CourseBlocks blocks = CourseBlocks.load(page);
        assertEquals(List.of(), blocks.wronglyMarkedBroken());
        var summary = blocks.runTests();
        assertEquals(List.of(), summary.getFailures().stream().map(failure -> failure.getException().toString()).toList());
        long shown = Files.readString(CONTENT.resolve(page)).lines().filter(line -> line.strip().startsWith("@Test")).count();
        assertEquals(shown, summary.getTestsSucceededCount());
    }

    @Test
    void theTableOfSettingsIsKafkas() throws IOException {
        assertEquals(Definitions.table(), Files.readString(CourseBlocks.ROOT.resolve("crates/streams/data/settings.tsv")));
    }
}
