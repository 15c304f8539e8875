package henge.query.scan;

import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.segment.Slice;
import henge.segment.column.Rows;
import henge.segment.column.StoredColumn;
import henge.segment.vector.Batch;
import henge.segment.vector.Dictionary;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// All rows of a table that is one slice, left where they are. A join to a dimension table then copies nothing, and
/// reads only the values that are asked for.
public record StoredRows(int size, List<StoredColumn> columns) implements Batch {
    /// Null unless the plan gives just such rows, in the types that they are stored in.
    public static @Nullable StoredRows of(Plan plan) {
        if (!(plan instanceof Plan.Scan(var table, var wanted, var filter))
                || !filter.equals(Expr.Literal.TRUE)
                || table.slices().size() != 1) return null;
        Slice slice = table.slices().getFirst();
        if (slice.deleted() != null) return null;
        List<StoredColumn> columns = new ArrayList<>();
        for (Column column : wanted) {
            if (!(slice.column(column.name(), column.type()) instanceof StoredColumn stored)) return null;
            columns.add(stored);
        }
        return new StoredRows(slice.rowCount(), columns);
    }

    @Override
    public int width() {
        return columns.size();
    }

    @Override
    public Vector column(int index) {
        return columns.get(index).read(Rows.range(0, size), new Scratch());
    }

    @Override
    public Vector take(int index, int[] rows, int count, Scratch scratch) {
        return columns.get(index).read(Rows.of(rows, count), scratch);
    }

    /// A column whose ids are row numbers.
    public Dictionary byRow(int index) {
        return new Dictionary() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public Vector take(int[] ids, int count, Scratch scratch) {
                return StoredRows.this.take(index, ids, count, scratch);
            }
        };
    }
}
