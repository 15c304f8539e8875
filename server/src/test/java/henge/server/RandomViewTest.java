package henge.server;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import henge.query.time.Timestamps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Random writes, seals, merges and restarts, under views of every shape. After each step the table must equal a
/// model of it, and each view, and each query that one covers, must give what it gives with views off.
///
/// `-Dhenge.seeds=N` runs more of them.
class RandomViewTest {
    private static final int STEPS = 25;
    private static final long START = Timestamps.parse("2024-03-08");
    private static final int MINUTES = 4 * 24 * 60;

    private static final List<String> VIEWS = List.of(
            "minutely AS SELECT DATE_TRUNC('minute', at) AS m, SUM(paid) AS paid, COUNT(*) AS n FROM t GROUP BY 1",
            "hourly AS SELECT DATE_TRUNC('hour', m) AS h, SUM(paid) AS paid, SUM(n) AS n FROM minutely GROUP BY 1",
            "daily AS SELECT DATE_TRUNC('day', h) AS d, SUM(paid) AS paid, MAX(n) AS busiest FROM hourly GROUP BY 1",
            "buyers AS SELECT DATE_TRUNC('day', at) AS d, COUNT(DISTINCT buyer) AS n FROM t GROUP BY 1",
            """
            shops AS SELECT shop, DATE_TRUNC('hour', at) AS h, COUNT(*) AS n, SUM(paid) AS paid, AVG(paid) AS mean, SUM(buyer) AS b,
              MIN(paid) AS least, COUNT(DISTINCT buyer) AS buyers, ROUND(VAR_POP(buyer), 4) AS spread
            FROM t WHERE buyer <> 3 GROUP BY 1, 2""",
            "mix AS SELECT shop, h, paid / SUM(paid) OVER (PARTITION BY h) AS share FROM shops",
            "drops AS SELECT shop, h FROM shops WHERE n < LAG(n) OVER (PARTITION BY shop ORDER BY h)",
            "totals AS SELECT COUNT(*) AS n, SUM(paid) AS paid, MAX(shop) AS top, COUNT(DISTINCT shop) AS shops FROM t",
            "large AS SELECT shop, SUM(paid) AS paid FROM t GROUP BY 1 HAVING COUNT(*) > 3",
            "local AS SELECT TIME_FLOOR(at, 'P1D', NULL, 'America/New_York') AS d, COUNT(DISTINCT buyer) AS b, COUNT(*) AS n FROM t GROUP BY 1",
            "monthly AS SELECT DATE_TRUNC('month', at) AS m, shop, COUNT(buyer) AS n FROM t GROUP BY 1, 2",
            "tagged AS SELECT ARRAY_TO_MV(tags) AS tag, shop, COUNT(*) AS n FROM t GROUP BY 1, 2",
            "elements AS SELECT e, COUNT(*) AS n FROM t, UNNEST(tags) AS u(e) WHERE e <> 'x' GROUP BY 1",
            "ratios AS SELECT shop, SUM(100 / buyer) AS r FROM t GROUP BY 1",
            "recent AS SELECT shop, COUNT(*) AS n FROM t WHERE at > CURRENT_TIMESTAMP - INTERVAL '2' DAY GROUP BY 1",
            "joined AS SELECT large.shop, COUNT(*) AS n FROM t JOIN large ON t.shop = large.shop GROUP BY 1",
            "firsts AS SELECT id, paid FROM t WHERE id < 5");

    /// `$` stands for a random condition on the time.
    private static final List<String> QUERIES = List.of(
            "SELECT SUM(paid), COUNT(*) FROM t WHERE $at",
            "SELECT SUM(paid) FROM daily WHERE $d",
            "SELECT SUM(n) FROM buyers WHERE $d",
            "SELECT DATE_TRUNC('day', at), COUNT(DISTINCT buyer) FROM t WHERE $at GROUP BY 1",
            "SELECT UPPER(shop), AVG(paid), SUM(buyer) FILTER (WHERE shop = 'b') FROM t WHERE buyer <> 3 AND $at GROUP BY 1",
            "SELECT TIME_FLOOR(at, 'P1D', NULL, 'Asia/Kolkata'), SUM(paid) FROM t WHERE buyer <> 3 AND shop > 'a' GROUP BY 1",
            "SELECT DATE_TRUNC('hour', at), shop, COUNT(DISTINCT buyer) FROM t WHERE buyer <> 3 AND $at GROUP BY 1, 2",
            "SELECT * FROM mix WHERE shop = 'a' AND $h",
            "SELECT shop, COUNT(*) FROM t GROUP BY 1",
            "SELECT ARRAY_TO_MV(tags), COUNT(*) FROM t WHERE $at GROUP BY 1",
            "SELECT shop, SUM(100 / buyer) FROM t GROUP BY 1");

    @TempDir
    Path directory;

    private final Map<Integer, Row> model = new HashMap<>();
    private TestServer server;
    private Random random;
    private int ids;

    private record Row(Long minute, int buyer) {}

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("henge.seeds", 4));
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    /// Every other seed writes enough for days to get segments, and for writers to seal their own rows.
    @ParameterizedTest
    @MethodSource("seeds")
    void eachViewEqualsItsQuery(int seed) throws IOException {
        random = new Random(seed);
        ids = seed % 2 == 0 ? 60 : 50_000;
        start();
        server.rows(
                "CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP, shop VARCHAR, buyer INT, paid NUMERIC, tags VARCHAR[])");
        VIEWS.forEach(view -> server.rows("CREATE MATERIALIZED VIEW " + view));
        int plansWithViews = 0;
        for (int step = 0; step < STEPS; step++) {
            String done = step();
            checkTable(done);
            for (String view : VIEWS) check("SELECT * FROM " + view.substring(0, view.indexOf(' ')), done);
            for (String query : QUERIES) {
                String sql = withRange(query);
                check(sql, done);
                if (server.rows("EXPLAIN " + sql).getFirst().contains("Scan view ")) plansWithViews++;
            }
        }
        assertThat(plansWithViews).isGreaterThan(STEPS);
    }

    private void start() throws IOException {
        server = TestServer.start(directory, 96 << 20);
    }

    private String step() throws IOException {
        int remainder = random.nextInt(7);
        switch (model.isEmpty() ? 0 : random.nextInt(10)) {
            case 0, 1 -> insert(ids / 2, false);
            case 2 -> insert(1 + random.nextInt(4), random.nextBoolean());
            case 3 -> {
                model.keySet().removeIf(id -> id % 7 == remainder && id % 3 == 0);
                server.rows("DELETE FROM t WHERE id % 7 = " + remainder + " AND id % 3 = 0");
            }
            case 4 -> {
                model.replaceAll((id, row) -> id % 7 == remainder
                        ? new Row(row.minute == null ? null : row.minute + 600, row.buyer + 1)
                        : row);
                server.rows("UPDATE t SET at = at + INTERVAL '10' HOUR, buyer = buyer + 1 WHERE id % 7 = " + remainder);
            }
            case 5 -> {
                server.close();
                start();
                return "a restart";
            }
            default -> {
                server.settle(random.nextBoolean());
                return "settling";
            }
        }
        return "a write";
    }

    private void insert(int count, boolean keepsExisting) {
        List<String> rows = new ArrayList<>();
        // Some inserts are of one day, and others of all.
        int span = random.nextBoolean() ? MINUTES : 24 * 60;
        int first = span == MINUTES ? 0 : span * random.nextInt(4);
        for (int i = 0; i < count; i++) {
            int id = random.nextInt(ids);
            Row row = new Row(
                    random.nextInt(ids) == 0 ? null : (long) first + random.nextInt(span), random.nextInt(ids / 3));
            if (!keepsExisting || !model.containsKey(id)) model.put(id, row);
            rows.add("(%d, %s, %s, %d, %s, %s)"
                    .formatted(
                            id,
                            row.minute == null ? "NULL" : time(row.minute),
                            pick("'a'", "'b'", "'c'", "NULL"),
                            row.buyer,
                            pick("1", "2.5", "0.25", "-3.10", "NULL"),
                            pick("ARRAY['x']", "ARRAY['x', 'y']", "ARRAY['z', 'z']", "NULL")));
        }
        for (List<String> some : Iterables.partition(rows, 3_000)) {
            server.rows("INSERT INTO t VALUES " + String.join(",", some)
                    + (keepsExisting ? " ON CONFLICT DO NOTHING" : ""));
        }
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String time(long minute) {
        return "'" + Timestamps.format(START + minute * Timestamps.MICROS_PER_MINUTE) + "'";
    }

    private String withRange(String query) {
        int unit = List.of(1, 60, 24 * 60).get(random.nextInt(3));
        long from = (long) unit * random.nextInt(MINUTES / 2 / unit);
        long to = from + (long) unit * random.nextInt(MINUTES / unit);
        return query.replaceAll(
                "\\$(\\w+)",
                pick(
                        "$1 >= " + time(from),
                        "$1 < " + time(to),
                        "$1 >= " + time(from) + " AND $1 < " + time(to),
                        "$1 BETWEEN " + time(from) + " AND " + time(to)));
    }

    private void checkTable(String done) {
        long sum = model.entrySet().stream()
                .mapToLong(it ->
                        (it.getKey() + 1L) * (it.getValue().buyer + requireNonNullElse(it.getValue().minute, -1L)))
                .sum();
        assertThat(server.rows(
                        "SELECT COUNT(*), COUNT(DISTINCT id), COALESCE(SUM((id + 1) * (buyer + COALESCE(TIMESTAMPDIFF(MINUTE, TIMESTAMP "
                                + time(0) + ", at), -1))), 0) FROM t"))
                .as("after %s", done)
                .containsExactly(model.size() + "|" + model.size() + "|" + sum);
    }

    private void check(String sql, String done) {
        String now = time(random.nextInt(MINUTES));
        assertThat(answer(sql, now, true)).as("%s, after %s", sql, done).isEqualTo(answer(sql, now, false));
    }

    /// Its rows, or its error.
    private List<String> answer(String sql, String now, boolean usesViews) {
        Api.Reply reply = server.sql(
                sql, "resultFormat: 'csv', context: {sqlCurrentTimestamp: " + now + ", useViews: " + usesViews + "}");
        if (reply.status() != 200) assertThat(reply.error(400)).as(sql).isEqualTo("Division by zero");
        return reply.body().lines().sorted().toList();
    }
}
