package henge.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/// What the recorded cases do not reach.
class IngestionTest extends ServerTestBase {
    @Test
    void discoveryPassesOverAListOfObjects() {
        server.ingest(new TaskSpec("objects")
                .rows("{ts: '2024-01-01', k: [{a: 1}, {a: 2}]}", "{ts: '2024-01-02', k: ['x', 'y']}"));

        assertThat(server.rows("SELECT k FROM objects")).containsExactly("null", "[\"x\",\"y\"]");
    }

    @Test
    void theReportAccountsForEveryRow() {
        server.ingest(new TaskSpec("counted").rows("{ts: '2024-01-01T05:00', k: 'old'}"));
        String task = server.ingest(new TaskSpec("counted")
                .rows(
                        "{ts: '2024-01-01T01:00', k: 'a'}",
                        "{ts: '2024-01-01T02:00', k: 'a'}",
                        "{ts: '2024-01-01', k: 'b'}",
                        "{ts: '2025', k: 'a'}")
                .schema("""
                        transformSpec: {filter: {type: 'selector', dimension: 'k', value: 'a'}},
                        metricsSpec: [{type: 'count', name: 'n'}],
                        granularitySpec: {queryGranularity: 'day', intervals: ['2024/2025']}"""));
        ObjectNode counts = (ObjectNode) server.report(task).at("/rowStats/buildSegments");
        assertThat(counts.remove("processedBytes").asLong()).isPositive();
        assertThat(counts).isEqualTo(TaskSpec.json("""
                {processed: 2, processedWithError: 0, thrownAway: 2, unparseable: 0,
                 filteredOut: 1, outsideIntervals: 1, merged: 1, stored: 1, replaced: 1}"""));
        assertThat(server.rows("SELECT * FROM counted")).containsExactly("2024-01-01T00:00:00.000Z|a|2");
        assertThat(server.rows("SELECT type, datasource, status FROM sys.tasks WHERE task_id = '" + task + "'"))
                .containsExactly("index_parallel|counted|SUCCESS");
        assertThat(server.get("/druid/indexer/v1/tasks?datasource=counted&state=complete")
                        .ok())
                .hasSize(2);
    }

    @Test
    void aTransformSeesEachRowsOwnTypes() {
        server.ingest(new TaskSpec("halves")
                .rows("{ts: '2024-01-01', n: 5}", "{ts: '2024-01-01T01', n: 5.0}", "{ts: '2024-01-01T02'}")
                .dimensions("'half'")
                .schema("transformSpec: {transforms: [{type: 'expression', name: 'half', expression: 'n / 2'}]}"));
        assertThat(server.rows("SELECT half FROM halves ORDER BY __time")).containsExactly("2", "2.5", "null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: 'selector', dimension: 'tags', value: 'y'                                         | a
            type: 'not', field: {type: 'selector', dimension: 'tags', value: 'y'}                   | b
            type: 'selector', dimension: 'tags', value: null                                        | c
            type: 'in', dimension: 'n', values: ['9', null]                                         | a c
            type: 'inType', column: 'n', matchValueType: 'LONG', sortedValues: [10, 11]             | b
            type: 'equals', column: 'n', matchValueType: 'DOUBLE', matchValue: 9.0                  | a
            type: 'bound', dimension: 'n', lower: '5'                                               | a
            type: 'bound', dimension: 'n', lower: '9', lowerStrict: true, ordering: 'numeric'       | b
            type: 'range', column: 'id', matchValueType: 'STRING', upper: 'c', upperOpen: true      | a b
            type: 'like', dimension: 'name', pattern: '%!%', escape: '!'                            | b
            type: 'regex', dimension: 'name', pattern: '^T.a'                                       | a
            type: 'search', dimension: 'name', query: {type: 'fragment', values: ['t', 'A']}        | a
            type: 'interval', dimension: '__time', intervals: ['2024-01-02/P1D']                    | b
            type: 'columnComparison', dimensions: ['id', 'name']                                    | c
            type: 'arrayContainsElement', column: 'sizes', elementMatchValueType: 'LONG', elementMatchValue: 2 | a
            type: 'isfalse', field: {type: 'expression', expression: 'n > 9'}                       | a
            type: 'and', fields: [{type: 'true'}, {type: 'or', fields: [{type: 'false'}, {type: 'null', column: 'n'}]}] | c
            """)
    void filtersKeepOnlyTheRowsTheyAreTrueOf(String filter, String kept) {
        server.call("DELETE", "/druid/coordinator/v1/datasources/filtered", "").ok();
        server.ingest(new TaskSpec("filtered")
                .rows(
                        "{ts: '2024-01-01', id: 'a', name: 'Tea', n: 9, tags: ['x', 'y'], sizes: [1, 2]}",
                        "{ts: '2024-01-02', id: 'b', name: '5%', n: 10, tags: 'x', sizes: [3]}",
                        "{ts: '2024-01-03', id: 'c', name: 'c', tags: []}")
                .schema("transformSpec: {filter: {" + filter + "}}"));
        assertThat(String.join(" ", server.rows("SELECT id FROM filtered ORDER BY id")))
                .isEqualTo(kept);
    }

    @Test
    void longListsSortAsJavaSortsStrings() {
        List<String> values = new ArrayList<>(List.of("Ａ", "🍕", "", "a shared prefix 2", "a shared prefix 10"));
        IntStream.range(0, 40).forEach(number -> values.add(Integer.toString(number % 30)));
        server.ingest(new TaskSpec("sorted")
                .rows("{ts: '2024', v: " + JsonMapper.shared().writeValueAsString(values) + "}")
                .dimensions("{name: 'v', multiValueHandling: 'SORTED_SET'}"));
        assertThat(server.rows("SELECT v FROM sorted"))
                .containsExactly(JsonMapper.shared().writeValueAsString(new TreeSet<>(values)));
    }

    @Test
    void discoveredTypesWidenAcrossFiles() throws IOException {
        write("widen/1.json", "{\"ts\":\"2024-01-01\",\"o\":{},\"p\":\"x\",\"q\":\"x\",\"n\":1}".getBytes(UTF_8));
        write("widen/deep/2.json.gz", gzip("{\"ts\":\"2024-01-02\",\"o\":{},\"p\":[],\"q\":[\"y\",\"z\"],\"n\":1.5}"));
        write("widen/.hidden.json", "junk".getBytes(UTF_8));
        server.ingest(new TaskSpec("widened")
                .io("inputSource: {type: 'local', baseDir: '" + directory.resolve("widen") + "', filter: '*.json*'}")
                .schema("dimensionsSpec: {useSchemaDiscovery: true}"));
        assertThat(server.rows("SELECT o, p, q, n FROM widened ORDER BY __time"))
                .containsExactly("{}|[\"x\"]|[\"x\"]|1.0", "{}|[]|[\"y\",\"z\"]|1.5");
    }

    @Test
    void storedRowsOfEveryTypeAreReadBackAsTheyAre() {
        String dimensions = """
                {name: 'tags', multiValueHandling: 'ARRAY'}, {type: 'float', name: 'f'}, {type: 'long', name: 'n'},
                {type: 'json', name: 'doc'}, {type: 'auto', name: 'sizes'}""";
        server.ingest(new TaskSpec("original")
                .dimensions(dimensions)
                .rows(
                        "{ts: '2024-01-01', tags: ['b', null, 'a'], f: 0.1, n: 9223372036854775807, doc: {a: [1]}, sizes: [2.5]}",
                        "{ts: '2024-01-02', tags: 'one', n: 1, doc: 'text', sizes: []}",
                        "{ts: '2024-01-03', n: 0}",
                        "{ts: '2025-01-01', n: 2}"));
        TaskSpec copy = new TaskSpec("copy").dimensions(dimensions).schema("timestampSpec: {column: '__time'}");
        server.ingest(copy.io("""
                inputSource: {type: 'druid', dataSource: 'original', interval: '2024/2025',
                              filter: {type: 'expression', expression: 'n > 0'}}"""));
        assertThat(server.rows("SELECT * FROM copy ORDER BY 1"))
                .isEqualTo(server.rows("SELECT * FROM original ORDER BY 1 LIMIT 2"));
        assertThat(server.failure(copy.set("/spec/ioConfig/inputSource", "dataSource: 'orignal'")))
                .isEqualTo("Cannot read the table orignal: it does not exist. Did you mean 'original'?");
    }

    @Test
    void withoutFieldDiscoveryOnlyPickedAndDeclaredFieldsAreStored() {
        server.ingest(new TaskSpec("flattened")
                .rows("{ts: '2024', a: {b: [1, 2]}, named: 'x', other: 'y'}", "{ts: '2025', a: {b: []}}", "[]")
                .schema("dimensionsSpec: {dimensions: ['named'], includeAllDimensions: true}")
                .set("/spec/ioConfig/inputFormat", """
                        flattenSpec: {useFieldDiscovery: false, fields: [{type: 'path', name: 'sum', expr: '$.a.b.sum()'}]}""")
                .allowingBadRows(1));
        assertThat(server.rows("SELECT * FROM flattened ORDER BY 1"))
                .containsExactly("2024-01-01T00:00:00.000Z|x|3.0", "2025-01-01T00:00:00.000Z|null|null");
    }

    @Test
    void aPatternsGroupsAreNumberedUnlessTheyAreNamed() {
        server.ingest(new TaskSpec("matched")
                .data("é 2024 b;a\r\n\r\nü 2025\r\n")
                .schema("timestampSpec: {column: 'column_2', format: 'iso'}")
                .io("inputFormat: {type: 'regex', pattern: '(.) ([0-9]+)(?: (.+))?', listDelimiter: ';'}"));
        assertThat(server.rows("SELECT column_1, column_3 FROM matched ORDER BY __time"))
                .containsExactly("é|[\"a\",\"b\"]", "ü|null");
    }

    @Test
    void aTablesTasksRunInTheOrderTheyWerePosted() {
        List<String> tasks = IntStream.range(0, 8)
                .mapToObj(round -> server.submit(new TaskSpec("queued").rows("{ts: '2024', round: " + round + "}")))
                .toList();
        tasks.forEach(server::await);
        assertThat(server.rows("SELECT round FROM queued")).containsExactly("7");
    }

    @Test
    void aTaskThatIsShutDownChangesNothing() throws IOException {
        byte[] member = gzip("\n".repeat(1 << 24));
        Path endless = write(
                "endless.json.gz",
                Bytes.concat(Collections.nCopies(1_000, member).toArray(byte[][]::new)));
        server.ingest(new TaskSpec("stopped").rows("{ts: '2024', k: 'old'}"));
        String task = server.submit(new TaskSpec("stopped")
                .file(endless)
                .io("dropExisting: true")
                .schema("granularitySpec: {intervals: ['2024/2025']}"));
        assertThat(server.status(task).path("duration").asLong()).isEqualTo(-1);
        assertThat(server.report(task)
                        .at("/rowStats/totals/buildSegments/processed")
                        .asLong(-1))
                .isZero();

        server.call("POST", "/druid/indexer/v1/task/" + task + "/shutdown", "").ok();
        assertThat(server.await(task).path("errorMsg").asString()).contains("shut down on request");

        String another = server.submit(new TaskSpec("stopped").file(endless));
        server.call("POST", "/druid/indexer/v1/datasources/stopped/shutdownAllTasks", "")
                .ok();
        assertThat(server.await(another).path("errorMsg").asString()).contains("shut down on request");
        assertThat(server.rows("SELECT k FROM stopped")).containsExactly("old");
    }

    @Test
    void aDroppedTableIsGoneAndAKillDeletesItsFiles() {
        List<Path> before = TestServer.segmentFiles(directory);
        server.ingest(new TaskSpec("a table + ü").rows("{ts: '2024'}", "{ts: '2025'}"));
        String path = "/druid/coordinator/v1/datasources/a%20table%20+%20%C3%BC";
        assertThat(server.get("/druid/v2/datasources").body()).contains("a table + ü");
        assertThat(server.call("DELETE", path + "?interval=2024/2025", "").error(400))
                .contains("drops a whole table");
        assertThat(server.call("DELETE", path, "")
                        .ok()
                        .path("numChangedSegments")
                        .asInt())
                .isEqualTo(2);
        assertThat(server.sql("SELECT * FROM \"a table + ü\"", "").error(400)).contains("a table + ü");
        server.ingest(TaskSpec.json("{type: 'kill', dataSource: 'a table + ü', interval: '2024/2026'}"));
        assertThat(TestServer.segmentFiles(directory)).containsExactlyInAnyOrderElementsOf(before);
    }
}
