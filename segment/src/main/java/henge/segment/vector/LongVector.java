package henge.segment.vector;

import org.jspecify.annotations.Nullable;

/// Whole numbers, booleans and times.
public record LongVector(long[] values, boolean @Nullable [] nulls, int size) implements FlatVector {
    @Override
    public LongVector take(int[] rows, int count, Scratch scratch) {
        long[] taken = scratch.longs(count);
        if (Vectors.isRun(rows, count)) System.arraycopy(values, rows[0], taken, 0, count);
        else for (int i = 0; i < count; i++) taken[i] = values[rows[i]];
        return new LongVector(taken, Vectors.takeNulls(nulls, rows, count, scratch), count);
    }

    @Override
    public @Nullable Long get(int row) {
        return isNull(row) ? null : values[row];
    }
}
