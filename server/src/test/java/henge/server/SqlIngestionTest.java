package henge.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// INSERT and REPLACE, at `/druid/v2/sql/task`.
class SqlIngestionTest extends ServerTestBase {
    private Api.Reply post(String statement, String context) {
        return server.call("POST", "/druid/v2/sql/task", Api.sqlRequest(statement, "context: {" + context + "}"));
    }

    /// The task's error, which is empty if it succeeded.
    private String outcome(String statement, String context) {
        Api.Reply reply = post(statement, context);
        assertThat(reply.status()).as(reply.body()).isEqualTo(202);
        return server.await(reply.json().path("taskId").asString())
                .path("errorMsg")
                .asString("");
    }

    private void run(String statement) {
        assertThat(outcome(statement, "")).isEmpty();
    }

    private static String inline(String... rows) {
        return "'" + TaskSpec.json(new TaskSpec("t").rows(rows).toString()).at("/spec/ioConfig/inputSource")
                + "', '{\"type\": \"json\"}'";
    }

    @Test
    void externalRowsKeepTheirTypes() {
        run(
                "INSERT INTO typed SELECT TIME_PARSE(ts) AS __time, tags, n, n > 1 AS big, n * 1.5 AS more, list, j FROM TABLE(EXTERN("
                        + inline(
                                "{ts: '2024-01-01', tags: ['b', 'a'], n: 2, list: [3, 1], j: {x: 1}}",
                                "{ts: '2024-01-02'}")
                        + ")) EXTEND (ts VARCHAR, tags VARCHAR, n BIGINT, list BIGINT ARRAY, j TYPE('COMPLEX<json>'))"
                        + " PARTITIONED BY DAY CLUSTERED BY tags, 3");
        assertThat(server.rows("SELECT * FROM typed"))
                .containsExactly(
                        "2024-01-01T00:00:00.000Z|[\"a\",\"b\"]|2|1|3.0|[3,1]|{\"x\":1}",
                        "2024-01-02T00:00:00.000Z|null|null|null|null|null|null");
    }

    @Test
    void aMisspeltExternalColumnReplacesNothing() {
        String replace = "REPLACE INTO spelt OVERWRITE ALL SELECT 1 AS n FROM TABLE(EXTERN(" + inline("{kind: 'x'}")
                + ")) EXTEND (%1$s VARCHAR) WHERE %1$s = 'x' PARTITIONED BY ALL";
        run(replace.formatted("kind"));

        assertThat(outcome(replace.formatted("knd"), "")).contains("nothing was replaced", "[knd]", "kind");
        assertThat(server.rows("SELECT n FROM spelt")).containsExactly("1");
    }

    @Test
    void aFileIsRolledUpAndLeavesNoTemporarySegments() throws IOException {
        Path file = write(
                "many.csv",
                IntStream.range(0, 50_000)
                        .mapToObj(row -> row + "," + row % 3)
                        .collect(Collectors.joining("\n"))
                        .getBytes(UTF_8));
        String source = """
                TABLE(EXTERN(inputSource => '{"type": "local", "files": ["%s"]}',
                  inputFormat => '{"type": "csv", "columns": ["__time", "k"]}')) (__time BIGINT, k VARCHAR)""".formatted(file);
        int files = TestServer.segmentFiles(directory).size();
        run("REPLACE INTO rolled OVERWRITE ALL WITH ext AS (SELECT * FROM " + source
                + ") SELECT FLOOR(__time TO HOUR) AS __time,"
                + " k, COUNT(*) AS n, DS_HLL(k) AS ks FROM ext GROUP BY 1, 2 PARTITIONED BY TIME_FLOOR(__time, 'P1M')");
        run("INSERT INTO copied SELECT * FROM " + source + " PARTITIONED BY 'P1D'");
        assertThat(server.rows("SELECT COUNT(*), SUM(n), APPROX_COUNT_DISTINCT_DS_HLL(ks) FROM rolled"))
                .containsExactly("3|50000|3");
        assertThat(server.rows("SELECT COUNT(DISTINCT __time), SUM(CAST(k AS BIGINT)) FROM copied"))
                .containsExactly("50000|49999");
        assertThat(TestServer.segmentFiles(directory)).hasSize(files + 2);
    }

    @Test
    void anInputLargerThanMemoryIsLoadedAndCompacted(@TempDir Path own) throws IOException {
        Path file = Files.write(
                own.resolve("large.csv"),
                IntStream.range(0, 300_000)
                        .mapToObj(row -> row % 5 * 86_400_000L + "," + row + "x".repeat(100))
                        .toList());
        String insert = """
                INSERT INTO t SELECT * FROM TABLE(EXTERN('{"type": "local", "files": ["%s"]}',
                  '{"type": "csv", "columns": ["__time", "k"]}')) (__time BIGINT, k VARCHAR) PARTITIONED BY DAY""".formatted(file);
        try (TestServer small = TestServer.start(own, 32L << 20)) {
            String task = small.call("POST", "/druid/v2/sql/task", Api.sqlRequest(insert, ""))
                    .json()
                    .path("taskId")
                    .asString();
            assertThat(small.await(task).path("errorMsg").asString("")).isEmpty();
            small.ingest(TaskSpec.json("{type: 'compact', dataSource: 't', interval: '1970/1971'}"));
            assertThat(small.rows("SELECT COUNT(*), SUM(CAST(RTRIM(k, 'x') AS BIGINT)) FROM t"))
                    .containsExactly("300000|44999850000");
        }
    }

    @Test
    void aReplaceChangesOnlyItsTime() {
        server.ingest(new TaskSpec("days")
                .rows("{ts: '2024-01-01', k: 'a'}", "{ts: '2024-01-02', k: 'b'}", "{ts: '2024-01-03', k: 'c'}"));
        String replace =
                "REPLACE INTO days OVERWRITE WHERE __time >= TIMESTAMP '2024-01-02' AND NOT __time > TIMESTAMP '2024-01-03 23:59:59.999'"
                        + " SELECT __time, UPPER(k) AS k FROM days %s PARTITIONED BY DAY";
        assertThat(outcome(replace.formatted(""), "")).contains("outside the time to overwrite");
        assertThat(outcome(replace.formatted("WHERE k = 'x'"), "failOnEmptyInsert: true"))
                .contains("no rows");
        run(replace.formatted("WHERE k = 'b'"));
        assertThat(server.rows("SELECT k FROM days")).containsExactly("a", "B");
    }

    @Test
    void badRowsFailTheTaskUnlessTheyAreAllowed() {
        String insert = "INSERT INTO bad SELECT n FROM TABLE(EXTERN(" + inline("{n: 1}", "{n: 'x'}")
                + ", '[{\"name\": \"n\", \"type\": \"long\"}]')) PARTITIONED BY ALL TIME";
        assertThat(outcome(insert, "")).contains("line 2");
        assertThat(outcome(insert, "maxParseExceptions: 1")).isEmpty();
        assertThat(server.rows("SELECT COUNT(*), SUM(n) FROM bad")).containsExactly("2|1");
        assertThat(outcome("INSERT INTO bad SELECT TIME_PARSE('x') AS __time PARTITIONED BY DAY", ""))
                .contains("__time is null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INSERT INTO t SELECT 1 AS n | needs PARTITIONED BY
            INSERT INTO t SELECT 1 AS n PARTITIONED BY DAY | needs a column named __time
            INSERT INTO t SELECT 'x' AS __time PARTITIONED BY DAY | must be a TIMESTAMP
            INSERT INTO t SELECT 1 + 1 PARTITIONED BY ALL | name of its own
            INSERT INTO sys.tasks SELECT 1 AS n PARTITIONED BY ALL | schema druid
            INSERT INTO t SELECT * FROM nowhere PARTITIONED BY ALL | no table 'nowhere'
            INSERT INTO t SELECT * FROM TABLE(EXTERN('{}', '{}')) (a VARCHAR) PARTITIONED BY ALL | [inputSource.type] is required
            REPLACE INTO t OVERWRITE WHERE __time < DATE '2024-01-02' SELECT 1 AS __time PARTITIONED BY MONTH | not aligned
            """)
    void aWrongStatementIsRefusedAtOnce(String statement, String reason) {
        assertThat(post(statement, "").error(400)).contains(reason);
    }

    @Test
    void anAggregateIsNotFinalizedAgainstTheContext() {
        String insert = "INSERT INTO states SELECT %s(k) AS n FROM (VALUES 'a') AS v (k) PARTITIONED BY ALL";
        assertThat(post(insert.formatted("APPROX_COUNT_DISTINCT_DS_HLL"), "finalizeAggregations: false")
                        .error(400))
                .contains("use DS_HLL");
        assertThat(outcome(insert.formatted("DS_HLL"), "finalizeAggregations: false"))
                .isEmpty();
    }

    @Test
    void theQueryRoutePointsToTheTaskRoute() {
        assertThat(server.sql("INSERT INTO t SELECT 1 PARTITIONED BY ALL", "").error(400))
                .contains("/druid/v2/sql/task");
        assertThat(server.rows("SELECT server_type FROM sys.servers")).containsExactly("historical");
    }

    @Test
    void theReportGivesTheOutcomeWhereDruidsClientsLook() {
        String statement = "INSERT INTO reported SELECT * FROM TABLE(EXTERN(" + inline("{n: 'many'}")
                + ")) EXTEND (n BIGINT) PARTITIONED BY ALL";
        String task = post(statement, "").json().path("taskId").asString();
        server.await(task);

        JsonNode status =
                server.get("/druid/indexer/v1/task/" + task + "/reports").ok().at("/multiStageQuery/payload/status");
        assertThat(status.path("status").asString()).isEqualTo("FAILED");
        assertThat(status.at("/errorReport/error/errorMessage").asString()).contains("many");
    }
}
