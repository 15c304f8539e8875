package henge.query.sql;

import com.google.common.base.Ascii;
import henge.query.SqlState;
import henge.query.function.Builtin;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Literals;
import henge.query.function.MultiValues;
import henge.query.function.library.Functions;
import henge.query.plan.Expr;
import henge.query.schema.ColumnDefinition;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Converts values to the types of the columns that they are to be stored in. One that does not fit is an error.
final class Assignments {
    private static final int MAX_SHOWN = 60;

    private Assignments() {}

    static Expr convert(Expr given, ColumnDefinition column, ZoneId zone) {
        Type type = column.type();
        Expr value = given.type().isMulti() && type.element() == null ? MultiValues.only(given) : given;
        if (Literals.isNull(value) || (value.type().equals(type) && column.size() == 0)) return Casts.cast(value, type);
        Fit fit = new Fit(type, column.size());
        return new Builtin("fit", type, fit, () -> fit::check).call(value, cast(value, type, zone));
    }

    private static Expr cast(Expr value, Type type, ZoneId zone) {
        boolean isText = value.type().equals(Type.VARCHAR);
        if (isText && type.equals(Type.JSON)) return Functions.call("parse_json", value);
        if (isText && type.equals(Type.BIGINT)) return Functions.call("parse_long", Functions.call("trim", value));
        boolean rounds = type.equals(Type.BIGINT)
                && Coercions.isNumber(value.type())
                && !value.type().equals(type);
        return Casts.cast(rounds ? Functions.call("round", value) : value, type, zone);
    }

    /// `(given, converted)`: the second, if it has lost nothing.
    private record Fit(Type type, int size) {
        Vector check(Vector[] arguments, int rows) {
            FlatVector given = arguments[0].flatten(new Scratch());
            FlatVector converted = arguments[1].flatten(new Scratch());
            boolean limited = size > 0 || type.element() != null || type.equals(Type.FLOAT);
            for (int row = 0; row < rows; row++) {
                boolean lost = converted.isNull(row) && !given.isNull(row) && !type.equals(Type.JSON);
                if (lost || (limited && !fits(given.get(row), converted.get(row)))) {
                    throw SqlState.DATA_EXCEPTION.error(
                            "'" + Ascii.truncate(String.valueOf(given.get(row)), MAX_SHOWN, "...") + "' does not fit "
                                    + this);
                }
            }
            return arguments[1];
        }

        private boolean fits(@Nullable Object given, @Nullable Object converted) {
            return switch (converted) {
                case null -> given == null;
                case Long whole -> size == 0 || whole >> (Byte.SIZE * size - 1) == whole >> (Long.SIZE - 1);
                case String text -> size == 0 || text.length() <= size || text.codePointCount(0, text.length()) <= size;
                case Double number ->
                    !number.isInfinite() || String.valueOf(given).endsWith("Infinity");
                case List<?> list ->
                    IntStream.range(0, list.size())
                            .allMatch(i -> fits(given instanceof List<?> all ? all.get(i) : list.get(i), list.get(i)));
                default -> true;
            };
        }

        @Override
        public String toString() {
            if (size == 0 || type.element() != null) return Coercions.name(type);
            return type.equals(Type.VARCHAR) ? "VARCHAR(" + size + ")" : size == Short.BYTES ? "SMALLINT" : "INTEGER";
        }
    }
}
