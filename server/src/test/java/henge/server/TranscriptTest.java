package henge.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// Runs the files in `src/test/resources/transcripts`. A line that starts with `>` is a statement, and goes on in any
/// indented lines. The lines after it are its rows, in order, or after `!` a part of its error. A command's own row
/// need not be given. `+` posts a task, and `#` starts a comment.
///
/// No answer may depend on where rows are kept, so each file runs once for each thing that can happen between two
/// statements.
class TranscriptTest {
    private static final Path TRANSCRIPTS = Path.of("src/test/resources/transcripts");

    @TempDir
    Path directory;

    private enum Interlude {
        NOTHING,
        SEAL,
        COMPACT,
        RESTART
    }

    private record Step(int line, boolean isTask, String text, List<String> expected) {}

    @TestFactory
    List<DynamicTest> transcripts() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(TRANSCRIPTS)) {
            for (Path file : files.sorted().toList()) {
                for (Interlude interlude : Interlude.values()) {
                    String name = file.getFileName() + " " + interlude;
                    tests.add(DynamicTest.dynamicTest(name, () -> run(name, read(file), interlude)));
                }
            }
        }
        return tests;
    }

    private void run(String name, List<Step> steps, Interlude interlude) throws IOException {
        Path home = Files.createDirectory(directory.resolve(name));
        TestServer server = TestServer.start(home);
        try {
            for (Step step : steps) {
                check(server, step, name + ":" + step.line + " " + step.text);
                if (step.text.startsWith("SELECT") || interlude == Interlude.NOTHING) continue;
                if (interlude == Interlude.RESTART) {
                    server.close();
                    server = TestServer.start(home);
                } else {
                    server.settle(interlude == Interlude.COMPACT);
                }
            }
        } finally {
            server.close();
        }
    }

    private static void check(TestServer server, Step step, String place) {
        boolean fails = !step.expected.isEmpty() && step.expected.getFirst().startsWith("! ");
        if (fails) {
            Api.Reply reply = step.isTask ? server.post(task(step.text)) : server.sql(step.text, "");
            assertThat(reply.json().path("errorMessage").asString())
                    .as(place)
                    .contains(step.expected.getFirst().substring(2));
            assertThat(reply.status()).as(place).isEqualTo(400);
        } else if (step.isTask) {
            server.ingest(task(step.text));
        } else {
            Api.Reply reply = server.sql(step.text, "resultFormat: 'csv'");
            assertThat(reply.status()).as(place + reply.body()).isEqualTo(200);
            if (step.text.startsWith("SELECT") || !step.expected.isEmpty()) {
                assertThat(reply.body().stripTrailing().lines()).as(place).containsExactlyElementsOf(step.expected);
            }
        }
    }

    /// The table's name, and then its rows.
    private static TaskSpec task(String text) {
        List<String> lines = text.lines().toList();
        return new TaskSpec(lines.getFirst())
                .rows(lines.subList(1, lines.size()).toArray(String[]::new))
                .schema(
                        "dimensionsSpec: {dimensions: ['who', 'tags', {type: 'long', name: 'n'}]}, granularitySpec: {rollup: false}");
    }

    private static List<Step> read(Path file) throws IOException {
        List<Step> steps = new ArrayList<>();
        List<String> lines = Files.readAllLines(file);
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            if (line.startsWith("> ") || line.startsWith("+ ")) {
                int start = at;
                while (at + 1 < lines.size() && lines.get(at + 1).startsWith("  ")) at++;
                steps.add(new Step(
                        start + 1,
                        line.startsWith("+"),
                        String.join("\n", lines.subList(start, at + 1)).substring(2),
                        new ArrayList<>()));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                steps.getLast().expected.add(line);
            }
        }
        return steps;
    }
}
