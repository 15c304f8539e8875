package henge.segment;

import henge.segment.column.KeyIndex;
import henge.segment.column.NumberColumn;
import henge.segment.column.StoredColumn;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// What a scan reads: a fixed set of rows, less those deleted. The slices of one table may overlap in time, lack a
/// column, or hold it in another type.
public interface Slice {
    /// The name of the column that segments are sorted by.
    String TIME = "__time";

    /// Counts deleted rows too.
    int rowCount();

    @Nullable
    StoredColumn column(String name);

    /// Null also if it is stored in another type.
    default @Nullable StoredColumn column(String name, Type type) {
        return column(name) instanceof StoredColumn stored && stored.type().equals(type) ? stored : null;
    }

    /// Whether [#TIME] is never null and never falls.
    default boolean isSortedByTime() {
        return false;
    }

    /// No row's [#TIME] is earlier. Known without reading a column.
    default long minTime() {
        return Long.MIN_VALUE;
    }

    /// No row's [#TIME] is later.
    default long maxTime() {
        return Long.MAX_VALUE;
    }

    default @Nullable RoaringBitmap deleted() {
        return null;
    }

    /// Null if its table has no primary key.
    default @Nullable KeyIndex keyIndex() {
        return column(KeyIndex.COLUMN) instanceof NumberColumn stored ? KeyIndex.of(stored, rowCount()) : null;
    }

    /// Rows in memory. The batch's vectors must stay as they are, and be safe to read from several threads.
    static Slice of(List<Field> fields, Batch rows) {
        Map<String, StoredColumn> columns = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            columns.put(fields.get(i).name(), StoredColumn.of(fields.get(i).type(), rows.column(i)));
        }
        int rowCount = rows.size();
        return new Slice() {
            @Override
            public int rowCount() {
                return rowCount;
            }

            @Override
            public @Nullable StoredColumn column(String name) {
                return columns.get(name);
            }
        };
    }
}
