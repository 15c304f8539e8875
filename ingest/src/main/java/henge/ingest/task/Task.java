package henge.ingest.task;

import static java.util.Objects.requireNonNull;

import henge.ingest.build.Bench;
import henge.ingest.build.LoadException;
import henge.ingest.build.Tally;
import henge.ingest.build.Workshop;
import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Change;
import henge.ingest.catalog.NewSegment;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.Timeline;
import henge.ingest.live.LiveTables;
import henge.ingest.task.TaskStatus.State;
import henge.query.QueryException;
import henge.query.plan.Exprs;
import henge.query.time.Timestamps;
import henge.segment.MemoryBudget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// One run of some work: prepare, then commit.
final class Task {
    static final String SERVER_STOPPED = "The server stopped before the task ended. The table is unchanged";

    private static final System.Logger LOG = System.getLogger(Task.class.getName());

    private final String id;
    private final Work work;
    private final long createdMillis = System.currentTimeMillis();
    private final Tally tally = new Tally();
    private volatile State state = State.WAITING;
    private volatile @Nullable String stopReason;
    private volatile @Nullable TaskStatus outcome;
    private long startedNanos;

    Task(String id, Work work) {
        this.id = id;
        this.work = work;
    }

    TaskStatus status() {
        TaskStatus ended = outcome;
        return ended != null ? ended : status(state, null, List.of(), 0);
    }

    /// Has no effect once the commit has begun.
    void stop(String reason) {
        stopReason = reason;
    }

    void run(Workshop workshop, Catalog catalog, LiveTables live, TaskLog log) {
        state = State.RUNNING;
        startedNanos = System.nanoTime();
        try {
            if (merges(catalog)) {
                live.compact(work.table(), this::checkStopped);
                log.put(status(State.SUCCESS, null, List.of(), 0), List.of());
                return;
            }
            try (Catalog.Pin start = live.pin(work.table(), this::checkStopped)) {
                commit(start.read(() -> prepare(workshop, catalog)), start.tables(), catalog, log);
            }
        } catch (IOException | RuntimeException | Error failure) {
            TaskStatus failed = status(State.FAILED, explain(failure), List.of(), 0);
            try {
                log.put(failed, tally.rejections());
            } finally {
                outcome = failed;
            }
        }
    }

    private boolean merges(Catalog catalog) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return Compaction.merges(work, snapshot);
        }
    }

    private void commit(Change change, Snapshot start, Catalog catalog, TaskLog log) throws IOException {
        LongConsumer logSuccess =
                replaced -> log.put(status(State.SUCCESS, null, change.added(), replaced), tally.rejections());
        if (!new Timeline(catalog).commit(work.table(), change, start, this::checkStopped, logSuccess)) {
            catalog.discard(Exprs.map(change.added(), NewSegment::file));
            throw new LoadException(
                    "Rows were deleted, or segments marked used or unused, while the task read them. It changed nothing");
        }
    }

    /// Deletes every file but the result. That stays even if its commit fails, which may have reached the disk.
    private Change prepare(Workshop workshop, Catalog catalog) throws IOException {
        Set<Path> files = new HashSet<>();
        try {
            checkStopped();
            Change change = work.prepare(catalog, new Bench(workshop, tally, this::checkStopped, () -> {
                Path file = catalog.newSegmentFile();
                files.add(file);
                return file;
            }));
            checkStopped();
            change.added().forEach(segment -> files.remove(segment.file()));
            return change;
        } finally {
            catalog.discard(files);
        }
    }

    private void checkStopped() {
        String reason = stopReason;
        if (reason != null) {
            throw new LoadException(reason);
        }
    }

    private String explain(Throwable failure) {
        if (failure instanceof LoadException
                || failure instanceof QueryException
                || failure instanceof MemoryBudget.ExceededException) {
            return requireNonNull(failure.getMessage());
        }
        LOG.log(System.Logger.Level.ERROR, "Task " + id + " failed", failure);
        return failure.toString();
    }

    private TaskStatus status(State reached, @Nullable String error, List<NewSegment> segments, long replaced) {
        long stored = segments.stream().mapToLong(NewSegment::rowCount).sum();
        return new TaskStatus(
                id,
                work.type(),
                work.table(),
                Timestamps.ofMillis(createdMillis),
                reached,
                reached.hasEnded() ? TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos) : -1,
                error,
                new TaskStatus.Report(tally.counts(), stored, replaced, segments.size()));
    }
}
