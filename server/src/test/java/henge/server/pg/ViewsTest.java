package henge.server.pg;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/// Views that only the PostgreSQL dialect can write, and windows of time.
class ViewsTest extends PostgresTestBase {
    @Test
    void aFailureBesideUnnestIsNullInAViewAndAnErrorInAQuery() throws SQLException {
        String query = "SELECT xs[1] / 0 AS q, UNNEST(xs) AS e FROM lists";
        try (Connection connection = connect()) {
            run(connection, "CREATE TABLE lists (xs int[]); CREATE MATERIALIZED VIEW halves AS " + query);
            run(connection, "INSERT INTO lists VALUES ('{3,4}')");
            assertThat(rows(connection, "SELECT * FROM halves ORDER BY e")).containsExactly("null 3", "null 4");
            assertRefused(() -> run(connection, query), "22012", "zero");
        }
    }

    @Test
    void aRowLiesInEachWindowThatHoldsItsTime() throws SQLException {
        try (Connection connection = connect()) {
            run(connection, """
                    CREATE TABLE ticks (at timestamp, n int);
                    INSERT INTO ticks VALUES ('1969-12-31 23:59:59', 1), ('1970-01-01 00:00', 2), ('1970-01-01 00:25', 4);
                    SET TIME ZONE 'Asia/Kolkata'""");
            assertThat(windows(connection, "TUMBLE(ticks, at, INTERVAL '1 HOUR')"))
                    .containsExactly("23:00 00:00 1", "00:00 01:00 6");
            assertThat(windows(connection, "TUMBLE(ticks, at, INTERVAL '1' HOUR, INTERVAL '10 minutes')"))
                    .containsExactly("23:10 00:10 3", "00:10 01:10 4");
            assertThat(windows(connection, "HOP(ticks, at, INTERVAL '20 minutes', INTERVAL '30 minutes')"))
                    .containsExactly("23:40 00:10 3", "00:00 00:30 6", "00:20 00:50 4");
            assertThat(windows(connection, "HOP(ticks, at, INTERVAL '20 minutes', INTERVAL '5 minutes')"))
                    .containsExactly("00:00 00:05 2");
            assertRefused(
                    () -> windows(connection, "TUMBLE(ticks, at, INTERVAL '1 month')"), "22023", "without months");
            assertRefused(() -> windows(connection, "TUMBLE(ticks, n, INTERVAL '1 day')"), "42000", "A time is needed");
        }
    }

    @CanIgnoreReturnValue
    private static List<String> windows(Connection connection, String source) throws SQLException {
        return rows(
                connection,
                "SELECT to_char(window_start, 'HH24:MI'), to_char(window_end, 'HH24:MI'), sum(n) FROM " + source
                        + " GROUP BY window_start, window_end ORDER BY window_start");
    }
}
