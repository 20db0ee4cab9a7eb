package streamwise.conformance;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** The format of the fixtures: {@code === name} starts a case, and {@code --- name} starts one of its sections. */
final class CaseFile {
    record Case(String name, Map<String, String> sections) {
        Case(String name) {
            this(name, new LinkedHashMap<>());
        }

        boolean has(String section) {
            return sections.containsKey(section);
        }

        String text(String section) {
            return sections.getOrDefault(section, "");
        }

        Case with(String section, String text) {
            if (!text.isEmpty()) sections.put(section, text.endsWith("\n") ? text : text + "\n");
            return this;
        }

        int number(String section, int fallback) {
            return has(section) ? Integer.parseInt(text(section).trim()) : fallback;
        }

        /** A section in the syntax of a properties file. */
        Map<String, String> settings(String section) {
            Properties properties = new Properties();
            try {
                properties.load(new StringReader(text(section)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            Map<String, String> settings = new TreeMap<>();
            properties.forEach((name, value) -> settings.put((String) name, (String) value));
            return settings;
        }
    }

    private CaseFile() { }

    static List<Case> read(Path file) throws IOException {
        List<Case> cases = new ArrayList<>();
        String section = null;
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith("=== ")) cases.add(new Case(line.substring(4)));
            else if (line.startsWith("--- ")) section = line.substring(4);
            else cases.get(cases.size() - 1).sections().merge(section, line + "\n", String::concat);
        }
        return cases;
    }

    static void write(Path file, List<Case> cases) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Case each : cases) {
            text.append("=== ").append(each.name()).append('\n');
            each.sections().forEach((name, body) -> text.append("--- ").append(name).append('\n').append(body));
        }
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.writeString(file, text);
    }
}
