package henge.segment.simd;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Searches and reductions over arrays.
public final class Simd {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

    private static final VectorSpecies<Integer> RUN =
            IntVector.SPECIES_PREFERRED.length() > 8 ? IntVector.SPECIES_256 : IntVector.SPECIES_PREFERRED;

    /// How far [#fillRuns] and [#fillSequences] may write past the last run.
    public static final int FILL_OVERRUN = 8;

    private Simd() {}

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

    public static boolean isAscii(byte[] bytes, int count) {
        ByteVector all = ByteVector.zero(BYTES);
        int at = 0;
        for (; at < BYTES.loopBound(count); at += BYTES.length()) all = all.or(ByteVector.fromArray(BYTES, bytes, at));
        int bits = all.reduceLanes(VectorOperators.OR);
        for (; at < count; at++) bits |= bytes[at];
        return bits >= 0;
    }

    /// Copies bytes, with `flip` toggled in each that lies in `[low, high]`.
    public static void flipBetween(byte[] bytes, int count, byte low, byte high, byte flip, byte[] out) {
        int at = 0;
        for (; at < BYTES.loopBound(count); at += BYTES.length()) {
            ByteVector given = ByteVector.fromArray(BYTES, bytes, at);
            given.lanewise(VectorOperators.XOR, flip, given.sub(low).compare(VectorOperators.ULE, (byte) (high - low)))
                    .intoArray(out, at);
        }
        for (; at < count; at++)
            out[at] = (byte) (bytes[at] >= low && bytes[at] <= high ? bytes[at] ^ flip : bytes[at]);
    }

    /// For ranges that are too short for the compiler's own vector loop.
    public static void add(int amount, int[] values, int from, int to) {
        int at = from;
        for (; at + RUN.length() <= to; at += RUN.length())
            IntVector.fromArray(RUN, values, at).add(amount).intoArray(values, at);
        for (; at < to; at++) values[at] += amount;
    }

    /// Where `needle` first lies wholly within `haystack[from, to)`, or -1.
    public static int indexOf(byte[] haystack, int from, int to, byte[] needle) {
        if (needle.length == 0) return from <= to ? from : -1;
        int last = needle.length - 1;
        int at = from;
        for (; at + last + BYTES.length() <= to; at += BYTES.length()) {
            // Three bytes of the needle rule out nearly every position.
            long candidates = ByteVector.fromArray(BYTES, haystack, at)
                    .eq(needle[0])
                    .and(ByteVector.fromArray(BYTES, haystack, at + last / 2).eq(needle[last / 2]))
                    .and(ByteVector.fromArray(BYTES, haystack, at + last).eq(needle[last]))
                    .toLong();
            for (; candidates != 0; candidates &= candidates - 1) {
                int start = at + Long.numberOfTrailingZeros(candidates);
                if (startsWith(haystack, start, needle)) return start;
            }
        }
        for (; at + last < to; at++) if (startsWith(haystack, at, needle)) return at;
        return -1;
    }

    private static boolean startsWith(byte[] haystack, int start, byte[] needle) {
        for (int i = 0; i < needle.length; i++) if (haystack[start + i] != needle[i]) return false;
        return true;
    }

    /// Writes the doubles' bits so that they order as longs, with one zero and one NaN. Returns how many it did.
    public static int sortable(double[] values, int count, long[] keys) {
        int bound = DOUBLES.loopBound(count);
        for (int at = 0; at < bound; at += DOUBLES.length()) {
            DoubleVector numbers = DoubleVector.fromArray(DOUBLES, values, at).add(0.0);
            LongVector bits = numbers.blend(Double.NaN, numbers.compare(VectorOperators.NE, numbers))
                    .reinterpretAsLongs();
            bits.lanewise(
                            VectorOperators.XOR,
                            bits.lanewise(VectorOperators.ASHR, 63).lanewise(VectorOperators.LSHR, 1))
                    .intoArray(keys, at);
        }
        return bound;
    }

    /// Converts the values, and tells whether all are whole numbers that a long holds.
    public static boolean toWholeNumbers(double[] values, int count, long[] numbers) {
        boolean whole = true;
        int at = 0;
        for (; at < DOUBLES.loopBound(count); at += DOUBLES.length()) {
            DoubleVector given = DoubleVector.fromArray(DOUBLES, values, at);
            LongVector cut = (LongVector) given.convert(VectorOperators.D2L, 0);
            cut.intoArray(numbers, at);
            whole &= given.eq(cut.convert(VectorOperators.L2D, 0)).allTrue();
        }
        for (; at < count; at++) {
            numbers[at] = (long) values[at];
            whole &= (double) numbers[at] == values[at];
        }
        return whole;
    }

    public static double sum(double[] values, int count) {
        DoubleVector sums = DoubleVector.zero(DOUBLES);
        int at = 0;
        for (; at < DOUBLES.loopBound(count); at += DOUBLES.length()) {
            sums = sums.add(DoubleVector.fromArray(DOUBLES, values, at));
        }
        double sum = sums.reduceLanes(VectorOperators.ADD);
        for (; at < count; at++) sum += values[at];
        return sum;
    }

    /// Sets bit `i` of `words` to whether `low <= values[i] <= high`. Bits from `count` on are cleared.
    public static void between(long[] values, int count, long low, long high, long[] words) {
        for (int base = 0; base < count; base += Long.SIZE) {
            long word = 0;
            if (base + Long.SIZE <= count) {
                for (int bit = 0; bit < Long.SIZE; bit += LONGS.length()) {
                    LongVector vector = LongVector.fromArray(LONGS, values, base + bit);
                    word |= vector.compare(VectorOperators.GE, low)
                                    .and(vector.compare(VectorOperators.LE, high))
                                    .toLong()
                            << bit;
                }
            } else {
                for (int at = base; at < count; at++) word |= (values[at] >= low && values[at] <= high ? 1L : 0) << at;
            }
            words[base / Long.SIZE] = word;
        }
    }

    /// As for longs. NaN is never between.
    public static void between(double[] values, int count, double low, double high, long[] words) {
        for (int base = 0; base < count; base += Long.SIZE) {
            long word = 0;
            if (base + Long.SIZE <= count) {
                for (int bit = 0; bit < Long.SIZE; bit += DOUBLES.length()) {
                    DoubleVector vector = DoubleVector.fromArray(DOUBLES, values, base + bit);
                    word |= vector.compare(VectorOperators.GE, low)
                                    .and(vector.compare(VectorOperators.LE, high))
                                    .toLong()
                            << bit;
                }
            } else {
                for (int at = base; at < count; at++) word |= (values[at] >= low && values[at] <= high ? 1L : 0) << at;
            }
            words[base / Long.SIZE] = word;
        }
    }
}
