package henge.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The routes that tools read to learn of tables, segments, tasks and the server's health.
class ListingRoutesTest extends ServerTestBase {
    private static final String COORDINATOR = "/druid/coordinator/v1";
    private static final String OVERLORD = "/druid/indexer/v1";
    private static final String FIRST_DAY = "2024-01-01T00:00:00.000Z~12024-01-02T00:00:00.000Z";

    private String task;
    private String segment;

    @BeforeAll
    void load() {
        task = server.ingest(new TaskSpec("t").rows("{ts: '2024-01-01', k: 'a'}", "{ts: '2024-01-02', k: 'b'}"));
        segment =
                server.get(COORDINATOR + "/datasources/t/segments").ok().path(0).asString();
    }

    private String filled(String text) {
        return text.replace("SEGMENT", segment).replace("TASK", task).replace("DAY", FIRST_DAY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /datasources                                   | /0                           | t
            /datasources?simple                            | /0/properties/segments/count | 2
            /datasources?full                              | /0/segments/0/identifier     | SEGMENT
            /datasources/t                                 | /segments/maxTime            | 2024-01-03T00:00:00.000Z
            /datasources/t?full                            | /segments/0/dimensions       | k
            /datasources/t/tiers                           | /0                           | _default_tier
            /datasources/t/intervals?simple                | /DAY/count                   | 1
            /datasources/t/intervals?full                  | /DAY/SEGMENT/servers/0       | localhost
            /datasources/t/intervals/2024-01-01_2024-01-02 | /0                           | SEGMENT
            /datasources/t/intervals/2024_2025?simple      | /DAY/count                   | 1
            /datasources/t/segments?full                   | /0/shardSpec/partitionNum    | 0
            /datasources/t/segments/SEGMENT                | /metadata/identifier         | SEGMENT
            /datasources/t/loadstatus?simple               | /t                           | 0
            /datasources/t/loadstatus?full                 | /_default_tier/t             | 0
            /loadstatus                                    | /t                           | 100.0
            /metadata/datasources?full                     | /0/name                      | t
            /metadata/datasources?includeUnused            | /0                           | t
            /metadata/datasources/t                        | /segments/0/identifier       | SEGMENT
            /metadata/datasources/t/segments               | /0                           | SEGMENT
            /metadata/datasources/t/segments/SEGMENT       | /dataSource                  | t
            /isLeader                                      | /leader                      | true
            """)
    void theCoordinatorDescribes(String path, String pointer, String expected) {
        assertThat(server.get(COORDINATOR + filled(path))
                        .ok()
                        .at(filled(pointer))
                        .asString())
                .isEqualTo(filled(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | /druid/coordinator/v1/datasources/absent                   | 204
            GET    | /druid/coordinator/v1/datasources/absent/segments          | 204
            GET    | /druid/coordinator/v1/metadata/datasources/absent/segments | 404
            GET    | /druid/coordinator/v1/metadata/datasources/t/segments/x    | 404
            GET    | /druid/indexer/v1/tasks?state=done                         | 400
            GET    | /druid/indexer/v1/tasks?max=few                            | 400
            GET    | /druid/indexer/v1/leader                                   | 200
            GET    | /druid/indexer/v1/supervisor                               | 200
            POST   | /druid/indexer/v1/datasources/t/shutdownAllTasks           | 404
            GET    | /druid/broker/v1/readiness                                 | 200
            GET    | /status/selfDiscovered/status                              | 200
            DELETE | /druid/v2/absent                                           | 202
            """)
    void aRouteAnswersWithDruidsStatus(String method, String path, int status) {
        assertThat(server.call(method, path, "").status()).isEqualTo(status);
    }

    @Test
    void segmentsAreFoundByTheIntervalsTheyOverlap() {
        assertThat(server.call("POST", COORDINATOR + "/metadata/datasources/t/segments", "[\"2024-01-01T05/PT1H\"]")
                        .body())
                .isEqualTo("[\"" + segment + "\"]");
    }

    @Test
    void tasksAreListedByStateAndTime() {
        assertThat(server.get(OVERLORD + "/completeTasks?n=1").ok().at("/0/id").asString())
                .isEqualTo(task);
        assertThat(server.get(OVERLORD + "/runningTasks").ok()).isEmpty();
        assertThat(server.get(OVERLORD + "/tasks?max=0").ok()).isEmpty();
        assertThat(server.get(OVERLORD + "/tasks?createdTimeInterval=2000_2001").ok())
                .isEmpty();
        assertThat(server.call("POST", OVERLORD + "/taskStatus", filled("[\"TASK\", \"absent\"]"))
                        .ok()
                        .findValuesAsString("status"))
                .containsExactly("SUCCESS");
    }

    @Test
    void systemTablesListSegmentsByServerAndFunctions() {
        assertThat(
                        server.rows(
                                "SELECT COUNT(*) FROM sys.segments JOIN sys.server_segments USING (segment_id) JOIN sys.servers USING (server)"))
                .containsExactly("2");
        assertThat(
                        server.rows(
                                "SELECT ROUTINE_NAME, IS_AGGREGATOR FROM INFORMATION_SCHEMA.ROUTINES WHERE ROUTINE_NAME IN ('LPAD', 'SUM')"))
                .containsExactly("LPAD|NO", "SUM|YES");
    }
}
