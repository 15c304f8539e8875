package henge.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/// Small inputs on which similar systems have given their users wrong answers.
class KnownTrapsTest extends ServerTestBase {
    private void load(TaskSpec spec, String... fields) {
        server.ingest(spec.rows(
                Stream.of(fields).map(row -> "{ts: '2024-05-01', " + row + "}").toArray(String[]::new)));
    }

    @Test
    void aFilteredColumnIsStillCounted() {
        load(new TaskSpec("shops"), "shop: 'n', item: 'tea'", "shop: 'n', item: 'tea'", "shop: 's', item: 'tea'");
        assertThat(server.rows("SELECT item, COUNT(shop) FROM shops WHERE shop = 'n' GROUP BY item"))
                .containsExactly("tea|2");
    }

    @Test
    void anAverageLeavesNullsOutOfItsDivisor() {
        load(new TaskSpec("means").dimensions("{type: 'long', name: 'v'}"), "v: 200", "v: 400", "v: null");
        assertThat(server.rows("SELECT AVG(v), AVG(v / 100) FROM means")).containsExactly("300.0|3.0");
    }

    @Test
    void everyDigitOfALongCounts() {
        load(
                new TaskSpec("ids").dimensions("{type: 'long', name: 'id'}"),
                "id: 9223372036854775807",
                "id: 9223372036854775806");
        assertThat(server.rows("SELECT id FROM ids WHERE id = 9223372036854775807"))
                .containsExactly("9223372036854775807");
    }

    @Test
    void aSimilarQueryDoesNotGetAnEarlierAnswer() {
        server.ingest(new TaskSpec("twice").rows("{ts: '2024-05-01T03:00', v: 5}", "{ts: '2024-05-01T15:00', v: 7}"));
        String count = "{type: 'count', name: 'n'}";
        String sum = "{type: 'longSum', name: 's', fieldName: 'v'}";
        assertThat(timeseries("00", count + ", " + sum)).isEqualTo(TaskSpec.json("{n: 2, s: 12}"));
        assertThat(timeseries("00", sum + ", " + count)).isEqualTo(TaskSpec.json("{n: 2, s: 12}"));
        assertThat(timeseries("12", count + ", " + sum)).isEqualTo(TaskSpec.json("{n: 1, s: 7}"));
    }

    private JsonNode timeseries(String hour, String aggregators) {
        JsonNode query = TaskSpec.json("{queryType: 'timeseries', dataSource: 'twice', intervals: '2024-05-01T" + hour
                + "/2024-05-02', aggregations: [" + aggregators + "]}");
        return server.call("POST", "/druid/v2", query.toString()).ok().at("/0/result");
    }

    @Test
    void havingTestsTheGroupAndWhereTheRow() {
        load(new TaskSpec("tagged"), "tags: ['a', 'b']", "tags: ['a', 'c']");
        assertThat(server.rows("SELECT tags, COUNT(*) FROM tagged GROUP BY 1 HAVING tags = 'a'"))
                .containsExactly("a|2");
        for (String keys : List.of("tags", "tags, 'pad'")) {
            assertThat(server.rows("SELECT tags, COUNT(*) FROM tagged WHERE tags = 'b' GROUP BY " + keys))
                    .containsExactlyInAnyOrder("a|1", "b|1");
        }
    }

    @Test
    void aNullCellDoesNotHideTheListAfterIt() {
        load(new TaskSpec("mixed"), "id: 1, tags: null", "id: 2, tags: ['x', 'y']");
        assertThat(server.rows("SELECT e FROM mixed, UNNEST(MV_TO_ARRAY(tags)) AS u(e) WHERE id = 2"))
                .containsExactly("x", "y");
    }

    @Test
    void anOddPeriodInAZoneIsFlooredDirectly() {
        server.ingest(new TaskSpec("july")
                .rows(IntStream.range(0, 1000)
                        .mapToObj(row ->
                                "{ts: '" + Instant.parse("2024-07-01T00:00:00Z").plusSeconds(row * 2477L) + "'}")
                        .toArray(String[]::new)));
        assertThat(server.rows("""
                        SELECT COUNT(*) FROM july WHERE TIMESTAMP_TO_MILLIS(__time)
                          - TIMESTAMP_TO_MILLIS(TIME_FLOOR(__time, 'PT1M1S', NULL, 'America/New_York')) BETWEEN 0 AND 60999""")).containsExactly("1000");
    }

    @Test
    void discoveryKeepsEmptyObjectsAndWidensToArrays() {
        load(
                new TaskSpec("found").schema("dimensionsSpec: {useSchemaDiscovery: true}"),
                "o: {}, p: 'x', q: 'x'",
                "o: {}, p: [], q: ['y', 'z']");
        assertThat(server.rows("SELECT o, q FROM found")).containsExactly("{}|[\"x\"]", "{}|[\"y\",\"z\"]");
    }

    @Test
    void aQuotedFieldKeepsItsLineBreakAndItsLastBackslash() {
        server.ingest(new TaskSpec("notes")
                .data("ts,note\n2024-05-01,\"one\ntwo\"\n2024-05-02,\"end\\\"\n")
                .io("inputFormat: {type: 'csv', findColumnsFromHeader: true}"));
        assertThat(server.rows("SELECT note FROM notes")).containsExactly("one\ntwo", "end\\");
    }

    @Test
    void rowsWithoutATimeFailTheTaskAndReplaceNothing() {
        load(new TaskSpec("kept"), "v: 1");
        assertThat(server.failure(new TaskSpec("kept").rows("{ts: 'soon'}", "{ts: 'soon'}", "{ts: 'soon'}")))
                .contains("soon");
        assertThat(server.rows("SELECT v FROM kept")).containsExactly("1");
    }
}
