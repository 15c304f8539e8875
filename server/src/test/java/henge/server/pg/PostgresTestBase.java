package henge.server.pg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import henge.server.ServerTestBase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/// Reaches the shared server through pgjdbc.
abstract class PostgresTestBase extends ServerTestBase {
    /// @param options as in a URL, each after an ampersand
    Connection connect(String options) throws SQLException {
        Connection connection = DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + server.postgresPort() + "/shop?user=anyone" + options);
        run(connection, "SET TIME ZONE 'UTC'");
        return connection;
    }

    Connection connect() throws SQLException {
        return connect("");
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static List<String> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql));
        }
    }

    /// Each row's values with spaces between them: those of the named columns, or else all.
    static List<String> rows(ResultSet result, String... columns) throws SQLException {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            StringJoiner row = new StringJoiner(" ");
            for (String column : columns) row.add(result.getString(column));
            for (int i = 1; columns.length == 0 && i <= result.getMetaData().getColumnCount(); i++)
                row.add(result.getString(i));
            rows.add(row.toString());
        }
        return rows;
    }

    static void assertRefused(ThrowingCallable action, String state, String words) {
        assertThatThrownBy(action).isInstanceOfSatisfying(SQLException.class, failure -> {
            assertThat(failure.getMessage()).contains(words);
            assertThat(failure.getSQLState()).isEqualTo(state);
        });
    }
}
