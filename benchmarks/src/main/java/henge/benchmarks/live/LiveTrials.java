package henge.benchmarks.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import henge.benchmarks.report.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/// The measurements of `./henge bench live`. Each prints a table, and fails on a wrong answer.
final class LiveTrials {
    private static final int BATCH_ROWS = 1_000;
    private static final int STEADY_ROWS_PER_SECOND = 5_000;
    private static final int STEADY_BATCH_ROWS = 50;
    private static final int TURNS = 10;

    private final JsonNode sql;
    private final Orders orders;
    private final Duration duration;
    private final PrintWriter out;
    private final Changes hengeChanges;

    /// Henge gave an answer that it should not have.
    static final class WrongAnswer extends RuntimeException {
        WrongAnswer(String query, List<String> given, List<String> expected) {
            super("WRONG " + query + ": " + given + ", and not " + expected);
        }
    }

    private interface Read {
        void run() throws SQLException;
    }

    /// @param duration of each measurement
    LiveTrials(Orders orders, Duration duration, PrintWriter out) throws IOException {
        this.sql = new TomlMapper().readTree(Resources.toString(Resources.getResource("workloads/live.toml"), UTF_8));
        this.orders = orders;
        this.duration = duration;
        this.out = out;
        hengeChanges = new Changes(orders);
    }

    private Map<String, String> section(String name) {
        Map<String, String> texts = new LinkedHashMap<>();
        sql.required(name).forEachEntry((key, text) -> texts.put(key, text.asString()));
        return texts;
    }

    /// Returns the seconds that the COPY took.
    double load(Database database, boolean isHenge) throws SQLException, IOException {
        database.execute(sql.required("table").asString());
        long start = System.nanoTime();
        database.copy(orders);
        double seconds = (System.nanoTime() - start) / 1e9;
        Map<String, String> views = section("views");
        if (isHenge) views.putAll(section("henge_views"));
        for (Map.Entry<String, String> view : views.entrySet())
            database.execute("CREATE MATERIALIZED VIEW " + view.getKey() + " AS " + view.getValue());
        if (!isHenge) for (String upkeep : List.of("VACUUM ANALYZE", "CHECKPOINT")) database.execute(upkeep);
        return seconds;
    }

    void weekQueries(Database henge, @Nullable Database postgres) throws SQLException {
        Table table = new Table("7 days from views, median ms", "henge", "postgres", "ratio");
        for (Map.Entry<String, String> query : section("week_queries").entrySet()) {
            for (boolean prepares : List.of(false, true)) {
                String text = query.getValue();
                if (postgres != null) check(text, henge.rows(text, prepares), postgres.rows(text, prepares));
                addPair(
                        table,
                        query.getKey() + (prepares ? ", prepared" : ""),
                        () -> henge.rows(text, prepares),
                        postgres == null ? null : () -> postgres.rows(text, prepares));
            }
        }
        out.println(table);
    }

    /// @param plain a connection on which views are off
    void tableQueries(Database henge, Database plain) throws SQLException {
        Table table = new Table("queries of the table, median ms", "with views", "without", "ratio");
        for (Map.Entry<String, String> query : section("table_queries").entrySet()) {
            String text = query.getValue();
            check(text, henge.rows(text, false), plain.rows(text, false));
            addPair(table, query.getKey(), () -> henge.rows(text, false), () -> plain.rows(text, false));
        }
        out.println(table);
    }

    /// The two take turns, and the first half of the turns warms them up.
    private void addPair(Table table, String title, Read first, @Nullable Read second) throws SQLException {
        List<Double> firsts = new ArrayList<>();
        List<Double> seconds = new ArrayList<>();
        for (int turn = 0; turn < TURNS; turn++) {
            if (turn == TURNS / 2) List.of(firsts, seconds).forEach(List::clear);
            firsts.addAll(times(List.of(first), duration.dividedBy(4 * TURNS)));
            seconds.addAll(
                    second == null ? List.of(Double.NaN) : times(List.of(second), duration.dividedBy(4 * TURNS)));
        }
        double own = Quantiles.median().compute(firsts);
        double other = Quantiles.median().compute(seconds);
        table.add(title, own, other, other / own);
    }

    /// Goes round the reads for so long, and at least once.
    private static List<Double> times(List<Read> reads, Duration time) throws SQLException {
        List<Double> millis = new ArrayList<>();
        for (long deadline = System.nanoTime() + time.toNanos();
                millis.size() < reads.size() || System.nanoTime() < deadline; ) {
            long start = System.nanoTime();
            reads.get(millis.size() % reads.size()).run();
            millis.add((System.nanoTime() - start) / 1e6);
        }
        return millis;
    }

    void readsUnderWrites(Database reader, Database writer) throws SQLException {
        List<Read> reads = section("week_queries").values().stream()
                .<Read>map(text -> () -> reader.rows(text, true))
                .toList();
        Table table = new Table("reading the views", "median ms", "p99 ms", "upserts/s");
        addSpread(table, "idle", times(reads, duration), 0);
        AtomicBoolean goesOn = new AtomicBoolean(true);
        try (ExecutorService pool = Executors.newSingleThreadExecutor()) {
            Future<Double> rate = pool.submit(() -> writeSteadily(writer, goesOn));
            List<Double> millis;
            try {
                times(reads, duration);
                millis = times(reads, duration.multipliedBy(3));
            } finally {
                goesOn.set(false);
            }
            addSpread(table, "under upserts", millis, requireNonNull(Futures.getUnchecked(rate)));
        }
        out.println(table);
    }

    private static void addSpread(Table table, String title, List<Double> millis, double rate) {
        table.add(
                title,
                Quantiles.median().compute(millis),
                Quantiles.percentiles().index(99).compute(millis),
                rate);
    }

    private double writeSteadily(Database writer, AtomicBoolean goesOn) throws SQLException {
        long start = System.nanoTime();
        long rows = 0;
        for (; goesOn.get(); rows += STEADY_BATCH_ROWS) {
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofNanos(start + rows * 1_000_000_000 / STEADY_ROWS_PER_SECOND - System.nanoTime()));
            writer.upsert(hengeChanges.next(STEADY_BATCH_ROWS));
        }
        return rows * 1e9 / (System.nanoTime() - start);
    }

    double upsertsPerSecond(Database database, boolean isHenge) throws SQLException {
        Changes changes = isHenge ? hengeChanges : new Changes(orders);
        List<Read> batch = List.of(() -> database.upsert(changes.next(BATCH_ROWS)));
        times(batch, duration);
        List<Double> millis = times(batch, duration.multipliedBy(2));
        return millis.size()
                * BATCH_ROWS
                * 1e3
                / millis.stream().mapToDouble(Double::doubleValue).sum();
    }

    /// After all the writes, no order is missing or doubled, and the views equal their queries.
    void checkAfterWrites(Database henge, Database plain) throws SQLException {
        String count = "SELECT count(*), max(order_id) + 1 FROM orders";
        check(count, henge.rows(count, false), Collections.nCopies(2, String.valueOf(hengeChanges.orderCount())));
        for (String text : section("week_queries").values())
            check(text, henge.rows(text, false), plain.rows(text, false));
    }

    private static void check(String query, List<String> given, List<String> expected) {
        if (!given.equals(expected)) throw new WrongAnswer(query, given, expected);
    }
}
