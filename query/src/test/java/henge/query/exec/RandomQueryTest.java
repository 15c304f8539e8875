package henge.query.exec;

import static org.assertj.core.api.Assertions.assertThat;

import henge.query.Engine;
import henge.query.Execution;
import henge.query.plan.Plan;
import henge.query.plan.Tables;
import henge.query.sql.Sql;
import henge.query.sql.SqlOptions;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Random queries give the same answer with every shortcut as with none, and the same as DuckDB gives.
///
/// `-Dhenge.queries=N`, `-Dhenge.rows=N` and `-Dhenge.seed=S` make a longer or different run.
class RandomQueryTest {
    private static final int QUERIES = Integer.getInteger("henge.queries", 400);
    private static final int QUERIES_PER_TABLE = 2000;
    private static final int ROWS = Integer.getInteger("henge.rows", 6000);
    private static final long SEED = Long.getLong("henge.seed", 1);

    private final Engine engine = new Engine(2, 1L << 30);

    @TempDir
    Path directory;

    @Test
    void shortcutsChangeNoAnswer() throws IOException {
        for (int done = 0; done < QUERIES; done += QUERIES_PER_TABLE) {
            Random random = new Random(SEED + done);
            try (RandomTable table = newTable(random)) {
                Tables plain = table.inMemory();
                RandomQueries queries = new RandomQueries(random, true);
                for (int i = 0; i < Math.min(QUERIES_PER_TABLE, QUERIES - done); i++) {
                    String sql = queries.next();
                    assertSame(sql, run(sql, table.stored(), true), run(sql, plain, false));
                }
            }
        }
    }

    @Test
    void duckDbAgrees() throws IOException, SQLException {
        for (int done = 0; done < QUERIES; done += QUERIES_PER_TABLE) {
            Random random = new Random(-SEED - done);
            try (RandomTable table = newTable(random);
                    Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
                load(table, duckDb);
                RandomQueries queries = new RandomQueries(random, false);
                for (int i = 0; i < Math.min(QUERIES_PER_TABLE, QUERIES - done); i++) {
                    String sql = queries.next();
                    assertSame(sql, run(sql, table.stored(), true), run(sql, duckDb));
                }
            }
        }
    }

    /// With little memory, a few thousand groups are already partitioned, and the rows that are held are condensed.
    @Test
    void littleMemoryChangesNoAnswer() throws IOException {
        Random random = new Random(SEED);
        try (RandomTable table = new RandomTable(directory, random, 70_000, 50_000, 30_000);
                Engine small = new Engine(2, 32 << 20)) {
            RandomQueries queries = new RandomQueries(random, true);
            for (int i = 0; i < QUERIES / 8; i++) {
                String sql = queries.withManyGroups();
                assertSame(sql, run(small, sql, table.stored(), true), run(sql, table.stored(), false));
            }
        }
    }

    @Test
    void threadsChangeNoAnswer() throws IOException {
        Random random = new Random(SEED);
        try (RandomTable table = new RandomTable(directory, random, 70_000, 30_000, 30_000);
                Engine single = new Engine(1, 1L << 30)) {
            RandomQueries queries = new RandomQueries(random, true);
            for (int i = 0; i < QUERIES / 8; i++) {
                String sql = queries.next();
                assertSame(sql, run(sql, table.stored(), true), run(single, sql, table.stored(), true));
            }
        }
    }

    private RandomTable newTable(Random random) throws IOException {
        int[] sizes = {ROWS, ROWS / 4, ROWS * 2 / 5, 40, ROWS / 7, 1};
        return new RandomTable(Files.createTempDirectory(directory, "t"), random, sizes);
    }

    private static void assertSame(String sql, List<String> actual, List<String> expected) {
        if (!sql.contains(" LIMIT ")) {
            Collections.sort(actual);
            Collections.sort(expected);
        }
        int at = Arrays.mismatch(actual.toArray(), expected.toArray());
        if (at < 0) return;
        assertThat(actual.subList(at, Math.min(actual.size(), at + 3)))
                .as("rows from %d of %s", at, sql)
                .isEqualTo(expected.subList(at, Math.min(expected.size(), at + 3)));
    }

    private List<String> run(String sql, Tables tables, boolean shortcuts) {
        return run(engine, sql, tables, shortcuts);
    }

    private static List<String> run(Engine engine, String sql, Tables tables, boolean shortcuts) {
        List<String> rows = new ArrayList<>();
        try (Execution execution = engine.start(Duration.ofMinutes(5), shortcuts)) {
            Plan plan = Sql.bind(sql, List.of(), SqlOptions.fromContext(Map.of()), tables)
                    .plan();
            execution.run(plan).forEach(batch -> {
                List<List<Object>> columns = IntStream.range(0, batch.width())
                        .mapToObj(column -> Vectors.toList(batch.column(column)))
                        .toList();
                for (int row = 0; row < batch.size(); row++) {
                    List<Object> cells = new ArrayList<>();
                    for (List<Object> column : columns) cells.add(column.get(row));
                    rows.add(print(cells));
                }
            });
        } catch (RuntimeException failure) {
            throw new AssertionError(sql, failure);
        }
        return rows;
    }

    private static List<String> run(String sql, Connection duckDb) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<Object> cells = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    cells.add(
                            result.getObject(i) instanceof Timestamp
                                    ? (Object) ChronoUnit.MICROS.between(
                                            Instant.EPOCH,
                                            result.getObject(i, LocalDateTime.class)
                                                    .toInstant(ZoneOffset.UTC))
                                    : result.getObject(i));
                }
                rows.add(print(cells));
            }
        }
        return rows;
    }

    /// The prices are quarters, so their sums are exact in any order. Only a quotient's last bits may differ.
    private static String print(List<Object> cells) {
        return cells.stream()
                .map(cell -> cell instanceof Double number ? Float.toString(number.floatValue() + 0f) : cell + "")
                .collect(Collectors.joining(" | "));
    }

    private static void load(RandomTable table, Connection duckDb) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(
                    "CREATE TABLE texts (a VARCHAR, b VARCHAR, c VARCHAR, d VARCHAR, e VARCHAR, f VARCHAR, g VARCHAR, h VARCHAR)");
            try (DuckDBAppender appender = duckDb.unwrap(DuckDBConnection.class).createAppender("texts")) {
                for (List<Object> row : table.rows()) {
                    appender.beginRow();
                    for (Object cell : row.subList(0, 8)) appender.append(cell == null ? null : cell.toString());
                    appender.endRow();
                }
            }
            statement.execute("""
                    CREATE TABLE t AS SELECT make_timestamp(a::BIGINT) AS __time, b::BIGINT AS id, c::BIGINT AS n,
                      d::DOUBLE AS price, e AS few, f AS many, g AS code, h::BIGINT AS visitor FROM texts""");
            statement.execute("CREATE VIEW d AS FROM t WHERE id < " + table.firstSegmentRows());
        }
    }
}
