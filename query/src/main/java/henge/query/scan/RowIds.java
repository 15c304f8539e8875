package henge.query.scan;

import henge.query.plan.Table;
import henge.segment.Field;
import henge.segment.Slice;
import henge.segment.SliceView;
import henge.segment.column.Rows;
import henge.segment.column.StoredColumn;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/// A column that says where each row of a table is: the position of its slice, and its own in that slice.
public final class RowIds {
    /// No stored column can have this name.
    private static final String NAME = "\0row";

    private RowIds() {}

    /// The table, with the ids as its last field.
    public static Table addTo(Table table) {
        List<Field> fields = new ArrayList<>(table.fields());
        fields.add(new Field(NAME, Type.BIGINT));
        List<Slice> slices = new ArrayList<>();
        for (Slice slice : table.slices()) {
            StoredColumn ids = new Ids(of(slices.size(), 0));
            slices.add(new SliceView(slice, name -> name.equals(NAME) ? ids : slice.column(name), slice.deleted()));
        }
        return table.with(fields, slices);
    }

    public static long of(int slice, int row) {
        return (long) slice << Integer.SIZE | row;
    }

    public static int slice(long id) {
        return (int) (id >>> Integer.SIZE);
    }

    public static int row(long id) {
        return (int) id;
    }

    private record Ids(long first) implements StoredColumn {
        @Override
        public Type type() {
            return Type.BIGINT;
        }

        @Override
        public Vector read(Rows rows, Scratch scratch) {
            long[] ids = scratch.longs(rows.count());
            for (int i = 0; i < rows.count(); i++) ids[i] = first + rows.get(i);
            return new LongVector(ids, null, rows.count());
        }
    }
}
