package henge.ingest.task;

import static java.util.Objects.requireNonNull;

import henge.ingest.catalog.Catalog;
import henge.ingest.catalog.Retention;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.Timeline;
import henge.query.druid.Spec;
import henge.query.plan.Exprs;
import henge.query.time.Timestamps;
import henge.segment.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/// The work that needs no asking: applies retention rules, deletes long-replaced segments, and compacts small ones.
public final class Upkeep implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Upkeep.class.getName());

    /// How long a replacement can be undone. What was dropped is the only copy of its rows, and waits for a kill task.
    private static final long UNUSED_MICROS = 7 * Timestamps.MICROS_PER_DAY;

    /// A chunk that is still being appended to would only have to be written again.
    private static final long QUIET_MICROS = 10 * Timestamps.MICROS_PER_MINUTE;

    private static final int MIN_SMALL_SEGMENTS = 4;
    private static final int SMALL_SEGMENT_BYTES = 1 << 20;

    /// Users' tasks wait behind these, so a backlog is worked off a little at a time.
    private static final int MAX_COMPACTIONS_PER_ROUND = 16;

    private final Catalog catalog;
    private final Retention retention;
    private final Tasks tasks;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("upkeep").daemon().factory());

    /// The newest segment of each chunk that has been tried, so that a compaction that fails is not repeated.
    private final Set<String> tried = new HashSet<>();

    @SuppressWarnings("FutureReturnValueIgnored") // A round reports its own failure.
    public Upkeep(Catalog catalog, Retention retention, Tasks tasks) {
        this.catalog = catalog;
        this.retention = retention;
        this.tasks = tasks;
        timer.scheduleWithFixedDelay(this::runOnTimer, 1, 1, TimeUnit.MINUTES);
    }

    private void runOnTimer() {
        try {
            run(Timestamps.now());
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.ERROR, "Upkeep failed, and will be tried again", e);
        }
    }

    /// One round, as at the given time. It only submits the compactions.
    public synchronized void run(long now) {
        retention.apply(now);
        catalog.killReplaced(now - UNUSED_MICROS);
        if (tasks.isIdle()) {
            List<SegmentInfo> due = new ArrayList<>();
            try (Snapshot snapshot = catalog.snapshot()) {
                snapshot.tableNames().forEach(table -> due.addAll(due(snapshot, table, now)));
            }
            tried.retainAll(Set.copyOf(Exprs.map(due, SegmentInfo::file)));
            due.removeIf(newest -> tried.contains(newest.file()));
            // A compaction would bar the return of a replacement that was only set aside.
            due.stream()
                    .filter(newest -> !new Timeline(catalog).hasUndoneReplacement(newest.table(), newest.chunk()))
                    .limit(MAX_COMPACTIONS_PER_ROUND)
                    .forEach(this::compact);
        }
    }

    private void compact(SegmentInfo newest) {
        tried.add(newest.file());
        tasks.submit(Spec.of(Map.of(
                "type", "compact",
                "dataSource", newest.table(),
                "interval", newest.chunk().toString(),
                "context", Map.of(Reshaping.KEEP_ROWS, true))));
    }

    /// The newest segment of each chunk that is worth compacting.
    private static List<SegmentInfo> due(Snapshot snapshot, String table, long now) {
        List<SegmentInfo> segments = snapshot.segments(table);
        List<String> columns = Exprs.map(requireNonNull(snapshot.table(table)).fields(), Field::name);
        return segments.stream().collect(Collectors.groupingBy(SegmentInfo::chunk)).values().stream()
                .filter(chunk -> chunk.stream()
                                .filter(it -> it.size() < SMALL_SEGMENT_BYTES)
                                .count()
                        >= MIN_SMALL_SEGMENTS)
                .filter(chunk -> chunk.getLast().version() < now - QUIET_MICROS
                        && !chunk.getLast().origin().cameThroughTail())
                .filter(chunk -> segments.stream()
                        .filter(other -> other.chunk().overlaps(chunk.getLast().chunk()))
                        .allMatch(other -> areAlike(other, chunk.getLast())))
                .map(List::getLast)
                // The newest segment sets the order of a table's columns, which must not change unasked.
                .filter(newest -> Collections.indexOfSubList(columns, Exprs.map(newest.fields(), Field::name)) == 0)
                .toList();
    }

    /// Whether two segments can be joined with no value converted.
    private static boolean areAlike(SegmentInfo first, SegmentInfo second) {
        return first.chunk().equals(second.chunk())
                && first.origin().equals(second.origin())
                && first.fields().equals(second.fields());
    }

    @Override
    public void close() {
        timer.close();
    }
}
