package henge.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// A query that comes again runs on its kept plan, and must still follow all that it depends on.
class RepeatedQueryTest {
    @TempDir
    Path directory;

    private TestServer server;

    @BeforeEach
    void start() throws IOException {
        server = TestServer.start(directory);
        server.rows("CREATE TABLE t (at TIMESTAMP, n BIGINT)");
        server.rows("INSERT INTO t VALUES ('2024-03-01 10:00', 1), ('2024-03-02 10:00', 2), ('2024-03-02 23:30', 4)");
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    /// Asks often enough for the plan to be kept, and then used.
    private String answer(String sql, String fields) {
        Set<String> answers = new HashSet<>();
        for (int run = 0; run < 3; run++)
            answers.add(server.sql(sql, "resultFormat: 'csv', " + fields).body().strip());
        assertThat(answers).hasSize(1);
        return answers.iterator().next();
    }

    private String answerAt(String sql, String now) {
        return answer(sql, "context: {sqlCurrentTimestamp: '" + now + "'}");
    }

    @Test
    void itFollowsTheClock() {
        server.rows("CREATE MATERIALIZED VIEW today AS SELECT SUM(n) AS n FROM t WHERE at >= CURRENT_DATE");
        for (String sql : List.of(
                "SELECT SUM(n) FROM t WHERE at >= DATE_TRUNC('day', CURRENT_TIMESTAMP)",
                "SELECT (SELECT n FROM today)",
                "SELECT SUM(n) FILTER (WHERE EXTRACT(DAY FROM at) >= EXTRACT(DAY FROM CURRENT_TIMESTAMP)) FROM t",
                "SELECT SUM(n) FROM t a WHERE EXISTS (SELECT 1 FROM t WHERE n = a.n AND at >= CURRENT_DATE)")) {
            assertThat(answerAt(sql, "2024-03-01T23:59:59.999Z")).as(sql).isEqualTo("7");
            assertThat(answerAt(sql, "2024-03-02T00:00:00Z")).as(sql).isEqualTo("6");
            assertThat(answerAt(sql, "2024-03-01T05:00:00Z")).as(sql).isEqualTo("7");
        }
    }

    @Test
    void itFollowsItsParametersAndItsZone() {
        String sql = "SELECT SUM(n) FROM t WHERE EXTRACT(DAY FROM at) = ?";
        assertThat(answer(sql, "parameters: [{type: 'BIGINT', value: 1}]")).isEqualTo("1");
        assertThat(answer(sql, "parameters: [{type: 'BIGINT', value: 2}]")).isEqualTo("6");
        assertThat(answer(sql, "parameters: [{type: 'BIGINT', value: 2}], context: {sqlTimeZone: 'Europe/Rome'}"))
                .isEqualTo("2");
    }

    @Test
    void itFollowsWritesAndLookups() {
        String sql = "SELECT SUM(n), LOOKUP('it', 'names') FROM t";
        for (String name : List.of("Italia", "Italy")) {
            String lookup = "{version: '%s', lookupExtractorFactory: {type: 'map', map: {it: '%1$s'}}}".formatted(name);
            server.call(
                    "POST",
                    "/druid/coordinator/v1/lookups/config/__default/names",
                    TaskSpec.json(lookup).toString());
            assertThat(answer(sql, "header: false")).isEqualTo("7," + name);
        }
        server.rows("DELETE FROM t WHERE n = 2");
        assertThat(answer(sql, "header: false")).isEqualTo("5,Italy");
    }

    @Test
    void systemTablesAreReadAfresh() {
        Set<List<String>> counts = new HashSet<>();
        for (int run = 0; run < 4; run++) counts.add(server.rows("SELECT COUNT(*) FROM sys.query_log"));
        assertThat(counts).hasSize(4);
    }

    @Test
    void itFollowsTheSettingsOfItsSession() throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:postgresql://127.0.0.1:" + server.postgresPort() + "/d?user=u");
                Statement statement = connection.createStatement()) {
            for (String name : List.of("a", "b", "c", "d")) {
                statement.execute("SET application_name = " + name);
                ResultSet row = statement.executeQuery("SELECT current_setting('application_name')");
                assertThat(row.next()).isTrue();
                assertThat(row.getString(1)).isEqualTo(name);
            }
        }
    }
}
