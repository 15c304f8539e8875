package henge.ingest.task;

import com.google.common.base.Ascii;
import henge.query.QueryException;
import henge.query.function.Builtin;
import henge.query.function.Casts;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives a stored column another type. A plain cast makes null of what it cannot convert, and a compaction would store
/// that null in the place of the only copy, so this one fails.
record Retyping(Column column, Type type) {
    static Expr of(Expr value, Type type) {
        Expr converted = Casts.cast(value, type);
        if (!(value instanceof Column column) || column.type().equals(type)) {
            return converted;
        }
        if (converted.type().isMulti()) {
            throw QueryException.invalid("The column [" + column.name() + "] is multi-value, so it cannot be " + type);
        }
        Retyping retyping = new Retyping(column, type);
        return new Builtin("retype", type, retyping, () -> retyping::checked).call(column, converted);
    }

    private Vector checked(Vector[] arguments, int size) {
        Vector stored = arguments[0];
        Vector converted = arguments[1];
        for (int row = 0; row < size; row++) {
            if (valueCount(converted.get(row)) < valueCount(stored.get(row))) {
                String value = Ascii.truncate(String.valueOf(stored.get(row)), 60, "...");
                throw QueryException.invalid(
                        "The column [" + column.name() + "] has the value \"" + value + "\", which " + type
                                + " cannot hold. Keep the column's type, or leave such rows out with a filter");
            }
        }
        return converted;
    }

    /// Nothing is lost with empty text.
    private static int valueCount(@Nullable Object value) {
        return switch (value) {
            case null -> 0;
            case String text -> text.isBlank() ? 0 : 1;
            case List<?> list -> list.stream().mapToInt(Retyping::valueCount).sum();
            default -> 1;
        };
    }
}
