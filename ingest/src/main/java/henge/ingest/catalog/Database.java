package henge.ingest.catalog;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/// The catalog's SQLite database: one connection, used by one thread at a time. A commit is on disk when it returns.
public final class Database implements AutoCloseable {
    private static final List<String> FIRST_SCHEMA = List.of("CREATE TABLE catalog (id TEXT NOT NULL)", """
            CREATE TABLE segments (
                file TEXT PRIMARY KEY, table_name TEXT NOT NULL, chunk_start BIGINT NOT NULL, chunk_end BIGINT NOT NULL,
                version BIGINT NOT NULL, partition_number INTEGER NOT NULL, row_count INTEGER NOT NULL,
                size BIGINT NOT NULL, fields TEXT NOT NULL, metric_count INTEGER NOT NULL, deleted_rows BLOB)""", """
            CREATE TABLE tasks (
                id TEXT PRIMARY KEY, type TEXT NOT NULL, table_name TEXT NOT NULL, created BIGINT NOT NULL,
                state TEXT NOT NULL, duration BIGINT NOT NULL, error TEXT, report TEXT NOT NULL)""", """
            CREATE TABLE rejected_rows (
                id INTEGER PRIMARY KEY, task_id TEXT NOT NULL, table_name TEXT NOT NULL, file TEXT NOT NULL,
                line BIGINT NOT NULL, kept INTEGER NOT NULL, reason TEXT NOT NULL, input TEXT NOT NULL)""");

    /// The statements that lead from each version of the schema to the next.
    private static final List<List<String>> MIGRATIONS = List.of(
            FIRST_SCHEMA,
            List.of(
                    "ALTER TABLE segments ADD COLUMN origin TEXT",
                    "ALTER TABLE segments ADD COLUMN covers_start BIGINT",
                    "ALTER TABLE segments ADD COLUMN covers_end BIGINT",
                    "ALTER TABLE segments ADD COLUMN unused_since BIGINT",
                    "CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL)"),
            List.of("ALTER TABLE segments ADD COLUMN dropped INTEGER NOT NULL DEFAULT 0"),
            List.of(
                    "ALTER TABLE segments ADD COLUMN covers TEXT NOT NULL DEFAULT '[]'",
                    """
                    UPDATE segments SET covers = '[[' || covers_start || ',' || covers_end || ',' || version || ',null]]'
                    WHERE covers_start IS NOT NULL""",
                    "ALTER TABLE segments DROP COLUMN covers_start",
                    "ALTER TABLE segments DROP COLUMN covers_end"),
            List.of(
                    "ALTER TABLE segments ADD COLUMN replaced_rows BLOB",
                    "UPDATE segments SET replaced_rows = deleted_rows",
                    "CREATE TABLE schemas (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
                    "CREATE TABLE views (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
                    """
                    CREATE TABLE batches (
                      table_name TEXT NOT NULL, first_row BIGINT NOT NULL, row_count INTEGER NOT NULL,
                      fields TEXT NOT NULL, data BLOB NOT NULL)""",
                    "CREATE TABLE deletions (table_name TEXT NOT NULL, data BLOB NOT NULL)"));

    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Path file;
    private final Connection connection;

    public Database(Path file) throws IOException {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        try {
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw failure(e);
        }
        int version = query("PRAGMA user_version", row -> row.getInt(1)).getFirst();
        if (version < MIGRATIONS.size()) {
            transaction(() -> migrateFrom(version));
        } else if (version > MIGRATIONS.size()) {
            close();
            throw new IOException("The catalog " + file + " was written by a newer version of Henge");
        }
    }

    private void migrateFrom(int version) {
        MIGRATIONS.subList(version, MIGRATIONS.size()).forEach(step -> step.forEach(this::update));
        update("PRAGMA user_version = " + MIGRATIONS.size());
        if (version == 0) {
            update("INSERT INTO catalog VALUES (?)", UUID.randomUUID().toString());
        }
    }

    /// Runs the updates as one transaction, or as part of the one that this thread is already in.
    public synchronized void transaction(Runnable updates) {
        try {
            if (!connection.getAutoCommit()) {
                updates.run();
                return;
            }
            connection.setAutoCommit(false);
            try {
                updates.run();
                connection.commit();
            } catch (SQLException | RuntimeException | Error e) {
                connection.rollback();
                throw e;
            } finally {
                connection.setAutoCommit(true);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public synchronized void update(String sql, @Nullable Object... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            statement.executeUpdate();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public synchronized <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters);
                ResultSet rows = statement.executeQuery()) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
                results.add(reader.read(rows));
            }
            return results;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < parameters.length; index++) {
            statement.setObject(index + 1, parameters[index]);
        }
        return statement;
    }

    private UncheckedIOException failure(SQLException cause) {
        return new UncheckedIOException(
                "The catalog " + file + " cannot be used: " + cause.getMessage(), new IOException(cause));
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
