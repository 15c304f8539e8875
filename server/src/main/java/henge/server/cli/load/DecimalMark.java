package henge.server.cli.load;

import com.google.common.base.CharMatcher;
import com.google.common.math.LongMath;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The two ways of writing numbers. What one has for a decimal mark, the other has between thousands.
enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private static final String SPACERS = " '\u2019\u00a0\u202f";

    /// A double holds so many digits exactly, so one division by a power of ten rounds as parsing would.
    private static final int EXACT_DIGITS = 15;

    /// A leading zero marks a code, a plus before many digits a telephone number, and four dotted bytes an address.
    private static final Pattern CODE =
            Pattern.compile("-?0\\d.*|\\+[\\d ]{7,}|[12]?\\d?\\d(?:\\.(?:1\\d\\d|2[0-5]\\d)){3}");

    /// As pandas, R and PostgreSQL write it. In capitals, it is more likely a code.
    private static final Pattern INFINITY = Pattern.compile("-?[iI]nf(?:inity)?");

    private final char mark;
    private final CharMatcher separators;
    private final Pattern number;

    DecimalMark(char mark, char thousands) {
        this.mark = mark;
        separators = CharMatcher.anyOf(thousands + SPACERS);
        String grouped = "[1-9]\\d{0,2}(?:[" + thousands + SPACERS + "]\\d{3})+";
        number = Pattern.compile(
                "[-+]?(?:(?:\\d+|" + grouped + ")(?:[" + mark + "]\\d*)?|[" + mark + "]\\d+)(?:[eE][-+]?\\d{1,3})?");
    }

    /// Accountants write a negative number in brackets, or with its sign last.
    private static String withLeadingMinus(String text) {
        if (text.length() > 2 && text.startsWith("(") && text.endsWith(")")) {
            return "-" + text.substring(1, text.length() - 1);
        }
        return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text.replace('\u2212', '-');
    }

    /// Reads most numbers, which are a few digits with perhaps a minus and a mark, without the cost of a pattern. Null
    /// for any other text.
    private @Nullable Number readSimple(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        int markAt = text.indexOf(mark);
        int wholeDigits = (markAt < 0 ? text.length() : markAt) - start;
        if (wholeDigits < 1 || text.length() > EXACT_DIGITS || (wholeDigits > 1 && text.charAt(start) == '0')) {
            return null;
        }
        long digits = 0;
        for (int at = start; at < text.length(); at++) {
            int digit = text.charAt(at) - '0';
            if (digit >= 0 && digit <= 9) {
                digits = 10 * digits + digit;
            } else if (at != markAt) {
                return null;
            }
        }
        int sign = start == 0 ? 1 : -1;
        if (markAt < 0) {
            return sign * digits;
        }
        return sign * (digits / (double) LongMath.pow(10, text.length() - 1 - markAt));
    }

    /// A Long or a Double; null if the text is not a number that one of them can hold.
    @Nullable
    Number read(String written) {
        String text = withLeadingMinus(written.strip());
        Number simple = readSimple(text);
        if (simple != null) {
            return simple;
        }
        if (INFINITY.matcher(text).matches()) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        if (text.length() > 100
                || !number.matcher(text).matches()
                || CODE.matcher(text).matches()) {
            return null;
        }
        String plain = separators.removeFrom(text).replace(mark, '.');
        if (CharMatcher.anyOf(".eE").matchesNoneOf(plain)) {
            BigInteger whole = new BigInteger(plain);
            return whole.bitLength() < Long.SIZE ? Long.valueOf(whole.longValue()) : null;
        }
        double real = Double.parseDouble(plain);
        return Double.isFinite(real) ? Double.valueOf(real) : null;
    }
}
