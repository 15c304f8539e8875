package henge.ingest.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import henge.query.plan.Exprs;
import henge.query.time.Timestamps;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// The tables and views. Commits take turns; readers never wait.
public final class Catalog implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Catalog.class.getName());
    private static final String SUFFIX = ".segment";
    private static final ScopedValue<Snapshot> PINNED = ScopedValue.newInstance();

    private final Database database;
    private final SegmentRecords records;
    private final Ledger ledger;
    private final Path directory;
    private final Locks locks = new Locks();
    private final Multiset<String> pinnedTables = ConcurrentHashMultiset.create();
    private final AtomicLong latestVersion;
    private volatile Snapshot current;

    /// Opens the tables, and sweeps away the files of any write that did not live to commit.
    ///
    /// @param storage holds a directory for each catalog
    public Catalog(Database database, Path storage) throws IOException {
        this.database = database;
        records = new SegmentRecords(database);
        ledger = new Ledger(database, records);
        directory = storage.resolve(database.query("SELECT id FROM catalog", row -> row.getString(1))
                .getFirst());
        Files.createDirectories(directory);
        sync(storage);
        latestVersion = new AtomicLong(records.latestVersion());
        current = ledger.read(directory);
        sweep(Set.copyOf(Exprs.map(records.files(), directory::resolve)));
    }

    /// The tables as they are now or, to a task, as they were when it began. The caller must close it.
    public Snapshot snapshot() {
        while (true) {
            Snapshot snapshot = PINNED.orElse(current);
            if (snapshot.tryHold()) {
                return snapshot;
            }
        }
    }

    public Locks locks() {
        return locks;
    }

    /// A table as it was when a task began to work on it. Until it is closed, the table's segments are not
    /// merged, so that the task can tell the rows that it replaces from those that came later.
    public final class Pin implements AutoCloseable {
        private final String table;
        private final Snapshot snapshot = snapshot();

        private Pin(String table) {
            this.table = table;
            pinnedTables.add(table);
        }

        /// Runs a step to which [Catalog#snapshot] gives that moment.
        public <T, X extends Throwable> T read(ScopedValue.CallableOp<T, X> step) throws X {
            return ScopedValue.where(PINNED, snapshot).call(step);
        }

        public Snapshot tables() {
            return snapshot;
        }

        @Override
        public void close() {
            pinnedTables.remove(table);
            snapshot.close();
        }
    }

    /// The caller must hold the table's lock.
    public Pin pin(String table) {
        return new Pin(table);
    }

    public boolean isPinned(String table) {
        return pinnedTables.contains(table);
    }

    /// Where to write a segment.
    public Path newSegmentFile() {
        return directory.resolve(UUID.randomUUID() + SUFFIX);
    }

    /// Opens new segments for a table whose lock the caller holds.
    public OpenedSegments open(String table, List<NewSegment> files) throws IOException {
        return open(table, files, nextVersion(), _ -> List.of());
    }

    OpenedSegments open(String table, List<NewSegment> files, long version, Function<NewSegment, List<Cover>> covers)
            throws IOException {
        sync(directory);
        return new OpenedSegments(table, files, version, covers);
    }

    StoredSegment open(SegmentInfo segment) {
        return StoredSegment.open(segment, directory);
    }

    /// The time, unless the clock has not moved or has gone back.
    long nextVersion() {
        return latestVersion.updateAndGet(latest -> Math.max(latest + 1000, Timestamps.now()));
    }

    /// Makes edits, all or none. The caller must hold the lock of each name, and have made each table from its latest
    /// version.
    ///
    /// @param alongside may make its own updates in the same transaction
    public synchronized void commit(Edits edits, Runnable alongside) {
        Snapshot previous = current;
        AtomicReference<Ledger.Outcome> written = new AtomicReference<>();
        database.transaction(() -> {
            written.set(ledger.write(previous, edits));
            alongside.run();
        });
        Ledger.Outcome outcome = requireNonNull(written.get());
        current = previous.with(outcome.edits());
        previous.close();
        discard(Exprs.map(outcome.unneededFiles(), directory::resolve));
    }

    /// A table's unused segments, in the order of time.
    public synchronized List<SegmentInfo> unused(String table) {
        return records.unused(table);
    }

    /// The names of the tables that have segments, in use or not.
    public synchronized List<String> namesWithUnused() {
        return records.tableNames();
    }

    /// Deletes for good some of the segments that have been unused since before a time. A file stays mapped for the
    /// queries that still read it.
    public synchronized void kill(long unusedBefore, Predicate<SegmentInfo> chosen, long limit) {
        delete(records.unusedBefore(unusedBefore).stream()
                .filter(chosen)
                .limit(limit)
                .toList());
    }

    /// Kills the segments that were replaced before a time, and none that were dropped.
    public synchronized void killReplaced(long before) {
        delete(records.replacedBefore(before));
    }

    private void delete(List<SegmentInfo> doomed) {
        database.transaction(() -> doomed.forEach(records::remove));
        discard(Exprs.map(doomed, segment -> directory.resolve(segment.file())));
    }

    /// Deletes files that no commit names. One that resists is left for the next start.
    public void discard(Collection<Path> files) {
        for (Path file : files) {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                LOG.log(System.Logger.Level.WARNING, "Cannot delete " + file, e);
            }
        }
    }

    private void sweep(Set<Path> needed) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            discard(files.filter(file -> file.toString().endsWith(SUFFIX) && !needed.contains(file))
                    .toList());
        }
    }

    /// A new file's name is only durable once its directory is synced.
    private static void sync(Path directory) throws IOException {
        try (FileChannel channel = FileChannel.open(directory)) {
            channel.force(true);
        }
    }

    @Override
    public synchronized void close() {
        Snapshot last = current;
        current = Snapshot.empty();
        last.close();
    }
}
