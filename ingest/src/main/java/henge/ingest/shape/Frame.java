package henge.ingest.shape;

import henge.segment.Field;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;
import java.util.List;

/// Some rows as named columns, which own their arrays and are flat all the way down.
public record Frame(List<Field> fields, List<FlatVector> columns, int size) {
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
