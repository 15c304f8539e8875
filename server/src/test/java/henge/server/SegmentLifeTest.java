package henge.server;

import static org.assertj.core.api.Assertions.assertThat;

import henge.ingest.Store;
import henge.ingest.catalog.Timeline;
import henge.ingest.input.AddressGuard;
import henge.query.Engine;
import henge.query.time.Timestamps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/// Unused segments, kill tasks, compaction and retention rules.
class SegmentLifeTest extends ServerTestBase {
    private static final String TABLES = "/druid/coordinator/v1/datasources/";
    private static final String APPEND = "appendToExisting: true";

    private static TaskSpec twoDays(String table, String value) {
        return new TaskSpec(table)
                .rows("{ts: '2024-01-01', k: '" + value + "'}", "{ts: '2024-01-02', k: '" + value + "'}");
    }

    private int post(String path, String fields) {
        String body = TaskSpec.json("{" + fields + "}").toString();
        return server.call("POST", path, body).ok().path("numChangedSegments").asInt();
    }

    private List<String> values(String table) {
        return server.rows("SELECT k FROM " + table + " ORDER BY __time, k");
    }

    private List<String> segments(String table, String column) {
        return server.rows("SELECT \"" + column + "\" FROM sys.segments WHERE datasource = '" + table + "'");
    }

    private JsonNode unused(String table) {
        return server.get("/druid/coordinator/v1/metadata/datasources/" + table + "/unusedSegments")
                .ok();
    }

    private static JsonNode compact(String table, String fields) {
        return TaskSpec.json("{type: 'compact', dataSource: '" + table + "', " + fields + "}");
    }

    @Test
    void compactionTakesDruidsOlderFields() {
        server.ingest(twoDays("older", "x"));
        server.ingest(compact(
                "older",
                "interval: '2024/2025', segmentGranularity: 'year', projections: [],"
                        + " compactionRunner: {type: 'native'}, dimensions: {dimensionExclusions: ['k']}"));
        assertThat(segments("older", "num_rows")).containsExactly("2");
        assertThat(server.rows("SELECT * FROM older")).noneMatch(row -> row.contains("x"));
    }

    @Test
    void anArbitraryIntervalIsOneChunk() {
        TaskSpec spec = twoDays("arbitrary", "x")
                .schema("projections: [], granularitySpec: {type: 'arbitrary', intervals: ['2023-12-30/2024-01-04']}");
        server.ingest(spec);
        assertThat(segments("arbitrary", "num_rows")).containsExactly("2");
        spec.schema("granularitySpec: {type: 'arbitrary', intervals: ['2023/2024', '2024/2026']}");
        assertThat(server.post(spec).error(400)).contains("several of one length");
    }

    @Test
    void aReplacementCanBeUndoneAndNeverShowsBesideWhatItReplaced() {
        server.ingest(twoDays("undo", "old"));
        server.ingest(twoDays("undo", "new"));
        String newer = "interval: '2024/2025', versions: ['"
                + segments("undo", "version").getFirst() + "']";
        String older = "interval: '2024/2025', versions: [" + unused("undo").at("/0/dataSegment/version") + "]";
        assertThat(post(TABLES + "undo/markUsed", older)).isZero();
        assertThat(post(TABLES + "undo/markUnused", newer)).isEqualTo(2);
        assertThat(post(TABLES + "undo/markUsed", older)).isEqualTo(2);
        assertThat(values("undo")).containsExactly("old", "old");
        assertThat(post(TABLES + "undo", "")).isEqualTo(2);
        assertThat(values("undo")).containsExactly("new", "new");
    }

    @Test
    void rowsReplacedInPartOfASegmentComeBack() {
        server.ingest(twoDays("part", "old").schema("granularitySpec: {segmentGranularity: 'month'}"));
        server.ingest(new TaskSpec("part").rows("{ts: '2024-01-02', k: 'new'}"));
        List<String> ids = segments("part", "segment_id");
        assertThat(values("part")).containsExactly("old", "new");
        server.call("DELETE", "/druid/indexer/v1/datasources/part/segments/" + ids.getLast(), "")
                .ok();
        assertThat(post(TABLES + "part/markUsed", "segmentIds: ['" + ids.getFirst() + "']"))
                .isOne();
        assertThat(values("part")).containsExactly("old", "old");
    }

    @Test
    void aTimeThatWasEmptiedStaysEmptyAfterCompaction() {
        server.ingest(twoDays("emptied", "old"));
        server.ingest(new TaskSpec("emptied")
                .rows("{ts: '2024-01-01', k: 'new'}")
                .io("dropExisting: true")
                .schema("granularitySpec: {intervals: ['2024/2025']}"));
        server.ingest(twoDays("emptied", "added").io(APPEND));
        server.ingest(compact("emptied", "interval: '2024-01-01/P1D'"));
        assertThat(post(TABLES + "emptied/markUsed", "interval: '2024-01-02/P1D'"))
                .isZero();
        assertThat(post(TABLES + "emptied", "")).isZero();
        assertThat(values("emptied")).containsExactly("added", "new", "added");
    }

    @Test
    void aDroppedSegmentComesBackBesideACompaction() {
        server.ingest(twoDays("aside", "a"));
        server.call("DELETE", TABLES + "aside", "").ok();
        server.ingest(twoDays("aside", "b").io(APPEND));
        server.ingest(compact("aside", "interval: '2024/2025'"));
        assertThat(post(TABLES + "aside", "")).isEqualTo(2);
        assertThat(values("aside")).containsExactly("a", "b", "a", "b");
    }

    @Test
    void compactionFailsOnAValueThatItsNewTypeCannotHold() {
        server.ingest(new TaskSpec("retyped")
                .rows(
                        "{ts: '2024-01-01', k: '7', tags: ['1', 'x']}",
                        "{ts: '2024-01-02', k: 'n/a'}",
                        "{ts: '2024-01-03', k: ''}"));
        String asLong = "dimensionsSpec: {dimensions: [{type: 'long', name: 'k'}]}";
        assertThat(compactionError("retyped", asLong)).contains("[k]", "\"n/a\"");
        assertThat(compactionError("retyped", "metricsSpec: [{type: 'doubleSum', name: 'k', fieldName: 'k'}]"))
                .contains("[k]", "\"n/a\"");
        assertThat(compactionError("retyped", asLong.replace("'k'", "'tags'"))).contains("[tags] is multi-value");
        assertThat(compactionError(
                        "retyped",
                        "dimensionsSpec: {dimensions: [{type: 'auto', name: 'tags', castToType: 'ARRAY<LONG>'}]}"))
                .contains("[tags]", "[1, x]");
        assertThat(values("retyped")).containsExactly("7", "n/a", "");
        String filter =
                "transformSpec: {filter: {type: 'not', field: {type: 'selector', dimension: 'k', value: 'n/a'}}}";
        server.ingest(compact("retyped", "interval: '2024/2025', " + asLong + ", " + filter));
        assertThat(values("retyped")).containsExactly("7", "null");
    }

    @Test
    void compactionDoesNotRoundOrEmptyWhatItConverts() {
        server.ingest(new TaskSpec("lossy").rows("{ts: '2024-01-01', half: '2.5', vast: '1e300', k: 'n/a'}"));

        assertThat(compactionError("lossy", "dimensionsSpec: {dimensions: [{type: 'long', name: 'half'}]}"))
                .contains("\"2.5\"");
        assertThat(compactionError("lossy", "dimensionsSpec: {dimensions: [{type: 'float', name: 'vast'}]}"))
                .contains("\"1e300\"");
        assertThat(compactionError("lossy", "metricsSpec: [{type: 'longLast', name: 'k', fieldName: 'k'}]"))
                .contains("\"n/a\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hyperUnique           | APPROX_COUNT_DISTINCT_BUILTIN(m)  | 3
            HLLSketchBuild        | APPROX_COUNT_DISTINCT_DS_HLL(m)   | 3
            thetaSketch           | APPROX_COUNT_DISTINCT_DS_THETA(m) | 3
            quantilesDoublesSketch | APPROX_QUANTILE_DS(m, 0.5)       | 2.0
            longLast              | LATEST(m)                         | 3
            doubleFirst           | EARLIEST(m)                       | 1.0
            stringLast            | LATEST(m, 10)                     | 3
            """)
    void indexingATableAgainMergesItsStoredStates(String type, String value, String expected) {
        String table = "again_" + type;
        String schema = "granularitySpec: {queryGranularity: 'day', rollup: true}, metricsSpec: [{type: '" + type
                + "', name: 'm', fieldName: '%s'}]";
        server.ingest(new TaskSpec(table)
                .schema(schema.formatted("v"))
                .rows("{ts: '2024-01-01T01', v: 1}", "{ts: '2024-01-01T02', v: 2}", "{ts: '2024-01-01T03', v: 3}"));
        server.ingest(new TaskSpec(table)
                .schema("timestampSpec: {column: '__time', format: 'millis'}, " + schema.formatted("m"))
                .io("inputFormat: null, inputSource: {type: 'druid', dataSource: '" + table
                        + "', interval: '2024/2025'}"));

        assertThat(server.rows("SELECT " + value + " FROM " + table)).containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"longLast", "doubleFirst", "quantilesDoublesSketch"})
    void aMetricOfNumbersRefusesAWord(String type) {
        TaskSpec spec = new TaskSpec("words")
                .schema("metricsSpec: [{type: '" + type + "', name: 'm', fieldName: 'v'}]")
                .rows("{ts: '2024-01-01', v: 'abc'}");

        assertThat(server.failure(spec)).contains("[v]", "\"abc\"");
    }

    @Test
    void aKillDeletesOnlyUnusedSegmentsInItsInterval() {
        server.ingest(twoDays("killed", "a"));
        int files = TestServer.segmentFiles(directory).size();
        server.ingest(TaskSpec.json("{type: 'kill', dataSource: 'killed', interval: '2024/2025'}"));
        server.call("DELETE", TABLES + "killed", "").ok();
        assertThat(server.get("/druid/coordinator/v1/metadata/datasources?includeUnused")
                        .body())
                .contains("killed");
        assertThat(server.call("DELETE", TABLES + "killed/intervals/2024-01-01_2024-01-02", "")
                        .status())
                .isEqualTo(200);
        Api.until(() -> unused("killed").size() == 1);
        assertThat(TestServer.segmentFiles(directory)).hasSize(files - 1);
        post(TABLES + "killed", "");
        assertThat(server.get(TABLES + "killed/segments?full")
                        .ok()
                        .at("/0/interval")
                        .asString())
                .startsWith("2024-01-02");
    }

    @Test
    void aMisspeltFilterOrHeaderReplacesNothing() {
        server.ingest(twoDays("typo", "a"));
        TaskSpec filtered = twoDays("typo", "b")
                .io("dropExisting: true")
                .schema(
                        "granularitySpec: {intervals: ['2024/2025']}, transformSpec: {filter: {type: 'selector', dimension: 'kk', value: 'b'}}");
        assertThat(server.failure(filtered)).contains("left no row", "[kk]");
        TaskSpec csv = new TaskSpec("typo")
                .data("ts,K\n2024-01-01,b")
                .io("inputFormat: {type: 'csv', findColumnsFromHeader: true}")
                .dimensions("'k'");
        assertThat(server.failure(csv)).contains("no column [k]", "'K'");
        assertThat(values("typo")).containsExactly("a", "a");
    }

    @Test
    void compactionKeepsEveryValue() {
        for (String row : List.of(
                "{ts: '2024-01-01T00:00:00.000123', tags: ['b', 'a', 'b'], n: 1, j: {x: [1]}}",
                "{ts: '2024-01-01T01:00', tags: 'c'}",
                "{ts: '2024-01-01T01:00', n: 2}")) {
            server.ingest(
                    new TaskSpec("kept")
                            .rows(row)
                            .io(APPEND)
                            .dimensions(
                                    "{name: 'tags', multiValueHandling: 'ARRAY'}, {name: 'n', type: 'long'}, {name: 'j', type: 'json'}"));
        }
        String all = "SELECT *, __time > TIMESTAMP '2024-01-01' FROM kept";
        List<String> before = server.rows(all);
        server.ingest(compact("kept", "interval: '2024/2025'"));
        assertThat(segments("kept", "num_rows")).containsExactly("3");
        assertThat(server.rows(all)).containsExactlyInAnyOrderElementsOf(before);
        JsonNode cutting = compact("kept", "interval: '2024-01-01/PT1H', dimensionsSpec: {dimensions: ['tags']}");
        assertThat(server.await(server.submit(cutting)).path("errorMsg").asString())
                .contains("cuts through a segment");
    }

    @Test
    void compactionKeepsSumsWhereAggregatorsDifferOrANameIsMisspelt() {
        for (String type : List.of("longSum", "doubleSum")) {
            server.ingest(new TaskSpec("mixed")
                    .rows("{ts: '2024-01-01', d: 'a', v: 5}")
                    .io(APPEND)
                    .dimensions("'d'")
                    .schema("metricsSpec: [{type: '" + type + "', name: 'v', fieldName: 'v'}]"));
        }
        assertThat(compactionError("mixed", "granularitySpec: {rollup: true}")).contains("disagree", "[v]");
        assertThat(compactionError("mixed", "dimensionsSpec: {dimensions: ['dd']}"))
                .contains("no column [dd]");
        assertThat(compactionError("mixed", "metricsSpec: [{type: 'longSum', name: 'v', fieldName: 'vv'}]"))
                .contains("no column [vv]");
        server.ingest(compact("mixed", "interval: '2024/2025'"));
        assertThat(server.rows("SELECT SUM(v) FROM mixed")).containsExactly("10.0");
    }

    private String compactionError(String table, String fields) {
        return server.await(server.submit(compact(table, "interval: '2024/2025', " + fields)))
                .path("errorMsg")
                .asString();
    }

    @Test
    void aRuleNeedsASensiblePeriod() {
        String path = "/druid/coordinator/v1/rules/periods";
        String rule = "[{\"type\": \"dropBeforeByPeriod\", \"period\": \"PERIOD\"}]";
        assertThat(server.call("POST", path, rule.replace("PERIOD", "P-1Y")).error(400))
                .contains("negative");
        assertThat(server.call("POST", path, rule.replace("PERIOD", "P999999999Y"))
                        .error(400))
                .contains("50000 years");
    }

    @Test
    void appendsAmongCompactionsAreAllKept() {
        TaskSpec append = new TaskSpec("busy").io(APPEND);
        for (int round = 0; round < 10; round++) {
            server.submit(append);
            server.submit(compact("busy", "interval: '2024/2025'"));
        }
        server.ingest(append);
        assertThat(segments("busy", "num_rows")).containsExactly("10", "1");
    }

    @Test
    void compactionMergesSketchesAndLastValues() {
        for (String row : List.of(
                "{ts: '2024-01-01T02:00', u: 'a'}", "{ts: '2024-01-01T01:00', u: 'b'}", "{ts: '2024-01-01', u: 'b'}")) {
            server.ingest(new TaskSpec("sketched").rows(row).io(APPEND).schema("""
                    granularitySpec: {queryGranularity: 'day'}, metricsSpec: [{type: 'count', name: 'n'},
                      {type: 'HLLSketchBuild', name: 'users', fieldName: 'u'}, {type: 'stringLast', name: 'who', fieldName: 'u'}]"""));
        }
        String query = "SELECT COUNT(*), SUM(n), APPROX_COUNT_DISTINCT_DS_HLL(users), LATEST(who) FROM sketched";
        server.ingest(compact("sketched", "interval: '2024/2025'"));
        assertThat(server.rows(query)).containsExactly("1|3|2|a");
        JsonNode metadata = server.call("POST", "/druid/v2", TaskSpec.json("""
                {queryType: 'segmentMetadata', dataSource: 'sketched', analysisTypes: ['aggregators', 'rollup', 'queryGranularity']}""").toString())
                .ok()
                .get(0);
        assertThat(metadata.at("/aggregators/n"))
                .isEqualTo(TaskSpec.json("{type: 'longSum', name: 'n', fieldName: 'n'}"));
        assertThat(metadata.at("/columns/users/type").asString()).isEqualTo("HLLSketch");
        assertThat(metadata.path("queryGranularity").asString()).isEqualTo("DAY");
        server.ingest(compact(
                "sketched", "interval: '2024/2025', metricsSpec: [{type: 'longSum', name: 'total', fieldName: 'n'}]"));
        assertThat(server.rows("SELECT * FROM sketched")).containsExactly("2024-01-01T00:00:00.000Z|3");
    }

    @Test
    void rulesDropWhatTheFirstThatAppliesSays() {
        server.ingest(twoDays("ruled", "a"));
        String path = "/druid/coordinator/v1/rules/ruled";
        JsonNode rules = TaskSpec.json(
                "[{type: 'loadByInterval', interval: '2024-01-02T12/P1Y'}, {type: 'dropBeforeByPeriod', period: 'P1M'}]");
        assertThat(server.call("POST", path, "[{\"type\": \"dropByPeriod\"}]").error(400))
                .contains("period] is required");
        assertThat(server.call("POST", path, rules.toString()).status()).isEqualTo(200);
        assertThat(segments("ruled", "start")).containsExactly("2024-01-02T00:00:00.000Z");
        assertThat(server.get(path).ok()).isEqualTo(rules);
        assertThat(server.get(path + "?full").ok()).hasSize(3);
        assertThat(server.get("/druid/coordinator/v1/rules").ok().path("ruled")).isEqualTo(rules);
        assertThat(unused("ruled")).hasSize(1);
    }

    /// Opens a stopped server's data, so that a test can run upkeep at a time of its choice.
    private static void withStore(Path home, Consumer<Store> steps) throws IOException {
        try (Engine engine = new Engine(1, 1L << 28);
                Store store =
                        new Store(home.resolve("data"), List.of(), new AddressGuard(List.of()), engine, 1L << 28)) {
            steps.accept(store);
        }
    }

    @Test
    void upkeepNeverDeletesWhatWasDropped(@TempDir Path own) throws IOException {
        try (TestServer first = TestServer.start(own)) {
            first.ingest(new TaskSpec("t"));
        }
        withStore(own, store -> {
            assertThat(new Timeline(store.catalog()).markUnused("t", _ -> true)).isEqualTo(1);
            store.upkeep().run(Timestamps.now() + 1000 * Timestamps.MICROS_PER_DAY);
            assertThat(new Timeline(store.catalog()).markUsed("t", _ -> true)).isEqualTo(1);
        });
    }

    @Test
    void upkeepCompactsWithoutRollingUpAndInTimeDeletesWhatIsReplaced(@TempDir Path own) throws IOException {
        try (TestServer first = TestServer.start(own)) {
            for (int batch = 0; batch < 5; batch++) {
                first.ingest(new TaskSpec("t").io(APPEND).schema("metricsSpec: [{type: 'count', name: 'n'}]"));
            }
        }
        withStore(own, store -> {
            store.upkeep().run(Timestamps.now());
            assertThat(store.tasks().newestFirst()).hasSize(5);
            store.upkeep().run(Timestamps.now() + Timestamps.MICROS_PER_HOUR);
            Api.until(store.tasks()::isIdle);
            store.upkeep().run(Timestamps.now() + 6 * Timestamps.MICROS_PER_DAY);
            assertThat(store.catalog().unused("t")).hasSize(5);
            store.upkeep().run(Timestamps.now() + 8 * Timestamps.MICROS_PER_DAY);
        });
        assertThat(TestServer.segmentFiles(own)).hasSize(1);
        try (TestServer again = TestServer.start(own)) {
            assertThat(again.rows("SELECT COUNT(*), SUM(n) FROM t")).containsExactly("5|5");
        }
    }
}
