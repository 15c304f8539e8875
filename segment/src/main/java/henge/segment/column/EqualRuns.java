package henge.segment.column;

import java.io.IOException;
import java.util.stream.IntStream;

/// The offsets of entries that come in a few runs of equal length, as codes do, and lists that are ordered by length.
/// Only the runs are stored.
final class EqualRuns extends Offsets {
    private static final int MAX_RUNS = 64;
    private static final int ENTRIES_PER_HINT = 256;

    private final int size;
    /// Of each run: the entry after its last, its entries' length, and where entry 0 would start if it were in the run.
    private final int[] ends;

    private final int[] lengths;
    private final int[] origins;
    /// The run of every so many entries, so that finding a run takes no search.
    private final byte[] hints;

    EqualRuns(Input in) {
        size = in.readInt();
        int runs = in.readByte();
        ends = new int[runs + 1];
        lengths = new int[runs + 1];
        origins = new int[runs + 1];
        for (int run = 0; run < runs; run++) {
            ends[run] = in.readInt();
            lengths[run] = in.readInt();
        }
        // An empty run at the end gives the end of the last entry.
        ends[runs] = Integer.MAX_VALUE;
        for (int run = 1; run <= runs; run++)
            origins[run] = origins[run - 1] + ends[run - 1] * (lengths[run - 1] - lengths[run]);
        hints = new byte[size / ENTRIES_PER_HINT + 1];
        for (int hint = 1; hint < hints.length; hint++)
            hints[hint] = (byte) runFrom(hints[hint - 1], hint * ENTRIES_PER_HINT);
    }

    static boolean suits(int[] offsets, int size) {
        return runEnds(offsets, size).limit(MAX_RUNS + 1).count() <= MAX_RUNS;
    }

    static void writeRuns(Output out, int[] offsets, int size) throws IOException {
        int[] ends = runEnds(offsets, size).toArray();
        out.writeInt(size);
        out.writeByte(ends.length);
        for (int end : ends) {
            out.writeInt(end);
            out.writeInt(offsets[end] - offsets[end - 1]);
        }
    }

    private static IntStream runEnds(int[] offsets, int size) {
        return IntStream.rangeClosed(1, size)
                .filter(end -> end == size || offsets[end + 1] - offsets[end] != offsets[end] - offsets[end - 1]);
    }

    @Override
    int size() {
        return size;
    }

    @Override
    int start(int entry) {
        int run = runFrom(hints[entry / ENTRIES_PER_HINT], entry);
        return origins[run] + entry * lengths[run];
    }

    @Override
    void starts(int first, int count, int[] into) {
        for (int done = 0, run = hints[first / ENTRIES_PER_HINT]; done < count; ) {
            run = runFrom(run, first + done);
            int end = Math.min(count, ends[run] - first);
            int length = lengths[run];
            int origin = origins[run] + first * length;
            for (; done < end; done++) into[done] = origin + done * length;
        }
    }

    private int runFrom(int earlier, int entry) {
        int run = earlier;
        while (entry >= ends[run]) run++;
        return run;
    }
}
