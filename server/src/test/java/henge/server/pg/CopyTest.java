package henge.server.pg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/// COPY in and out, through pgjdbc.
class CopyTest extends PostgresTestBase {
    private static CopyManager copies(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "CSV HEADER",
                "(FORMAT csv, DELIMITER ';', NULL 'nil', QUOTE '''', ESCAPE '\\')",
                "(FORMAT binary)"
            })
    void whatIsCopiedOutCanBeCopiedInAByteAtATime(String options) throws SQLException, IOException {
        try (Connection connection = connect()) {
            run(connection, """
                    DROP TABLE IF EXISTS sent, received;
                    CREATE TABLE sent (n int, t text, x numeric, z timestamptz, d date, i interval, a text[], j jsonb, r real);
                    CREATE TABLE received AS SELECT * FROM sent;
                    INSERT INTO sent VALUES
                      (1, E'a\\tb,"c";\\n''d\\\\', -0.050, '2024-05-01 08:09:10.123456Z', '1900-01-01', '1 mon -2 days', '{"x y",NULL}', '{"k": [1.0]}', 1.1),
                      (2, '', 1e20, NULL, NULL, NULL, '{}', 'null', 'NaN'), (3, '\\N', NULL, NULL, NULL, NULL, NULL, NULL, NULL), (4, 'nil', 0, NULL, NULL, NULL, NULL, NULL, NULL)""");
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            assertThat(copies(connection).copyOut("COPY sent TO STDOUT " + options, bytes))
                    .isEqualTo(4);
            assertThat(copies(connection)
                            .copyIn(
                                    "COPY received FROM STDIN " + options,
                                    new ByteArrayInputStream(bytes.toByteArray()),
                                    1))
                    .isEqualTo(4);
            assertThat(rows(connection, "SELECT * FROM received ORDER BY n"))
                    .isEqualTo(rows(connection, "SELECT * FROM sent ORDER BY n"));
        }
    }

    @Test
    void linesMayEndInCarriageReturns() throws SQLException, IOException {
        try (Connection connection = connect()) {
            run(connection, "CREATE TABLE returns (a text, b int)");
            String copy = "COPY returns FROM STDIN CSV HEADER";
            assertThat(copies(connection).copyIn(copy, new StringReader("a,b\rx,1\r\"y\r\",2\r"), 2))
                    .isEqualTo(2);
            assertRefused(
                    () -> copies(connection).copyIn(copy, new StringReader("a,b\nx,1\ry,2\n")),
                    "22P04",
                    "carriage return");
        }
    }

    @Test
    void aBadRowIsNamedAndNothingIsWritten() throws SQLException, IOException {
        String good = IntStream.range(0, 70_000)
                .mapToObj(n -> n % 10 + "," + n + "\r\n")
                .collect(Collectors.joining());
        try (Connection connection = connect()) {
            run(connection, "CREATE TABLE loaded (id int PRIMARY KEY, n int NOT NULL, note text DEFAULT 'none')");
            String copy = "COPY loaded (id, n) FROM STDIN CSV";
            assertRefused(
                    () -> copies(connection).copyIn(copy, new StringReader(good + "1,x")),
                    "22P02",
                    "Row 70001, column 'n'");
            assertRefused(
                    () -> copies(connection).copyIn(copy, new StringReader(good + "1,")),
                    "23502",
                    "Row 70001, column 'n'");
            assertRefused(
                    () -> copies(connection).copyIn(copy, new StringReader("1,2,3")), "22P04", "Row 1 has 3 values");
            assertRefused(() -> copies(connection).copyIn(copy, new StringReader("1,\"2")), "22P04", "never closed");
            assertRefused(() -> run(connection, "COPY loaded FROM 'rows.csv'"), "0A000", "\\copy");
            assertThat(rows(connection, "SELECT count(*) FROM loaded")).containsExactly("0");
            assertThat(copies(connection).copyIn(copy, new StringReader(good))).isEqualTo(70_000);
            assertThat(rows(connection, "SELECT count(*), min(n), max(note) FROM loaded"))
                    .containsExactly("10 69990 none");
        }
    }
}
