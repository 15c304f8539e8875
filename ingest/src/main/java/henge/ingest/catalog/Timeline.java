package henge.ingest.catalog;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.SqlState;
import henge.query.plan.Exprs;
import henge.query.time.Interval;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Changes to a table by whole segments and stretches of time, as Druid's tasks and routes make them. Each can be
/// undone for as long as the segments that it made unused are kept.
public final class Timeline {
    private final Catalog catalog;

    public Timeline(Catalog catalog) {
        this.catalog = catalog;
    }

    /// The latest version of a table, which nobody else can change until this is closed.
    private final class Turn implements AutoCloseable {
        private final Locks.Holder lock = catalog.locks().newHolder();
        private final Snapshot snapshot;
        private final TableVersion table;

        Turn(String name, Runnable checkpoint) {
            lock.acquire(name, checkpoint);
            snapshot = catalog.snapshot();
            table = requireNonNullElse(snapshot.version(name), TableVersion.empty(name, null));
        }

        void commit(Iterable<StoredSegment> segments, Runnable alongside) {
            catalog.commit(Edits.of(table.withSegments(ImmutableList.copyOf(segments))), alongside);
        }

        @Override
        public void close() {
            snapshot.close();
            lock.close();
        }
    }

    /// Makes a task's change, all or nothing. Rows that were written after `start` stay.
    ///
    /// @param alongside is told how many rows are removed, and may make its own updates in the same transaction
    /// @return false, with nothing done, if the segments that the change was computed from have changed
    public boolean commit(String table, Change change, Snapshot start, Runnable checkpoint, LongConsumer alongside)
            throws IOException {
        try (Turn turn = new Turn(table, checkpoint)) {
            if (!change.equals(Change.NONE)) checkTakesTasks(turn.snapshot, table);
            Set<String> known = Set.copyOf(Exprs.map(start.segments(table), SegmentInfo::file));
            Predicate<StoredSegment> isLater =
                    segment -> segment.info().origin().cameThroughTail()
                            && !known.contains(segment.info().file());
            List<StoredSegment> later =
                    turn.table.storedSegments().stream().filter(isLater).toList();
            List<StoredSegment> earlier = turn.table.storedSegments().stream()
                    .filter(isLater.negate())
                    .toList();
            if (!change.holdsFor(Exprs.map(earlier, StoredSegment::info))) {
                return false;
            }
            List<StoredSegment> kept = Exprs.map(earlier, it -> it.without(change.replaced()));
            long version = catalog.nextVersion();
            long firstSpared =
                    later.stream().mapToLong(it -> it.info().version()).min().orElse(version);
            List<SegmentInfo> unused = change.replaced().isEmpty() ? List.of() : catalog.unused(table);
            Succession succession = new Succession(change, firstSpared, earlier, unused);
            try (OpenedSegments added = catalog.open(table, change.added(), version, succession::coversOf)) {
                turn.commit(
                        Iterables.concat(kept, later, added.segments()),
                        () -> alongside.accept(liveRows(earlier) - liveRows(kept)));
            }
            return true;
        }
    }

    /// A task knows nothing of a declared table's key, types and defaults.
    public static void checkTakesTasks(Snapshot snapshot, String name) {
        if (snapshot.views().containsKey(name))
            throw SqlState.WRONG_OBJECT_TYPE.error("'" + name + "' is a view, so no task can write to it");
        if (snapshot.version(name) instanceof TableVersion table && table.isDeclared()) {
            throw SqlState.WRONG_OBJECT_TYPE.error("The table '" + name
                    + "' was made by CREATE TABLE, so no task can write to it. Use INSERT or COPY");
        }
    }

    /// Takes segments out of their table, and keeps their files. Returns how many there were.
    @CanIgnoreReturnValue
    public int markUnused(String table, Predicate<SegmentInfo> chosen) {
        try (Snapshot snapshot = catalog.snapshot()) {
            if (snapshot.segments(table).stream().noneMatch(chosen)) return 0;
        }
        try (Turn turn = new Turn(table, () -> {})) {
            List<StoredSegment> kept = turn.table.storedSegments().stream()
                    .filter(segment -> !chosen.test(segment.info()))
                    .toList();
            turn.commit(kept, () -> {});
            return turn.table.segmentCount() - kept.size();
        }
    }

    /// Brings back the rows of some segments, except where a newer segment in use has replaced them. So no row is ever
    /// there together with its replacement. Returns how many of the segments changed.
    public int markUsed(String table, Predicate<SegmentInfo> chosen) {
        List<StoredSegment> opened = new ArrayList<>();
        try (Turn turn = new Turn(table, () -> {})) {
            checkTakesTasks(turn.snapshot, table);
            catalog.unused(table).stream().filter(chosen).forEach(info -> opened.add(catalog.open(info)));
            List<StoredSegment> visible = visible(Stream.concat(turn.table.storedSegments().stream(), opened.stream())
                    .map(segment -> chosen.test(segment.info()) ? segment.whole() : segment)
                    .toList());
            Set<SegmentInfo> before = Set.copyOf(turn.table.segments());
            Set<String> used = Set.copyOf(Exprs.map(turn.table.segments(), SegmentInfo::file));
            turn.commit(
                    visible.stream()
                            .filter(it -> it.info().liveRows() > 0
                                    || used.contains(it.info().file()))
                            .toList(),
                    () -> {});
            return (int) visible.stream()
                    .map(StoredSegment::info)
                    .filter(it -> it.liveRows() > 0 && chosen.test(it) && !before.contains(it))
                    .count();
        } finally {
            opened.forEach(StoredSegment::release);
        }
    }

    /// What shows of each segment. One that is wholly hidden stays out of use, and so hides nothing itself.
    private static List<StoredSegment> visible(List<StoredSegment> segments) {
        List<StoredSegment> newestFirst = new ArrayList<>(segments);
        newestFirst.sort(Comparator.comparingLong(segment -> -segment.info().version()));
        List<StoredSegment> rests = new ArrayList<>();
        List<SegmentInfo> showing = new ArrayList<>();
        for (StoredSegment segment : newestFirst) {
            rests.add(segment.beneath(showing));
            if (rests.getLast().info().liveRows() > 0)
                showing.add(rests.getLast().info());
        }
        return rests;
    }

    /// Whether a chunk's rows are back because their replacement was marked unused.
    public boolean hasUndoneReplacement(String table, Interval chunk) {
        List<SegmentInfo> unused = catalog.unused(table);
        try (Snapshot snapshot = catalog.snapshot()) {
            return snapshot.storedSegments(table).stream()
                    .filter(segment -> segment.info().chunk().overlaps(chunk))
                    .anyMatch(segment -> unused.stream().anyMatch(segment::losesRowsTo));
        }
    }

    private static long liveRows(List<StoredSegment> segments) {
        return segments.stream().mapToLong(segment -> segment.info().liveRows()).sum();
    }
}
