package henge.ingest.shape;

import henge.ingest.format.RawRows;
import henge.ingest.spec.GranularitySpec;
import henge.query.time.Granularity;
import henge.query.time.Interval;
import henge.segment.vector.Buckets;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;

/// Assigns a block's rows to time chunks.
final class Chunking {
    private static final int LEFT_OUT = -1;

    private final GranularitySpec spec;
    private final long[] times;
    private final List<Interval> chunks = new ArrayList<>();
    private final int[] chunkOfRow;
    private int outsideIntervals;

    Chunking(GranularitySpec spec, LongFunction<Interval> chunkOf, long[] times, int[] rows) {
        this.spec = spec;
        this.times = times;
        chunkOfRow = new int[times.length];
        Arrays.fill(chunkOfRow, LEFT_OUT);
        Long2IntMap numbers = new Long2IntOpenHashMap();
        Interval chunk = new Interval(0, 0);
        int number = LEFT_OUT;
        for (int row : rows) {
            if (!chunk.contains(times[row])) {
                chunk = chunkOf.apply(times[row]);
                if (!numbers.containsKey(chunk.start())) {
                    numbers.put(chunk.start(), admit(chunk));
                }
                number = numbers.get(chunk.start());
            }
            chunkOfRow[row] = number;
            outsideIntervals += number == LEFT_OUT ? 1 : 0;
        }
    }

    private int admit(Interval chunk) {
        if (!spec.admits(chunk)) {
            return LEFT_OUT;
        }
        chunks.add(chunk);
        return chunks.size() - 1;
    }

    List<Interval> chunks() {
        return chunks;
    }

    int outsideIntervals() {
        return outsideIntervals;
    }

    /// The rows by chunk, less those rejected so far.
    Buckets group(RawRows block) {
        if (block.hasRejectedRows()) {
            Arrays.setAll(chunkOfRow, row -> block.isRejected(row) ? LEFT_OUT : chunkOfRow[row]);
        }
        return Buckets.of(chunkOfRow, chunkOfRow.length, chunks.size());
    }

    /// Each row's time at the spec's precision, but never before the start of its chunk.
    long[] truncatedTimes(Buckets groups) {
        int[] rows = groups.rows();
        long[] truncated = new long[rows.length];
        boolean exact = spec.precision().equals(Granularity.NONE);
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            long start = chunks.get(chunk).start();
            for (int index = groups.starts()[chunk]; index < groups.starts()[chunk + 1]; index++) {
                long time = times[rows[index]];
                truncated[index] =
                        exact ? time : Math.max(start, spec.precision().floor(time));
            }
        }
        return truncated;
    }
}
