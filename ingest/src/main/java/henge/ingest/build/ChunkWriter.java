package henge.ingest.build;

import henge.ingest.catalog.NewSegment;
import henge.ingest.catalog.Origin;
import henge.ingest.shape.Frame;
import henge.query.QueryException;
import henge.query.plan.Exprs;
import henge.query.time.Interval;
import henge.segment.Field;
import henge.segment.MemoryBudget;
import henge.segment.file.ColumnData;
import henge.segment.file.SegmentWriter;
import henge.segment.vector.Buckets;
import henge.segment.vector.FlatVector;
import henge.segment.vector.RowSorter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Writes each time chunk's rows as one segment, or as several if they are too many to work on in memory.
final class ChunkWriter implements AutoCloseable {
    private static final int MAX_SEGMENT_ROWS = 5_000_000;

    /// Partitions smaller than a segment can be packed together evenly.
    private static final int PARTITIONS_PER_SEGMENT = 4;

    private final Workshop workshop;
    private final Layout layout;
    private final boolean rollup;
    private final Origin origin;
    private final Supplier<Path> files;
    private final Runnable checkCanceled;
    private final Set<Interval> writtenEarly = new HashSet<>();
    private final Map<Interval, EarlySegment> earlySegments = new LinkedHashMap<>();
    private final Jobs<EarlySegment> earlyWrites;

    ChunkWriter(Bench bench, Layout layout, boolean rollup, Origin origin) {
        this.rollup = rollup;
        this.layout = layout;
        this.origin = origin;
        workshop = bench.workshop();
        files = bench.files();
        checkCanceled = bench.checkCanceled();
        earlyWrites = workshop.jobs(
                workshop.threads(), early -> earlySegments.put(early.segment().chunk(), early));
    }

    /// Writes the chunks that seem to be complete. Each is tried only once, so a lost bet costs one write at most.
    void writeQuietChunks(RowBuffer<Interval> rows) {
        for (Interval chunk : rows.newlyQuiet()) {
            if (layout.isDeclared()
                    && writtenEarly.add(chunk)
                    && portions(rows.peek(chunk)).size() == 1) {
                writeEarly(chunk, rows.peek(chunk), rows.remove(chunk));
            }
        }
    }

    private void writeEarly(Interval chunk, List<Piece> pieces, Runnable freeMemory) {
        Path file = files.get();
        earlyWrites.submit(() -> workshop.withRoomFor(bytes(pieces), () -> {
            Frame rows = prepare(pieces);
            pieces.clear();
            freeMemory.run();
            return new EarlySegment(writeSegment(chunk, rows, file), rows.bytes());
        }));
    }

    /// Writes all that is left, and returns the task's segments. Other files that were written are not needed.
    List<NewSegment> finish(Map<Interval, List<Piece>> chunks) throws IOException {
        earlyWrites.finish();
        List<NewSegment> written = new ArrayList<>();
        earlySegments.forEach((chunk, early) -> {
            List<Piece> lateRows = chunks.get(chunk);
            if (lateRows == null) {
                written.add(early.segment());
            } else {
                lateRows.addFirst(early);
            }
        });
        try (Jobs<NewSegment> jobs = workshop.jobs(2 * workshop.threads(), written::add)) {
            for (Map.Entry<Interval, List<Piece>> chunk : chunks.entrySet()) {
                List<List<Piece>> segments = portions(chunk.getValue());
                if (rollup && segments.size() > 1) {
                    writePartitioned(chunk.getKey(), segments, jobs);
                } else {
                    submit(chunk.getKey(), segments, jobs);
                }
            }
            jobs.finish();
        }
        return written;
    }

    /// Keeps roll-up complete in a chunk that does not fit in memory. Each portion is rolled up by itself, which may
    /// well leave little, and the results are spread by hash, so that rows which can still merge share a segment.
    private void writePartitioned(Interval chunk, List<List<Piece>> portions, Jobs<NewSegment> writes)
            throws IOException {
        record Spread(Frame rows, int[] starts) {}
        List<Integer> keys = IntStream.range(0, PARTITIONS_PER_SEGMENT * portions.size())
                .boxed()
                .toList();
        try (RowBuffer<Integer> partitions = new RowBuffer<>(workshop);
                Jobs<Spread> jobs = workshop.jobs(1, spread -> partitions.add(spread.rows(), keys, spread.starts()))) {
            for (List<Piece> portion : portions) {
                checkCanceled.run();
                jobs.submit(() -> workshop.withRoomFor(bytes(portion), () -> {
                    Frame rows = prepare(portion);
                    Buckets groups = Rollup.partition(rows, layout.keyCount(), keys.size());
                    return new Spread(rows.take(groups.rows()), groups.starts());
                }));
            }
            jobs.finish();
            submit(chunk, pack(partitions.finish().values()), writes);
            writes.finish();
        }
    }

    private void submit(Interval chunk, List<List<Piece>> segments, Jobs<NewSegment> jobs) {
        for (List<Piece> pieces : segments) {
            checkCanceled.run();
            Path file = files.get();
            jobs.submit(() -> workshop.withRoomFor(bytes(pieces), () -> writeSegment(chunk, prepare(pieces), file)));
        }
    }

    private Frame prepare(List<Piece> pieces) throws IOException {
        Frame rows = layout.assemble(pieces);
        try {
            return rollup ? Rollup.apply(rows, layout, workshop.engine()) : rows;
        } catch (QueryException | ArithmeticException | MemoryBudget.ExceededException e) {
            throw new LoadException("Roll-up failed: " + e.getMessage(), e);
        }
    }

    private NewSegment writeSegment(Interval chunk, Frame rows, Path file) throws IOException {
        List<ColumnData> columns = new ArrayList<>();
        for (Field field : rows.fields()) {
            FlatVector values = rows.columns().get(columns.size());
            columns.add(new ColumnData(field.name(), field.type(), values, layout.isIndexed(field.name())));
        }
        SegmentWriter.write(file, columns, RowSorter.sort(rows.columns().getFirst()));
        return new NewSegment(file, chunk, rows.size(), layout.metrics().size(), origin);
    }

    private List<List<Piece>> portions(List<Piece> pieces) {
        return pack(Exprs.map(pieces, List::of));
    }

    /// Fills segments in turn, without ever splitting one of the given lists.
    private List<List<Piece>> pack(Collection<List<Piece>> units) {
        List<List<Piece>> segments = new ArrayList<>();
        long bytes = 0;
        long rows = 0;
        for (List<Piece> unit : units) {
            long unitBytes = bytes(unit);
            long unitRows = unit.stream().mapToLong(Piece::rows).sum();
            if (segments.isEmpty()
                    || bytes + unitBytes > workshop.segmentBytes()
                    || rows + unitRows > MAX_SEGMENT_ROWS) {
                segments.add(new ArrayList<>());
                bytes = 0;
                rows = 0;
            }
            segments.getLast().addAll(unit);
            bytes += unitBytes;
            rows += unitRows;
        }
        return segments;
    }

    /// A column that a piece lacks takes room all the same, once the pieces are joined.
    private long bytes(List<Piece> pieces) {
        long bytes = 0;
        for (Piece piece : pieces) {
            bytes += Math.max(piece.bytes(), (long) Integer.BYTES * piece.rows() * layout.keyCount());
        }
        return bytes;
    }

    @Override
    public void close() {
        earlyWrites.close();
    }
}
