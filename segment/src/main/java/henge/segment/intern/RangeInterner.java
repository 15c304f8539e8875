package henge.segment.intern;

import henge.segment.MemoryBudget;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;

/// The whole numbers of a range, in which each has its ordinal from the start: its distance from the least, plus one.
/// Nothing is hashed or held, and threads share it without a lock.
final class RangeInterner extends Interner {
    private final long least;
    private final int span;

    RangeInterner(long least, int span) {
        super(MemoryBudget.unlimited());
        this.least = least;
        this.span = span;
    }

    @Override
    public int size() {
        return span + 2;
    }

    @Override
    void encode(FlatVector values, boolean add, int[] ordinals, Scratch scratch) {
        long[] numbers = ((LongVector) values).values();
        boolean[] nulls = values.nulls();
        int size = values.size();
        for (int row = 0; row < size; row++) ordinals[row] = (int) (numbers[row] - least) + 1;
        if (nulls != null) for (int row = 0; row < size; row++) ordinals[row] = nulls[row] ? NULL : ordinals[row];
    }

    @Override
    public FlatVector take(int[] ordinals, int count, Scratch scratch) {
        long[] numbers = scratch.longs(count);
        for (int i = 0; i < count; i++) numbers[i] = least - 1 + ordinals[i];
        return new LongVector(numbers, Vectors.equalTo(NULL, ordinals, count, scratch), count);
    }
}
