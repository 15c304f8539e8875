package henge.ingest.catalog;

import henge.segment.Slice;
import henge.segment.column.KeyIndex;
import henge.segment.column.StoredColumn;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// A segment or a run as queries see it: under the table's names for its columns.
///
/// @param segment null for a run of the tail
public record TableSlice(
        Slice stored, @Nullable Schema schema, @Nullable SegmentInfo segment) implements Slice {
    @Override
    public int rowCount() {
        return stored.rowCount();
    }

    @Override
    public @Nullable StoredColumn column(String name) {
        return schema == null ? stored.column(name) : schema.column(stored, name);
    }

    @Override
    public boolean isSortedByTime() {
        return stored.isSortedByTime();
    }

    @Override
    public @Nullable KeyIndex keyIndex() {
        return stored.keyIndex();
    }

    @Override
    public long minTime() {
        return stored.minTime();
    }

    @Override
    public long maxTime() {
        return stored.maxTime();
    }

    @Override
    public @Nullable RoaringBitmap deleted() {
        return stored.deleted();
    }
}
