package henge.ingest.catalog;

import henge.query.plan.Exprs;
import henge.query.plan.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// All tables at one moment. It keeps their segments mapped until everyone who took it has closed it, whatever is
/// replaced or dropped meanwhile. Taking it costs one atomic step, however many segments there are.
public final class Snapshot implements AutoCloseable {
    private final SortedMap<String, TableVersion> tables;
    private final AtomicInteger holders = new AtomicInteger(1);

    Snapshot(SortedMap<String, TableVersion> tables) {
        this.tables = tables;
        forEachSegment(StoredSegment::retain);
    }

    public Set<String> tableNames() {
        return Collections.unmodifiableSet(tables.keySet());
    }

    public @Nullable Table table(String name) {
        TableVersion version = tables.get(name);
        return version == null ? null : version.table();
    }

    /// A table that has only some of the segments, and the columns that those have.
    public Table part(String table, Predicate<SegmentInfo> chosen) {
        List<StoredSegment> segments = storedSegments(table).stream()
                .filter(segment -> chosen.test(segment.info()))
                .toList();
        return TableVersion.of(table, segments).table();
    }

    /// Files that belong to no table, opened as one. The caller must close it.
    public static Snapshot ofFiles(String table, List<NewSegment> files) throws IOException {
        List<StoredSegment> opened = new ArrayList<>();
        try {
            StoredSegment.openNew(table, files, 0, _ -> List.of(), opened);
            return new Snapshot(new TreeMap<>(Map.of(table, TableVersion.of(table, opened))));
        } finally {
            opened.forEach(StoredSegment::release);
        }
    }

    /// A table's segments in the order of time; none if there is no such table.
    public List<SegmentInfo> segments(String table) {
        return Exprs.map(storedSegments(table), StoredSegment::info);
    }

    List<StoredSegment> storedSegments(String table) {
        TableVersion version = tables.get(table);
        return version == null ? List.of() : version.segments();
    }

    /// The next snapshot. A table with no segments does not exist.
    Snapshot with(String table, List<StoredSegment> segments) {
        SortedMap<String, TableVersion> next = new TreeMap<>(tables);
        if (segments.isEmpty()) {
            next.remove(table);
        } else {
            next.put(table, TableVersion.of(table, segments));
        }
        return new Snapshot(next);
    }

    /// Fails if the last holder has already let go.
    boolean tryHold() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0) {
            forEachSegment(StoredSegment::release);
        }
    }

    private void forEachSegment(Consumer<StoredSegment> action) {
        tables.values().forEach(table -> table.segments().forEach(action));
    }
}
