package henge.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import henge.server.FileFormatsTest;
import henge.server.ServerTestBase;
import henge.server.TaskSpec;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTest extends ServerTestBase {
    /// Standard output if it succeeds, and otherwise standard error.
    private String load(int expectedExit, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.commandLine(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of("load", "--url", server.uri()), Stream.of(arguments))
                        .map(Object::toString)
                        .toArray(String[]::new));
        assertThat(exit).as(err.toString()).isEqualTo(expectedExit);
        return (exit == 0 ? out : err).toString();
    }

    private Path file(String name, String text) throws IOException {
        return write(name, text.getBytes(UTF_8));
    }

    private List<String> loaded(String text, Object... flags) throws IOException {
        load(
                0,
                Stream.concat(Stream.of("--replace", file("t", text)), Stream.of(flags))
                        .toArray());
        return server.rows("SELECT * FROM t ORDER BY __time");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "day,code,price\n2024-01-31,00123,1234.5\n2024-02-01,7,2\n",
                "order_date, code, price\n45322, 00123, 1234.5\n45323, 7, 2\n",
                "\uFEFFday,code,price\r\n\r\n2024-01-31,00123,\"1,234.5\"\r\n,,\r\n2024-02-01,7,2",
                "Sales;;\nPrinted;today;\n\nday;code;price\n31.01.2024;00123;1.234,5\n01.02.2024;7;2\n",
                "day\tcode\tprice\n1/31/24\t00123\t1234.5\nday\tcode\tprice\n2/1/24\t7\t2\n",
                "[\n {\n  \"day\": \"Jan 31, 2024\",\n  \"code\": \"00123\",\n  \"price\": 1234.5\n },\n {\"day\": \"1 February 2024\", \"code\": 7, \"price\": 2}\n]",
                "{\"count\": 2, \"data\": [{\"day\": 20240131, \"code\": \"00123\", \"price\": 1234.5}, {\"day\": 20240201, \"code\": 7, \"price\": 2}]}",
                "{\"ts\": 1706659200, \"code\": \"00123\", \"price\": 1234.5}\n{\"ts\": 1706745600000, \"code\": 7, \"price\": 2}\n"
            })
    void aFileAsPeopleSaveItLoadsAsACleanOne(String text) throws IOException {
        assertThat(loaded(text))
                .containsExactly("2024-01-31T00:00:00.000Z|00123|1234.5", "2024-02-01T00:00:00.000Z|7|2.0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-31 13:05",
                "1/31/2024 1:05 PM",
                "Wed, 31 Jan 2024 12:05:00 GMT",
                "2024/01/31 14:05:00 +0200",
                "2024-01-31 07:05:00 EST",
                "Jan 31, 2024 4:05 a.m. PST",
                "2024-01-31 13:05:00 CET",
                "2024-01-31 07:05:00 -0500 (EST)",
                "2024-01-31 17:35 GMT+5:30",
                "2024-01-31 21:05 Asia/Tokyo",
                "2024-01-31T13:05:00+01:00[Europe/Paris]",
                "31-Jan-24 13:05"
            })
    void aTimeIsInTheGivenZoneUnlessItStatesOne(String time) throws IOException {
        assertThat(loaded("when,n\n\"" + time + "\",1", "--time-zone", "Europe/Paris"))
                .containsExactly("2024-01-31T12:05:00.000Z|1");
    }

    @Test
    void whatIsAmbiguousIsRefusedWithItsFlag() throws IOException {
        String text = "day;n\n01/02/2024;1,234\n";
        assertThat(load(1, file("t", text))).contains("\"01/02/2024\"", "line 2", "--date-order");
        assertThat(load(1, file("t", text), "--date-order", "dmy")).contains("\"1,234\"", "--decimal");
        assertThat(loaded(text, "--date-order", "dmy", "--decimal", "comma"))
                .containsExactly("2024-02-01T00:00:00.000Z|1.234");
        assertThat(loaded(text, "--date-order", "mdy", "--decimal", "point"))
                .containsExactly("2024-01-02T00:00:00.000Z|1234");
        assertThat(load(1, file("t", "tea,1\nrum,2"))).contains("--columns");
        assertThat(loaded("tea,1", "--columns", "item,n")).containsExactly("1970-01-01T00:00:00.000Z|tea|1");
    }

    @Test
    void idsAreNotTimesAndAccountantsNegativesAreNumbers() throws IOException {
        assertThat(loaded("created_by,a,b\n1706659200,(1.5),2-"))
                .containsExactly("1970-01-01T00:00:00.000Z|1706659200|-1.5|-2");
    }

    @Test
    void addressesVersionsAndDurationsStayWhatTheyAre() throws IOException {
        assertThat(loaded("ip,kg,version,response_time\n192.168.100.200,1.250,1.2.10,123456789"))
                .containsExactly("1970-01-01T00:00:00.000Z|192.168.100.200|1.25|1.2.10|123456789");
    }

    @Test
    void weakEvidenceIsRefusedWithItsFlag() throws IOException {
        assertThat(load(1, file("t", "kg,ids\n1.250,\"3,7\""))).contains("[kg]", "--decimal");
        assertThat(load(1, file("t", "a,b\nx,1"), "--date-order", "dmy")).contains("--time-column");
    }

    @Test
    void aTimeThatCannotBeReadIsNeverPassedOver() throws IOException {
        String central = "when,n\n2024-01-31 10:00:00 CST,1";
        assertThat(load(1, file("t", central))).contains("[when]", "--time-zone");
        assertThat(loaded(central, "--time-zone", "America/Chicago")).containsExactly("2024-01-31T16:00:00.000Z|1");
        assertThat(loaded(central, "--time-zone", "Asia/Shanghai")).containsExactly("2024-01-31T02:00:00.000Z|1");
        for (String time : List.of("2024-01-31 10h00", "Wed Jan 31 10:00:00 2024", "31 janvier 2024 10:00")) {
            assertThat(load(1, file("t", "when,n\n" + time + ",1"))).contains(time, "--time-format");
        }
    }

    @Test
    void ofTwoTimesOneMustBeChosen() throws IOException {
        String text = "ship_date,order_date\n2024-02-01,2024-01-31";
        assertThat(load(1, file("t", text))).contains("[ship_date, order_date]", "--time-column");
        assertThat(loaded(text, "--time-column", "order_date")).containsExactly("2024-01-31T00:00:00.000Z|2024-02-01");
        assertThat(loaded(text.replace("order_date", "date"))).containsExactly("2024-01-31T00:00:00.000Z|2024-02-01");
    }

    @Test
    void anExponentAmongWholeNumbersIsACode() throws IOException {
        assertThat(loaded("code,x,y\n1234,1.5,1e-3\n12E3,12E3,-0.25"))
                .containsExactly(
                        "1970-01-01T00:00:00.000Z|1234|1.5|0.001", "1970-01-01T00:00:00.000Z|12E3|12000.0|-0.25");
    }

    @Test
    void aLongNumberAmongFractionsKeepsItsDigits() throws IOException {
        assertThat(loaded("id,v\n9007199254740993,1\n1.5,2"))
                .containsExactly("1970-01-01T00:00:00.000Z|9007199254740993|1", "1970-01-01T00:00:00.000Z|1.5|2");
    }

    @Test
    void infinityAndASpreadsheetsErrorsLeaveAColumnNumbers() throws IOException {
        loaded("x\n-inf\n#DIV/0!\n9.5\n10");
        assertThat(server.rows("SELECT MIN(x), MAX(x), COUNT(x) FROM t")).containsExactly("-Infinity|10.0|3");
    }

    @Test
    void theSummaryShowsWhatIsStoredAndWhy() throws IOException {
        assertThat(load(0, "--dry-run", file("t", "ts,code\n2024-01-31T10:00:00.123456,007")))
                .contains("10:00:00.123Z to", "code: VARCHAR, because of \"007\"");
    }

    @Test
    void anObjectThatMayWrapRowsNeedsItsFlag() throws IOException {
        String order = "{\"id\": 1, \"reply\": {\"items\": [{\"n\": 2}, {\"n\": 3}]}}";
        assertThat(load(1, file("t", order))).contains("--rows 'reply.items'");
        assertThat(loaded(order + order, "--rows", "reply.items")).hasSize(4).contains("1970-01-01T00:00:00.000Z|3");
        assertThat(loaded(order, "--rows", ".")).hasSize(1);
        assertThat(load(0, file("one.jsonl", order))).contains("Loaded 1 row ");
        assertThat(load(1, file("t", order), "--rows", "data")).contains("no array [data]");
        assertThat(load(1, file("t", "{\"count\": 0, \"data\": []}"))).contains("no rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Sales,North\n", "Sales report,2024\n", "Sales,North\nPrinted by,Ann\n\n"})
    void aTitleAsWideAsTheTableIsRefusedWithItsFlag(String title) throws IOException {
        String text = title + "name,qty\na,1";
        long lines = title.lines().count();
        assertThat(load(1, file("t", text))).contains("\"qty\"", "--skip-lines " + lines + " if it is");
        assertThat(loaded(text, "--skip-lines", lines)).containsExactly("1970-01-01T00:00:00.000Z|a|1");
    }

    @Test
    void anAppendKeepsNumbersNumbers() throws IOException {
        load(0, file("tips.csv", "date,tip\n2024-01-01,9\n2024-01-02,10"));
        load(0, file("tips.csv", "date,tip,x\n2024-02-01,,a"));
        assertThat(load(1, file("tips.csv", "date,tip\n2024-03-01,cash"))).contains("[tip]", "--text");
        assertThat(server.rows("SELECT MAX(tip) FROM tips")).containsExactly("10");
        load(0, file("tips.csv", "date,tip\n2024-03-01,cash"), "--text", "tip");
        assertThat(server.rows("SELECT MAX(tip) FROM tips")).containsExactly("cash");
    }

    @Test
    void jsonMayBendItsSyntax() throws IOException {
        assertThat(loaded("// Readings\n[{\"x\": NaN, \"y\": true,},]"))
                .containsExactly("1970-01-01T00:00:00.000Z|NaN|1");
    }

    @Test
    void aBadFileLoadsNothing() throws IOException {
        Path good = file("nothing.csv", "day,n\n2024-01-01,1\n2024-01-02,1");
        assertThat(load(1, good, file("a.csv", "day,n\n2024-02-30,1"))).contains("\"2024-02-30\"", "a.csv, line 2");
        assertThat(load(1, good, file("b.csv", "day,n\n2024-01-01,1\n,2"))).contains("b.csv: line 3 has no time");
        assertThat(load(1, good, file("c.json", "{}\n{"))).contains("c.json: it is not valid JSON at line 2");
        assertThat(load(1, file("d.csv", "a\nb,c"), "--columns", "x")).contains("line 2 has more fields");
        assertThat(load(1, file("e.csv", "a,b\nx,1\nx,1\nx,1,2"))).contains("line 4", "--delimiter");
        assertThat(load(1, write("f.csv.gz", Arrays.copyOf(gzip("a,b\nx,1"), 14))))
                .contains("f.csv.gz: it is cut short");
        assertThat(load(1, good, "--text", "m")).contains("no column [m]");
        assertThat(load(0, good, "--dry-run")).contains("Would load 2 rows");
        assertThat(server.sql("SELECT * FROM nothing", "").status()).isEqualTo(400);
    }

    @Test
    void anotherEncodingMustBeNamed() throws IOException {
        Path file = write("latin.csv", "name,n\ncafé,1".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(load(1, file)).contains("--encoding");
        String late = "{}\n".repeat(9_000) + "{\"name\": \"café\"}";
        assertThat(load(1, write("late.json", late.getBytes(StandardCharsets.ISO_8859_1))))
                .contains("--encoding");
        load(0, file, "--encoding", "windows-1252");
        assertThat(server.rows("SELECT name FROM latin")).containsExactly("café");
    }

    @Test
    void itAppendsAndSaysWhatItDid() throws IOException {
        Path file = write("orders.csv.gz", gzip("n,items\nN/A,tea+rum\n2,tea\n"));
        assertThat(load(0, file, "--list-delimiter", "+").lines())
                .containsExactly(
                        file + ": CSV split at ','",
                        "  __time: 1970-01-01, as no column is taken for the time",
                        "  n: BIGINT, with 1 such as N/A as null",
                        "  items: VARCHAR, multi-value",
                        "Loaded 2 rows into orders");
        load(0, file, "--list-delimiter", "+");
        assertThat(server.rows("SELECT items, COUNT(*), SUM(n) FROM orders GROUP BY 1 ORDER BY 1"))
                .containsExactly("rum|2|null", "tea|4|4");
        assertThat(directory.resolve("data/uploads")).isEmptyDirectory();
    }

    @Test
    void aLargeFileGoesInPieces() throws IOException {
        load(0, file("large.csv", "n,text\n" + ("1," + "x".repeat(1000) + "\n").repeat(9_000)));
        assertThat(server.rows("SELECT SUM(n) FROM \"large\"")).containsExactly("9000");
    }

    @Test
    void parquetBringsItsTime() throws SQLException {
        load(
                0,
                FileFormatsTest.parquet(
                        directory.resolve("p.parquet"),
                        "SELECT ['b', 'a'] AS tags, DATE '2024-01-31' AS sold, [1, 2] AS sizes",
                        "snappy"));
        assertThat(server.rows("SELECT * FROM p")).containsExactly("2024-01-31T00:00:00.000Z|[\"b\",\"a\"]|[1,2]");
    }

    @Test
    void aDecimalTooLongForADoubleIsText() throws SQLException {
        String query = "SELECT DATE '2024-01-31' AS sold, 1234567890123456789.25::DECIMAL(30, 2) AS price";
        assertThat(load(0, FileFormatsTest.parquet(directory.resolve("digits.parquet"), query, "snappy")))
                .contains("price: VARCHAR");
        assertThat(server.rows("SELECT price FROM digits")).containsExactly("1234567890123456789.25");
    }

    @Test
    void aDatasourceIsCopiedWithItsListsAndMetrics() {
        server.ingest(
                new TaskSpec("original")
                        .rows(
                                "{ts: '2024-01-01', tags: ['b', 'a', 'b'], n: 1, sizes: [1]}",
                                "{ts: '2024-01-01', tags: ['b', 'a', 'b'], n: 5, sizes: [1]}",
                                "{ts: '2025-01-01', n: 2, doc: {a: 1}}")
                        .dimensions(
                                "{name: 'tags', multiValueHandling: 'ARRAY'}, {name: 'sizes', type: 'auto'}, {name: 'doc', type: 'json'}")
                        .schema(
                                "metricsSpec: [{type: 'count', name: 'visits'}, {type: 'longMax', name: 'most', fieldName: 'n'}]"));
        assertThat(load(0, "--from-druid", server.uri(), "original", "--table", "copy"))
                .contains("most: LONG, a longMax metric", "Loaded 2 rows into copy");
        assertThat(server.rows("SELECT * FROM copy ORDER BY __time"))
                .isEqualTo(server.rows("SELECT * FROM original ORDER BY __time"));
        assertThat(load(1, "--from-druid", server.uri(), "absent")).contains("[absent]");
    }
}
