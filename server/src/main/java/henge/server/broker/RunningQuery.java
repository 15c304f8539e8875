package henge.server.broker;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.ingest.catalog.Snapshot;
import henge.query.Execution;
import henge.query.exec.Operator;
import henge.query.sql.Command;
import henge.segment.vector.Batch;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A statement's rows, pulled a batch at a time. It holds its snapshot and its memory until it is closed.
///
/// A command does nothing until its one row is asked for, which tells what it did.
public final class RunningQuery implements AutoCloseable {
    private final String id;
    private final String text;
    private final long startedMillis = System.currentTimeMillis();
    private final long startedNanos;
    private final Reply reply;
    private final Execution execution;
    private final Snapshot snapshot;
    private final Consumer<RunningQuery> onClose;
    private @Nullable Operator rows;
    private long rowsReturned;

    /// @param command null for a query
    /// @param rows does the work
    record Reply(
            Supplier<List<ResultColumn>> columns, @Nullable Command command, Supplier<Operator> rows) {}

    /// What is kept of a statement that has ended.
    record Finished(String id, long startedMillis, String text, double millis, long rowsScanned, long rowsReturned) {}

    RunningQuery(
            String id,
            String text,
            long startedNanos,
            Reply reply,
            Execution execution,
            Snapshot snapshot,
            Consumer<RunningQuery> onClose) {
        this.id = id;
        this.text = text;
        this.startedNanos = startedNanos;
        this.reply = reply;
        this.execution = execution;
        this.snapshot = snapshot;
        this.onClose = onClose;
    }

    String id() {
        return id;
    }

    String text() {
        return text;
    }

    long startedMillis() {
        return startedMillis;
    }

    long rowsScanned() {
        return execution.rowsScanned();
    }

    Finished finished(int maxTextLength) {
        return new Finished(
                id,
                startedMillis,
                Ascii.truncate(text, maxTextLength, "..."),
                (System.nanoTime() - startedNanos) / 1e6,
                rowsScanned(),
                rowsReturned);
    }

    public List<ResultColumn> columns() {
        return reply.columns.get();
    }

    /// Null for a query.
    public @Nullable Command command() {
        return reply.command;
    }

    /// Carries a command out, and returns how many rows it wrote or deleted.
    @CanIgnoreReturnValue
    public long execute() {
        return (Long) requireNonNull(requireNonNull(next()).column(1).get(0));
    }

    /// The next rows, valid until this is called again, or null at the end.
    public @Nullable Batch next() {
        if (rows == null) {
            rows = reply.rows.get();
        }
        Batch batch = rows.next();
        rowsReturned += batch == null ? 0 : batch.size();
        return batch;
    }

    /// Throws if the query has been canceled, or has run out of time.
    public void checkpoint() {
        execution.checkpoint();
    }

    /// May be called from any thread.
    public void cancel() {
        execution.cancel();
    }

    @Override
    public void close() {
        onClose.accept(this);
        try (snapshot) {
            execution.close();
        }
    }
}
