package henge.ingest.catalog;

import static java.util.Objects.requireNonNull;

import henge.query.time.Interval;
import henge.segment.Slice;
import henge.segment.column.Rows;
import henge.segment.column.Sorted;
import henge.segment.column.StoredColumn;
import henge.segment.file.CorruptSegmentException;
import henge.segment.file.Segment;
import henge.segment.vector.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/// A segment of a table, with its mapped file.
///
/// A file that cannot be opened does not stop the server. Only what reads it fails, with the reason, and its chunk can
/// still be replaced or its table dropped.
///
/// @param source the [Segment], or a stand-in that fails
record StoredSegment(SegmentInfo info, Slice source) {
    static StoredSegment open(SegmentInfo info, Path directory) {
        Path file = directory.resolve(info.file());
        try {
            return new StoredSegment(info, Segment.open(file));
        } catch (CorruptSegmentException e) {
            return new StoredSegment(info, new Unreadable(info, e));
        } catch (IOException e) {
            String message = "Segment file " + file + " cannot be opened: " + e;
            return new StoredSegment(info, new Unreadable(info, new UncheckedIOException(message, e)));
        }
    }

    StoredSegment erasing(RoaringBitmap rows) {
        return new StoredSegment(info.erasing(rows), source);
    }

    /// This segment with the rows back that were replaced.
    StoredSegment whole() {
        return info.replaced().isEmpty() ? this : new StoredSegment(info.whole(), source);
    }

    Slice slice() {
        return source instanceof Segment segment ? segment.without(info.deleted()) : source;
    }

    /// This segment without the rows whose place others have taken.
    StoredSegment beneath(List<SegmentInfo> others) {
        return without(others.stream()
                .filter(other -> other.version() > info.version())
                .flatMap(other -> other.covers().stream())
                .filter(cover -> cover.hides(info))
                .map(Cover::interval)
                .toList());
    }

    boolean losesRowsTo(SegmentInfo other) {
        return other.version() > info.version() && beneath(List.of(other)).info.liveRows() < info.liveRows();
    }

    /// This segment without its rows in some intervals.
    StoredSegment without(List<Interval> intervals) {
        RoaringBitmap deleted = new RoaringBitmap();
        for (Interval interval : intervals) {
            if (interval.encloses(info.chunk())) {
                deleted.add(0L, info.rowCount());
            } else if (interval.overlaps(info.chunk())) {
                deleted.add((long) firstRowFrom(interval.start()), firstRowFrom(interval.end()));
            }
        }
        return info.deleted().contains(deleted) ? this : new StoredSegment(info.replacing(deleted), source);
    }

    private int firstRowFrom(long time) {
        StoredColumn times = requireNonNull(source.column(Slice.TIME));
        return Sorted.firstAtLeast(0, info.rowCount(), time, row -> (Long)
                requireNonNull(times.read(Rows.range(row, 1), new Scratch()).get(0)));
    }

    void retain() {
        if (source instanceof Segment segment) {
            segment.retain();
        }
    }

    void release() {
        if (source instanceof Segment segment) {
            segment.close();
        }
    }

    private record Unreadable(SegmentInfo info, RuntimeException failure) implements Slice {
        @Override
        public int rowCount() {
            return info.rowCount();
        }

        @Override
        public StoredColumn column(String name) {
            throw failure;
        }

        @Override
        public long minTime() {
            return info.chunk().start();
        }

        @Override
        public long maxTime() {
            return info.chunk().end() - 1;
        }

        @Override
        public RoaringBitmap deleted() {
            throw failure;
        }
    }
}
