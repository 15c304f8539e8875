package henge.query.scan;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.query.eval.Evaluators;
import henge.query.eval.KeyRange;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.segment.Slice;
import henge.segment.column.DictionaryColumn;
import henge.segment.column.NumberColumn;
import henge.segment.column.RowBits;
import henge.segment.column.Rows;
import henge.segment.column.StoredColumn;
import henge.segment.intern.Interner;
import henge.segment.vector.Batch;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// One scan of a table, shared by the threads that read it.
public final class TableScan {
    private static final int MIN_MORSEL_ROWS = 1 << 17;
    private static final int MAX_MORSEL_ROWS = 1 << 20;
    private static final int MORSELS_PER_THREAD = 4;
    private static final int SAMPLES = 32;
    private static final int SAMPLE_ROWS = 256;

    private final Plan.Scan plan;
    private final List<Assignment> buckets;
    private final @Nullable Head head;
    private final Function<List<Column>, Evaluators> compilers;
    private final Runnable checkpoint;
    private final List<Expr> conditions = new ArrayList<>();
    /// In a sorted slice these have cut the morsels, and are not tested again.
    private final List<Expr> timeRange = new ArrayList<>();

    private final @Nullable KeyLookup keys;
    private final List<Morsel> morsels = new ArrayList<>();
    private final AtomicInteger nextMorsel = new AtomicInteger();
    private final LongAdder rowsFiltered = new LongAdder();
    private final LongAdder rowsPassed = new LongAdder();
    private long earliest = Long.MIN_VALUE;
    private long latest = Long.MAX_VALUE;
    private long rowsInRange;

    /// @param buckets time buckets to give after the scan's own columns: see [TimeBuckets#extract]
    public TableScan(
            Plan.Scan plan,
            List<Assignment> buckets,
            @Nullable Head head,
            int threads,
            Function<List<Column>, Evaluators> compilers,
            Runnable checkpoint) {
        this.plan = plan;
        this.buckets = buckets;
        this.compilers = compilers;
        this.checkpoint = checkpoint;

        this.head = head;
        for (Expr condition : Exprs.conjuncts(plan.filter())) {
            KeyRange range = KeyRange.of(condition);
            boolean isTimeRange = range != null && isTime(range.value(), plan);
            if (range != null && isTimeRange) {
                earliest = Math.max(earliest, range.low());
                latest = Math.min(latest, range.high());
            }
            (isTimeRange ? timeRange : conditions).add(condition);
        }
        keys = KeyLookup.of(plan.table().key(), conditions);
        cutMorsels(threads);
    }

    public static boolean isTime(Expr expr, Plan.Scan scan) {
        return expr instanceof Column column
                && column.name().equals(scan.table().time())
                && column.type().isTimestamp()
                && scan.columns().contains(column);
    }

    public String tableName() {
        return plan.table().name();
    }

    /// How many rows are left by the time range alone.
    public long rowsInRange() {
        return rowsInRange;
    }

    /// About how many rows it gives in all, if the rest is like the morsels so far.
    public long expectedRows() {
        long filtered = rowsFiltered.sum();
        return filtered == 0 ? rowsInRange : (long) ((double) rowsPassed.sum() / filtered * rowsInRange);
    }

    /// Filters some short stretches of rows, spread over the scan, and returns [#expectedRows].
    public long sample() {
        Reader reader = new Reader();
        long stride = Math.max(SAMPLE_ROWS, rowsInRange / SAMPLES);
        long skip = 0;
        for (Morsel morsel : morsels) {
            for (; skip < morsel.to() - morsel.from(); skip += stride) {
                int from = morsel.from() + (int) skip;
                reader.select(new Morsel(morsel.slice(), from, Math.min(morsel.to(), from + SAMPLE_ROWS)));
            }
            skip -= morsel.to() - morsel.from();
        }
        return expectedRows();
    }

    /// Whether a column's values, or the elements of its lists, look worth mapping to table-wide ordinals. The largest
    /// slice is asked, as they are mostly alike.
    public boolean hasDictionaries(Column column, boolean ofElements) {
        StoredColumn stored = morsels.stream()
                .max(Comparator.comparingInt(morsel -> morsel.slice().rowCount()))
                .map(morsel -> morsel.slice().column(column.name()))
                .orElse(null);
        return ofElements ? stored instanceof DictionaryColumn : stored != null && stored.entries() != null;
    }

    /// Ordinals for all the values that a column of longs can have, if they lie close enough together.
    public @Nullable Interner rangeOrdinals(Column column) {
        if (column.type().layout() != Type.Layout.LONG) return null;
        LongSummaryStatistics range = new LongSummaryStatistics();
        Scratch scratch = new Scratch();
        for (Morsel morsel : morsels) {
            StoredColumn stored = morsel.slice().column(column.name(), column.type());
            if (stored instanceof NumberColumn numbers) {
                range.accept(numbers.minKey());
                range.accept(numbers.maxKey());
            } else if (stored == null || morsel.slice().isSortedByTime()) {
                return null;
            } else {
                addValues(stored, morsel, range, scratch);
            }
        }
        return Interner.ofRange(range.getMin(), range.getMax());
    }

    /// Rows that are not yet sealed have no bounds, and are few enough to read.
    private static void addValues(StoredColumn stored, Morsel morsel, LongSummaryStatistics range, Scratch scratch) {
        RowBits.Cursor cursor = RowBits.all(morsel.from(), morsel.to()).cursor(scratch.child(0));
        for (Rows rows = cursor.next(); rows != null; rows = cursor.next()) {
            LongVector values = (LongVector) stored.read(rows, scratch.child(1)).flatten(scratch.child(2));
            for (int row = 0; row < values.size(); row++) if (!values.isNull(row)) range.accept(values.values()[row]);
        }
    }

    /// Whether it is sure that no row has null in a column.
    public boolean isNeverNull(Column column) {
        for (Morsel morsel : morsels) {
            StoredColumn stored = morsel.slice().column(column.name(), column.type());
            if (stored == null || stored.mayHaveNulls()) return false;
        }
        return true;
    }

    /// The counts of a column's values in all the scan's rows, if its indexes tell them. Use it in place of readers.
    public @Nullable ValueCounts valueCounts(Column column) {
        boolean unfiltered = conditions.isEmpty()
                && (timeRange.isEmpty()
                        || morsels.stream().allMatch(morsel -> morsel.slice().isSortedByTime()));
        return unfiltered ? ValueCounts.of(column, morsels) : null;
    }

    public Reader newReader() {
        return new Reader();
    }

    private void cutMorsels(int threads) {
        List<Morsel> ranges = new ArrayList<>();
        for (Slice slice : plan.table().slices()) {
            if (slice.maxTime() < earliest || slice.minTime() > latest) continue;
            int from = 0;
            int to = slice.rowCount();
            if (slice.isSortedByTime()) {
                if (earliest > slice.minTime()) from = times(slice).firstRowAtLeast(earliest, from, to);
                if (latest < slice.maxTime()) to = times(slice).firstRowAtLeast(latest + 1, from, to);
            }
            ranges.add(new Morsel(slice, from, to));
            rowsInRange += to - from;
        }
        int wanted = Math.clamp(rowsInRange / threads / MORSELS_PER_THREAD, MIN_MORSEL_ROWS, MAX_MORSEL_ROWS);
        for (Morsel range : ranges) {
            int size = Math.ceilDiv(range.to() - range.from(), Math.max(1, (range.to() - range.from()) / wanted));
            for (int from = range.from(); from < range.to(); from += size) {
                morsels.add(new Morsel(range.slice(), from, Math.min(range.to(), from + size)));
            }
        }
        if (head != null) morsels.sort(Comparator.comparingLong(head::bestRank));
    }

    static NumberColumn times(Slice sorted) {
        return (NumberColumn) requireNonNull(sorted.column(Slice.TIME));
    }

    /// One thread's share of the scan.
    public final class Reader {
        private final SliceBatch batch = new SliceBatch(plan.columns(), buckets);
        private final RowFilter filter = RowFilters.allOf(conditions, plan.columns(), compilers.apply(plan.columns()));
        private final Supplier<RowFilter> timeFilter =
                Suppliers.memoize(() -> RowFilters.allOf(timeRange, plan.columns(), compilers.apply(plan.columns())));
        private final Scratch scratch = new Scratch();
        private RowBits.@Nullable Cursor cursor;

        /// The next rows, valid until the next call. Null at the end.
        public @Nullable Batch next() {
            while (true) {
                Rows rows = cursor == null ? null : cursor.next();
                if (rows != null) return batch.at(rows);
                int index = nextMorsel.getAndIncrement();
                if (index >= morsels.size() || (head != null && head.rulesOut(morsels.get(index)))) return null;
                checkpoint.run();
                cursor = select(morsels.get(index)).cursor(scratch);
            }
        }

        @CanIgnoreReturnValue
        private RowBits select(Morsel morsel) {
            RowBits rows = keys != null && keys.find(morsel) instanceof RowBits found
                    ? found
                    : RowBits.all(morsel.from(), morsel.to());
            RoaringBitmap deleted = morsel.slice().deleted();
            if (deleted != null) deleted.forEachInRange(rows.from(), rows.to() - rows.from(), rows::remove);
            batch.open(morsel);
            if (!morsel.slice().isSortedByTime()) timeFilter.get().retain(batch, rows);
            if (head == null) filter.retain(batch, rows);
            else retainHead(head, morsel.slice(), rows);
            int count = rows.count();
            batch.expect(count);
            rowsFiltered.add(morsel.to() - morsel.from());
            rowsPassed.add(count);
            return rows;
        }

        private void retainHead(Head wanted, Slice slice, RowBits rows) {
            wanted.narrow(slice, rows, scratch.child(0));
            filter.retain(batch, rows);
            if (rows.isEmpty()) return;
            wanted.learn(slice, rows, scratch.child(0));
            wanted.narrow(slice, rows, scratch.child(0));
        }
    }
}
