package henge.ingest.shape;

import henge.segment.Field;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Some rows as named columns, which own their arrays and are flat all the way down.
public record Frame(List<Field> fields, List<FlatVector> columns, int size) implements Span {
    /// The position of a column, or -1.
    public int indexOf(String name) {
        for (int position = 0; position < fields.size(); position++)
            if (fields.get(position).name().equals(name)) return position;
        return -1;
    }

    public @Nullable FlatVector column(String name) {
        int position = indexOf(name);
        return position < 0 ? null : columns.get(position);
    }

    @Override
    public Frame frame() {
        return this;
    }

    @Override
    public int from() {
        return 0;
    }

    @Override
    public int to() {
        return size;
    }

    public Frame take(int[] rows) {
        List<FlatVector> taken = columns.stream()
                .map(column -> column.take(rows, rows.length, new Scratch()))
                .toList();
        return new Frame(fields, taken, rows.length);
    }

    public long bytes() {
        return bytes(0, size);
    }

    /// About how much memory a range of the rows takes.
    public long bytes(int from, int to) {
        long bytes = 0;
        for (FlatVector column : columns) {
            bytes += Vectors.bytes(column, from, to);
        }
        return bytes;
    }
}
