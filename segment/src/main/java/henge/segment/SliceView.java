package henge.segment;

import henge.segment.column.KeyIndex;
import henge.segment.column.StoredColumn;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// The rows of another slice, with other columns or other deletions.
///
/// @param deleted must not change afterwards
public record SliceView(
        Slice base,
        Function<String, @Nullable StoredColumn> columns,
        @Nullable RoaringBitmap deleted) implements Slice {
    @Override
    public int rowCount() {
        return base.rowCount();
    }

    @Override
    public @Nullable StoredColumn column(String name) {
        return columns.apply(name);
    }

    @Override
    public boolean isSortedByTime() {
        return base.isSortedByTime();
    }

    @Override
    public @Nullable KeyIndex keyIndex() {
        return base.keyIndex();
    }

    @Override
    public long minTime() {
        return base.minTime();
    }

    @Override
    public long maxTime() {
        return base.maxTime();
    }
}
