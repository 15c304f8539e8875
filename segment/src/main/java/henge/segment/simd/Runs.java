package henge.segment.simd;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/// Works on offsets: ascending positions that cut an array into runs.
public final class Runs {
    /// How far [#fillRuns] and [#fillSequences] may write past the last run.
    public static final int FILL_OVERRUN = 8;

    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> RUN = INTS.length() > 8 ? IntVector.SPECIES_256 : INTS;

    private Runs() {}

    /// Sets `out` to `i` from `offsets[i]` up to `offsets[i + 1]`. Each run is written as a whole vector and trimmed
    /// by the next, so no branch depends on a short run's length.
    public static void fillRuns(int[] offsets, int runs, int[] out) {
        for (int run = 0; run < runs; run++) {
            int from = offsets[run];
            IntVector.broadcast(RUN, run).intoArray(out, from);
            if (offsets[run + 1] - from > RUN.length()) Arrays.fill(out, from, offsets[run + 1], run);
        }
    }

    /// As [#fillRuns], but run `i` counts up from `starts[i]`.
    public static void fillSequences(int[] offsets, int[] starts, int runs, int[] out) {
        IntVector steps = IntVector.zero(RUN).addIndex(1);
        for (int run = 0; run < runs; run++) {
            int from = offsets[run];
            steps.add(starts[run]).intoArray(out, from);
            for (int at = from + RUN.length(); at < offsets[run + 1]; at += RUN.length()) {
                steps.add(starts[run] + at - from).intoArray(out, at);
            }
        }
    }

    /// By how much each of `count` values exceeds the one before it, which is at 0 for the first, or -1 if they differ.
    public static int commonStep(int[] values, int count) {
        if (count == 0) return -1;
        int step = values[1] - values[0];
        int at = 0;
        for (; at < INTS.loopBound(count); at += INTS.length()) {
            if (!IntVector.fromArray(INTS, values, at + 1)
                    .sub(IntVector.fromArray(INTS, values, at))
                    .eq(step)
                    .allTrue()) return -1;
        }
        for (; at < count; at++) if (values[at + 1] - values[at] != step) return -1;
        return step;
    }

    /// Flags each of `count` values that the next one equals, and tells whether there is one.
    @CanIgnoreReturnValue
    public static boolean repeats(int[] values, int count, boolean[] flags) {
        boolean any = false;
        int at = 0;
        for (; at < INTS.loopBound(count); at += INTS.length()) {
            VectorMask<Integer> equal =
                    IntVector.fromArray(INTS, values, at + 1).eq(IntVector.fromArray(INTS, values, at));
            equal.intoArray(flags, at);
            any |= equal.anyTrue();
        }
        for (; at < count; at++) {
            flags[at] = values[at + 1] == values[at];
            any |= flags[at];
        }
        return any;
    }

    /// For ranges that are too short for the compiler's own vector loop.
    public static void add(int amount, int[] values, int from, int to) {
        int at = from;
        for (; at + RUN.length() <= to; at += RUN.length())
            IntVector.fromArray(RUN, values, at).add(amount).intoArray(values, at);
        for (; at < to; at++) values[at] += amount;
    }
}
