package henge.query.function;

import henge.query.SqlState;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/// The limits and spelling of exact numbers.
public final class Decimals {
    /// The most digits before the point, and the most that a declared DECIMAL has in all.
    public static final int MAX_PRECISION = 38;

    /// The most digits that are read or kept on either side of the point. Every double fits.
    public static final int MAX_SCALE = 400;

    private Decimals() {}

    /// Whether text is digits with an optional sign, point and exponent, between optional spaces. Junk may be common
    /// in a column, and this costs far less than the exception of a failed parse.
    public static boolean isNumber(String padded) {
        String text = padded.trim();
        int start = skipSign(text, 0);
        int at = skipDigits(text, start);
        boolean point = text.startsWith(".", at);
        if (point) at = skipDigits(text, at + 1);
        if (at - start == (point ? 1 : 0)) return false;
        if (at == text.length()) return true;
        int exponent = skipSign(text, at + 1);
        return Character.toLowerCase(text.charAt(at)) == 'e'
                && exponent < text.length()
                && text.length() - exponent < 10
                && skipDigits(text, exponent) == text.length();
    }

    private static int skipSign(String text, int at) {
        return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
    }

    private static int skipDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') at++;
        return at;
    }

    public static @Nullable BigDecimal tryParse(String text) {
        if (text.length() > MAX_SCALE || !isNumber(text)) return null;
        BigDecimal number = new BigDecimal(text.trim());
        return Math.abs(number.scale()) > MAX_SCALE ? null : plain(number);
    }

    /// The same number with no exponent.
    public static BigDecimal plain(BigDecimal number) {
        return number.scale() < 0 ? number.setScale(0) : number;
    }

    /// The result of arithmetic, or an overflow.
    public static BigDecimal checked(BigDecimal number) {
        if (number.precision() - number.scale() > MAX_PRECISION || number.scale() > MAX_SCALE) {
            throw new ArithmeticException("overflow");
        }
        return plain(number);
    }

    static BigDecimal rescale(BigDecimal number, long precision, long scale) {
        BigDecimal rounded = number.setScale((int) scale, RoundingMode.HALF_UP);
        if (rounded.precision() > precision) {
            throw SqlState.NUMBER_OUT_OF_RANGE.error(
                    number.toPlainString() + " does not fit DECIMAL(" + precision + ", " + scale + ")");
        }
        return rounded;
    }
}
