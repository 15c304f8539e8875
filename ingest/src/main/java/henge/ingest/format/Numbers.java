package henge.ingest.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import tools.jackson.core.io.NumberInput;

/// Reads numbers from bytes. Short plain ones, which are nearly all, never become a String.
public final class Numbers {
    private static final int MAX_LENGTH = 400;
    private static final int LONG_DIGITS = 18;

    /// So many digits are exact in a double, as is each power of ten up to it, so one division rounds correctly.
    private static final int DOUBLE_DIGITS = 15;

    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, DOUBLE_DIGITS)
            .mapToDouble(exponent -> Math.pow(10, exponent))
            .toArray();

    private static final CharMatcher DECIMAL_CHARACTERS =
            CharMatcher.anyOf("0123456789.eE+-").precomputed();

    private Numbers() {}

    /// Reads a whole number, cutting any fraction toward zero.
    ///
    /// @throws NumberFormatException if the text is no number
    /// @throws ArithmeticException if it does not fit
    public static long parseLong(byte[] bytes, int start, int end) {
        int at = bytes[start] == '-' ? start + 1 : start;
        if (at >= end || end - at > LONG_DIGITS + 1) {
            return truncate(parseDecimal(bytes, start, end));
        }
        long value = 0;
        for (; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return truncate(parseDecimal(bytes, start, end));
            }
            value = 10 * value + digit;
        }
        // Nineteen digits fit an unsigned long, so one that is too large is negative here.
        if (value < 0) {
            return truncate(parseDecimal(bytes, start, end));
        }
        return bytes[start] == '-' ? -value : value;
    }

    /// @throws ArithmeticException if the whole part does not fit in a long
    public static long truncate(BigDecimal number) {
        // Judged by magnitude first, since rescaling 1e999999999 would take hours.
        long wholeDigits = (long) number.precision() - number.scale();
        if (wholeDigits <= 0 || number.signum() == 0) {
            return 0;
        }
        if (wholeDigits > LONG_DIGITS + 1) {
            throw new ArithmeticException("overflow");
        }
        return number.setScale(0, RoundingMode.DOWN).longValueExact();
    }

    /// @throws NumberFormatException if the text is no number
    /// @throws ArithmeticException if it does not fit
    public static double parseDouble(byte[] bytes, int start, int end) {
        int first = bytes[start] == '-' ? start + 1 : start;
        if (first >= end || end - first > DOUBLE_DIGITS || bytes[first] == '.') {
            return parseUnusualDouble(bytes, start, end);
        }
        long digits = 0;
        int point = -1;
        for (int at = first; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = 10 * digits + digit;
            } else if (bytes[at] == '.' && point < 0) {
                point = at;
            } else {
                return parseUnusualDouble(bytes, start, end);
            }
        }
        double value = digits / POWERS_OF_TEN[point < 0 ? 0 : end - point - 1];
        return first > start ? -value : value;
    }

    private static double parseUnusualDouble(byte[] bytes, int start, int end) {
        String text = new String(bytes, start, end - start, UTF_8);
        if (text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity")) {
            return Double.parseDouble(text);
        }
        // The quick parser would also take Java's suffixes and hexadecimal.
        double value = text.length() <= MAX_LENGTH && DECIMAL_CHARACTERS.matchesAllOf(text)
                ? NumberInput.parseDouble(text, true)
                : parseDecimal(bytes, start, end).doubleValue();
        if (Double.isInfinite(value)) {
            throw new ArithmeticException("overflow");
        }
        return value;
    }

    /// Reads any decimal number exactly, with or without spaces around it.
    public static BigDecimal parseDecimal(byte[] bytes, int start, int end) {
        if (end - start > MAX_LENGTH) {
            throw new NumberFormatException("too long");
        }
        return new BigDecimal(new String(bytes, start, end - start, UTF_8).strip());
    }

    /// Whether text is a whole number, another number or neither, as a kind of cell.
    public static byte kindOf(byte[] bytes, int start, int end) {
        int first = start < end && bytes[start] == '-' ? start + 1 : start;
        boolean digitsOnly = true;
        for (int at = first; at < end; at++) {
            if (bytes[at] < '0' || bytes[at] > '9') {
                digitsOnly = false;
                if (".eE+-".indexOf(bytes[at]) < 0) {
                    return Cells.TEXT;
                }
            }
        }
        if (digitsOnly) {
            return first < end ? Cells.INTEGER : Cells.TEXT;
        }
        try {
            parseDouble(bytes, start, end);
            return Cells.REAL;
        } catch (NumberFormatException | ArithmeticException e) {
            return Cells.TEXT;
        }
    }
}
