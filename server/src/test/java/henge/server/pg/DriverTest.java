package henge.server.pg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What pgjdbc does: binary values, batches, portals, transactions, cancellation and metadata.
class DriverTest extends PostgresTestBase {
    /// From the sixth run on, the driver asks for binary results.
    @Test
    void aPreparedStatementGivesTheSameValuesEveryTime() throws SQLException {
        List<Object> values = List.of(
                LocalDateTime.parse("2024-05-01T08:09:10.123456"),
                OffsetDateTime.parse("1969-05-01T08:09:10.123456Z"),
                LocalDate.parse("1999-12-31"),
                new BigDecimal("-12345.678900"),
                new BigDecimal("0.00001"),
                new BigDecimal("1234567890123456789012345.5"),
                new BigDecimal("10000"),
                (short) -3,
                70_000,
                Long.MIN_VALUE,
                1.1f,
                0.1,
                true,
                "é🍕");
        try (Connection connection = connect()) {
            run(
                    connection,
                    "CREATE TABLE kinds (a timestamp, b timestamptz, c date, d numeric, e numeric, f numeric, g numeric, h smallint, i int, j bigint, k real, l float8, m bool, n text, o int[])");
            PreparedStatement insert =
                    connection.prepareStatement("INSERT INTO kinds VALUES (" + "?, ".repeat(values.size()) + "?)");
            for (int i = 0; i < values.size(); i++) insert.setObject(i + 1, values.get(i));
            insert.setObject(values.size() + 1, new int[] {1, 2});
            assertThat(insert.executeUpdate()).isEqualTo(1);
            PreparedStatement select =
                    connection.prepareStatement("SELECT * FROM kinds WHERE a = ? AND i = ANY (?) LIMIT ?");
            for (int run = 0; run < 10; run++) {
                select.setObject(1, values.getFirst());
                select.setObject(2, new int[] {70_000});
                select.setInt(3, 5);
                ResultSet row = select.executeQuery();
                assertThat(row.next()).isTrue();
                for (int i = 0; i < values.size(); i++)
                    assertThat(row.getObject(i + 1, values.get(i).getClass())).isEqualTo(values.get(i));
                assertThat(row.getTimestamp(1)).isEqualTo(Timestamp.valueOf("2024-05-01 08:09:10.123456"));
                assertThat((Object[]) row.getArray("o").getArray()).containsExactly(1, 2);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLastRowOfABatchWithAKeyWins(boolean rewritten) throws SQLException {
        try (Connection connection = connect("&reWriteBatchedInserts=" + rewritten)) {
            run(
                    connection,
                    "DROP TABLE IF EXISTS stock; CREATE TABLE stock (id int PRIMARY KEY, n bigint, seen timestamptz)");
            connection.setAutoCommit(false);
            PreparedStatement upsert = connection.prepareStatement(
                    "INSERT INTO stock VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET n = excluded.n, seen = excluded.seen");
            for (int n = 0; n < 50_000; n++) {
                upsert.setInt(1, n % 100);
                upsert.setLong(2, n);
                upsert.setTimestamp(3, new Timestamp(n * 1000L));
                upsert.addBatch();
            }
            assertThat(upsert.executeBatch()).hasSize(50_000);
            connection.commit();
            assertThat(rows(connection, "SELECT count(*), min(n), max(seen) FROM stock"))
                    .containsExactly("100 49900 1970-01-01 13:53:19+00");
        }
    }

    @Test
    void aBadRowOfABatchIsNamedAndNothingIsWritten() throws SQLException {
        try (Connection connection = connect()) {
            run(connection, "CREATE TABLE small (id int PRIMARY KEY, n smallint)");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO small VALUES (?, ?)");
            addBatch(insert, 1, 2, 70_000, 4);
            assertRefused(insert::executeBatch, "22003", "Batch entry 2 ");
            assertThat(rows(connection, "SELECT count(*) FROM small")).containsExactly("0");
            PreparedStatement ifNew =
                    connection.prepareStatement("INSERT INTO small VALUES (?, ?) ON CONFLICT DO NOTHING");
            addBatch(ifNew, 1, 1, 2);
            assertThat(ifNew.executeBatch()).containsExactly(1, 0, 1);
        }
    }

    private static void addBatch(PreparedStatement insert, int... numbers) throws SQLException {
        for (int number : numbers) {
            insert.setInt(1, number);
            insert.setInt(2, number);
            insert.addBatch();
        }
    }

    @Test
    void aLongListOfLiteralsMeansWhatAShortOneDoes() throws SQLException {
        String rows = "(1, 'it''s', -1.50, TIMESTAMP '2024-01-01 10:00', true), (2, NULL, 7, NULL, FALSE), ".repeat(10);
        try (Connection connection = connect("&preferQueryMode=simple")) {
            run(connection, "CREATE TABLE listed (id int PRIMARY KEY, t text, n numeric, at timestamptz, b bool)");
            run(connection, "INSERT INTO listed VALUES " + rows + "(3, '', 12345678901234567890.5, NULL, NULL)");
            server.rows("INSERT INTO listed VALUES " + rows + "(4, 'é', 0.1, NULL, NULL)");
            assertThat(rows(connection, "SELECT * FROM listed ORDER BY 1"))
                    .containsExactly(
                            "1 it's -1.50 2024-01-01 10:00:00+00 t",
                            "2 null 7 null f",
                            "3  12345678901234567890.5 null null",
                            "4 é 0.1 null null");
            String asksTable = "INSERT INTO listed VALUES " + rows
                    + "(5, '', 1, NULL, true) ON CONFLICT (id) DO UPDATE SET n = (SELECT 1)";
            assertRefused(() -> run(connection, asksTable), "42000", "subquery");
            String bad = "INSERT INTO listed VALUES " + rows + "(5, '', 1, TIMESTAMP 'soon', true)";
            assertRefused(() -> run(connection, bad), "22007", "Row 21, column 'at'");
            assertThat(server.sql(bad, "").error(400)).contains("Row 21, column 'at'");
        }
    }

    @Test
    void writesCommitTogetherOrNotAtAll() throws SQLException {
        try (Connection writer = connect();
                Connection reader = connect()) {
            run(writer, "CREATE TABLE ledger (n int)");
            assertRefused(() -> run(writer, "INSERT INTO ledger VALUES (1); SELECT 1 / 0"), "22012", "zero");
            run(
                    writer,
                    "BEGIN; INSERT INTO ledger VALUES (2); SAVEPOINT s; INSERT INTO ledger VALUES (3); SET use_views = off");
            assertRefused(() -> run(writer, "SELECT nope"), "42703", "nope");
            assertRefused(() -> run(writer, "SELECT 1"), "25P02", "ROLLBACK");
            run(writer, "ROLLBACK TO s");
            assertThat(rows(writer, "SELECT n, current_setting('use_views') FROM ledger"))
                    .containsExactly("2 on");
            assertThat(rows(reader, "SELECT n FROM ledger")).isEmpty();
            run(writer, "COMMIT; BEGIN; DELETE FROM ledger");
            writer.abort(Runnable::run);
            run(reader, "UPDATE ledger SET n = n + 1");
            assertThat(rows(reader, "SELECT n FROM ledger")).containsExactly("3");
            assertRefused(() -> run(reader, "BEGIN READ ONLY; TRUNCATE ledger"), "25006", "read-only");
            assertRefused(() -> run(reader, "ROLLBACK; BEGIN ISOLATION LEVEL SERIALIZABLE"), "22023", "read committed");
        }
    }

    @Test
    void aPortalGivesItsRowsInParts() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setFetchSize(1000);
            ResultSet endless = statement.executeQuery("SELECT g FROM generate_series(1, 2000000000) g");
            for (int n = 1; n <= 10_000; n++)
                assertThat(endless.next() ? endless.getInt(1) : 0).isEqualTo(n);
            run(connection, "DECLARE c CURSOR FOR SELECT generate_series(1, 5); MOVE 2 IN c");
            assertThat(rows(connection, "FETCH ALL FROM c")).containsExactly("3", "4", "5");
        }
    }

    @Test
    void aQueryCanBeCancelledOrTimedOut() throws SQLException {
        String slow = "SELECT max(md5(g::text)) FROM generate_series(1, 2000000000) g";
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertRefused(() -> statement.execute(slow), "57014", "cancelled");
            run(connection, "SET statement_timeout = '200ms'");
            assertRefused(() -> run(connection, slow), "57014", "");
            assertThat(rows(connection, "SHOW statement_timeout")).containsExactly("200ms");
        }
    }

    @Test
    void aStatementIsPreparedAgainWhenItsResultChanges() throws SQLException {
        try (Connection connection = connect()) {
            run(connection, "CREATE TABLE growing AS SELECT 1 AS a");
            PreparedStatement select = connection.prepareStatement("SELECT * FROM growing");
            for (int run = 0; run < 7; run++) select.execute();
            server.rows("ALTER TABLE growing ADD COLUMN b VARCHAR DEFAULT 'new'");
            assertThat(rows(select.executeQuery())).containsExactly("1 new");
        }
    }

    @Test
    void anAvaticaClientSeesTheNewTypesAndUpdateCounts() throws SQLException {
        try (Connection postgres = connect();
                Connection avatica = DriverManager.getConnection(
                        "jdbc:avatica:remote:url=" + server.uri() + "/druid/v2/sql/avatica/;sqlTimeZone=Asia/Tokyo");
                Statement statement = avatica.createStatement()) {
            run(postgres, "CREATE TABLE shifts (at timestamp, d date, span interval)");
            assertThat(statement.executeUpdate(
                            "INSERT INTO shifts VALUES ('2024-05-01 23:00', '2024-05-01', '8 hours')"))
                    .isEqualTo(1);
            PreparedStatement update =
                    avatica.prepareStatement("UPDATE shifts SET span = span * ? WHERE d = '2024-05-01'");
            update.setLong(1, 2);
            assertThat(update.executeUpdate()).isEqualTo(1);
            assertThat(rows(statement.executeQuery("SELECT * FROM shifts")))
                    .isEqualTo(rows(postgres, "SELECT * FROM shifts"))
                    .containsExactly("2024-05-01 23:00:00 2024-05-01 16:00:00");
            avatica.setAutoCommit(false);
            assertThatThrownBy(() -> statement.execute("TRUNCATE shifts")).hasMessageContaining("auto-commit");
        }
    }

    @Test
    void metadataListsTablesColumnsAndKeys() throws SQLException {
        try (Connection connection = connect()) {
            run(
                    connection,
                    "CREATE TABLE meta_t (a int, b varchar(9), c numeric(7, 2) DEFAULT 1, PRIMARY KEY (b, a)); CREATE MATERIALIZED VIEW meta_v AS SELECT sum(a) FROM meta_t");
            DatabaseMetaData meta = connection.getMetaData();
            assertThat(rows(meta.getTables(null, "public", "meta%", null), "TABLE_NAME", "TABLE_TYPE"))
                    .containsExactly("meta_t_pkey INDEX", "meta_v MATERIALIZED VIEW", "meta_t TABLE");
            assertThat(rows(
                            meta.getColumns(null, null, "meta%", null),
                            "COLUMN_NAME",
                            "TYPE_NAME",
                            "COLUMN_SIZE",
                            "IS_NULLABLE",
                            "COLUMN_DEF"))
                    .containsExactly(
                            "a int4 10 NO null", "b varchar 9 NO null", "c numeric 7 YES 1", "sum int8 19 YES null");
            assertThat(rows(meta.getPrimaryKeys(null, "public", "meta_t"), "COLUMN_NAME", "KEY_SEQ"))
                    .containsExactly("b 1", "a 2");
            assertThat(rows(meta.getSchemas(), "TABLE_SCHEM")).contains("public", "pg_catalog", "sys");
            assertThat(rows(meta.getCatalogs())).containsExactly("shop");
            assertThat(rows(meta.getImportedKeys(null, "public", "meta_t"))).isEmpty();
            assertThat(rows(meta.getTypeInfo(), "TYPE_NAME")).contains("timestamptz");
            assertThat(connection.getSchema()).isEqualTo("public");
            assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
            assertThat(connection.isValid(5)).isTrue();
        }
    }

    @Test
    void aViewKeepsItsDialectAndZoneAndADayIsTheSameEverywhere() throws SQLException {
        try (Connection connection = connect()) {
            run(connection, """
                    SET TIME ZONE 'Asia/Tokyo';
                    CREATE TABLE stays (at timestamp, d date, z timestamptz, span interval);
                    INSERT INTO stays VALUES ('2024-05-01 23:00', '2024-05-01', '2024-05-01 20:00Z', '90 minutes');
                    CREATE VIEW stay_days AS SELECT Z::date AS Day, 1 / 3.0 AS third FROM Stays""");
            assertThat(server.sql(
                                    "SELECT d, at, span * 2 AS twice, \"day\", third FROM stays, stay_days WHERE d = DATE '2024-05-01'",
                                    "context: {sqlTimeZone: '-08:00'}")
                            .body())
                    .contains(
                            "\"2024-05-01T00:00:00.000-08:00\"",
                            "\"2024-05-01T23:00:00.000-08:00\"",
                            "\"03:00:00\"",
                            "\"2024-05-02T00:00:00.000-08:00\"",
                            "0.33333333333333333333");
            assertThat(
                            server.rows(
                                    "SELECT 1 FROM HOP(stays, z, INTERVAL '20' MINUTE, INTERVAL '50' MINUTE) WHERE WINDOW_START <= z AND z < window_end"))
                    .hasSize(3);
            assertRefused(() -> run(connection, "CREATE VIEW mine AS SELECT current_user"), "0A000", "session");
        }
    }
}
