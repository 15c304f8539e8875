package henge.segment.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Converts, sums and compares arrays of longs and doubles.
public final class Numeric {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

    private Numeric() {}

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
                word = low <= high ? Masks.between(values, base, low, high) : 0;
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
