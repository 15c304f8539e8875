package henge.query.function.postgres;

import com.google.common.math.DoubleMath;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.As;
import henge.query.function.Builtin;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Decimals;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.MultiValues;
import henge.query.function.Overload;
import henge.query.function.library.Functions;
import henge.query.plan.Expr;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/// Casts that fail where a value cannot be converted. Text is read and written in PostgreSQL's spellings, and numbers
/// are rounded where [Casts] would cut them.
public final class StrictCasts {
    private static final Overload ROUND = Overload.of(StrictCasts.class, "round", "to_bigint");
    private static final Overload SHORTEN = Overload.of(StrictCasts.class, "shorten", "to_decimal");
    private static final Overload JSON_SCALAR = Overload.of(StrictCasts.class, "jsonScalar", "json_scalar");

    private StrictCasts() {}

    /// @throws QueryException if no value of the one type could ever be the other
    public static Expr cast(Expr value, Type to, ZoneId zone) {
        Type from = value.type();
        if (from.equals(to) || from.kind() == Kind.NULL || to.kind() == Kind.NULL || Literals.isNull(value))
            return Casts.cast(value, to, zone);
        if (from.isMulti() && to.element() == null) return MultiValues.map(value, element -> cast(element, to, zone));
        if (from.element() != null && to.element() != null) {
            return Lists.convertElements(
                    value, to, List.of(zone, "strictly"), element -> cast(element, to.elementType(), zone));
        }
        if (to.isMulti()) return Casts.cast(cast(value, to.elementType(), zone), to, zone);
        if (to.precision() > 0)
            return Casts.cast(from.kind() == Kind.DECIMAL ? value : cast(value, Type.DECIMAL, zone), to);
        if (from.kind() == Kind.VARCHAR) return read(value, to, 0, zone);
        if (to.kind() == Kind.VARCHAR) return write(value, zone);
        if (from.kind() == Kind.JSON && to.element() == null) return cast(ofJson(value, to), to, zone);
        return convert(value, to, zone);
    }

    /// A cast for a column of this [henge.query.schema.ColumnDefinition#size].
    public static Expr fit(Expr value, Type to, int size, ZoneId zone) {
        boolean readsWhole = value.type().equals(Type.VARCHAR) && to.equals(Type.BIGINT);
        return limit(readsWhole ? read(value, to, size, zone) : cast(value, to, zone), size);
    }

    private static Expr convert(Expr value, Type to, ZoneId zone) {
        Type from = value.type();
        boolean isFloating = from.layout() == Type.Layout.DOUBLE;
        if (isFloating && to.kind() == Kind.BIGINT) return ROUND.bind(List.of(value), zone);
        if (isFloating && to.kind() == Kind.DECIMAL) {
            return SHORTEN.bind(List.of(value, Literals.of(from.kind() == Kind.FLOAT ? 6 : 15)), zone);
        }
        boolean rounds = from.kind() == Kind.DECIMAL && to.kind() == Kind.BIGINT;
        Expr converted = Casts.cast(rounds ? Functions.call("round", value) : value, to, zone);
        boolean mayLose = rounds || to.kind() == Kind.FLOAT || (Coercions.isTime(to) && !Coercions.isTime(from));
        return mayLose
                ? new Builtin("checked", to, () -> (both, rows) -> check(both, rows, to)).call(value, converted)
                : converted;
    }

    private static Expr ofJson(Expr json, Type to) {
        Expr text = JSON_SCALAR.bind(List.of(json), ZoneOffset.UTC);
        return Coercions.isNumber(to) ? read(text, Type.DECIMAL, 0, ZoneOffset.UTC) : text;
    }

    static String jsonScalar(@As(Kind.JSON) String json) {
        return json.startsWith("\"") ? Jsonb.parse(json).stringValue() : json;
    }

    static long round(double number) {
        return DoubleMath.roundToLong(number, RoundingMode.HALF_EVEN);
    }

    /// To the digits that a floating type is sure of.
    static BigDecimal shorten(double number, long digits) {
        if (!Double.isFinite(number)) throw TextInput.misfit(SqlState.NUMBER_OUT_OF_RANGE, number, "DECIMAL");
        return Decimals.plain(
                new BigDecimal(number, new MathContext((int) digits, RoundingMode.HALF_EVEN)).stripTrailingZeros());
    }

    /// `(given, converted)`: the second, unless it has become null or infinite.
    private static Vector check(Vector[] both, int rows, Type to) {
        FlatVector given = both[0].flatten(new Scratch());
        FlatVector converted = both[1].flatten(new Scratch());
        for (int row = 0; row < rows; row++) {
            boolean overflows = converted instanceof DoubleVector numbers
                    && Double.isInfinite(numbers.values()[row])
                    && !String.valueOf(given.get(row)).endsWith("Infinity");
            if ((overflows || converted.isNull(row)) && !given.isNull(row)) {
                throw TextInput.misfit(SqlState.NUMBER_OUT_OF_RANGE, given.get(row), Coercions.name(to));
            }
        }
        return both[1];
    }

    private static Expr read(Expr text, Type to, int size, ZoneId zone) {
        TextInput input = new TextInput(to, size, zone);
        return new Builtin(
                        "read",
                        to,
                        setting(to, zone),
                        () -> Builtin.eachRow(to, (columns, row, out) -> {
                            TextVector texts = (TextVector) columns[0];
                            if (texts.isNull(row)) out.appendNull();
                            else input.append(texts.bytes(), texts.offsets()[row], texts.offsets()[row + 1], out);
                        }))
                .call(text);
    }

    private static Expr write(Expr value, ZoneId zone) {
        Type from = value.type();
        return new Builtin(
                        "to_text",
                        Type.VARCHAR,
                        setting(from, zone),
                        () -> Builtin.eachRow(Type.VARCHAR, (columns, row, out) -> {
                            Object cell = columns[0].get(row);
                            if (cell == null) out.appendNull();
                            else if (from.kind() == Kind.BOOLEAN) out.append(Boolean.toString(!cell.equals(0L)));
                            else out.append(TextOutput.write(from, cell, zone));
                        }))
                .call(value);
    }

    /// Casts that no zone bears on are equal in all zones.
    private static Object setting(Type type, ZoneId zone) {
        return type.element() != null || (Coercions.isTime(type) && !type.isLocal()) ? List.of(type, zone) : type;
    }

    /// The value, or an error if it is too large for a [henge.query.schema.ColumnDefinition#size].
    public static Expr limit(Expr value, int size) {
        if (size == 0) return value;
        return new Builtin("fit", value.type(), size, () -> {
                    Scratch scratch = new Scratch();
                    return (arguments, _) -> {
                        checkSize(Vectors.flattenDeeply(arguments[0], scratch), size);
                        return arguments[0];
                    };
                })
                .call(value);
    }

    private static void checkSize(FlatVector values, int size) {
        if (values instanceof ListVector lists) checkSize((FlatVector) lists.elements(), size);
        for (int row = 0; values instanceof LongVector longs && row < values.size(); row++) {
            if (!fits(longs.values()[row], size) && !longs.isNull(row)) throw outOfRange(longs.values()[row], size);
        }
        for (int row = 0; values instanceof TextVector texts && row < values.size(); row++) {
            if (texts.length(row) > size
                    && texts.get(row) instanceof String text
                    && text.codePointCount(0, text.length()) > size) {
                throw TextInput.misfit(SqlState.TEXT_TOO_LONG, text, "VARCHAR(" + size + ")");
            }
        }
    }

    public static boolean fits(long whole, int bytes) {
        return whole >> (Byte.SIZE * bytes - 1) == whole >> (Long.SIZE - 1);
    }

    public static QueryException outOfRange(long whole, int bytes) {
        return TextInput.misfit(SqlState.NUMBER_OUT_OF_RANGE, whole, TextInput.wholeName(bytes));
    }
}
