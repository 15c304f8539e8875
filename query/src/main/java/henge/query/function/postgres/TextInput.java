package henge.query.function.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.function.Coercions;
import henge.query.function.Decimals;
import henge.query.time.Intervals;
import henge.query.time.TimeText;
import henge.query.time.Timestamps;
import henge.segment.MemoryBudget;
import henge.segment.vector.DecimalBuilder;
import henge.segment.vector.DoubleBuilder;
import henge.segment.vector.ListBuilder;
import henge.segment.vector.LongBuilder;
import henge.segment.vector.ScaledVector;
import henge.segment.vector.TextBuilder;
import henge.segment.vector.Type;
import henge.segment.vector.VectorBuilder;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Reads values of one type from UTF-8 text, in PostgreSQL's spellings. Text that spells none is an error.
public final class TextInput {
    private static final int MAX_SHOWN = 60;

    private final Type type;
    private final int size;
    private final ZoneId zone;

    /// @param zone for times that name none
    public TextInput(Type type, ZoneId zone) {
        this(type, 0, zone);
    }

    /// @param size that of the column which the values are for. It is only named in refusals here.
    TextInput(Type type, int size, ZoneId zone) {
        this.type = type;
        this.size = size;
        this.zone = zone;
    }

    /// One value, boxed.
    public Object read(String text) {
        VectorBuilder out = VectorBuilder.of(type, MemoryBudget.unlimited());
        append(text, out);
        return requireNonNull(out.build().get(0));
    }

    private void append(String text, VectorBuilder out) {
        byte[] bytes = text.getBytes(UTF_8);
        append(bytes, 0, bytes.length, out);
    }

    /// The usual spellings of numbers and times are read without making an object.
    public void append(byte[] bytes, int from, int to, VectorBuilder out) {
        switch (type.kind()) {
            case VARCHAR -> ((TextBuilder) out).add(bytes, from, to - from);
            case BIGINT, DECIMAL -> {
                if (!appendDigits(bytes, from, to, out)) out.append(number(text(bytes, from, to)));
            }
            case TIMESTAMP, DATE, LOCAL_TIMESTAMP, LOCAL_DATE -> ((LongBuilder) out).add(time(bytes, from, to));
            case BOOLEAN -> ((LongBuilder) out).add(truth(text(bytes, from, to)) ? 1 : 0);
            case FLOAT, DOUBLE -> ((DoubleBuilder) out).add(floating(text(bytes, from, to)));
            case INTERVAL -> out.append(interval(text(bytes, from, to)));
            case JSON -> out.append(Jsonb.compact(Jsonb.parse(text(bytes, from, to))));
            case ARRAY -> appendList(ArrayText.parse(text(bytes, from, to)), out);
            case MULTI -> appendCell(text(bytes, from, to), out);
            default -> out.append(text(bytes, from, to));
        }
    }

    private static String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    /// Appends up to 18 digits, with a minus sign and, to a builder of decimals, a point. Any other text is left.
    public static boolean appendDigits(byte[] bytes, int from, int to, VectorBuilder out) {
        int start = from < to && bytes[from] == '-' ? from + 1 : from;
        if (to - start > ScaledVector.MAX_DIGITS) return false;
        long digits = 0;
        int point = -1;
        for (int at = start; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
            else if (bytes[at] == '.' && point < 0 && out instanceof DecimalBuilder) point = at;
            else return false;
        }
        if (to - start == (point < 0 ? 0 : 1)) return false;
        long signed = start > from ? -digits : digits;
        if (out instanceof DecimalBuilder decimals) decimals.add(signed, point < 0 ? 0 : to - point - 1);
        else ((LongBuilder) out).add(signed);
        return true;
    }

    private Object number(String text) {
        BigDecimal number = Decimals.tryParse(text);
        if (number == null) throw refusal(SqlState.INVALID_TEXT, text);
        if (type.kind() == Type.Kind.DECIMAL) return number;
        if (CharMatcher.anyOf(".eE").matchesAnyOf(text)) throw refusal(SqlState.INVALID_TEXT, text);
        if (number.toBigInteger().bitLength() >= Long.SIZE) throw refusal(SqlState.NUMBER_OUT_OF_RANGE, text);
        return number.longValue();
    }

    private double floating(String text) {
        if (Decimals.isNumber(text)) {
            double number = type.kind() == Type.Kind.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
            if (Double.isInfinite(number)) throw refusal(SqlState.NUMBER_OUT_OF_RANGE, text);
            return number;
        }
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
            case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
            default -> throw refusal(SqlState.INVALID_TEXT, text);
        };
    }

    private boolean truth(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
            case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
            default -> throw refusal(SqlState.INVALID_TEXT, text);
        };
    }

    private long time(byte[] bytes, int from, int to) {
        long time = TimeText.tryParse(bytes, from, to, type.kind() == Type.Kind.TIMESTAMP ? zone : null);
        if (time == Timestamps.INVALID) {
            String text = text(bytes, from, to);
            throw refusal(
                    text.matches("\\d{4}-\\d+-\\d+[ T\\d:.]*") ? SqlState.TIME_OUT_OF_RANGE : SqlState.INVALID_TIME,
                    text);
        }
        if (type.isTimestamp()) return time;
        return type.isLocal()
                ? Timestamps.startOfDay(time)
                : Timestamps.fromWallClock(Timestamps.startOfDay(time), zone);
    }

    private String interval(String text) {
        try {
            return Intervals.encode(Intervals.parse(text));
        } catch (IllegalArgumentException | ArithmeticException _) {
            throw refusal(SqlState.INVALID_TIME, text);
        }
    }

    /// A cell of several values is written as an array, and any other as its one value.
    private void appendCell(String text, VectorBuilder out) {
        boolean isArray = text.startsWith("{") && text.endsWith("}") && text.contains(",");
        List<@Nullable Object> several = isArray ? ArrayText.tryParse(text) : null;
        appendList(several == null ? List.of(text) : several, out);
    }

    private void appendList(List<?> elements, VectorBuilder out) {
        ListBuilder lists = (ListBuilder) out;
        TextInput inner = new TextInput(type.elementType(), zone);
        for (Object element : elements) {
            switch (element) {
                case null -> lists.elements().appendNull();
                case List<?> nested when inner.type.isArray() -> inner.appendList(nested, lists.elements());
                case String text -> inner.append(text, lists.elements());
                default ->
                    throw SqlState.INVALID_TEXT.error("This array has more dimensions than " + Coercions.name(type));
            }
        }
        lists.endList();
    }

    private QueryException refusal(SqlState state, String text) {
        return misfit(state, text, type.equals(Type.BIGINT) ? wholeName(size) : Coercions.name(type));
    }

    static String wholeName(int bytes) {
        return bytes == Short.BYTES ? "SMALLINT" : bytes == Integer.BYTES ? "INTEGER" : "BIGINT";
    }

    static QueryException misfit(SqlState state, @Nullable Object value, String typeName) {
        return state.error(
                "'" + Ascii.truncate(String.valueOf(value), MAX_SHOWN, "...") + "' does not fit " + typeName);
    }
}
