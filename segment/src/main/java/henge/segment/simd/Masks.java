package henge.segment.simd;

import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Tests whose answers are bits, 64 to a word, and the way from such bits back to row numbers.
public final class Masks {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
    private static final int[] LANE_NUMBERS = IntStream.range(0, Long.SIZE).toArray();
    /// Only AVX-512 and its like compress a vector in one instruction.
    private static final boolean CAN_COMPRESS = INTS.length() >= 16;

    private static final int DENSE_WORD_BITS = 6;

    private Masks() {}

    /// Which of the 64 values from `from` on lie in `[low, high]`.
    public static long between(int[] values, int from, int low, int high) {
        long word = 0;
        for (int bit = 0; bit < Long.SIZE; bit += INTS.length()) {
            word |= IntVector.fromArray(INTS, values, from + bit)
                            .sub(low)
                            .compare(VectorOperators.ULE, high - low)
                            .toLong()
                    << bit;
        }
        return word;
    }

    /// As for ints, unsigned too.
    public static long between(long[] values, int from, long low, long high) {
        long word = 0;
        for (int bit = 0; bit < Long.SIZE; bit += LONGS.length()) {
            word |= LongVector.fromArray(LONGS, values, from + bit)
                            .sub(low)
                            .compare(VectorOperators.ULE, high - low)
                            .toLong()
                    << bit;
        }
        return word;
    }

    /// Which of the 64 bytes from `from` on are not 0.
    public static long nonZero(byte[] values, int from) {
        long word = 0;
        for (int bit = 0; bit < Long.SIZE; bit += BYTES.length()) {
            word |= ByteVector.fromArray(BYTES, values, from + bit)
                            .compare(VectorOperators.NE, 0)
                            .toLong()
                    << bit;
        }
        return word;
    }

    /// Flags each value that is `wanted`, and tells whether there is one.
    public static boolean equalTo(int wanted, int[] values, int count, boolean[] flags) {
        boolean any = false;
        int at = 0;
        for (; at < INTS.loopBound(count); at += INTS.length()) {
            VectorMask<Integer> equal = IntVector.fromArray(INTS, values, at).eq(wanted);
            equal.intoArray(flags, at);
            any |= equal.anyTrue();
        }
        for (; at < count; at++) {
            flags[at] = values[at] == wanted;
            any |= flags[at];
        }
        return any;
    }

    /// As [#equalTo], but bit for bit, so that the two zeros differ.
    public static boolean identicalTo(double wanted, double[] values, int count, boolean[] flags) {
        long bits = Double.doubleToRawLongBits(wanted);
        boolean any = false;
        int at = 0;
        for (; at < LONGS.loopBound(count); at += LONGS.length()) {
            VectorMask<Long> equal = DoubleVector.fromArray(DoubleVector.SPECIES_PREFERRED, values, at)
                    .reinterpretAsLongs()
                    .eq(bits);
            equal.intoArray(flags, at);
            any |= equal.anyTrue();
        }
        for (; at < count; at++) {
            flags[at] = Double.doubleToRawLongBits(values[at]) == bits;
            any |= flags[at];
        }
        return any;
    }

    /// Lists the rows that are not flagged, and returns how many there are.
    public static int unflagged(boolean[] flags, int count, int[] rows) {
        int found = 0;
        int at = 0;
        for (; at + Long.SIZE <= count; at += Long.SIZE) {
            long word = 0;
            for (int bit = 0; bit < Long.SIZE; bit += BYTES.length())
                word |= VectorMask.fromArray(BYTES, flags, at + bit).toLong() << bit;
            found = appendRows(~word, at, rows, found);
        }
        for (; at < count; at++) if (!flags[at]) rows[found++] = at;
        return found;
    }

    /// Appends `first` plus the position of each set bit to the `count` rows so far, and returns the new count. May
    /// write to the places after those, and is faster where there are 64 of them.
    public static int appendRows(long word, int first, int[] rows, int count) {
        int end = count;
        if (CAN_COMPRESS && Long.bitCount(word) >= DENSE_WORD_BITS && count + Long.SIZE <= rows.length) {
            for (int bit = 0; bit < Long.SIZE; bit += INTS.length()) {
                VectorMask<Integer> set = VectorMask.fromLong(INTS, word >>> bit);
                IntVector.fromArray(INTS, LANE_NUMBERS, bit)
                        .add(first)
                        .compress(set)
                        .intoArray(rows, end);
                end += set.trueCount();
            }
            return end;
        }
        for (long left = word; left != 0; left &= left - 1) rows[end++] = first + Long.numberOfTrailingZeros(left);
        return end;
    }
}
