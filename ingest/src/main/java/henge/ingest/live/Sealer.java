package henge.ingest.live;

import static java.util.Objects.requireNonNull;

import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.TableVersion;
import henge.query.plan.Exprs;
import java.util.ArrayList;
import java.util.List;

/// Moves tails into segments, where their rows are indexed, take no heap, and need not be replayed at the next start.
record Sealer(LiveTables live) {
    private static final int MAX_COMMITS = 20_000;
    private static final long MAX_AGE_MILLIS = 60_000;

    /// After a burst of writes, there is no reason to wait.
    private static final long QUIET_MILLIS = 2_000;

    private static final long BURST_BYTES = 1 << 18;

    void sealDue(Runnable checkpoint) {
        List<String> due = new ArrayList<>();
        try (Snapshot snapshot = live.catalog().snapshot()) {
            List<TableVersion> tables =
                    Exprs.map(List.copyOf(snapshot.tableNames()), name -> requireNonNull(snapshot.version(name)));
            boolean crowded =
                    tables.stream().mapToLong(table -> table.tailBytes(0)).sum() > 2 * live.maxTailBytes();
            for (TableVersion table : tables) if (isDue(table, crowded)) due.add(table.name());
        }
        Chore.forEach(due, checkpoint, table -> seal(table, checkpoint));
    }

    void seal(String table, Runnable checkpoint) {
        if (live.rewrite(
                        table,
                        version -> isClean(version) ? null : Rewrite.tailOf(version, 0),
                        Long.MAX_VALUE,
                        checkpoint)
                != null) {
            live.noteSealed(table);
        }
    }

    private boolean isClean(TableVersion table) {
        return table.schema() == null
                || (table.sliceCount() == table.segmentCount()
                        && live.activity(table.name()).unsealedCommits() == 0);
    }

    private boolean isDue(TableVersion table, boolean crowded) {
        LiveTables.Activity activity = live.activity(table.name());
        long bytes = table.tailBytes(0);
        if (isClean(table)) return false;
        return bytes >= live.fullTailBytes()
                || activity.unsealedCommits() >= MAX_COMMITS
                || System.currentTimeMillis() - activity.unsealedMillis() >= MAX_AGE_MILLIS
                || (bytes >= BURST_BYTES && (crowded || live.quietMillis(table.name()) >= QUIET_MILLIS));
    }
}
