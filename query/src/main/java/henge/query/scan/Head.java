package henge.query.scan;

import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.plan.SortKey;
import henge.segment.Slice;
import henge.segment.column.NumberColumn;
import henge.segment.column.RowBits;
import henge.segment.column.Rows;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.ValueOrder;
import it.unimi.dsi.fastutil.longs.LongComparators;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import org.jspecify.annotations.Nullable;

/// Says that only the rows which come first by a number column are wanted, and remembers the best that a scan has
/// met. Once there are enough, the worst of them is a bound: the scan passes over blocks and morsels that cannot beat
/// it. It gives the wanted rows and some more, in no order.
///
/// A *rank* is a key that falls as rows get more wanted.
public final class Head {
    /// With more rows, the bound comes too late to pay for its heap.
    public static final int MAX_ROWS = 100_000;

    private static final long NO_BOUND = Long.MAX_VALUE;

    private final Column column;
    private final boolean isTime;
    private final SortKey order;
    private final int rows;
    /// Where values are counted and not rows, those that have been offered.
    private final @Nullable LongSet seen;

    private final LongHeapPriorityQueue worstFirst = new LongHeapPriorityQueue(LongComparators.OPPOSITE_COMPARATOR);
    private volatile long bound = NO_BOUND;

    /// @param order by a column of the scan
    /// @param distinct true to want all rows with one of the first `rows` values, as a GROUP BY of the column does
    public Head(SortKey order, Plan.Scan scan, int rows, boolean distinct) {
        this.isTime = TableScan.isTime(order.value(), scan);
        this.column = (Column) order.value();
        this.order = order;
        this.rows = rows;
        this.seen = distinct ? new LongOpenHashSet() : null;
    }

    public static boolean canOrderBy(Expr value, Plan.Scan scan) {
        Type.Layout layout = value.type().layout();
        return scan.columns().contains(value) && (layout == Type.Layout.LONG || layout == Type.Layout.DOUBLE);
    }

    /// No row of the morsel has a lower rank.
    long bestRank(Morsel morsel) {
        Slice slice = morsel.slice();
        if (isSortedBy(slice) && morsel.to() - morsel.from() == slice.rowCount()) {
            return rank(order.descending() ? slice.maxTime() : slice.minTime());
        }
        NumberColumn numbers = numbers(slice);
        if (numbers == null) return Long.MIN_VALUE;
        if (isSortedBy(slice)) return rank(numbers.keyAt(order.descending() ? morsel.to() - 1 : morsel.from()));
        return rank(order.descending() ? numbers.maxKey() : numbers.minKey());
    }

    boolean rulesOut(Morsel morsel) {
        return bound != NO_BOUND && bestRank(morsel) > bound;
    }

    /// Clears the rows that are worse than the bound.
    void narrow(Slice slice, RowBits selected, Scratch scratch) {
        long worst = bound;
        if (worst == NO_BOUND || !(numbers(slice) instanceof NumberColumn numbers)) return;
        if (order.descending()) numbers.retainBetween(selected, rank(worst), Long.MAX_VALUE, scratch);
        else numbers.retainBetween(selected, Long.MIN_VALUE, worst, scratch);
    }

    /// Tightens the bound by rows that have passed the scan's filter.
    void learn(Slice slice, RowBits selected, Scratch scratch) {
        if (!(numbers(slice) instanceof NumberColumn numbers)) return;
        RowBits.Cursor cursor =
                (isSortedBy(slice) && seen == null ? firstOfSorted(selected) : selected).cursor(scratch);
        for (Rows batch = cursor.next(); batch != null; batch = cursor.next()) {
            FlatVector values = numbers.read(batch, scratch.child(0)).flatten(scratch.child(1));
            offer(ValueOrder.sortable(values, scratch.child(2)), values);
        }
    }

    private RowBits firstOfSorted(RowBits selected) {
        int count = selected.count();
        if (count <= rows) return selected;
        RowBits first = selected.copy();
        if (order.descending()) first.clear(first.from(), first.nth(count - rows));
        else first.clear(first.nth(rows), first.to());
        return first;
    }

    private synchronized void offer(long[] keys, FlatVector values) {
        long worst = bound;
        for (int row = 0; row < values.size(); row++) {
            long rank = rank(keys[row]);
            if (rank >= worst || values.isNull(row) || (seen != null && !seen.add(rank))) continue;
            worstFirst.enqueue(rank);
            if (worstFirst.size() > rows) forget(worstFirst.dequeueLong());
            if (worstFirst.size() == rows) worst = worstFirst.firstLong();
        }
        bound = worst;
    }

    private void forget(long rank) {
        if (seen != null) seen.remove(rank);
    }

    /// Also turns a rank back into its key.
    private long rank(long key) {
        return order.descending() ? ~key : key;
    }

    private boolean isSortedBy(Slice slice) {
        return isTime && slice.isSortedByTime();
    }

    /// Null if the slice's rows cannot be judged by their stored numbers, and must all be given.
    private @Nullable NumberColumn numbers(Slice slice) {
        return slice.column(column.name(), column.type()) instanceof NumberColumn numbers
                        && !(order.nullsFirst() && numbers.mayHaveNulls())
                ? numbers
                : null;
    }
}
