package henge.query.function.postgres;

import com.google.common.base.Strings;
import henge.query.time.Intervals;
import henge.query.time.TimeText;
import henge.query.time.Timestamps;
import henge.segment.vector.Type;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;

/// Writes values as PostgreSQL does.
public final class TextOutput {
    private static final int DOUBLE_DIGITS = 15;
    private static final int FLOAT_DIGITS = 6;

    private TextOutput() {}

    /// @param value boxed, as a vector gives it
    public static String write(Type type, Object value, ZoneId zone) {
        return switch (type.kind()) {
            case BOOLEAN -> value.equals(0L) ? "f" : "t";
            case FLOAT -> floating(Float.toString(((Double) value).floatValue()), FLOAT_DIGITS);
            case DOUBLE -> floating(value.toString(), DOUBLE_DIGITS);
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case TIMESTAMP -> TimeText.timestamp((Long) value, zone);
            case DATE -> TimeText.date(Timestamps.toWallClock((Long) value, zone));
            case LOCAL_TIMESTAMP -> TimeText.timestamp((Long) value);
            case LOCAL_DATE -> TimeText.date((Long) value);
            case INTERVAL -> Intervals.format(Intervals.decode((String) value));
            case JSON -> Jsonb.spaced(Jsonb.parse((String) value));
            case ARRAY, MULTI -> list(type, (List<?>) value, zone);
            default -> value.toString();
        };
    }

    /// The shortest digits that read back as the same number, with an exponent only where it is very large or small.
    private static String floating(String java, int maxExponent) {
        if (java.endsWith("Infinity") || java.equals("NaN")) return java;
        if (java.equals("-0.0")) return "-0";
        BigDecimal number = new BigDecimal(java).stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= -4 && exponent < maxExponent) return number.toPlainString();
        return number.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + Strings.padStart(Integer.toString(Math.abs(exponent)), 2, '0');
    }

    private static String list(Type type, List<?> elements, ZoneId zone) {
        Type inner = type.elementType();
        if (type.isMulti() && elements.size() == 1 && elements.getFirst() != null)
            return write(inner, elements.getFirst(), zone);
        StringJoiner text = new StringJoiner(",", "{", "}");
        for (Object element : elements) {
            if (element == null) text.add("NULL");
            else text.add(inner.isArray() ? write(inner, element, zone) : ArrayText.quote(write(inner, element, zone)));
        }
        return text.toString();
    }
}
