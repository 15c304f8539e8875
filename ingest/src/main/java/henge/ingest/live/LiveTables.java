package henge.ingest.live;

import henge.ingest.build.Workshop;
import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.TableVersion;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// The way in for statements that write, and the upkeep that their rows need.
public final class LiveTables implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Catalog catalog;
    private final Workshop workshop;
    private final InsertQueue inserts = new InsertQueue(this);
    private final Map<String, Activity> activity = new ConcurrentHashMap<>();
    private final long startMillis = System.currentTimeMillis();
    private final Sealer sealer = new Sealer(this);
    private final Merger merger = new Merger(this);
    private final List<Chore> chores;

    /// A table's writes.
    ///
    /// @param unsealedCommits since it was last sealed, the first of them at `unsealedMillis`
    record Activity(int unsealedCommits, long unsealedMillis, long latestMillis) {}

    public LiveTables(Catalog catalog, Workshop workshop) {
        this.catalog = catalog;
        this.workshop = workshop;
        chores = List.of(
                new Chore("sealer", Duration.ofMillis(100), sealer::sealDue),
                new Chore("merger", Duration.ofSeconds(1), merger::mergeDue));
    }

    public Transaction begin() {
        return new Transaction(this);
    }

    /// Moves a table's tail into segments, now.
    public void seal(String table) {
        pin(table, () -> {}).close();
    }

    /// As [#seal], unless a transaction keeps the table for long.
    public void trySeal(String table) {
        sealer.seal(table, () -> {});
    }

    /// Seals a table for a task, which then finds all of its rows in segments.
    public Catalog.Pin pin(String table, Runnable checkpoint) {
        try (Transaction transaction = begin()) {
            if (transaction.lock(table, checkpoint) instanceof TableVersion version
                    && version.sliceCount() > version.segmentCount()) {
                transaction.sealTail(version, 0, checkpoint);
                transaction.commitLocked();
                noteSealed(table);
            }
            return catalog.pin(table);
        }
    }

    /// Seals a table, and merges its segments as far as they ever would be.
    public void compact(String table, Runnable checkpoint) {
        seal(table);
        merger.mergeAll(table, checkpoint);
    }

    /// Rewrites some rows of a table, and holds its writers up only for the commit. Returns null if there were none to
    /// choose, or if the table went another way meanwhile.
    @Nullable
    Rewrite rewrite(
            String table,
            Function<TableVersion, @Nullable Map<Integer, RoaringBitmap>> choice,
            long maxBytes,
            Runnable checkpoint) {
        try (Snapshot snapshot = catalog.snapshot();
                Transaction transaction = begin()) {
            if (catalog.locks().isHeldSince(table, PATIENCE)
                    || !(snapshot.version(table) instanceof TableVersion source)
                    || !(choice.apply(source) instanceof Map<Integer, RoaringBitmap> rows)) return null;
            Rewrite rewrite = transaction.prepareRewrite(source, rows, maxBytes, checkpoint);
            TableVersion latest = lockSoon(transaction, table, checkpoint);
            boolean merges = rows.keySet().stream().anyMatch(slice -> slice < source.segmentCount());
            if (latest == null || !rewrite.holdsFor(latest) || (merges && catalog.isPinned(table))) return null;
            transaction.apply(rewrite, latest);
            transaction.commitLocked();
            return rewrite;
        }
    }

    /// Null if a transaction keeps the table for long, since other tables need their turn.
    private @Nullable TableVersion lockSoon(Transaction transaction, String table, Runnable checkpoint) {
        try {
            return transaction.lock(table, () -> {
                checkpoint.run();
                if (catalog.locks().isHeldSince(table, PATIENCE)) throw new CancellationException();
            });
        } catch (CancellationException _) {
            return null;
        }
    }

    /// For how long nothing has been written to a table by SQL.
    public long quietMillis(String table) {
        return System.currentTimeMillis() - activity(table).latestMillis();
    }

    Activity activity(String table) {
        return activity.getOrDefault(table, new Activity(0, startMillis, startMillis));
    }

    void noteWrite(String table) {
        long now = System.currentTimeMillis();
        Activity before = activity(table);
        activity.put(
                table,
                new Activity(
                        before.unsealedCommits + 1, before.unsealedCommits == 0 ? now : before.unsealedMillis, now));
    }

    void noteSealed(String table) {
        activity.put(table, new Activity(0, System.currentTimeMillis(), activity(table).latestMillis));
    }

    /// A tail of this size is sealed in the background.
    long fullTailBytes() {
        return workshop.segmentBytes() / 8;
    }

    /// A writer that makes a tail larger than this seals it itself, and so cannot outrun the sealer.
    long maxTailBytes() {
        return workshop.segmentBytes() / 2;
    }

    Catalog catalog() {
        return catalog;
    }

    Workshop workshop() {
        return workshop;
    }

    InsertQueue inserts() {
        return inserts;
    }

    @Override
    public void close() {
        chores.forEach(Chore::close);
    }
}
