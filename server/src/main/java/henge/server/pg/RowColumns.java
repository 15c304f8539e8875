package henge.server.pg;

import henge.query.plan.Exprs;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/// Rows that a client sends for one INSERT or COPY, collected as columns until they are worth writing.
final class RowColumns {
    private static final int FULL_ROWS = 1 << 15;
    private static final int FULL_BYTES = 4 << 20;

    private final List<Type> types;
    private final VectorBuilder[] columns;
    private long bytes;

    RowColumns(List<WireType> wireTypes) {
        types = Exprs.map(wireTypes, WireType::type);
        columns = new VectorBuilder[types.size()];
        clear();
    }

    private void clear() {
        MemoryBudget budget = MemoryBudget.unlimited();
        Arrays.setAll(columns, i -> VectorBuilder.of(types.get(i), budget));
        bytes = 0;
    }

    List<Type> types() {
        return types;
    }

    VectorBuilder column(int index) {
        return columns[index];
    }

    /// The rows that are whole.
    int size() {
        return columns[columns.length - 1].size();
    }

    void noteBytes(int count) {
        bytes += count;
    }

    boolean isFull() {
        return size() >= FULL_ROWS || bytes >= FULL_BYTES;
    }

    /// The rows so far, which it then no longer has.
    Batch take() {
        Vector[] vectors = new Vector[columns.length];
        Arrays.setAll(vectors, i -> columns[i].build());
        Batch rows = Batch.of(size(), vectors);
        clear();
        return rows;
    }
}
