package henge.ingest.live;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.ingest.catalog.Edits;
import henge.ingest.catalog.Locks;
import henge.ingest.catalog.OpenedSegments;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.Snapshot;
import henge.ingest.catalog.TableVersion;
import henge.ingest.shape.Frame;
import henge.query.Execution;
import henge.query.plan.Tables;
import henge.query.schema.TableDefinition;
import henge.query.schema.View;
import henge.query.sql.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// Changes that are committed together or not at all. It is for one thread, and closing it drops what is not committed.
///
/// Each statement sees what others had committed when it began, and this transaction's own changes. Plain inserts
/// take no lock until the commit, unless they grow large. Any other change locks its table against other writers
/// until the end.
public final class Transaction implements AutoCloseable {
    /// No table has this name. Whoever changes a definition holds it, so that no view is left without what it reads.
    private static final String DEFINITIONS = "";

    private final LiveTables live;
    private final Locks.Holder locks;
    /// The tables that it has locked, as they are by now.
    private final Map<String, Optional<TableVersion>> tables = new HashMap<>();

    private final Set<String> changed = new HashSet<>();
    private final Map<String, Optional<View>> views = new HashMap<>();
    private final Map<String, Pending> pending = new TreeMap<>();
    /// Let go of the segments that its tables have mapped.
    private final List<Runnable> releases = new ArrayList<>();

    private final Set<Path> uncommittedFiles = new HashSet<>();

    Transaction(LiveTables live) {
        this.live = live;
        locks = live.catalog().locks().newHolder();
    }

    /// The tables and views for its next statement, which reads their rows through [#read]. The caller must close it.
    public Snapshot snapshot() {
        Snapshot committed = live.catalog().snapshot();
        if (changed.isEmpty() && views.isEmpty()) return committed;
        try (committed) {
            return committed.with(edits());
        }
    }

    /// A table of [#snapshot], with the inserts that are still held back.
    public TableVersion read(TableVersion table) {
        return pending.get(table.name()) instanceof Pending inserts ? inserts.appliedTo(table) : table;
    }

    /// Takes the locks that a command needs, after which it must be bound again, to a new snapshot. An insert
    /// needs none.
    public void prepare(Command command, Runnable checkpoint) {
        switch (command) {
            case Command.Insert _, Command.Needless _ -> {}
            case Command.Modify modify -> lock(modify.table(), checkpoint);
            default -> locks.acquire(DEFINITIONS, checkpoint);
        }
    }

    /// Carries a prepared command out, and returns how many rows it wrote or deleted. If it fails, the
    /// transaction must be closed or taken back to a savepoint.
    ///
    /// @param names gives all that a view may read, of a snapshot
    public long execute(Command command, Execution execution, Function<Snapshot, Tables> names) {
        RowWrites rows = new RowWrites(this, execution);
        return switch (command) {
            case Command.Insert insert -> rows.insert(insert);
            case Command.Modify modify -> rows.modify(modify);
            default -> new Definitions(this, execution, names).execute(command);
        };
    }

    /// Returns what takes the transaction back to this point, any number of times. Its locks are kept.
    public Runnable savepoint() {
        Map<String, Optional<TableVersion>> savedTables = Map.copyOf(tables);
        Set<String> savedChanged = Set.copyOf(changed);
        Map<String, Optional<View>> savedViews = Map.copyOf(views);
        Map<String, Pending> savedPending = Map.copyOf(pending);
        Map<String, Integer> savedCounts = Map.copyOf(Maps.transformValues(pending, Pending::count));
        return () -> {
            List.of(tables, views, pending).forEach(Map::clear);
            tables.putAll(savedTables);
            changed.retainAll(savedChanged);
            views.putAll(savedViews);
            pending.putAll(savedPending);
            savedCounts.forEach(
                    (table, count) -> requireNonNull(pending.get(table)).truncate(count));
        };
    }

    /// Returns once the changes are on disk and visible. Nothing more may be done with the transaction but to close it.
    public void commit(Runnable checkpoint) {
        if (releases.isEmpty() && views.isEmpty() && pending.size() == 1) {
            pending.forEach((table, inserts) -> live.inserts().commit(table, inserts, checkpoint));
            return;
        }
        for (String table : List.copyOf(pending.keySet())) lock(table, checkpoint);
        commitLocked();
        changed.forEach(live::noteWrite);
    }

    void commitLocked() {
        Edits edits = edits();
        if (edits.isEmpty()) return;
        // These stay even if the commit fails, since it may have reached the disk.
        for (Optional<TableVersion> table : uncommittedFiles.isEmpty()
                ? List.<Optional<TableVersion>>of()
                : edits.tables().values()) {
            Set<String> kept = table.stream()
                    .flatMap(it -> it.segments().stream())
                    .filter(it -> it.liveRows() > 0)
                    .map(SegmentInfo::file)
                    .collect(Collectors.toSet());
            uncommittedFiles.removeIf(file -> kept.contains(file.getFileName().toString()));
        }
        live.catalog().commit(edits, () -> {});
    }

    private Edits edits() {
        return new Edits(Maps.filterKeys(tables, changed::contains), views);
    }

    /// The table of that name, if there is one, which nobody else can now change or create.
    @CanIgnoreReturnValue
    @Nullable
    TableVersion lock(String name, Runnable checkpoint) {
        if (!tables.containsKey(name)) {
            locks.acquire(name, checkpoint);
            Snapshot committed = live.catalog().snapshot();
            releases.add(committed::close);
            tables.put(name, Optional.ofNullable(committed.version(name)));
            if (pending.remove(name) instanceof Pending inserts)
                write(inserts.appliedTo(committed.version(name)), 0, checkpoint);
        }
        return requireNonNull(tables.get(name)).orElse(null);
    }

    /// Holds rows back that replace those with their keys, and need to know nothing else of the table.
    void insert(String table, TableDefinition definition, Frame rows, Runnable checkpoint) {
        Pending inserts = pending.computeIfAbsent(table, _ -> new Pending(table, definition));
        inserts.add(definition, rows);
        if (tables.containsKey(table)) {
            pending.remove(table);
            write(inserts.appliedTo(lock(table, checkpoint)), 0, checkpoint);
        } else if (inserts.bytes() > live.fullTailBytes()) {
            lock(table, checkpoint);
        }
    }

    /// Sets a locked table after a write to its rows.
    ///
    /// @param movable the number from which on the tail's rows may be moved into segments, should it be too large
    void write(TableVersion table, long movable, Runnable checkpoint) {
        put(table.name(), table);
        if (table.tailBytes(movable) > live.maxTailBytes()) sealTail(table, movable, checkpoint);
    }

    void sealTail(TableVersion table, long from, Runnable checkpoint) {
        apply(prepareRewrite(table, Rewrite.tailOf(table, from), Long.MAX_VALUE, checkpoint), table);
    }

    Rewrite prepareRewrite(TableVersion table, Map<Integer, RoaringBitmap> rows, long maxBytes, Runnable checkpoint) {
        return new Rewrite(table, rows, maxBytes, live.workshop(), checkpoint, () -> {
            Path file = live.catalog().newSegmentFile();
            uncommittedFiles.add(file);
            return file;
        });
    }

    /// @param table locked, and one that the rewrite holds for
    void apply(Rewrite rewrite, TableVersion table) {

        try {
            OpenedSegments opened = live.catalog().open(table.name(), rewrite.segments());
            releases.add(opened::close);
            put(table.name(), rewrite.applyTo(table, opened));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Sets what a locked name stands for.
    void put(String name, @Nullable TableVersion table) {
        tables.put(name, Optional.ofNullable(table));
        changed.add(name);
    }

    void putView(String name, @Nullable View view) {
        views.put(name, Optional.ofNullable(view));
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
        releases.clear();
        live.catalog().discard(uncommittedFiles);
        locks.close();
    }
}
