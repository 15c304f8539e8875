package henge.segment.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/// Counts and sums by group, with one masked pass over the rows for each group. Up to a handful of groups, that beats
/// adding each row to its group in memory, where it must wait for the row before.
public final class FewGroups {
    /// Groups must be below this.
    public static final int LIMIT = Integer.SIZE;

    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS_OF_DOUBLES =
            VectorSpecies.of(int.class, VectorShape.forBitSize(DOUBLES.vectorBitSize() / 2));
    /// A pass takes a step for each vector of rows, so more passes than it has lanes would not pay.
    private static final int MAX_PASSES = DOUBLES.length();

    private FewGroups() {}

    /// A bit for each group that has a row, or 0 if there are too many of those.
    public static int present(int[] groups, int count) {
        IntVector one = IntVector.broadcast(INTS, 1);
        IntVector seen = IntVector.zero(INTS);
        int at = 0;
        for (; at < INTS.loopBound(count); at += INTS.length()) {
            seen = seen.or(one.lanewise(VectorOperators.LSHL, IntVector.fromArray(INTS, groups, at)));
        }
        int bits = seen.reduceLanes(VectorOperators.OR);
        for (; at < count; at++) bits |= 1 << groups[at];
        return Integer.bitCount(bits) <= MAX_PASSES ? bits : 0;
    }

    public static int count(int group, int[] groups, int count) {
        int total = 0;
        int at = 0;
        for (; at < INTS.loopBound(count); at += INTS.length())
            total += IntVector.fromArray(INTS, groups, at).eq(group).trueCount();
        for (; at < count; at++) total += groups[at] == group ? 1 : 0;
        return total;
    }

    /// Never -0.0.
    public static double sum(int group, int[] groups, double[] values, int count) {
        DoubleVector even = DoubleVector.zero(DOUBLES);
        DoubleVector odd = even;
        int lanes = DOUBLES.length();
        int at = 0;
        for (; at <= count - 2 * lanes; at += 2 * lanes) {
            even = even.add(DoubleVector.fromArray(DOUBLES, values, at), members(group, groups, at));
            odd = odd.add(DoubleVector.fromArray(DOUBLES, values, at + lanes), members(group, groups, at + lanes));
        }
        double total = even.add(odd).reduceLanes(VectorOperators.ADD);
        for (; at < count; at++) if (groups[at] == group) total += values[at];
        return total;
    }

    private static VectorMask<Double> members(int group, int[] groups, int at) {
        return IntVector.fromArray(INTS_OF_DOUBLES, groups, at).eq(group).cast(DOUBLES);
    }
}
