package henge.query.scan;

import henge.query.eval.Evaluator;
import henge.query.eval.Evaluators;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.ScalarFunction;
import henge.query.time.Granularity;
import henge.query.time.Timestamps;
import henge.segment.MemoryBudget;
import henge.segment.column.NumberColumn;
import henge.segment.column.Rows;
import henge.segment.vector.ConstantVector;
import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.LongBuilder;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A floor of the time, read without reading the time. In a sorted slice each bucket is a range of rows, found by
/// binary search. The column is then a constant, or ids into the few buckets.
public final class TimeBuckets {
    /// A search for a bucket's end costs about as much as flooring this many rows.
    private static final int ROWS_PER_SEARCH = 8;

    private final Expr.TimeFloor floor;
    private @Nullable Evaluator rowByRow;

    TimeBuckets(Expr.TimeFloor floor) {
        this.floor = floor;
    }

    /// Replaces each floor of the scan's time in `expr` with a column, which it adds to `buckets`.
    public static Expr extract(Expr expr, Plan.Scan scan, List<Assignment> buckets) {
        if (expr instanceof Expr.Call call
                && floorFor(call) instanceof Expr.TimeFloor coarse
                && TableScan.isTime(coarse.time(), scan)) {
            List<Expr> arguments = new ArrayList<>(call.arguments());
            arguments.set(0, extract(coarse, scan, buckets));
            return new Expr.Call(call.function(), arguments);
        }
        if (!(expr instanceof Expr.TimeFloor floor && TableScan.isTime(floor.time(), scan))) {
            return Exprs.mapChildren(expr, child -> extract(child, scan, buckets));
        }
        for (Assignment bucket : buckets) if (bucket.value().equals(floor)) return bucket.column();
        buckets.add(new Assignment(new Column("bucket", floor.type()), floor));
        return buckets.getLast().column();
    }

    Column time() {
        return (Column) floor.time();
    }

    SliceBatch.ColumnReader reader(Morsel morsel, int selected, Supplier<SliceBatch.ColumnReader> times) {
        SliceBatch.ColumnReader ranges = morsel.slice().isSortedByTime() ? byRanges(morsel, selected) : null;
        if (ranges != null) return ranges;
        if (rowByRow == null) rowByRow = Evaluators.compile(floor, List.of(time()));
        return SliceBatch.converted(times.get(), rowByRow);
    }

    /// Null if there are too many buckets for the rows that are selected.
    private SliceBatch.@Nullable ColumnReader byRanges(Morsel morsel, int selected) {
        NumberColumn times = TableScan.times(morsel.slice());
        long last = times.keyAt(morsel.to() - 1);
        LongBuilder starts = new LongBuilder(MemoryBudget.unlimited());
        IntArrayList ends = new IntArrayList();
        for (int row = morsel.from(); row < morsel.to(); ends.add(row)) {
            if (ends.size() > selected / ROWS_PER_SEARCH) return null;
            long start = floor.granularity().floor(times.keyAt(row));
            long end = floor.granularity().next(start);
            starts.add(start);
            row = end > last ? morsel.to() : times.firstRowAtLeast(end, row + 1, morsel.to());
        }
        LongVector values = starts.build();
        if (values.size() == 1) return (rows, _) -> new ConstantVector(values, rows.count());
        Dictionary dictionary = Dictionary.of(values);
        int[] endRows = ends.toIntArray();
        return (rows, scratch) -> new DictionaryVector(ids(rows, endRows, scratch), dictionary, rows.count());
    }

    /// A floor of the time on which a call gives what it gives on the time itself, or null.
    private static Expr.@Nullable TimeFloor floorFor(Expr.Call call) {
        if (call.function().trait() != ScalarFunction.Trait.TIME_FIELD
                || !(call.arguments().get(1) instanceof Expr.Literal(var _, String field))
                || !(call.arguments().get(2) instanceof Expr.Literal(var _, String zoneName))) {
            return null;
        }
        String period = switch (field.toUpperCase(Locale.ROOT)) {
            case "EPOCH", "MICROSECOND", "MILLISECOND", "SECOND" -> null;
            case "MINUTE" -> "PT1M";
            case "HOUR" -> "PT1H";
            default -> "P1D";
        };
        ZoneId zone = Timestamps.zone(zoneName).normalized();
        return period != null && zone.getRules().isFixedOffset()
                ? new Expr.TimeFloor(
                        call.arguments().getFirst(), Granularity.period(period, zone, null), Type.TIMESTAMP)
                : null;
    }

    private static int bucketOf(int row, int[] ends) {
        return Math.abs(Arrays.binarySearch(ends, row) + 1);
    }

    private static int[] ids(Rows rows, int[] ends, Scratch scratch) {
        int[] ids = scratch.ints(rows.count());
        if (rows.chosen() == null) {
            for (int done = 0, bucket = bucketOf(rows.first(), ends); done < rows.count(); bucket++) {
                int end = Math.min(rows.count(), ends[bucket] - rows.first());
                Arrays.fill(ids, done, end, bucket);
                done = end;
            }
            return ids;
        }
        int bucket = 0;
        int from = 0;
        int to = 0;
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.get(i);
            if (row < from || row >= to) {
                bucket = bucketOf(row, ends);
                from = bucket == 0 ? 0 : ends[bucket - 1];
                to = ends[bucket];
            }
            ids[i] = bucket;
        }
        return ids;
    }
}
