package henge.ingest.catalog;

import henge.query.time.Interval;
import org.jspecify.annotations.Nullable;

/// Rows whose place a segment has taken. They stay hidden for as long as it is in use.
///
/// @param before the version that the hidden segments are older than
/// @param file the one segment that is hidden, or null for all of them
public record Cover(
        Interval interval, long before, @Nullable String file) {
    static Cover of(SegmentInfo segment) {
        return new Cover(segment.chunk(), segment.version() + 1, segment.file());
    }

    /// Whether the segment loses its rows in the interval.
    boolean hides(SegmentInfo segment) {
        return segment.version() < before
                && interval.overlaps(segment.chunk())
                && (file == null || file.equals(segment.file()));
    }
}
