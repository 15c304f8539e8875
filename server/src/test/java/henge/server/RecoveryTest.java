package henge.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import henge.server.cli.Main;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/// Restarts, crashes and damaged files.
class RecoveryTest {
    private static final int DAYS = 300;

    @TempDir
    Path directory;

    private static TaskSpec days(String batch) {
        return new TaskSpec("t")
                .rows(IntStream.range(0, DAYS)
                        .mapToObj(
                                day -> "{ts: '" + LocalDate.of(2024, 1, 1).plusDays(day) + "', batch: '" + batch + "'}")
                        .toArray(String[]::new));
    }

    @Test
    void tablesDeletionsAndTasksSurviveARestart() throws IOException {
        String task;
        JsonNode report;
        try (TestServer server = TestServer.start(directory)) {
            server.ingest(
                    new TaskSpec("t").rows("{ts: '2024-01-01T01', k: 'stays'}", "{ts: '2024-01-01T02', k: 'goes'}"));
            task = server.ingest(new TaskSpec("t")
                    .rows("{ts: '2024-01-01T02:30', k: ['new', 'list']}", "{}")
                    .schema("granularitySpec: {segmentGranularity: 'hour'}")
                    .allowingBadRows(1));
            report = server.report(task);
        }
        try (TestServer server = TestServer.start(directory)) {
            assertThat(server.rows("SELECT k FROM t ORDER BY __time")).containsExactly("stays", "[\"list\",\"new\"]");
            assertThat(server.rows("SELECT num_rows FROM sys.segments")).containsExactly("1", "1");
            assertThat(server.status(task).path("status").asString()).isEqualTo("SUCCESS");
            assertThat(server.report(task)).isEqualTo(report);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, DAYS / 2, DAYS})
    void afterSigkillTheTableIsExactlyAsBeforeOrAsAfter(int filesWritten) throws Exception {
        try (TestServer server = TestServer.start(directory)) {
            server.ingest(days("old"));
        }
        Set<Path> old = Set.copyOf(TestServer.segmentFiles(directory));
        String task;
        Process process = serve();
        try {
            task = connect(process).submit(days("new"));
            Api.until(() -> TestServer.segmentFiles(directory).stream()
                            .filter(file -> !old.contains(file))
                            .count()
                    >= filesWritten);
        } finally {
            process.destroyForcibly().waitFor();
        }
        try (TestServer server = TestServer.start(directory)) {
            JsonNode status = server.status(task);
            boolean committed = status.path("status").asString().equals("SUCCESS");
            if (!committed) {
                assertThat(status.path("errorMsg").asString()).startsWith("The server stopped before the task ended");
            }
            assertThat(server.rows("SELECT batch, COUNT(*) FROM t GROUP BY 1"))
                    .containsExactly((committed ? "new|" : "old|") + DAYS);
            assertThat(TestServer.segmentFiles(directory)).hasSize(committed ? 2 * DAYS : DAYS);
        }
    }

    /// Each write sets one round's number in all rows of a table that is sealed often, so half a write would show.
    @ParameterizedTest
    @ValueSource(ints = {3, 40})
    void afterSigkillEveryAcknowledgedWriteIsThereAndNoneInPart(int rounds) throws Exception {
        AtomicInteger acknowledged = new AtomicInteger();
        Process process = serve();
        try (ExecutorService writer = Executors.newSingleThreadExecutor()) {
            Api api = connect(process);
            api.rows("CREATE TABLE t (id INT PRIMARY KEY, round INT)");
            api.rows("CREATE MATERIALIZED VIEW v AS SELECT round, COUNT(*) AS n FROM t GROUP BY 1");
            api.rows("INSERT INTO t VALUES "
                    + IntStream.range(0, 5_000)
                            .mapToObj(id -> "(" + id + ", 0)")
                            .collect(Collectors.joining(",")));
            Future<?> writes = writer.submit(() -> {
                while (true) {
                    api.rows(
                            acknowledged.get() % 2 == 0
                                    ? "UPDATE t SET round = round + 1"
                                    : "INSERT INTO t SELECT id, round + 1 FROM t");
                    if (acknowledged.incrementAndGet() % 5 == 0)
                        api.submit("{\"type\": \"compact\", \"dataSource\": \"t\", \"interval\": \"2000/3000\"}");
                }
            });
            Api.until(() -> acknowledged.get() >= rounds || writes.isDone());
            process.destroyForcibly();
        } finally {
            process.destroyForcibly().waitFor();
        }
        try (TestServer server = TestServer.start(directory)) {
            assertThat(acknowledged.get()).isGreaterThanOrEqualTo(rounds);
            assertThat(server.rows("SELECT * FROM v"))
                    .singleElement()
                    .isIn(acknowledged.get() + "|5000", acknowledged.get() + 1 + "|5000");
        }
    }

    @Test
    void aDamagedPartOfAViewIsMadeAgain() throws IOException {
        try (TestServer server = TestServer.start(directory)) {
            server.ingest(days("all"));
            server.rows("CREATE MATERIALIZED VIEW v AS SELECT batch, COUNT(*) AS n FROM t GROUP BY 1");
            server.settle(false);
        }
        try (Stream<Path> parts = Files.list(directory.resolve("data/parts"))) {
            for (Path part : parts.toList()) {
                byte[] bytes = Files.readAllBytes(part);
                bytes[20] ^= 1;
                Files.write(part, bytes);
            }
        }
        try (TestServer server = TestServer.start(directory)) {
            Api.until(() -> server.rows("SELECT parts FROM sys.views").equals(List.of(String.valueOf(DAYS))));
            assertThat(server.rows("EXPLAIN SELECT * FROM v WHERE EXISTS (SELECT * FROM v)")
                            .getFirst())
                    .contains("Scan view v")
                    .doesNotContain("Scan t");
            assertThat(server.rows("SELECT * FROM v")).containsExactly("all|" + DAYS);
            server.rows("DROP MATERIALIZED VIEW v");
            server.settle(false);
            assertThat(directory.resolve("data/parts")).isEmptyDirectory();
        }
    }

    @Test
    void aDataDirectoryServesOneProcess() throws Exception {
        Process process = serve();
        try {
            assertThat(connect(process).get("/status/health").ok().asBoolean()).isTrue();
            assertThatThrownBy(() -> TestServer.start(directory))
                    .hasMessageStartingWith("Another server is using the data directory");
        } finally {
            process.destroy();
            process.waitFor();
        }
    }

    @Test
    void aNewCatalogLeavesAnothersFilesAlone() throws IOException {
        try (TestServer server = TestServer.start(directory)) {
            server.ingest(new TaskSpec("t"));
        }
        Path file = TestServer.segmentFiles(directory).getFirst();
        Files.move(directory.resolve("data/catalog.db"), directory.resolve("mislaid.db"));
        TestServer.start(directory).close();
        assertThat(file).exists();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.1, 0.3, 0.5, 0.9, 1})
    void aFlippedByteGivesAnErrorThatNamesTheFile(double where) throws IOException {
        TaskSpec spec = new TaskSpec("t")
                .rows(IntStream.range(0, 500)
                        .mapToObj(row -> "{ts: '2024-01-01T00:00:00." + row + "', k: 'value " + row + "'}")
                        .toArray(String[]::new));
        try (TestServer server = TestServer.start(directory)) {
            server.ingest(spec);
        }
        Path file = TestServer.segmentFiles(directory).getFirst();
        byte[] bytes = Files.readAllBytes(file);
        bytes[(int) (where * (bytes.length - 1))] ^= 0x10;
        Files.write(file, bytes);

        try (TestServer server = TestServer.start(directory)) {
            assertThat(server.sql("SELECT * FROM t", "").error(500)).contains(file.toString());
            server.ingest(spec);
            assertThat(server.rows("SELECT * FROM t")).hasSize(500);
        }
    }

    private Process serve() throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + directory,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--port=0",
                        "--no-warm-up",
                        "--data-dir=" + directory.resolve("data"))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static Api connect(Process process) throws IOException {
        String greeting = process.inputReader(UTF_8).readLine();
        assertThat(greeting).startsWith("Henge is listening on http://127.0.0.1:");
        return new Api(URI.create(greeting.substring(greeting.indexOf("http"), greeting.indexOf(','))));
    }
}
