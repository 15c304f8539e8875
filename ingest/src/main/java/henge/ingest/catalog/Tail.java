package henge.ingest.catalog;

import henge.query.plan.Exprs;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/// A table's newest rows, which are in memory and in the catalog's log, and not yet in segments.
///
/// Neighbouring runs of like size are joined, so there are few however small the writes. A row keeps its number when it
/// is deleted or its run is joined, and the log names it by that.
///
/// @param end the number that the next row gets
record Tail(List<Run> runs, long end) {
    static final Tail EMPTY = new Tail(List.of(), 0);

    /// Joining larger runs would hold a writer up for longer than it saves readers.
    private static final long MAX_JOINED_BYTES = 4 << 20;

    Tail with(Run added) {
        List<Run> joined = new ArrayList<>(runs);
        Run last = added;
        while (!joined.isEmpty() && shouldJoin(joined.getLast(), last))
            last = joined.removeLast().followedBy(last);
        joined.add(last);
        return new Tail(joined, last.end());
    }

    private static boolean shouldJoin(Run earlier, Run later) {
        return earlier.rows().size() < 2 * later.rows().size()
                && earlier.canPrecede(later)
                && earlier.rows().bytes() + later.rows().bytes() <= MAX_JOINED_BYTES;
    }

    Tail without(RowSet set) {
        return new Tail(Exprs.map(runs, run -> run.without(set)), end);
    }

    Tail withoutDeadRuns() {
        return new Tail(runs.stream().filter(run -> !run.isDead()).toList(), end);
    }

    /// Those of some rows that are still there, counted as the set counts them.
    RoaringBitmap live(RowSet set) {
        RoaringBitmap live = new RoaringBitmap();
        for (Run run : runs)
            live.or(RoaringBitmap.addOffset(
                    RoaringBitmap.andNot(run.own(set), run.deleted()), run.first() - set.first()));
        return live;
    }
}
