package henge.ingest.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import henge.query.plan.Exprs;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The tables. Commits take turns; readers never wait.
public final class Catalog implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Catalog.class.getName());
    private static final String SUFFIX = ".segment";

    private final Database database;
    private final SegmentRecords records;
    private final Path directory;
    private volatile Snapshot current;

    /// Opens the tables, and sweeps away the files of any task that did not live to commit.
    ///
    /// @param storage holds a directory for each catalog
    public Catalog(Database database, Path storage) throws IOException {
        this.database = database;
        records = new SegmentRecords(database);
        directory = storage.resolve(database.query("SELECT id FROM catalog", row -> row.getString(1))
                .getFirst());
        Files.createDirectories(directory);
        sync(storage);
        List<StoredSegment> segments = Exprs.map(records.used(), info -> StoredSegment.open(info, directory));
        SortedMap<String, TableVersion> tables = new TreeMap<>();
        segments.stream()
                .collect(Collectors.groupingBy(segment -> segment.info().table()))
                .forEach((name, own) -> tables.put(name, TableVersion.of(name, own)));
        current = new Snapshot(tables);
        segments.forEach(StoredSegment::release);
        sweep(Set.copyOf(Exprs.map(records.files(), directory::resolve)));
    }

    /// The tables as they are now. The caller must close it.
    public Snapshot snapshot() {
        while (true) {
            Snapshot snapshot = current;
            if (snapshot.tryHold()) {
                return snapshot;
            }
        }
    }

    /// Where to write a segment.
    public Path newSegmentFile() {
        return directory.resolve(UUID.randomUUID() + SUFFIX);
    }

    /// Makes a change, all or nothing. A segment that loses all its rows becomes unused.
    ///
    /// @param alongside is told how many rows are removed, and may make its own updates in the same transaction
    /// @return false, with nothing done, if the segments that the change was computed from have changed
    public synchronized boolean commit(String table, Change change, LongConsumer alongside) throws IOException {
        if (!change.holdsFor(current.segments(table))) {
            return false;
        }
        sync(directory);
        List<StoredSegment> kept = Exprs.map(current.storedSegments(table), it -> it.without(change.replaced()));
        long removed = liveRows(current.storedSegments(table)) - liveRows(kept);
        List<StoredSegment> opened = new ArrayList<>();
        try {
            // The version is the time, unless the clock has not moved or has gone back.
            long version = Math.max(records.latestVersion(table) + 1000, now());
            List<SegmentInfo> unused = change.replaced().isEmpty() ? List.of() : records.unused(table);
            Succession succession = new Succession(change, version, current.storedSegments(table), unused);
            StoredSegment.openNew(table, change.added(), version, succession::coversOf, opened);
            become(table, Iterables.concat(kept, opened), () -> alongside.accept(removed));
            return true;
        } finally {
            opened.forEach(StoredSegment::release);
        }
    }

    /// Takes segments out of their table, and keeps their files. Returns how many there were.
    public synchronized int markUnused(String table, Predicate<SegmentInfo> chosen) {
        Map<Boolean, List<StoredSegment>> isChosen = current.storedSegments(table).stream()
                .collect(Collectors.partitioningBy(segment -> chosen.test(segment.info())));
        List<StoredSegment> dropped = requireNonNull(isChosen.get(true));
        become(
                table,
                requireNonNull(isChosen.get(false)),
                () -> dropped.forEach(segment -> records.markDropped(segment.info())));
        return dropped.size();
    }

    /// Brings back the rows of some segments, except where a newer segment in use has replaced them. So no row is ever
    /// there together with its replacement. Returns how many of the segments changed.
    public synchronized int markUsed(String table, Predicate<SegmentInfo> chosen) {
        List<StoredSegment> opened = records.unused(table).stream()
                .filter(chosen)
                .map(info -> StoredSegment.open(info, directory))
                .toList();
        try {
            List<StoredSegment> candidates = Stream.concat(current.storedSegments(table).stream(), opened.stream())
                    .map(segment -> chosen.test(segment.info()) ? segment.whole() : segment)
                    .toList();
            return (int) become(table, visible(candidates), () -> {}).stream()
                    .filter(chosen)
                    .count();
        } finally {
            opened.forEach(StoredSegment::release);
        }
    }

    /// What shows of each segment. One that is wholly hidden stays out of use, and so hides nothing itself.
    private static List<StoredSegment> visible(List<StoredSegment> segments) {
        List<StoredSegment> newestFirst = new ArrayList<>(segments);
        newestFirst.sort(Comparator.comparingLong(segment -> -segment.info().version()));
        List<StoredSegment> visible = new ArrayList<>();
        for (StoredSegment segment : newestFirst) {
            StoredSegment rest = segment.beneath(Lists.transform(visible, StoredSegment::info));
            if (rest.info().liveRows() > 0) {
                visible.add(rest);
            }
        }
        return visible;
    }

    /// Whether a chunk's rows are back because their replacement was marked unused.
    public synchronized boolean hasUndoneReplacement(String table, Interval chunk) {
        List<SegmentInfo> unused = records.unused(table);
        return current.storedSegments(table).stream()
                .filter(segment -> segment.info().chunk().overlaps(chunk))
                .anyMatch(segment -> unused.stream().anyMatch(segment::losesRowsTo));
    }

    /// A table's unused segments, in the order of time.
    public synchronized List<SegmentInfo> unused(String table) {
        return records.unused(table);
    }

    /// The names of the tables, and of those that have only unused segments left.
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

    /// The time, in microseconds.
    public static long now() {
        return Timestamps.ofMillis(System.currentTimeMillis());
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

    /// Makes those of the segments that have rows the table's, and any others unused. Returns those that are new
    /// to it, or have other rows than before.
    private List<SegmentInfo> become(String table, Iterable<StoredSegment> segments, Runnable alongside) {
        Map<String, SegmentInfo> retired = new HashMap<>(Maps.uniqueIndex(current.segments(table), SegmentInfo::file));
        List<StoredSegment> live = new ArrayList<>();
        List<SegmentInfo> changed = new ArrayList<>();
        for (StoredSegment segment : segments) {
            if (segment.info().liveRows() > 0) {
                live.add(segment);
                if (!segment.info().equals(retired.remove(segment.info().file()))) {
                    changed.add(segment.info());
                }
            }
        }
        database.transaction(() -> {
            changed.forEach(records::put);
            retired.values().forEach(segment -> records.markUnused(segment, now()));
            alongside.run();
        });
        if (!changed.isEmpty() || !retired.isEmpty()) {
            Snapshot previous = current;
            current = previous.with(table, live);
            previous.close();
        }
        return changed;
    }

    private static long liveRows(List<StoredSegment> segments) {
        return segments.stream().mapToLong(segment -> segment.info().liveRows()).sum();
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
        current = new Snapshot(new TreeMap<>());
        last.close();
    }
}
