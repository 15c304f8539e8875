package henge.query.scan;

import static java.util.Objects.requireNonNull;

import henge.query.plan.Column;
import henge.segment.column.DictionaryColumn;
import henge.segment.column.ValueIndex;
import henge.segment.vector.Batch;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Counts the rows of each value of a column from its index, and reads no row. It gives the value and its count, once
/// for each morsel that has the value. A list counts once for each element, or else under null.
public final class ValueCounts {
    /// Finding a value in the index costs about as much as counting this many rows.
    private static final int ROWS_PER_VALUE = 64;

    private final Column column;
    private final List<Morsel> morsels;
    private final AtomicInteger nextMorsel = new AtomicInteger();

    private ValueCounts(Column column, List<Morsel> morsels) {
        this.column = column;
        this.morsels = morsels;
    }

    /// Null unless every morsel has an index that tells all, and in less time than the rows would.
    static @Nullable ValueCounts of(Column column, List<Morsel> morsels) {
        long values = 0;
        long rows = 0;
        for (Morsel morsel : morsels) {
            if (morsel.slice().deleted() != null
                    || !(morsel.slice().column(column.name()) instanceof DictionaryColumn stored)
                    || stored.index() == null
                    || !stored.type().single().equals(column.type().single())) {
                return null;
            }
            values += stored.values().size();
            rows += morsel.to() - morsel.from();
        }
        return values * ROWS_PER_VALUE <= rows ? new ValueCounts(column, morsels) : null;
    }

    /// For any thread, each with its own scratch. Null at the end.
    public @Nullable Batch next(Scratch scratch) {
        // Every row counts under some value, so no batch is empty.
        int next = nextMorsel.getAndIncrement();
        if (next >= morsels.size()) return null;
        Morsel morsel = morsels.get(next);
        DictionaryColumn stored =
                (DictionaryColumn) requireNonNull(morsel.slice().column(column.name()));
        ValueIndex index = requireNonNull(stored.index());
        int[] ids = new int[stored.values().size()];
        long[] counts = new long[ids.length];
        int size = 0;
        for (int id = 0; id < ids.length; id++) {
            ids[size] = id;
            counts[size] = index.holders(id, id + 1, morsel.from(), morsel.to()).occurrences(scratch);
            if (counts[size] > 0) size++;
        }
        return Batch.of(size, new DictionaryVector(ids, stored.values(), size), new LongVector(counts, null, size));
    }
}
