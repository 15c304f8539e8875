package henge.server.pg;

import static org.assertj.core.api.Assertions.assertThat;

import henge.server.ServerTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Runs the files in `resources/postgres` through the PostgreSQL port. In one, `> ` starts a statement, and what
/// follows
/// is its answer: the names and types of its columns and then its rows, or `! ` and the SQLSTATE of its refusal.
///
/// With `-Dpostgres.url=jdbc:postgresql:...` they run on that server instead, which is how a real PostgreSQL checks
/// them. Add `-Dupdate.answers` to write its answers into the files.
class DialectTest extends ServerTestBase {
    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/postgres"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void answersAsPostgresDoes(Path file) throws IOException, SQLException {
        String answers = answers(
                file,
                System.getProperty("postgres.url", "jdbc:postgresql://127.0.0.1:" + server.postgresPort() + "/test"));
        if (Boolean.getBoolean("update.answers")) Files.writeString(file, answers);
        assertThat(file).hasContent(answers);
    }

    /// The file's statements run in one transaction, which is rolled back.
    static String answers(Path file, String url) throws IOException, SQLException {
        StringBuilder answers = new StringBuilder();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute("SET TIME ZONE 'UTC'; BEGIN");
            for (String line : Files.readAllLines(file)) {
                if (line.isEmpty() || line.startsWith("# ") || line.startsWith("> "))
                    answers.append(line).append('\n');
                if (line.startsWith("> ")) answer(statement, line.substring(2), answers);
            }
            statement.execute("ROLLBACK");
        }
        return answers.toString();
    }

    private static void answer(Statement statement, String sql, StringBuilder out) throws SQLException {
        statement.execute("SAVEPOINT before");
        try {
            if (statement.execute(sql)) append(statement.getResultSet(), out);
        } catch (SQLException e) {
            out.append("! ")
                    .append(e.getSQLState())
                    .append(Boolean.getBoolean("messages") ? e.getMessage().replace('\n', ' ') : "")
                    .append('\n');
            statement.execute("ROLLBACK TO before");
        }
    }

    private static void append(ResultSet rows, StringBuilder out) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        StringJoiner header = new StringJoiner(" | ", "  ", "\n");
        for (int i = 1; i <= columns.getColumnCount(); i++)
            header.add(columns.getColumnLabel(i) + " " + columns.getColumnTypeName(i));
        out.append(header);
        while (rows.next()) {
            StringJoiner row = new StringJoiner(" | ", "  ", "\n");
            for (int i = 1; i <= columns.getColumnCount(); i++)
                row.add(rows.getString(i) instanceof String text ? "'" + text.replace("\n", "\\n") + "'" : "null");
            out.append(row);
        }
    }
}
