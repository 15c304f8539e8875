package henge.server.pg;

import henge.query.plan.Exprs;
import henge.segment.vector.Batch;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import henge.server.broker.ResultColumn;
import henge.server.broker.RunningQuery;
import java.sql.JDBCType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A result, and how far the client has read it.
final class Cursor implements AutoCloseable {
    private final List<ResultColumn> columns;
    private final Scratch scratch = new Scratch();
    private final FlatVector[] values;
    /// Null once there are no more batches, so that it holds its snapshot and memory no longer than it must.
    private @Nullable RunningQuery query;

    private int size;
    private int row = -1;

    Cursor(RunningQuery query) {
        this.query = query;
        columns = query.columns();
        values = new FlatVector[columns.size()];
    }

    /// Rows of text that are at hand.
    Cursor(List<String> names, List<List<String>> rows) {
        columns = Exprs.map(names, name -> new ResultColumn(name, Type.VARCHAR, JDBCType.VARCHAR));
        values = new FlatVector[names.size()];
        Arrays.setAll(values, i -> Vectors.of(Type.VARCHAR, Exprs.map(rows, cells -> cells.get(i))));
        size = rows.size();
    }

    List<ResultColumn> columns() {
        return columns;
    }

    @Nullable
    RunningQuery query() {
        return query;
    }

    /// Moves to the next row, if there is one.
    boolean next() {
        while (row + 1 >= size) {
            Batch batch = query == null ? null : query.next();
            if (batch == null) {
                close();
                return false;
            }
            Arrays.setAll(values, i -> Vectors.flattenDeeply(batch.column(i), scratch.child(i)));
            size = batch.size();
            row = -1;
        }
        row++;
        return true;
    }

    void writeTo(RowWriter writer) {
        writer.write(values, row);
    }

    @Override
    public void close() {
        try (RunningQuery _ = query) {
            query = null;
            size = 0;
        }
    }
}
