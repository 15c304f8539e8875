package henge.query.schema;

import com.google.common.collect.Iterables;
import henge.query.QueryException;
import henge.segment.Field;
import henge.segment.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// @param key the columns of the primary key; none if there is none
/// @param time the column that rows are partitioned and sorted by, which is also called `__time`
public record TableDefinition(
        List<ColumnDefinition> columns,
        List<String> key,
        @Nullable String time) {
    private static final int MAX_COLUMNS = 10_000;

    /// Refuses a name that no column may have, or a column that comes after too many others.
    public static void checkColumn(String name, int position) {
        if (position >= MAX_COLUMNS)
            throw QueryException.invalid("A table may have at most " + MAX_COLUMNS + " columns");
        if (name.isEmpty() || name.contains("\0"))
            throw QueryException.invalid("A column's name may not be empty, or hold a zero byte");
    }

    /// That of a table which a task made, and which has whatever columns its segments have.
    public static TableDefinition of(List<Field> fields) {
        List<ColumnDefinition> columns = new ArrayList<>(fields.size());
        for (Field field : fields) {
            columns.add(new ColumnDefinition(
                    field.name(), field.type(), 0, field.name().equals(Slice.TIME), null));
        }
        return new TableDefinition(columns, List.of(), Slice.TIME);
    }

    /// The position of a column, or -1.
    public int indexOf(@Nullable String name) {
        return Iterables.indexOf(columns, column -> column.name().equals(name));
    }

    public List<Field> fields() {
        return columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
    }
}
