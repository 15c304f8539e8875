package henge.benchmarks.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/// One connection to Henge or to PostgreSQL.
final class Database implements AutoCloseable {
    private static final String UPSERT = "INSERT INTO orders VALUES (%s) ON CONFLICT (order_id) DO UPDATE SET %s"
            .formatted(
                    String.join(", ", Collections.nCopies(Orders.COLUMNS.size(), "?")),
                    Orders.COLUMNS.stream()
                            .skip(1)
                            .map(name -> name + " = EXCLUDED." + name)
                            .collect(Collectors.joining(", ")));

    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    Database(int port) throws SQLException {
        connection = DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port
                + "/postgres?user=bench&reWriteBatchedInserts=true&sslmode=disable");
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /// @param prepares whether the server keeps the statement from one run to the next
    List<String> rows(String sql, boolean prepares) throws SQLException {
        if (prepares) return texts(prepare(sql).executeQuery());
        try (Statement statement = connection.createStatement()) {
            return texts(statement.executeQuery(sql));
        }
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        if (!prepared.containsKey(sql)) prepared.put(sql, connection.prepareStatement(sql));
        return requireNonNull(prepared.get(sql));
    }

    private static List<String> texts(ResultSet result) throws SQLException {
        try (result) {
            List<String> values = new ArrayList<>();
            while (result.next()) {
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++)
                    values.add(String.valueOf(result.getObject(column)));
            }
            return values;
        }
    }

    void copy(Orders orders) throws SQLException, IOException {
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(
                        new PGCopyOutputStream(
                                connection.unwrap(PGConnection.class), "COPY orders FROM STDIN (FORMAT csv)"),
                        UTF_8),
                1 << 16)) {
            for (long id = 0; id < orders.rows(); id++) {
                StringJoiner line = new StringJoiner(",", "", "\n");
                for (Object value : orders.row(id, 0))
                    line.add(
                            value instanceof OffsetDateTime time
                                    ? time.toInstant().toString()
                                    : Objects.toString(value, ""));
                out.write(line.toString());
            }
        }
    }

    /// One transaction.
    void upsert(List<List<@Nullable Object>> rows) throws SQLException {
        PreparedStatement statement = prepare(UPSERT);
        for (List<@Nullable Object> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                if (row.get(i) == null) statement.setNull(i + 1, java.sql.Types.VARCHAR);
                else statement.setObject(i + 1, row.get(i));
            }
            statement.addBatch();
        }
        statement.executeBatch();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
