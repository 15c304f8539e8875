package henge.ingest.shape;

import henge.ingest.spec.GranularitySpec;
import henge.query.time.Interval;
import henge.query.time.Timestamps;
import org.jspecify.annotations.Nullable;

/// Remembers the chunks that times have fallen into. Rows in random order would otherwise each ask the calendar.
/// Threads may share it: an entry that is lost in a race is only worked out again.
final class RecentChunks {

    private final GranularitySpec spec;
    /// By day, which is where most chunks start.
    private final @Nullable Interval[] recent = new Interval[1 << 12];

    RecentChunks(GranularitySpec spec) {
        this.spec = spec;
    }

    Interval chunkOf(long time) {
        int entry = (int) (time / Timestamps.MICROS_PER_DAY) & (recent.length - 1);
        Interval chunk = recent[entry];
        if (chunk == null || !chunk.contains(time)) {
            chunk = spec.chunkOf(time);
            recent[entry] = chunk;
        }
        return chunk;
    }
}
