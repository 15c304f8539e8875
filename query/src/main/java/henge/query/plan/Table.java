package henge.query.plan;

import henge.segment.Field;
import henge.segment.MemoryBudget;
import henge.segment.Slice;
import henge.segment.vector.Batch;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A table as one query sees it: it does not change while the query runs.
///
/// @param time the field that slices are sorted and bounded by, which they also know as [Slice#TIME]
/// @param key the fields of its primary key, which slices have an index of
public record Table(
        String name, List<Field> fields, List<Slice> slices, String time, List<String> key, List<Summary> summaries) {
    public Table(String name, List<Field> fields, List<Slice> slices) {
        this(name, fields, slices, Slice.TIME, List.of(), List.of());
    }

    /// The same table with other rows, and no summaries.
    public Table with(List<Field> otherFields, List<Slice> otherSlices) {
        return new Table(name, otherFields, otherSlices, time, key, List.of());
    }

    public Table withSummaries(List<Summary> kept) {
        return new Table(name, fields, slices, time, key, kept);
    }

    /// A table of boxed rows, such as a system table.
    public static Table of(String name, List<Field> fields, List<? extends List<? extends @Nullable Object>> rows) {
        Vector[] columns = new Vector[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            VectorBuilder builder = VectorBuilder.of(fields.get(i).type(), MemoryBudget.unlimited());
            for (List<? extends @Nullable Object> row : rows) builder.append(row.get(i));
            columns[i] = builder.build();
        }
        return new Table(name, fields, List.of(Slice.of(fields, Batch.of(rows.size(), columns))));
    }

    public long rowCount() {
        long rows = 0;
        for (Slice slice : slices) rows += slice.rowCount();
        return rows;
    }
}
