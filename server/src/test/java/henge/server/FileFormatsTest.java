package henge.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class FileFormatsTest extends ServerTestBase {
    private static final byte[] ROW = "{\"ts\": \"2024-01-01\", \"a\": \"x\"}\n".getBytes(UTF_8);

    public static Path parquet(Path file, String query, String codec) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet, COMPRESSION " + codec + ")");
        }
        return file;
    }

    private static byte[] zip(String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (String name : names) {
                out.putNextEntry(new ZipEntry(name));
                out.write(ROW);
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void compressedFilesAreKnownByTheirNames() throws IOException {
        write("packed/a.json.bz2", compress("bzip2"));
        write("packed/b.json.zst", Zstd.compress(ROW));
        write("packed/c.zip", zip("__MACOSX/._c", "c.json", "__MACOSX/._d"));
        server.ingest(new TaskSpec("packed")
                .io("inputSource: {type: 'local', filter: '*', baseDir: '" + directory.resolve("packed") + "'}"));
        assertThat(server.rows("SELECT a FROM packed")).containsExactly("x", "x", "x");
    }

    @Test
    void anArchiveThatWouldLoseRowsFails() throws IOException {
        assertThat(server.failure(new TaskSpec("t").file(write("two.zip", zip("a", "b")))))
                .contains("more than one file");
        byte[] two = zip("a", "b");
        int second = new String(two, ISO_8859_1).indexOf("PK\3\4", 1);
        assertThat(server.failure(new TaskSpec("t").file(write("cut.zip", Arrays.copyOf(two, second + 9)))))
                .startsWith("Cannot read");
        assertThat(server.failure(new TaskSpec("t").file(write("cut.zst", Arrays.copyOf(Zstd.compress(ROW), 20)))))
                .startsWith("Cannot read");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "zstd"})
    void everyMemberIsReadOrTheTaskFails(String codec) throws IOException {
        byte[] member = compress(codec);
        byte[] both = Bytes.concat(member, member);
        String name = "members." + codec.replace("bzip2", "bz2");
        server.ingest(new TaskSpec("members").file(write(name, both)));
        assertThat(server.rows("SELECT COUNT(*) FROM members")).containsExactly("2");
        for (byte[] damaged : List.of(
                Arrays.copyOf(both, member.length - 1),
                Arrays.copyOf(both, member.length + 1),
                Arrays.copyOf(both, member.length + 5),
                Bytes.concat(member, ROW, member))) {
            assertThat(server.failure(new TaskSpec("members").file(write(name, damaged))))
                    .startsWith("Cannot read");
        }
    }

    private static byte[] compress(String codec) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(codec, bytes)) {
            out.write(ROW);
        }
        return bytes.toByteArray();
    }

    @Test
    void parquetThatWouldLoseAColumnOrHasAnotherCodecSaysSo() throws IOException, SQLException {
        String query = "SELECT '2024-01-01' AS ts, 1 AS twin1, 2 AS twin2";
        Path file = parquet(directory.resolve("twins.parquet"), query, "uncompressed");
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace("twin2", "twin1"), ISO_8859_1);
        TaskSpec spec = new TaskSpec("twins").file(file).io("inputFormat: {type: 'parquet'}");
        assertThat(server.failure(spec)).contains("two columns named [twin1]");
        parquet(file, query, "brotli");
        assertThat(server.failure(spec)).contains("compressed with Brotli");
    }

    @Test
    void jqPicksItsFirstResult() {
        TaskSpec spec = new TaskSpec("jq").io("""
                inputFormat: {type: 'json', flattenSpec: {useFieldDiscovery: false, fields: [
                  {type: 'jq', name: 'first', expr: '.range[].n'}, {type: 'jq', name: 'total', expr: '[.range[].n] | add'}]}}""");
        server.ingest(spec.rows("{ts: '2024-01-01', range: [{n: 2}, {n: 3}]}"));
        assertThat(server.rows("SELECT \"first\", total FROM jq")).containsExactly("2|5");
        assertThat(server.failure(spec.rows("{ts: '2024-01-01', range: 1}"))).contains("line 1: the jq expression");
        spec.io("inputFormat: {type: 'json', flattenSpec: {fields: [{type: 'jq', name: 'a', expr: 'repeat(1)'}]}}");
        assertThat(server.post(spec).error(400)).contains("may not use repeat");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "zstd", "gzip", "lz4_raw"})
    void parquetKeepsItsTypes(String codec) throws SQLException {
        Path file = parquet(directory.resolve(codec + ".parquet"), """
                SELECT TIMESTAMP '2024-01-02 03:04:05.678' AS ts, DATE '1970-01-02' AS d, 12.34::DECIMAL(20, 2) AS price,
                  ['b', NULL, 'a'] AS tags, {'n': 1, 'l': [{'x': 'é'}]} AS nested, MAP {'k': 2} AS m,
                  4000000000::UINTEGER AS big, NULL::INTEGER AS missing, 'ab'::BLOB AS bytes FROM range(5000)""", codec);
        server.ingest(new TaskSpec(codec)
                .file(file)
                .io(
                        "inputFormat: {type: 'parquet', flattenSpec: {fields: [{type: 'path', name: 'x', expr: '$.nested.l[0].x'}]}}")
                .schema("timestampSpec: {column: 'ts'}, dimensionsSpec: {useSchemaDiscovery: true}"));
        assertThat(server.rows("SELECT __time, d, price, tags, nested, m, big, missing, bytes, x FROM " + codec))
                .hasSize(5000)
                .containsOnly(
                        "2024-01-02T03:04:05.678Z|86400000|12.34|[\"b\",null,\"a\"]|{\"n\":1,\"l\":[{\"x\":\"é\"}]}|{\"k\":2}|4000000000|null|YWI=|é");
    }

    /// A picked field makes the reader build an object for each row.
    @Test
    void parquetReadByColumnIsAsReadByRow() throws SQLException {
        Path file = parquet(directory.resolve("plain.parquet"), """
                SELECT TIMESTAMP '1969-12-31 23:59:59.999999' + to_microseconds(i * 501) AS ts, i, 0.5::DECIMAL(9, 2) AS unwanted,
                  nullif(i % 7 - 3, 0)::TINYINT AS small, DATE '1969-12-25' + (i % 14)::INT AS d, i % 2 = 0 AS flag,
                  (i / 7)::FLOAT AS f, i / 7 AS x, nullif(repeat('é', i % 4), 'é') AS s, ts::TIMESTAMP_NS AS nanos,
                  [NULL, [], ['a'], ['b', NULL, '']][1 + i % 4] AS tags, [[1.5, NULL], NULL, []][1 + i % 3]::DOUBLE[] AS reals
                FROM range(20000) AS numbers(i)""", "snappy");
        TaskSpec spec = new TaskSpec("by_column")
                .file(file)
                .io("inputFormat: {type: 'parquet'}")
                .schema(
                        "timestampSpec: {column: 'ts'}, dimensionsSpec: {useSchemaDiscovery: true, dimensionExclusions: ['unwanted']}");
        server.ingest(spec);
        server.ingest(
                spec.schema("dataSource: 'by_row'").io("inputFormat: {type: 'parquet', flattenSpec: {fields: ['i']}}"));

        String query = "SELECT __time, i, small, d, flag, f, x, s, nanos, tags, reals FROM %s ORDER BY i";
        assertThat(server.rows(query.formatted("by_column")))
                .hasSize(20_000)
                .isEqualTo(server.rows(query.formatted("by_row")));
    }

    @Test
    void parquetDecimalsKeepEveryDigit() throws SQLException {
        Path file = parquet(directory.resolve("digits.parquet"), """
                SELECT '2024-01-01' AS ts, d AS a, d AS b, d AS c
                FROM (SELECT 1234567890123456789.25::DECIMAL(30, 2) AS d)""", "snappy");
        server.ingest(new TaskSpec("digits")
                .file(file)
                .io("inputFormat: {type: 'parquet'}")
                .dimensions("'a', {name: 'b', type: 'long'}")
                .schema("metricsSpec: [{type: 'longSum', name: 'c', fieldName: 'c'}]"));
        assertThat(server.rows("SELECT a, b, c FROM digits"))
                .containsExactly("1234567890123456789.25|1234567890123456789|1234567890123456789");
    }

    @Test
    void aRegexTakesJavaCharacterClasses() {
        server.ingest(new TaskSpec("classes")
                .data("2024-01-01 ab1")
                .io("inputFormat: {type: 'regex', columns: ['ts', 'a'], pattern: '(.*) (\\\\p{Alnum}+)'}"));
        assertThat(server.rows("SELECT a FROM classes")).containsExactly("ab1");
    }

    @Test
    void parquetReadsOnlyWhatIsNamed() throws IOException, SQLException {
        Path file = parquet(
                directory.resolve("named.parquet"),
                "SELECT '2024-01-01' AS ts, INTERVAL 1 DAY AS gap, 7 AS amount",
                "snappy");
        TaskSpec spec = new TaskSpec("named").file(file).io("inputFormat: {type: 'parquet'}");
        assertThat(server.failure(spec)).contains("[gap] is an interval");
        assertThat(server.failure(spec.dimensions("'Amount'"))).contains("Did you mean 'amount'?");
        server.ingest(spec.dimensions("'amount'"));
        assertThat(server.rows("SELECT amount FROM named")).containsExactly("7");
        assertThat(server.failure(spec.file(write("text.parquet", ROW)))).contains("not Parquet");
    }

    @Test
    void sparseRowsLoadAndKeepTheirLines() {
        String rows = IntStream.range(0, 6_000)
                .mapToObj(row -> "{\"ts\":\"2024-01-01\",\"f" + row % 1900 + "\":\"x\"}\n")
                .collect(Collectors.joining());
        assertThat(server.failure(new TaskSpec("sparse").data(rows + "oops"))).contains("line 6001:");
        server.ingest(new TaskSpec("sparse").data(rows));
        assertThat(server.rows("SELECT COUNT(*), COUNT(f0), COUNT(f1899) FROM sparse"))
                .containsExactly("6000|4|3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Amount", "amont"})
    void aNearMissInAHeaderFails(String written) {
        TaskSpec spec = new TaskSpec("miss")
                .data("ts," + written + "\n2024-01-01,1")
                .io("inputFormat: {type: 'csv', findColumnsFromHeader: true}");
        String message = "it has no column [amount]. Did you mean '" + written + "'?";
        assertThat(server.failure(spec.dimensions("'amount'"))).endsWith(message);
        spec.dimensions("'absent'").schema("metricsSpec: [{type: 'longSum', name: 'total', fieldName: 'amount'}]");
        assertThat(server.failure(spec)).endsWith(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{type: 'json'}", "{type: 'json', flattenSpec: {}}"})
    void halfACharacterIsABadValue(String format) {
        TaskSpec spec = new TaskSpec("half")
                .io("inputFormat: " + format)
                .dimensions("'a', 'b'")
                .data(
                        "{\"ts\": \"2024-01-01\", \"a\": \"x\\ud83c\", \"b\": \"y\"}\n{\"ts\": \"2024-01-02\", \"unused\": \"\\ud83c\", \"a\": \"z\"}");
        assertThat(server.failure(spec)).contains("line 1: the value for [a] holds half of a surrogate pair");
        server.ingest(spec.allowingBadRows(1));
        assertThat(server.rows("SELECT a, b FROM half ORDER BY __time")).containsExactly("null|y", "z|null");
    }
}
