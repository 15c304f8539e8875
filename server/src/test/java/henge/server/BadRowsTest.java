package henge.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// No row vanishes quietly.
class BadRowsTest extends ServerTestBase {
    private static final String MIXED = """
            {"ts": "2024-01-01", "n": 1}
            {"ts": "2024-01-01", "n": "many"}

            {"ts": "soon", "n": 3}
            {"ts": "2024-01-01", "n": 4
            """;

    private static TaskSpec numbers(String table) {
        return new TaskSpec(table).dimensions("{type: 'long', name: 'n'}");
    }

    @Test
    void aBadRowFailsTheTaskAndLeavesTheTableAlone() throws IOException {
        server.ingest(numbers("kept").rows("{ts: '2024-01-01', n: 9}"));
        Path file = write("mixed.json", MIXED.getBytes(UTF_8));
        assertThat(server.failure(numbers("kept").file(file)))
                .startsWith("Bad row in " + file + ", line 2: the value \"many\" for [n] is not a number")
                .endsWith("set tuningConfig.maxParseExceptions");
        assertThat(server.rows("SELECT n FROM kept")).containsExactly("9");
    }

    @Test
    void withExactNumbersALostFractionOrLeadingZeroIsABadValue() {
        TaskSpec exact = numbers("exact").schema("exactNumbers: true");
        assertThat(server.failure(exact.rows("{ts: '2024', n: 2.5}"))).contains("2.5 for [n] has a fraction");
        assertThat(server.failure(exact.rows("{ts: '2024', n: '007'}"))).contains("has a leading zero");
        server.ingest(exact.rows("{ts: '2024', n: 0}", "{ts: '2024', n: '20.00'}", "{ts: '2024', n: 3e2}"));
        assertThat(server.rows("SELECT n FROM exact ORDER BY 1")).containsExactly("0", "20", "300");
    }

    @Test
    void allowedBadRowsAreCountedAndListed() {
        String task = server.ingest(numbers("allowed").data(MIXED).allowingBadRows(3));
        assertThat(server.rows("SELECT n FROM allowed")).containsExactlyInAnyOrder("1", "null");
        assertThat(server.rows("SELECT file, line, is_kept, input FROM sys.rejected_rows WHERE task_id = '" + task
                        + "' ORDER BY line"))
                .containsExactly(
                        "inline data|2|1|{\"ts\": \"2024-01-01\", \"n\": \"many\"}",
                        "inline data|4|0|{\"ts\": \"soon\", \"n\": 3}",
                        "inline data|5|0|{\"ts\": \"2024-01-01\", \"n\": 4");
        JsonNode report = server.report(task);
        assertThat(report.at("/rowStats/buildSegments").toString())
                .contains("\"processed\":1,", "\"processedWithError\":1,", "\"unparseable\":2,");
        assertThat(report.at("/unparseableEvents/buildSegments/1/details/0").asString())
                .startsWith("inline data, line 4: the time \"soon\" in [ts] is not in the format [iso]");
    }

    @Test
    void eachFileCountsItsOwnLines() throws IOException {
        Path first = write("several/1.json", "{\"ts\": \"2024\"}\n\noops\n".getBytes(UTF_8));
        Path second = write("several/2.json", "oops\n".getBytes(UTF_8));
        TaskSpec spec =
                numbers("several").io("inputSource: {type: 'local', files: ['" + first + "', '" + second + "']}");
        server.ingest(spec.allowingBadRows(2));
        assertThat(server.rows("SELECT file, line FROM sys.rejected_rows WHERE datasource = 'several' ORDER BY 1"))
                .containsExactly(first + "|3", second + "|1");
    }

    @Test
    void oneTooManyFailsTheTask() {
        assertThat(server.failure(numbers("too_many").data(MIXED).allowingBadRows(2)))
                .contains("line 5: invalid JSON", "more than the 2 that maxParseExceptions allows");
        assertThat(server.get("/druid/coordinator/v1/datasources/too_many/loadstatus")
                        .status())
                .isEqualTo(204);
    }

    @Test
    void aTaskThatCanLoadNothingFailsWhateverItAllows() {
        assertThat(server.failure(
                        numbers("nothing").rows("{ts: 'soon'}", "{ts: 'soon'}").allowingBadRows(9)))
                .startsWith("No row could be loaded. The first bad row is in inline data, line 1");
    }

    @Test
    void emptyInputReplacesNothingButMayBeAppended() {
        assertThat(server.failure(numbers("empty").data("\n")))
                .isEqualTo("The input has no rows, so nothing was replaced");
        String task = server.ingest(numbers("empty").data("\n").io("appendToExisting: true"));
        assertThat(server.report(task).path("segmentsPublished").asInt()).isZero();
    }

    @Test
    void autoTakesARealNumberAsMillisecondsButNotAYearWithAMonth() {
        TaskSpec spec = numbers("reals").schema("timestampSpec: {column: 'ts'}");
        assertThat(server.failure(spec.rows("{ts: '2024.01'}"))).contains("is not in the format [auto]");
        server.ingest(spec.rows("{ts: 1.704067200001e12}"));
        assertThat(server.rows("SELECT __time FROM reals")).containsExactly("2024-01-01T00:00:00.001Z");
    }

    @Test
    void aNearMissOfTheTimeColumnIsSuggested() {
        assertThat(server.failure(numbers("upper").rows("{TS: '2024'}")))
                .contains("no time in [ts]. Did you mean 'TS'?");
    }

    @Test
    void aWrongDelimiterShowsInTheMessage() {
        TaskSpec spec = numbers("semicolons")
                .data("ts;n\n2024-01-01;1\n")
                .io("inputFormat: {type: 'csv', findColumnsFromHeader: true}");
        assertThat(server.failure(spec)).contains("no time in [ts]", "fields are [ts;n]", "delimiter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: 'long'                              | 1e30     | 1.0E30 for [v] is too large for the column's type
            type: 'float'                             | 1e300    | 1.0E300 for [v] is too large for the column's type
            type: 'double'                            | [1]      | [1] for [v] is not a number
            type: 'string'                            | {k: 1}   | {"k":1} for [v] is nested
            type: 'auto', castToType: 'ARRAY<LONG>'   | [1, 'x'] | [1,"x"] for [v] holds something that is not a LONG
            """)
    void aBadValueIsQuoted(String dimension, String value, String message) {
        TaskSpec spec = new TaskSpec("values").dimensions("{name: 'v', " + dimension + "}");
        assertThat(server.failure(spec.rows("{ts: '2024', v: " + value + "}"))).contains("the value " + message);
    }

    @Test
    void aTransformFailsOnlyItsOwnRowAndNotOneThatIsFilteredOut() {
        String task = server.ingest(numbers("quotients")
                .rows("{ts: '2024', d: 2}", "{ts: '2024', d: 0}", "{ts: '2024', d: 5}", "{ts: '2024', d: 0, skip: 'y'}")
                .schema("""
                        transformSpec: {transforms: [{type: 'expression', name: 'n', expression: '10 / d'}],
                                        filter: {type: 'null', column: 'skip'}}""")
                .allowingBadRows(1));
        assertThat(server.rows("SELECT n FROM quotients ORDER BY n")).containsExactly("2", "5");
        assertThat(server.rows("SELECT line, reason FROM sys.rejected_rows WHERE task_id = '" + task + "'"))
                .singleElement()
                .asString()
                .startsWith("2|the transform [n] failed: ");
    }

    @Test
    void aDamagedArchiveIsNamed() throws IOException {
        byte[] whole = gzip("{\"ts\": \"2024\"}\n".repeat(1000));
        Path cut = write("cut.json.gz", Arrays.copyOf(whole, whole.length - 12));
        assertThat(server.failure(numbers("cut").file(cut)))
                .isEqualTo("Cannot read " + cut + ": the file is cut short");
        Path plain = write("plain.json.gz", "{}".getBytes(UTF_8));
        assertThat(server.failure(numbers("cut").file(plain)))
                .isEqualTo("Cannot read " + plain + ": Input is not in the .gz format.");
    }

    @Test
    void aSumThatOverflowsFailsTheTask() {
        String row = "{ts: '2024', v: 9223372036854775807}";
        TaskSpec spec = new TaskSpec("overflow")
                .rows(row, row)
                .schema("metricsSpec: [{type: 'longSum', name: 'v', fieldName: 'v'}]");
        assertThat(server.failure(spec)).startsWith("Roll-up failed").containsIgnoringCase("overflow");
    }

    @Test
    void tooManyChunksAreRefused() {
        String seconds = IntStream.rangeClosed(0, 10_000)
                .mapToObj(second -> "{\"ts\":" + second + "}\n")
                .collect(Collectors.joining());
        TaskSpec spec = numbers("chunks")
                .data(seconds)
                .schema(
                        "timestampSpec: {column: 'ts', format: 'posix'}, granularitySpec: {segmentGranularity: 'second'}");
        assertThat(server.failure(spec)).contains("more than 10000 time chunks");
    }
}
