package henge.ingest.catalog;

import henge.query.plan.Table;
import henge.query.schema.View;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// All tables and views at one moment. It keeps their segments mapped until everyone who took it has closed it,
/// whatever is replaced or dropped meanwhile. Taking it costs one atomic step, however many segments there are.
public final class Snapshot implements AutoCloseable {
    private final SortedMap<String, TableVersion> tables;
    private final SortedMap<String, View> views;
    private final AtomicInteger holders = new AtomicInteger(1);

    Snapshot(SortedMap<String, TableVersion> tables, SortedMap<String, View> views) {
        this.tables = tables;
        this.views = views;
        tables.values().forEach(table -> table.files().retain());
    }

    static Snapshot empty() {
        return new Snapshot(new TreeMap<>(), new TreeMap<>());
    }

    public Set<String> tableNames() {
        return Collections.unmodifiableSet(tables.keySet());
    }

    public @Nullable TableVersion version(String name) {
        return tables.get(name);
    }

    public @Nullable Table table(String name) {
        TableVersion version = tables.get(name);
        return version == null ? null : version.table();
    }

    /// By their names.
    public SortedMap<String, View> views() {
        return Collections.unmodifiableSortedMap(views);
    }

    /// A table that has only some of the segments, and the columns that those have.
    public Table part(String table, Predicate<SegmentInfo> chosen) {
        List<StoredSegment> segments = storedSegments(table).stream()
                .filter(segment -> chosen.test(segment.info()))
                .toList();
        Schema schema =
                tables.get(table) instanceof TableVersion version && version.isDeclared() ? version.schema() : null;
        return TableVersion.empty(table, schema).withSegments(segments).table();
    }

    /// Files that belong to no table, opened as one. The caller must close it.
    public static Snapshot ofFiles(String table, List<NewSegment> files) throws IOException {
        try (OpenedSegments opened = new OpenedSegments(table, files, 0, _ -> List.of())) {
            return new Snapshot(
                    new TreeMap<>(Map.of(table, TableVersion.empty(table, null).with(opened))), new TreeMap<>());
        }
    }

    /// A table's segments in the order of time; none if there is no such table.
    public List<SegmentInfo> segments(String table) {
        return tables.get(table) instanceof TableVersion version ? version.describedSegments() : List.of();
    }

    List<StoredSegment> storedSegments(String table) {
        TableVersion version = tables.get(table);
        return version == null ? List.of() : version.storedSegments();
    }

    /// Another snapshot, with some edits made. The caller must close it.
    public Snapshot with(Edits edits) {
        return new Snapshot(with(tables, edits.tables()), with(views, edits.views()));
    }

    private static <T> SortedMap<String, T> with(SortedMap<String, T> map, Map<String, Optional<T>> changes) {
        if (changes.isEmpty()) return map;
        SortedMap<String, T> changed = new TreeMap<>(map);
        changes.forEach((name, value) -> changed.compute(name, (_, _) -> value.orElse(null)));
        return changed;
    }

    /// Fails if the last holder has already let go.
    boolean tryHold() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0)
            tables.values().forEach(table -> table.files().release());
    }
}
