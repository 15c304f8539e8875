package henge.segment.vector;

import henge.segment.MemoryBudget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Collects values into arrays of its own, charged to a budget.
public abstract sealed class VectorBuilder
        permits LongBuilder, DoubleBuilder, TextBuilder, ListBuilder, DecimalBuilder {
    final MemoryBudget budget;
    private final Scratch scratch = new Scratch();
    private boolean[] nulls = {};
    private boolean hasNulls;
    int size;

    VectorBuilder(MemoryBudget budget) {
        this.budget = budget;
    }

    public static VectorBuilder of(Type type, MemoryBudget budget) {
        return switch (type.layout()) {
            case LONG -> new LongBuilder(budget);
            case DOUBLE -> new DoubleBuilder(budget);
            case TEXT -> new TextBuilder(budget);
            case LIST -> new ListBuilder(of(type.elementType(), budget), budget);
            case OBJECT -> new DecimalBuilder(budget);
        };
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        markNull(size);
        appendBlank();
    }

    /// Appends a boxed value, as [Vector#get] gives them.
    public final void append(@Nullable Object value) {
        if (value == null) appendNull();
        else appendBoxed(value);
    }

    /// Appends one row. A list's elements must be flat: see [Vectors#flattenDeeply].
    public final void append(FlatVector source, int row) {
        if (source.isNull(row)) appendNull();
        else appendRange(source, row, 1);
    }

    public final void appendAll(Vector source) {
        appendAll(Vectors.flattenDeeply(source, scratch), 0, source.size());
    }

    /// Appends a range of rows. A list's elements must be flat.
    public final void appendAll(FlatVector source, int from, int count) {
        boolean[] sourceNulls = source.nulls();
        if (sourceNulls != null) {
            for (int i = 0; i < count; i++) if (sourceNulls[from + i]) markNull(size + i);
        }
        appendRange(source, from, count);
    }

    /// Drops the rows from `newSize` on, and keeps the arrays.
    public void truncate(int newSize) {
        if (hasNulls && newSize < nulls.length) Arrays.fill(nulls, newSize, Math.min(size, nulls.length), false);
        hasNulls &= newSize > 0;
        size = newSize;
    }

    /// A view of the rows so far. Appending leaves it intact, truncating does not.
    public abstract FlatVector build();

    abstract void appendBlank();

    abstract void appendBoxed(Object value);

    abstract void appendRange(FlatVector source, int from, int count);

    final boolean @Nullable [] nulls() {
        if (!hasNulls) return null;
        nulls = budget.grow(nulls, size);
        return nulls;
    }

    private void markNull(int row) {
        nulls = budget.grow(nulls, row + 1);
        nulls[row] = true;
        hasNulls = true;
    }
}
