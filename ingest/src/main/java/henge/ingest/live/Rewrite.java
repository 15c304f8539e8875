package henge.ingest.live;

import static java.util.Objects.requireNonNull;

import henge.ingest.build.RowWriter;
import henge.ingest.build.Workshop;
import henge.ingest.catalog.NewSegment;
import henge.ingest.catalog.OpenedSegments;
import henge.ingest.catalog.Origin;
import henge.ingest.catalog.RowSet;
import henge.ingest.catalog.Schema;
import henge.ingest.catalog.SegmentInfo;
import henge.ingest.catalog.TableVersion;
import henge.ingest.shape.Frame;
import henge.query.Engine;
import henge.query.Execution;
import henge.query.exec.Operator;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Table;
import henge.query.scan.RowIds;
import henge.segment.Field;
import henge.segment.MemoryBudget;
import henge.segment.Slice;
import henge.segment.SliceView;
import henge.segment.vector.Batch;
import henge.segment.vector.BatchBuilder;
import henge.segment.vector.LongVector;
import henge.segment.vector.Vectors;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/// Some rows of a table, copied into new segments that are to take their place. The table may change between the two
/// steps: a row that is deleted meanwhile is deleted in its copy too.
final class Rewrite {
    /// Days with fewer rows share a segment, in a declared table.
    private static final int MIN_DAY_ROWS = 1 << 13;

    private static final int MAX_ROWS = 5_000_000;

    private final TableVersion source;
    /// Where each copied row came from, in ascending order: see [RowIds].
    private final LongArrayList ids = new LongArrayList();

    private final List<RowWriter.Written> written;
    /// The same rows, by the position of their slice.
    private final Map<Integer, RowSet> originals;

    private boolean cutShort;

    /// @param rows by the position of their slice; those that are deleted already are left out
    /// @param maxBytes once the copies take so much memory, the other rows stay where they are
    Rewrite(
            TableVersion source,
            Map<Integer, RoaringBitmap> rows,
            long maxBytes,
            Workshop workshop,
            Runnable checkpoint,
            Supplier<Path> files) {
        this.source = source;
        Optional<SegmentInfo> newest = source.segments().stream().max(Comparator.comparingLong(SegmentInfo::version));
        List<String> metrics = newest.map(SegmentInfo::metrics).orElse(List.of());
        Origin origin = newest.map(SegmentInfo::origin).orElse(Origin.PLAIN).forTail();
        Frame copies = metricsLast(read(rows, maxBytes, workshop.engine(), checkpoint), metrics);
        written = new RowWriter(
                        workshop,
                        files,
                        source.storedKey(),
                        metrics.size(),
                        origin,
                        source.isDeclared() ? MIN_DAY_ROWS : 1)
                .write(copies);
        originals = findOriginals();
    }

    /// The rows of the tail that have the numbers from `from` on.
    static Map<Integer, RoaringBitmap> tailOf(TableVersion table, long from) {
        Map<Integer, RoaringBitmap> rows = new HashMap<>();
        for (int slice = table.segmentCount(); slice < table.sliceCount(); slice++) {
            int size = table.source(slice).rowCount();
            long skipped =
                    Math.clamp(from - table.rowSet(slice, new RoaringBitmap()).first(), 0, size);
            rows.put(slice, RoaringBitmap.bitmapOfRange(skipped, size));
        }
        return rows;
    }

    private Frame read(Map<Integer, RoaringBitmap> rows, long maxBytes, Engine engine, Runnable checkpoint) {
        Table table = RowIds.addTo(source.table());
        List<Slice> chosen = new ArrayList<>();
        new TreeMap<>(rows).forEach((index, wanted) -> {
            Slice slice = table.slices().get(index);
            RoaringBitmap unwanted = RoaringBitmap.flip(wanted, 0L, slice.rowCount());
            if (slice.deleted() != null) unwanted.or(slice.deleted());
            chosen.add(new SliceView(slice, slice::column, unwanted));
        });
        List<Field> fields = source.storedFields();
        BatchBuilder copies = new BatchBuilder(Exprs.map(fields, Field::type), MemoryBudget.unlimited());
        try (Execution execution = engine.start(Workshop.NO_TIMEOUT)) {
            Operator batches = execution.run(Plan.Scan.of(new Table(table.name(), table.fields(), chosen)));
            long bytes = 0;
            for (Batch batch = batches.next(); batch != null && !cutShort; batch = batches.next()) {
                checkpoint.run();
                int before = copies.size();
                copies.appendAll(batch);
                ids.addElements(before, ((LongVector) batch.column(fields.size())).values(), 0, batch.size());
                for (int column = 0; column < fields.size(); column++)
                    bytes += Vectors.bytes(copies.column(column), before, copies.size());
                cutShort = bytes > maxBytes || copies.size() > MAX_ROWS;
            }
        }
        return new Frame(
                fields,
                IntStream.range(0, fields.size()).mapToObj(copies::column).toList(),
                copies.size());
    }

    private static Frame metricsLast(Frame rows, List<String> metrics) {
        List<Field> fields = rows.fields().stream()
                .sorted(Comparator.comparing(field -> metrics.contains(field.name())))
                .toList();
        return new Frame(fields, Exprs.map(fields, field -> requireNonNull(rows.column(field.name()))), rows.size());
    }

    /// Whether it left rows out for want of memory.
    boolean isCutShort() {
        return cutShort;
    }

    List<NewSegment> segments() {
        return Exprs.map(written, RowWriter.Written::segment);
    }

    /// Whether this is a later version of the same table, which still has the segments that were read.
    boolean holdsFor(TableVersion table) {
        return table.schema() instanceof Schema later
                && later.id().equals(requireNonNull(source.schema()).id())
                && originals.values().stream().allMatch(set -> table.live(set) != null);
    }

    TableVersion applyTo(TableVersion table, OpenedSegments copies) {

        BitSet deletedMeanwhile = new BitSet();
        originals.forEach((slice, set) -> {
            for (int row : RoaringBitmap.andNot(set.rows(), requireNonNull(table.live(set)))) {
                deletedMeanwhile.set(Arrays.binarySearch(ids.elements(), 0, ids.size(), RowIds.of(slice, row)));
            }
        });
        List<RowSet> carried = deletedMeanwhile.isEmpty()
                ? List.of()
                : Exprs.map(
                        written,
                        copy -> new RowSet(
                                copy.segment().file().getFileName().toString(),
                                0,
                                RoaringBitmap.bitmapOf(IntStream.range(0, copy.rows().length)
                                        .filter(row -> deletedMeanwhile.get(copy.rows()[row]))
                                        .toArray())));
        return table.without(List.copyOf(originals.values())).with(copies).without(carried);
    }

    private Map<Integer, RowSet> findOriginals() {
        Map<Integer, RowSet> sets = new HashMap<>();
        for (int i = 0; i < ids.size(); i++) {
            long id = ids.getLong(i);
            sets.computeIfAbsent(RowIds.slice(id), slice -> source.rowSet(slice, new RoaringBitmap()))
                    .rows()
                    .add(RowIds.row(id));
        }
        return sets;
    }
}
