package henge.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.math.IntMath;
import com.google.common.util.concurrent.Futures;
import henge.ingest.Store;
import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Change;
import henge.ingest.catalog.Timeline;
import henge.ingest.input.AddressGuard;
import henge.ingest.live.Transaction;
import henge.query.Engine;
import henge.query.QueryException;
import henge.query.druid.Spec;
import henge.query.sql.SqlCall;
import henge.query.sql.SqlOptions;
import henge.query.time.Interval;
import henge.segment.vector.Batch;
import henge.segment.vector.Vectors;
import henge.server.broker.Broker;
import henge.server.broker.RunningQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Writers that meet, through the broker as the PostgreSQL port uses it.
class TransactionTest {
    @TempDir
    Path directory;

    private final Engine engine = new Engine(2, 256 << 20);
    private Store store;
    private Broker broker;

    @BeforeEach
    void createTables() throws IOException {
        open();
        run("CREATE TABLE a (id INT PRIMARY KEY, n BIGINT)");
        run("CREATE TABLE b (id INT PRIMARY KEY, n BIGINT)");
    }

    private void open() throws IOException {
        store = new Store(directory, List.of(), new AddressGuard(List.of()), engine, 32 << 20);
        broker = new Broker(engine, store);
    }

    private void restart() throws IOException {
        store.close();
        open();
    }

    @AfterEach
    void close() throws IOException {
        store.close();
        engine.close();
    }

    private List<Object> run(String sql) {
        return run(null, sql);
    }

    /// The last column of each row.
    private List<Object> run(Transaction transaction, String sql) {
        Broker.Request request = new Broker.Request("test", sql, Duration.ofMinutes(2), true, transaction);
        try (RunningQuery query = broker.start(request, SqlCall.of(sql, List.of(), SqlOptions.fromContext(Map.of())))) {
            List<Object> values = new ArrayList<>();
            for (Batch batch = query.next(); batch != null; batch = query.next())
                values.addAll(Vectors.toList(batch.column(batch.width() - 1)));
            return values;
        }
    }

    /// Inserts the ids from 0 up to ten to the power of `digits`.
    private static String many(String table, int digits) {
        return "INSERT INTO " + table + " WITH d(x) AS (VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9) SELECT "
                + IntStream.range(0, digits)
                        .mapToObj(i -> "d" + i + ".x * " + IntMath.pow(10, i))
                        .collect(Collectors.joining(" + "))
                + ", 1 FROM "
                + IntStream.range(0, digits).mapToObj(i -> "d d" + i).collect(Collectors.joining(", "));
    }

    private long segmentFiles() throws IOException {
        try (Stream<Path> files = Files.walk(directory.resolve("segments"))) {
            return files.filter(Files::isRegularFile).count();
        }
    }

    @Test
    void writesAreSeenByTheirTransactionAtOnceAndByOthersTogether() throws IOException {
        try (Transaction own = broker.begin()) {
            run(own, "INSERT INTO a VALUES (1, 1)");
            run(own, "CREATE TABLE c AS SELECT * FROM a");
            run(own, "CREATE MATERIALIZED VIEW v AS SELECT SUM(n) FROM c");
            assertThat(run(own, "SELECT * FROM v")).containsExactly(1L);
            assertThat(run("SELECT n FROM a")).isEmpty();
            assertThatThrownBy(() -> run("SELECT * FROM v")).hasMessageContaining("no table 'v'");
            own.commit(() -> {});
        }
        restart();
        assertThat(run("SELECT * FROM a, v")).containsExactly(1L);
    }

    @Test
    void aTransactionThatIsNotCommittedLeavesNothing() throws IOException {
        run("INSERT INTO b VALUES (1, 1)");
        try (Transaction own = broker.begin()) {
            run(own, many("a", 6));
            run(own, "DROP TABLE b");
            assertThat(segmentFiles()).isPositive();
            assertThat(run(own, "SELECT COUNT(*) FROM a")).containsExactly(1_000_000L);
        }
        assertThat(run("SELECT COUNT(*) FROM a UNION ALL SELECT COUNT(*) FROM b"))
                .containsExactly(0L, 1L);
        assertThat(segmentFiles()).isZero();
    }

    @Test
    void anOpenInsertHoldsUpNoOtherAndTheLaterCommitWins() {
        try (Transaction own = broker.begin()) {
            run(own, "INSERT INTO a VALUES (1, 1), (2, 1)");
            assertThat(run(own, "SELECT SUM(n) FROM a")).containsExactly(2L);
            run("INSERT INTO a VALUES (2, 10), (3, 100)");
            assertThat(run(own, "SELECT SUM(n) FROM a")).containsExactly(102L);
            own.commit(() -> {});
        }
        assertThat(run("SELECT n FROM a ORDER BY id")).containsExactly(1L, 1L, 100L);
    }

    @Test
    void anInsertIntoATableThatChangedMeanwhileIsRefused() {
        try (Transaction own = broker.begin()) {
            run(own, "INSERT INTO a VALUES (1, 1)");
            run("ALTER TABLE a ADD COLUMN needed INT NOT NULL");
            assertThatThrownBy(() -> own.commit(() -> {})).hasMessageContaining("was altered or dropped");
        }
        assertThat(run("SELECT n FROM a")).isEmpty();
    }

    @Test
    void aSavepointUndoesWhatFollowedIt() {
        try (Transaction own = broker.begin()) {
            run(own, "INSERT INTO a VALUES (1, 1)");
            Runnable undo = own.savepoint();
            run(own, "INSERT INTO a VALUES (2, 2)");
            run(own, "UPDATE a SET n = 9");
            run(own, "TRUNCATE b");
            undo.run();
            run(own, "INSERT INTO a VALUES (3, 3)");
            own.commit(() -> {});
        }
        assertThat(run("SELECT n FROM a ORDER BY id")).containsExactly(1L, 3L);
    }

    @Test
    void oneOfTwoTransactionsThatWaitForEachOtherFails() {
        CyclicBarrier bothHaveOne = new CyclicBarrier(2);
        List<Callable<String>> writers = Stream.of("ab", "ba")
                .<Callable<String>>map(order -> () -> {
                    try (Transaction own = broker.begin()) {
                        run(own, "DELETE FROM " + order.charAt(0));
                        bothHaveOne.await();
                        run(own, "DELETE FROM " + order.charAt(1));
                        return "done";
                    } catch (QueryException e) {
                        return e.state().name();
                    }
                })
                .toList();
        assertThat(together(writers)).containsExactlyInAnyOrder("done", "DEADLOCK");
    }

    @Test
    void noUpdateIsLostAmongWritersSealsAndMerges() throws IOException {
        run(many("a", 4));
        List<Callable<Object>> workers = new ArrayList<>();
        for (String sql : List.of(
                "UPDATE a SET n = n + 1 WHERE id = %d",
                "UPDATE a SET n = n + 1 WHERE id IN (%d, -1)",
                "INSERT INTO a VALUES (%d, 1) ON CONFLICT (id) DO UPDATE SET n = a.n + 1",
                "INSERT INTO b VALUES (%d, 1)",
                "INSERT INTO b VALUES (1000 + %d, 1)")) {
            workers.add(() -> IntStream.range(0, 200)
                    .mapToObj(id -> run(sql.formatted(id)))
                    .toList());
        }
        workers.add(() -> {
            for (int round = 0; round < 30; round++) {
                store.live().trySeal("a");
                store.live().compact(round % 2 == 0 ? "a" : "b", () -> {});
            }
            return "done";
        });
        together(workers);
        String totals = "SELECT COUNT(*) FROM a UNION ALL SELECT SUM(n) FROM a UNION ALL SELECT SUM(n) FROM b";
        assertThat(run(totals)).containsExactly(10_000L, 10_600L, 400L);
        restart();
        assertThat(run(totals)).containsExactly(10_000L, 10_600L, 400L);
    }

    @Test
    void anUpdateLargerThanMemoryMeetsEachRowOnce() throws IOException {
        run(many("a", 6));
        run("INSERT INTO a VALUES (-1, 1)");
        assertThat(run("UPDATE a SET n = n + 1")).containsExactly(1_000_001L);
        store.live().compact("a", () -> {});
        restart();
        assertThat(run("SELECT SUM(n) FROM a")).containsExactly(2_000_002L);
        assertThat(run("SELECT SUM(num_rows) FROM sys.segments")).containsExactly(1_000_001L);
        assertThat(run("SELECT COUNT(*) FROM sys.segments")).containsExactly(segmentFiles());
    }

    @Test
    void aReplacementSparesTheRowsThatWereWrittenAfterItBegan() throws IOException {
        String task = store.tasks()
                .submit(Spec.parse(new TaskSpec("t")
                        .rows("{ts: '2024-01-01', who: 'old'}")
                        .toString()
                        .getBytes(UTF_8)));
        Api.until(() -> store.tasks().status(task).orElseThrow().state().hasEnded());
        run("INSERT INTO t VALUES ('2024-01-01', 'before')");
        try (Catalog.Pin start = store.live().pin("t", () -> {})) {
            run("INSERT INTO t VALUES ('2024-01-01', 'sealed')");
            store.live().seal("t");
            run("INSERT INTO t VALUES ('2024-01-01', 'in the tail')");
            Change emptying = new Change(List.of(Interval.ETERNITY), List.of());
            assertThat(new Timeline(store.catalog()).commit("t", emptying, start.tables(), () -> {}, _ -> {}))
                    .isTrue();
        }
        assertThat(run("SELECT who FROM t ORDER BY 1")).containsExactly("in the tail", "sealed");
    }

    @Test
    void aDeletedRowDoesNotComeBackWithItsSegment() {
        String task = store.tasks()
                .submit(Spec.parse(new TaskSpec("t")
                        .rows("{ts: '2024-01-01', who: 'a'}", "{ts: '2024-01-01', who: 'b'}")
                        .toString()
                        .getBytes(UTF_8)));
        Api.until(() -> store.tasks().status(task).orElseThrow().state().hasEnded());
        run("DELETE FROM t WHERE who = 'a'");
        Timeline timeline = new Timeline(store.catalog());
        timeline.markUnused("t", _ -> true);
        timeline.markUsed("t", _ -> true);
        assertThat(run("SELECT who FROM t")).containsExactly("b");
    }

    private static <T> List<T> together(List<Callable<T>> workers) {
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            return workers.stream().map(pool::submit).toList().stream()
                    .map(Futures::getUnchecked)
                    .toList();
        }
    }
}
