package streamwise.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * The Java blocks of one page of the built-in course, compiled. A block is statements, class members or a whole class.
 * It may use the page's whole classes, and the members in the page's file under support/.
 */
final class CourseBlocks {
    static final Path ROOT = Path.of(System.getProperty("streamwise.root", ".."));
    private static final Pattern FENCE = Pattern.compile("(?ms)^( *)```java([^\\n]*)\\n(.*?)^\\1```");
    private static final Pattern WHOLE_CLASS = Pattern.compile(
        "(?s)(?:import [^;]+;\\s*|//[^\\n]*\\s*|@\\w+(?:\\([^)]*\\))?\\s*)*(?:public |final )*class (\\w+).*");

    private final Map<String, String> sources = new HashMap<>();
    private final List<String> testClasses = new ArrayList<>();
    private final Map<String, String> broken = new HashMap<>();
    private final ClassLoader loader;

    /** Compiles a page, such as chapters/07-joins.md. A class is named after the line where its block starts. */
    static CourseBlocks load(String page) throws IOException {
        return new CourseBlocks(Files.readString(ROOT.resolve("content").resolve(page)), supportOf(page));
    }

    /** Compiles statements as if they stood on the page. */
    static Snippet snippet(String page, String code) throws IOException {
        var classes = Map.of("Support", Snippet.members("Support", Snippet.class.getName(), supportOf(page)), "Case", Snippet.statements("Case", "Support", code));
        return Snippet.instantiate(compile(classes), "course.Case");
    }

    private static String supportOf(String page) throws IOException {
        Path support = ROOT.resolve("conformance/support").resolve(page.replace(".md", ".java"));
        return Files.exists(support) ? Files.readString(support) : "";
    }

    private CourseBlocks(String markdown, String support) {
        sources.put("Support", Snippet.members("Support", Snippet.class.getName(), support));
        for (Matcher fence = FENCE.matcher(markdown); fence.find(); ) {
            String name = "Line" + markdown.substring(0, fence.start(3)).lines().count();
            add(name, fence.group(3), fence.group(2).contains("broken"));
        }
        loader = compile(sources);
    }

    private void add(String name, String code, boolean isBroken) {
        Map<String, String> target = isBroken ? broken : sources;
        String asStatements = Snippet.statements(name, "Support", code);
        Matcher whole = WHOLE_CLASS.matcher(code);
        String className = name;
        if (whole.matches() && Javac.parses(Snippet.wrap(code, "", "")) && !sources.containsKey(whole.group(1))) {
            className = whole.group(1);
            target.put(className, Snippet.wrap(code, "import static course.Support.*;", ""));
        } else if (Javac.parses(asStatements)) {
            target.put(name, asStatements);
        } else {
            target.put(name, Snippet.members(name, "Support", code));
        }
        if (code.contains("@Test") && !isBroken) testClasses.add(className);
    }

    /** The blocks that are marked broken and compile all the same. */
    List<String> wronglyMarkedBroken() {
        return broken.keySet().stream().filter(name -> {
            Map<String, String> together = new HashMap<>(sources);
            together.put(name, broken.get(name));
            try {
                compile(together);
                return true;
            } catch (Javac.Rejected expected) {
                return false;
            }
        }).toList();
    }

    /** A class that the page shows whole, or one of its support file as {@code Support$Name}. */
    Class<?> declaredClass(String name) throws ClassNotFoundException {
        return loader.loadClass("course." + name);
    }

    /** Runs the tests that the page shows. */
    TestExecutionSummary runTests() throws ClassNotFoundException {
        var request = LauncherDiscoveryRequestBuilder.request();
        for (String name : testClasses) request.selectors(DiscoverySelectors.selectClass(declaredClass(name)));
        var listener = new SummaryGeneratingListener();
        LauncherFactory.create().execute(request.build(), listener);
        return listener.getSummary();
    }

    /** In a named package, since Java cannot import from the unnamed one. */
    private static ClassLoader compile(Map<String, String> classes) {
        Map<String, String> packaged = new HashMap<>(classes);
        packaged.replaceAll((name, source) -> "package course;" + source);
        return Javac.compile(packaged);
    }
}
