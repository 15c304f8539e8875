package henge.query.function;

import com.google.common.base.Ascii;
import com.google.common.primitives.Doubles;
import henge.query.QueryException;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A conversion of a value that is about to be stored. A plain cast makes null or infinity of what it cannot convert,
/// which would then take the place of the real value, so this one fails.
///
/// @param exact whether it is a loss, too, to cut a fraction off
public record CheckedCast(String column, Type type, boolean exact) {
    private static final int MAX_SHOWN = 60;

    /// @param converted `value`, cast in some way
    public static Expr of(Expr value, Expr converted, boolean exact) {
        if (!(value instanceof Column column) || converted.type().equals(column.type())) return converted;
        CheckedCast cast = new CheckedCast(column.name(), converted.type(), exact);
        return new Builtin("checked", cast.type, cast, () -> cast::check).call(column, converted);
    }

    private Vector check(Vector[] arguments, int size) {
        for (int row = 0; row < size; row++) {
            Object given = arguments[0].get(row);
            if (isLost(given, arguments[1].get(row))) {
                throw QueryException.invalid("The column [" + column + "] has the value \""
                        + Ascii.truncate(String.valueOf(given), MAX_SHOWN, "...") + "\", which " + type.single()
                        + " cannot hold. Use another type, or leave such rows out with a filter");
            }
        }
        return arguments[1];
    }

    private boolean isLost(@Nullable Object given, @Nullable Object converted) {
        if (given instanceof List<?> all && converted instanceof List<?> results && all.size() == results.size()) {
            return IntStream.range(0, all.size()).anyMatch(i -> isLost(all.get(i), results.get(i)));
        }
        if (valueCount(converted) < valueCount(given)) return true;
        if (!(converted instanceof Number result)
                || !(Doubles.tryParse(String.valueOf(given).strip()) instanceof Double number)) return false;
        return result instanceof Long
                ? exact && number != result.doubleValue()
                : Double.isFinite(number) && Double.isInfinite(result.doubleValue());
    }

    /// Nothing is lost with empty text.
    private static int valueCount(@Nullable Object value) {
        return switch (value) {
            case null -> 0;
            case String text -> text.isBlank() ? 0 : 1;
            case List<?> list -> list.stream().mapToInt(CheckedCast::valueCount).sum();
            default -> 1;
        };
    }
}
