package henge.ingest.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import henge.query.plan.Exprs;
import henge.query.schema.View;
import henge.query.schema.ViewDefinition;
import henge.query.time.Timestamps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Keeps snapshots in the database. It is given the one that is stored and some edits, and writes the difference.
///
/// A commit that adds and retires no segment only appends to the [TailLog]. Any other is a *checkpoint*: it brings the
/// segments' records up to date, and cuts the log down to what is still in the tail.
final class Ledger {
    private final SegmentRecords segments;
    private final DefinitionRecords<Schema> schemas;
    private final DefinitionRecords<ViewDefinition> views;
    private final TailLog log;

    /// @param edits as they were stored, which is without anything that has no rows left
    /// @param unneededFiles to be deleted once the transaction has been committed
    record Outcome(Edits edits, List<String> unneededFiles) {}

    Ledger(Database database, SegmentRecords segments) {
        this.segments = segments;
        schemas = new DefinitionRecords<>(database, "schemas", Schema.class);
        views = new DefinitionRecords<>(database, "views", ViewDefinition.class);
        log = new TailLog(database);
    }

    Snapshot read(Path directory) {
        List<StoredSegment> opened = Exprs.map(segments.used(), info -> StoredSegment.open(info, directory));
        Map<String, List<StoredSegment>> byTable = opened.stream()
                .collect(Collectors.groupingBy(segment -> segment.info().table()));
        Map<String, Schema> known = schemas.all();
        SortedMap<String, TableVersion> tables = new TreeMap<>();
        for (String name : Sets.union(byTable.keySet(), known.keySet())) {
            tables.put(
                    name,
                    log.replay(TableVersion.empty(name, known.get(name))
                            .withSegments(byTable.getOrDefault(name, List.of()))));
        }
        Snapshot snapshot = new Snapshot(tables, new TreeMap<>(Maps.transformValues(views.all(), View::new)));
        opened.forEach(StoredSegment::release);
        return snapshot;
    }

    /// To be called within a transaction.
    Outcome write(Snapshot stored, Edits edits) {
        edits.views()
                .forEach((name, view) ->
                        views.put(name, view.map(View::definition).orElse(null)));
        Map<String, Optional<TableVersion>> written = new HashMap<>();
        Map<String, SegmentInfo> successors = new HashMap<>();
        List<TableVersion> superseded = new ArrayList<>();
        edits.tables().forEach((name, edit) -> {
            TableVersion before = stored.version(name);
            TableVersion after = edit.orElse(null);
            if (!Objects.equals(schemaOf(before), schemaOf(after))) schemas.put(name, schemaOf(after));
            if (before != null && after != null && before.files().equals(after.files())) {
                log.appendRows(after, before.tailEnd());
                log.appendDeletions(before, after);
                written.put(name, edit);
                return;
            }
            if (before != null) superseded.add(before);
            if (after != null) after.segments().forEach(segment -> successors.put(segment.file(), segment));
            written.put(name, checkpoint(name, before, after));
        });
        return new Outcome(new Edits(written, edits.views()), retire(superseded, successors));
    }

    private static @Nullable Schema schemaOf(@Nullable TableVersion table) {
        return table == null ? null : table.schema();
    }

    /// A table that tasks made ends with its last segment.
    @SuppressWarnings("ReferenceEquality") // A record that has not changed is the same object.
    private Optional<TableVersion> checkpoint(
            String name, @Nullable TableVersion before, @Nullable TableVersion after) {
        boolean continues = schemaOf(before) instanceof Schema earlier
                && schemaOf(after) instanceof Schema later
                && earlier.id().equals(later.id());
        if (!continues) log.clear(name);
        if (after == null) return Optional.empty();
        TableVersion trimmed = after.trimmed();
        for (SegmentInfo segment : trimmed.segments()) {
            int position = before == null ? -1 : before.files().positionOf(segment.file());
            if (position < 0) segments.put(segment);
            else if (requireNonNull(before).files().segments().get(position).info() != segment)
                segments.putDeletions(segment);
        }
        log.checkpoint(trimmed);
        log.appendRows(trimmed, continues ? requireNonNull(before).tailEnd() : 0);
        return trimmed.schema() == null && trimmed.segmentCount() == 0 ? Optional.empty() : Optional.of(trimmed);
    }

    /// A segment that has lost its rows to a replacement, or was taken out whole, becomes unused. One that
    /// nothing could bring back goes for good.
    private List<String> retire(List<TableVersion> superseded, Map<String, SegmentInfo> successors) {
        List<String> unneeded = new ArrayList<>();
        for (TableVersion table : superseded) {
            for (SegmentInfo segment : table.segments()) {
                SegmentInfo successor = successors.get(segment.file());
                if (successor != null && successor.liveRows() > 0) continue;
                SegmentInfo last = requireNonNullElse(successor, segment).whole();
                if (last.liveRows() == 0 || (table.isDeclared() && successor == null)) {
                    segments.remove(segment);
                    unneeded.add(segment.file());
                } else {
                    segments.putUnused(last, Timestamps.now(), successor == null);
                }
            }
        }
        return unneeded;
    }
}
