package henge.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/// What the recorded cases do not show of native queries: their messages, their envelope, and where they differ from
/// Druid's on purpose.
class NativeApiTest extends ServerTestBase {
    @BeforeAll
    void load() {
        TaskSpec spec = new TaskSpec("t").dimensions("'k', {type: 'long', name: 'v'}");
        // On the first day z is the last of 1,002 values, so a topN that cuts each segment short would miss it.
        List<String> rows = new ArrayList<>(IntStream.rangeClosed(1, 1001)
                .mapToObj(key -> "{ts: '2024-05-01T03:00:00Z', k: 'k" + key + "', v: 10}")
                .toList());
        rows.add("{ts: '2024-05-01T15:00:00Z', k: 'z', v: 9}");
        rows.add("{ts: '2024-05-03T15:00:00Z', k: 'z', v: 9}");
        server.ingest(spec.rows(rows.toArray(String[]::new)));
    }

    private Api.Reply ask(String fields) {
        String query = TaskSpec.json("{dataSource: 't', intervals: '2024/2025', " + fields + "}")
                .toString();
        return server.call("POST", "/druid/v2/", query);
    }

    @Test
    void aTopNIsExactAndShowsEveryBucket() {
        String topN = "queryType: 'topN', dimension: 'k', metric: 's', threshold: 1,"
                + " aggregations: [{type: 'longSum', name: 's', fieldName: 'v'}]";
        assertThat(ask(topN).ok().at("/0/result")).isEqualTo(TaskSpec.json("[{k: 'z', s: 18}]"));
        assertThat(ask(topN + ", granularity: 'day'")
                        .ok()
                        .valueStream()
                        .map(day -> day.get("result").size()))
                .containsExactly(1, 0, 1);
    }

    @Test
    void aScanIsOneBatchWithItsSignature() {
        Api.Reply reply = ask("queryType: 'scan', columns: ['__time', 'k'], batchSize: 2, context: {queryId: 'mine'}");
        assertThat(reply.header("X-Druid-Query-Id")).isEqualTo("mine");
        assertThat(reply.ok().size()).isEqualTo(1);
        assertThat(reply.ok().at("/0/events").size()).isEqualTo(1003);
        assertThat(reply.ok().at("/0/rowSignature"))
                .isEqualTo(TaskSpec.json("[{name: '__time', type: 'LONG'}, {name: 'k', type: 'STRING'}]"));
    }

    @Test
    void javaScriptIsRefusedWithItsAlternative() {
        assertThat(ask("queryType: 'timeseries', aggregations: [{type: 'javascript', name: 'x'}]")
                        .error(400))
                .contains("aggregations[0].type", "never run", "expression aggregator");
        assertThat(ask("queryType: 'groupBy', dimensions: [{type: 'extraction', dimension: 'k',"
                                + " extractionFn: {type: 'javascript'}}]")
                        .error(400))
                .contains("never run", "expression virtual column");
    }

    @Test
    void aContextKeyThatWouldChangeTheReplyIsRefused() {
        assertThat(ask("queryType: 'timeseries', context: {bySegment: true}").error(400))
                .contains("context.bySegment");
    }

    @Test
    void aFieldThatIsNotKnownIsRefusedByName() {
        assertThat(ask("queryType: 'groupBy', dimentions: ['k']").error(400)).contains("[dimentions]", "dimensions");
    }

    @Test
    void tooManyEmptyBucketsAreRefused() {
        String query = "queryType: 'timeseries', granularity: {type: 'duration', duration: 10}";
        assertThat(ask(query).error(400)).contains("time buckets", "skipEmptyBuckets");
        assertThat(ask(query + ", context: {skipEmptyBuckets: true}").ok().size())
                .isEqualTo(3);
    }

    @Test
    void aComparatorIsRefusedOnlyWhereItWouldOrder() {
        String fold =
                "aggregations: [{type: 'expression', name: 's', initialValue: '0', fold: '__acc + v', compare: 'o2 - o1'}]";
        assertThat(ask("queryType: 'timeseries', " + fold)
                        .ok()
                        .at("/0/result/s")
                        .asLong())
                .isEqualTo(10_028);
        assertThat(ask("queryType: 'topN', dimension: 'k', metric: 's', threshold: 1, " + fold)
                        .error(400))
                .contains("aggregations[0].compare");
    }

    @Test
    void segmentMetadataTellsOfLiveRowsHoweverTheyAreStored() {
        assertThat(facts("t", "k")).isEqualTo("false 1002 k1 z");

        TaskSpec spec = new TaskSpec("m").dimensions("'k', 'tags', {type: 'auto', name: 'list'}");
        server.ingest(spec.rows(
                "{ts: '2024-05-01T01:00', k: 'a', tags: ['x', 'y'], list: [1]}",
                "{ts: '2024-05-01T02:00', k: 'b'}",
                "{ts: '2024-05-01T03:00', k: 'c', tags: 'w'}"));
        assertThat(facts("m", "k")).isEqualTo("false 3 a c");
        assertThat(facts("m", "tags")).isEqualTo("true 4 null y");
        assertThat(column("m", "list").path("type").asString()).isEqualTo("ARRAY");

        server.ingest(spec.rows("{ts: '2024-05-01T01:00', k: 'bb', tags: 'v'}")
                .schema("granularitySpec: {segmentGranularity: 'hour'}"));
        assertThat(facts("m", "k")).isEqualTo("false 2 b c");
        assertThat(facts("m", "tags")).isEqualTo("true 2 null w");
    }

    private String facts(String table, String name) {
        JsonNode column = column(table, name);
        return Stream.of("hasNulls", "cardinality", "minValue", "maxValue")
                .map(fact -> column.path(fact).toString().replace("\"", ""))
                .collect(Collectors.joining(" "));
    }

    private JsonNode column(String table, String name) {
        return ask("queryType: 'segmentMetadata', merge: true, dataSource: '" + table + "'")
                .ok()
                .at("/0/columns/" + name);
    }

    @Test
    void aRunningQueryIsCanceledByItsId() {
        String pairs = "{type: 'join', left: %s, right: 't', rightPrefix: '%s', condition: '1', joinType: 'INNER'}";
        String endless = pairs.formatted(pairs.formatted(pairs.formatted("'t'", "a."), "b."), "c.");
        CompletableFuture<Api.Reply> reply = CompletableFuture.supplyAsync(
                () -> ask("queryType: 'timeseries', context: {queryId: 'endless'}, dataSource: " + endless
                        + ", aggregations: [{type: 'count', name: 'n'}]"));
        Api.until(() ->
                reply.isDone() || server.rows("SELECT id FROM sys.queries").contains("endless"));

        assertThat(server.call("DELETE", "/druid/v2/endless", "").status()).isEqualTo(202);
        assertThat(reply.join().json().path("category").asString()).isEqualTo("CANCELED");
    }
}
