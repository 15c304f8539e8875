package henge.query.aggregate;

import henge.query.plan.Accumulator;
import henge.segment.MemoryBudget;
import henge.segment.simd.Masks;
import henge.segment.simd.Numeric;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import org.jspecify.annotations.Nullable;

/// Tells which places of an array of states have had a row. A measure that counts all rows knows that anyway. Without
/// one, each place has a flag.
final class UsedGroups {
    private final @Nullable Accumulator rowCounts;
    private final MemoryBudget budget;
    private final Scratch scratch = new Scratch();
    private byte[] flags = {};

    UsedGroups(Measures measures, Accumulator[] accumulators, MemoryBudget budget) {
        this.rowCounts = measures.rowCount() < 0 ? null : accumulators[measures.rowCount()];
        this.budget = budget;
    }

    void reserve(int groupCount) {
        if (rowCounts == null) flags = budget.grow(flags, (long) groupCount + Long.SIZE);
    }

    void add(int[] groups, int count) {
        if (rowCounts != null) return;
        byte[] used = flags;
        for (int row = 0; row < count; row++) used[groups[row]] = 1;
    }

    /// A bit for each group from `from` on, valid until the next call.
    ///
    /// @param span at most a batch, and a multiple of 64 unless it reaches the last group
    long[] bits(int from, int span) {
        long[] words = scratch.longs(Math.ceilDiv(span, Long.SIZE));
        if (rowCounts == null) {
            for (int i = 0; i < span; i += Long.SIZE) words[i / Long.SIZE] = Masks.nonZero(flags, from + i);
        } else {
            Vector counts = rowCounts.results(Vectors.sequence(from, span, scratch), span);
            Numeric.between(((LongVector) counts).values(), span, 1, Long.MAX_VALUE, words);
        }
        return words;
    }
}
