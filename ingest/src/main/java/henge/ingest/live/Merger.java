package henge.ingest.live;

import static java.util.Objects.requireNonNull;

import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.TableVersion;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// Merges the segments that sealing has made. While a table is written to, that keeps them few at a cost in
/// proportion to the writes. Once it has been quiet for a while, each day's rows end up in one segment, with none
/// deleted.
final class Merger {
    private static final long QUIET_MILLIS = 10_000;

    /// A larger merge waits for longer, so that a trickle of writes does not rewrite a large day over and over.
    private static final int ROWS_PER_QUIET_MILLI = 50;

    private final LiveTables live;
    /// Files that are as large as memory allows.
    private final Set<String> full = ConcurrentHashMap.newKeySet();

    Merger(LiveTables live) {
        this.live = live;
    }

    void mergeDue(Runnable checkpoint) {
        List<String> tables;
        try (Snapshot snapshot = live.catalog().snapshot()) {
            tables = snapshot.tableNames().stream()
                    .filter(name -> requireNonNull(snapshot.version(name)).schema() != null)
                    .toList();
        }
        Chore.forEach(
                tables,
                checkpoint,
                table -> merge(
                        table, () -> (live.quietMillis(table) - QUIET_MILLIS) * ROWS_PER_QUIET_MILLI, checkpoint));
    }

    void mergeAll(String table, Runnable checkpoint) {
        merge(table, () -> Long.MAX_VALUE, checkpoint);
    }

    /// @param tidyRows how many rows may be rewritten for tidiness alone
    private synchronized void merge(String table, LongSupplier tidyRows, Runnable checkpoint) {
        Function<TableVersion, @Nullable Map<Integer, RoaringBitmap>> choice = version ->
                live.catalog().isPinned(table) ? null : new MergeChoice(version, full).next(tidyRows.getAsLong());
        while (live.rewrite(table, choice, live.workshop().segmentBytes(), checkpoint) instanceof Rewrite done) {
            if (done.isCutShort())
                done.segments()
                        .forEach(
                                segment -> full.add(segment.file().getFileName().toString()));
        }
    }
}
