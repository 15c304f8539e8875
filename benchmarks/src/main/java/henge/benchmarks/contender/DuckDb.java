package henge.benchmarks.contender;

import static java.util.Objects.requireNonNull;

import henge.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/// DuckDB in this process, through JDBC.
public final class DuckDb extends Embedded {
    private static final Map<String, String> SETTINGS = Map.of(
            "threads", String.valueOf(THREADS),
            "memory_limit", "8GB",
            "storage_compatibility_version", "latest",
            "autoinstall_known_extensions", "false");

    private @Nullable Connection connection;

    public DuckDb(Workload workload) {
        super("duckdb", workload);
    }

    @Override
    public void start() throws IOException {
        Files.createDirectories(directory);
        Properties settings = new Properties();
        settings.putAll(SETTINGS);
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:" + file(), settings);
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public void stop() throws IOException {
        try {
            if (connection != null) connection.close();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    Answer execute(String sql) throws IOException {
        try (Statement statement = requireNonNull(connection).createStatement()) {
            long start = System.nanoTime();
            List<List<@Nullable Object>> rows = statement.execute(sql) ? fetch(statement.getResultSet()) : List.of();
            return new Answer(Answer.millisSince(start), rows);
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static List<List<@Nullable Object>> fetch(ResultSet result) throws SQLException {
        int width = result.getMetaData().getColumnCount();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (result.next()) {
            List<@Nullable Object> row = new ArrayList<>(width);
            for (int column = 1; column <= width; column++) row.add(result.getObject(column));
            rows.add(row);
        }
        return rows;
    }

    @Override
    public long bytesOnDisk() throws IOException {
        return Files.size(file());
    }

    private Path file() {
        return directory.resolve("data.duckdb");
    }
}
