package henge.ingest.view;

import henge.ingest.build.Workshop;
import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.TableVersion;
import henge.ingest.live.Chore;
import henge.ingest.live.LiveTables;
import henge.query.plan.Table;
import henge.query.schema.View;
import henge.segment.file.Segment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Keeps the parts of materialized views up with their tables, in the background, and offers them to queries.
public final class MaterializedViews implements AutoCloseable {
    /// A long fill starts afresh after so long, so that it sees new views and its tables' changes.
    private static final long TURN_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Catalog catalog;
    private final LiveTables live;
    private final PartFiles files;
    private final Chore filler;
    private volatile Designs designs = Designs.NONE;
    private final AtomicLong edition = new AtomicLong();
    private boolean swept;

    /// How far a view has been filled.
    ///
    /// @param parts how many of the segments that it reads have been summed up as they are now
    /// @param rows the groups that its parts hold
    public record Progress(int parts, int partsWanted, long rows, long bytes) {}

    public MaterializedViews(Catalog catalog, LiveTables live, Workshop workshop, Path directory) {
        this.catalog = catalog;
        this.live = live;
        files = new PartFiles(directory, workshop.engine(), workshop.segmentBytes());
        filler = new Chore("view filler", Duration.ofMillis(100), this::fill);
    }

    /// A table's rows, with the summaries that a query may read in their place.
    public Table read(TableVersion version) {
        Table table = version.table();
        return designs.byTable().get(version.name()) instanceof Designs.OfTable own
                        && own.columns().equals(Designs.columnsOf(version))
                ? table.withSummaries(own.summaries())
                : table;
    }

    /// Changes whenever a query could be planned better than before, though its tables are the same.
    public long edition() {
        return edition.get();
    }

    /// Null if the view is too new for that to be known.
    public @Nullable Progress progress(View view, Snapshot snapshot) {
        Designs known = designs;
        if (!known.knows(view)) return null;
        Progress total = new Progress(0, 0, 0, 0);
        for (StoredSummary summary : known.ofView(view.definition().name())) {
            for (SegmentInfo segment : snapshot.segments(summary.design().table())) {
                StoredSummary.Part part = summary.partOf(segment);
                Segment rows = part == null ? null : part.rows();
                total = new Progress(
                        total.parts + (part == null ? 0 : 1),
                        total.partsWanted + 1,
                        total.rows + (rows == null ? 0 : rows.rowCount()),
                        total.bytes + (rows == null ? 0 : rows.sizeInBytes()));
            }
        }
        return total;
    }

    /// Makes every part that is missing or behind, now.
    public synchronized void fillAll() {
        redesign();
        fillEach(() -> true, true, () -> {});
    }

    private synchronized void fill(Runnable checkpoint) {
        for (boolean more = true; more; ) {
            redesign();
            long deadline = System.nanoTime() + TURN_NANOS;
            fillEach(() -> System.nanoTime() < deadline, false, checkpoint);
            more = System.nanoTime() >= deadline;
        }
    }

    private void redesign() {
        Designs next;
        try (Snapshot snapshot = catalog.snapshot()) {
            next = designs.updatedTo(snapshot);
        }
        if (next.equals(designs)) return;
        // Only segments have parts.
        next.byTable().keySet().forEach(live::trySeal);
        designs = next;
        noteChange();
    }

    private void noteChange() {
        edition.incrementAndGet();
        swept = false;
    }

    private void fillEach(BooleanSupplier goesOn, boolean atOnce, Runnable checkpoint) {
        try (Snapshot snapshot = catalog.snapshot()) {
            Chore.forEach(designs.byTable().entrySet(), checkpoint, entry -> {
                if (!(snapshot.version(entry.getKey()) instanceof TableVersion table)
                        || !entry.getValue().columns().equals(Designs.columnsOf(table))) return;
                for (StoredSummary summary : entry.getValue().stored())
                    if (summary.fill(table, files, atOnce, goesOn)) noteChange();
            });
        }
        // Until a turn has seen every segment, some files may be wanted that nobody has asked for yet.
        if (swept || !goesOn.getAsBoolean()) return;
        files.keepOnly(designs.byTable().values().stream()
                .flatMap(table -> table.stored().stream())
                .flatMap(summary -> summary.parts().stream())
                .map(StoredSummary.Part::name)
                .collect(Collectors.toSet()));
        swept = true;
    }

    @Override
    public void close() {
        filler.close();
    }
}
