package henge.ingest.shape;

import henge.ingest.format.RawRows;
import henge.ingest.spec.DataSchema;
import henge.ingest.spec.Dimension;
import henge.segment.Field;
import henge.segment.vector.Buckets;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Shapes rows that are already in their stored types, as a query's are.
public final class TypedRows {
    private TypedRows() {}

    /// @param rows the time, which is never null, then the schema's dimensions and metrics
    /// @return a copy, so the arrays of `rows` may be used again
    public static ShapedBlock shape(Frame rows, DataSchema schema) {
        long[] times = Arrays.copyOf(((LongVector) rows.columns().getFirst()).values(), rows.size());
        Chunking chunking = new Chunking(
                schema.time(),
                schema.time()::chunkOf,
                times,
                IntStream.range(0, rows.size()).toArray());
        Buckets groups = chunking.group(RawRows.of(Map.of(), 0));
        Frame taken = rows.take(groups.rows());
        List<Field> fields = new ArrayList<>(taken.fields());
        List<FlatVector> columns = new ArrayList<>(taken.columns());
        columns.set(0, new LongVector(chunking.truncatedTimes(groups), null, taken.size()));
        int position = 0;
        for (Dimension dimension : schema.dimensions().declared()) {
            if (fields.get(++position).type().isMulti()) {
                FlatVector strings = MultiValues.normalize((ListVector) columns.get(position), dimension.multiValues());
                columns.set(position, strings);
                fields.set(
                        position,
                        new Field(dimension.name(), strings instanceof ListVector ? Type.MULTI_VARCHAR : Type.VARCHAR));
            }
        }
        return new ShapedBlock(
                new Frame(fields, columns, taken.size()),
                chunking.chunks(),
                groups.starts(),
                Map.of(),
                List.of(),
                0,
                chunking.outsideIntervals(),
                rows.size());
    }
}
