package henge.segment.vector;

import org.jspecify.annotations.Nullable;

/// A vector with one slot per row.
public sealed interface FlatVector extends Vector
        permits LongVector, DoubleVector, TextVector, ListVector, ScaledVector, ObjectVector {
    /// True for each null row. Absent only if there is none.
    boolean @Nullable [] nulls();

    @Override
    FlatVector take(int[] rows, int count, Scratch scratch);

    default boolean isNull(int row) {
        boolean[] nulls = nulls();
        return nulls != null && nulls[row];
    }

    @Override
    default FlatVector flatten(Scratch scratch) {
        return this;
    }
}
