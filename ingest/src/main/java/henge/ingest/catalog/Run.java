package henge.ingest.catalog;

import henge.ingest.shape.Concatenation;
import henge.ingest.shape.Frame;
import henge.segment.Slice;
import henge.segment.SliceView;
import henge.segment.column.KeyIndex;
import henge.segment.column.StoredColumn;
import henge.segment.vector.LongVector;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// Rows of the tail that were written one after the other. They are in no order, and have no index but that of keys.
///
/// @param first the number of its first row among all that the tail has had
/// @param rows under their stored names
/// @param keys the entries of its [KeyIndex]; none if the table has no key
/// @param source all of its rows, deleted or not
record Run(long first, Frame rows, long[] keys, Slice source, RoaringBitmap deleted) {
    static Run of(long first, Frame rows, long[] keys, RoaringBitmap deleted) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        if (rows.column(Slice.TIME) instanceof LongVector times) {
            for (int row = 0; row < rows.size(); row++) {
                if (times.isNull(row)) continue;
                least = Math.min(least, times.values()[row]);
                most = Math.max(most, times.values()[row]);
            }
        }
        return new Run(
                first,
                rows,
                keys,
                new Bounded(rows, least, most, keys.length == 0 ? null : KeyIndex.of(keys)),
                deleted);
    }

    long end() {
        return first + rows.size();
    }

    boolean isDead() {
        return deleted.getCardinality() == rows.size();
    }

    Slice slice() {
        return deleted.isEmpty() ? source : new SliceView(source, source::column, deleted);
    }

    /// Those of some rows of the tail that lie in this run, counted from its start.
    RoaringBitmap own(RowSet set) {
        if (set.rows().isEmpty() || set.first() + set.rows().last() < first || set.first() >= end())
            return new RoaringBitmap();
        return RoaringBitmap.addOffset(set.rows(), set.first() - first).selectRange(0, rows.size());
    }

    Run without(RowSet set) {
        RoaringBitmap gone = own(set);
        return gone.isEmpty() ? this : new Run(first, rows, keys, source, RoaringBitmap.or(deleted, gone));
    }

    boolean canPrecede(Run next) {
        return end() == next.first && rows.fields().equals(next.rows.fields());
    }

    Run followedBy(Run next) {
        return of(
                first,
                Concatenation.of(List.of(rows, next.rows)),
                KeyIndex.merge(keys, next.keys),
                RoaringBitmap.or(deleted, RoaringBitmap.addOffset(next.deleted, rows.size())));
    }

    private record Bounded(
            Frame rows,
            long minTime,
            long maxTime,
            @Nullable KeyIndex keyIndex) implements Slice {
        @Override
        public int rowCount() {
            return rows.size();
        }

        @Override
        public @Nullable StoredColumn column(String name) {
            int position = rows.indexOf(name);
            return position < 0
                    ? null
                    : StoredColumn.of(
                            rows.fields().get(position).type(), rows.columns().get(position));
        }
    }
}
