package henge.segment.vector;

import org.jspecify.annotations.Nullable;

/// Doubles and floats.
public record DoubleVector(double[] values, boolean @Nullable [] nulls, int size) implements FlatVector {
    @Override
    public DoubleVector take(int[] rows, int count, Scratch scratch) {
        double[] taken = scratch.doubles(count);
        if (Vectors.isRun(rows, count)) System.arraycopy(values, rows[0], taken, 0, count);
        else for (int i = 0; i < count; i++) taken[i] = values[rows[i]];
        return new DoubleVector(taken, Vectors.takeNulls(nulls, rows, count, scratch), count);
    }

    @Override
    public @Nullable Double get(int row) {
        return isNull(row) ? null : values[row];
    }
}
