package streamwise.conformance;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import streamwise.conformance.CaseFile.Case;

/** The commands that {@code conformance/run} calls. */
public final class Main {
    private static final String USAGE = """
        record FILE...                        write Kafka's results into the cases
        confirm FILE...                       fail if Kafka's results differ from those in the cases
        confirm-without-broker FILE...        the same, asking the assignor's code about start-up
        programs|traces FIRST_SEED COUNT FILE generate cases and record them
        settings FILE                         write the table of settings
        time                                  time a warm JVM as it compiles, builds and describes standard input""";

    private Main() { }

    public static void main(String[] arguments) {
        int status = 1;
        try {
            status = run(arguments.length == 0 ? "" : arguments[0], Arrays.stream(arguments).skip(1).toList());
        } catch (Exception | AssertionError e) {
            e.printStackTrace();
        }
        // Clients that never found a coordinator keep their threads.
        System.exit(status);
    }

    private static int run(String command, List<String> arguments) throws Exception {
        switch (command) {
            case "record" -> {
                for (String file : arguments) record(CaseFile.read(Path.of(file)), Path.of(file));
            }
            case "confirm", "confirm-without-broker" -> {
                return confirm(arguments, command.equals("confirm")) ? 0 : 1;
            }
            case "programs", "traces" -> {
                long first = Long.parseLong(arguments.get(0));
                LongFunction<Case> generator = command.equals("programs") ? RandomProgram::generate : RandomTrace::generate;
                record(LongStream.range(first, first + Long.parseLong(arguments.get(1))).mapToObj(generator).toList(), Path.of(arguments.get(2)));
            }
            case "settings" -> Files.writeString(Path.of(arguments.get(0)), Definitions.table());
            case "time" -> time(new String(System.in.readAllBytes()));
            default -> {
                System.err.println(USAGE);
                return 2;
            }
        }
        return 0;
    }

    private static void record(List<Case> cases, Path file) throws Exception {
        Recorder.record(cases, true);
        CaseFile.write(file, cases);
    }

    private static boolean confirm(List<String> files, boolean usesBroker) throws Exception {
        int passed = 0;
        int failed = 0;
        for (String file : files) {
            List<Case> stated = CaseFile.read(Path.of(file));
            List<Case> real = CaseFile.read(Path.of(file));
            Recorder.record(real, usesBroker);
            for (int i = 0; i < real.size(); i++) {
                if (real.get(i).equals(stated.get(i))) passed++;
                else System.out.printf("Difference %d, in %s%nstated: %s%nKafka:  %s%n", ++failed, file, stated.get(i), real.get(i));
            }
        }
        System.out.printf("kafka: %d passed, %d failed%n", passed, failed);
        return failed == 0 && passed > 0;
    }

    private static void time(String code) {
        long[] nanos = new long[600];
        for (int i = 0; i < nanos.length; i++) {
            long start = System.nanoTime();
            Built.topology(Snippet.compileAll(List.of(code), Domain.class).get(0), null).describe().toString();
            nanos[i] = System.nanoTime() - start;
        }
        long[] warm = Arrays.stream(nanos).skip(400).sorted().toArray();
        System.out.printf("median of the last %d runs: %.1f ms%n", warm.length, warm[warm.length / 2] / 1e6);
    }
}
