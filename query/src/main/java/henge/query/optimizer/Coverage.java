package henge.query.optimizer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import henge.query.plan.Exprs;
import henge.query.plan.Summary;
import henge.query.time.Granularity;
import henge.query.time.Interval;
import henge.segment.Slice;
import henge.segment.column.NumberColumn;
import henge.segment.vector.Batch;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/// Where each slice's share of an aggregate comes from, given one summary.
///
/// A part is *closed* if no other slice can have rows in its groups, so that its results are final. The states of
/// an *open* part are merged with others. A slice with no part that helps is read as it is, and so are the ragged
/// ends of a range of time, which cut through buckets.
final class Coverage {
    /// Merging a state costs about twice as much as adding a row.
    private static final int ROWS_PER_STATE = 2;

    /// So few rows cost nothing either way.
    private static final int FEW_ROWS = Batch.ROWS;

    final List<Slice> closedParts = new ArrayList<>();
    final List<Slice> openParts = new ArrayList<>();
    final List<Slice> uncovered = new ArrayList<>();
    /// The slices whose parts are used.
    final List<Slice> covered = new ArrayList<>();
    /// The buckets that are read from parts. Eternity if parts are used only where all of their slice's rows count.
    final Interval buckets;

    private final Interval times;

    /// @param slices those that may have rows in `times`
    Coverage(Summary summary, SummaryMatch match, List<Slice> slices, Interval times) {
        this.times = times;
        Granularity granularity = summary.shape().buckets();
        buckets = wholeBuckets(granularity, times);
        List<@Nullable Slice> parts =
                Exprs.map(slices, slice -> isUsable(slice) ? summary.parts().apply(slice) : null);
        long groups = parts.stream()
                .mapToLong(part -> part == null ? 0 : part.rowCount())
                .sum();
        boolean wantsResults = match.givesResults() && (!match.givesStates() || groups > FEW_ROWS);
        BitSet closed = wantsResults ? closed(slices, granularity) : new BitSet();
        for (int i = 0; i < slices.size(); i++) {
            Slice part = parts.get(i);
            boolean pays = part != null
                    && (closed.get(i)
                            || (match.givesStates()
                                    && part.rowCount()
                                            <= Math.max(FEW_ROWS, slices.get(i).rowCount() / ROWS_PER_STATE)));
            (pays ? covered : uncovered).add(slices.get(i));
            if (pays) (closed.get(i) ? closedParts : openParts).add(requireNonNull(part));
        }
    }

    private static Interval wholeBuckets(@Nullable Granularity granularity, Interval times) {
        if (granularity == null) return Interval.ETERNITY;
        long start = times.start() == Interval.ETERNITY.start() ? times.start() : granularity.ceiling(times.start());
        long end = times.end() == Interval.ETERNITY.end() ? times.end() : granularity.floor(times.end());
        return start < end ? new Interval(start, end) : Interval.ETERNITY;
    }

    private boolean isUsable(Slice slice) {
        if (times.equals(Interval.ETERNITY)) return true;
        if (!slice.isSortedByTime()) return false;
        return buckets.equals(Interval.ETERNITY)
                ? times.contains(slice.minTime()) && times.contains(slice.maxTime())
                : slice.minTime() < buckets.end() && slice.maxTime() >= buckets.start();
    }

    /// The ends of the range that lie in no whole bucket.
    List<Interval> raggedEnds() {
        List<Interval> ends = new ArrayList<>();
        if (buckets.equals(Interval.ETERNITY)) return ends;
        if (times.start() < buckets.start()) ends.add(new Interval(times.start(), buckets.start()));
        if (buckets.end() < times.end()) ends.add(new Interval(buckets.end(), times.end()));
        return ends;
    }

    static List<Slice> within(List<Slice> slices, Interval times) {
        if (times.equals(Interval.ETERNITY)) return slices;
        List<Slice> found = new ArrayList<>();
        for (Slice slice : slices)
            if (slice.minTime() < times.end() && slice.maxTime() >= times.start()) found.add(slice);
        return found;
    }

    /// About how many rows and groups are read.
    long cost() {
        long cost = 0;
        for (Slice slice : Iterables.concat(closedParts, openParts, uncovered)) cost += slice.rowCount();
        for (Interval end : raggedEnds()) for (Slice slice : within(covered, end)) cost += rowsIn(slice, end);
        return cost;
    }

    /// The positions of the slices that share no bucket with another.
    private static BitSet closed(List<Slice> slices, @Nullable Granularity granularity) {
        BitSet closed = new BitSet();
        closed.set(0, slices.size() == 1);
        if (granularity == null || slices.size() == 1) return closed;
        List<Interval> spans = Exprs.map(slices, slice -> span(slice, granularity));
        for (int i = 0; i < slices.size(); i++) closed.set(i, slices.get(i).isSortedByTime());
        int[] order = IntStream.range(0, slices.size()).toArray();
        IntArrays.quickSort(
                order,
                (left, right) ->
                        Long.compare(spans.get(left).start(), spans.get(right).start()));
        for (int at = 0; at < order.length; at++) {
            int i = order[at];
            for (int later = at + 1;
                    later < order.length
                            && spans.get(order[later]).start() < spans.get(i).end();
                    later++) {
                int j = order[later];
                if ((closed.get(i) || closed.get(j))
                        && rowsIn(slices.get(i), spans.get(j)) > 0
                        && rowsIn(slices.get(j), spans.get(i)) > 0) {
                    closed.clear(i);
                    closed.clear(j);
                }
            }
        }
        return closed;
    }

    /// From the start of its first bucket to the end of its last. Empty if it has no times.
    private static Interval span(Slice slice, Granularity granularity) {
        if (slice.minTime() > slice.maxTime()) return new Interval(Long.MAX_VALUE, Long.MAX_VALUE);
        if (slice.minTime() == Long.MIN_VALUE) return Interval.ETERNITY;
        return new Interval(granularity.floor(slice.minTime()), granularity.next(granularity.floor(slice.maxTime())));
    }

    /// At least as many as it has in that time.
    private static long rowsIn(Slice slice, Interval times) {
        if (!slice.isSortedByTime() || !(slice.column(Slice.TIME) instanceof NumberColumn column))
            return slice.rowCount();
        int from = column.firstRowAtLeast(times.start(), 0, slice.rowCount());
        int to = column.firstRowAtLeast(times.end(), from, slice.rowCount());
        return to - from - (slice.deleted() instanceof RoaringBitmap deleted ? deleted.rangeCardinality(from, to) : 0);
    }
}
