package henge.query.optimizer;

import henge.query.time.Granularity;
import henge.query.time.Interval;
import henge.query.time.Timestamps;

/// Tells when a floor of a floor is just the coarser floor.
final class Floors {
    /// With more buckets than this to look at, it is not worth knowing.
    private static final int MAX_BUCKETS = 5_000;

    private Floors() {}

    /// Whether every bucket of `coarse` starts where one of `fine` does, at any time.
    static boolean nest(Granularity fine, Granularity coarse) {
        if (fine.equals(coarse)) return true;
        if (!(fine instanceof Granularity.Fixed(var length, var _))) return false;
        long step = switch (coarse) {
            case Granularity.Fixed fixed -> fixed.length();
            case Granularity.Calendar(var span, var zone, var _)
            when span.micros() == 0 && zone.getRules().isFixedOffset() -> Timestamps.MICROS_PER_DAY;
            default -> -1;
        };
        return step > 0 && step % length == 0 && fine.floor(coarse.floor(0)) == coarse.floor(0);
    }

    /// The same, within some time. A zone's offsets may have been odd long before it.
    static boolean nest(Granularity fine, Granularity coarse, Interval times) {
        if (nest(fine, coarse)) return true;
        if (coarse instanceof Granularity.All || times.start() <= Interval.ETERNITY.start()) return false;
        long start = coarse.floor(times.start());
        for (int count = 0; count < MAX_BUCKETS && fine.floor(start) == start; count++) {
            start = coarse.next(start);
            if (start >= times.end()) return true;
        }
        return false;
    }
}
