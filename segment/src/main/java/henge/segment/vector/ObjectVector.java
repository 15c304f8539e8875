package henge.segment.vector;

import org.jspecify.annotations.Nullable;

/// Decimals of any size, as objects. Most fit a [ScaledVector].
public record ObjectVector(@Nullable Object[] values, boolean @Nullable [] nulls, int size) implements FlatVector {
    @Override
    public ObjectVector take(int[] rows, int count, Scratch scratch) {
        @Nullable Object[] taken = scratch.objects(count);
        for (int i = 0; i < count; i++) taken[i] = values[rows[i]];
        return new ObjectVector(taken, Vectors.takeNulls(nulls, rows, count, scratch), count);
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : values[row];
    }
}
