package henge.query.function.postgres;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A pattern of TO_CHAR for numbers, such as `FM9,990.00`.
///
/// @param whole the digits and separators before the point
/// @param fraction the digits after it, or null if there is no point
record NumberTemplate(
        boolean trims,
        String prefix,
        String whole,
        @Nullable String fraction,
        String suffix) {
    private static final Pattern FORM =
            Pattern.compile("(?i)(FM)?([^a-z0-9.,]*)([09,G]*)(?:[.D]([09]*))?([^a-z0-9.,]*)");

    static NumberTemplate parse(String pattern) {
        Matcher form = FORM.matcher(pattern);
        if (!form.matches()) {
            throw new IllegalArgumentException(
                    "A pattern for numbers may have FM, 9, 0, commas, a point, and other signs around them");
        }
        return new NumberTemplate(form.group(1) != null, form.group(2), form.group(3), form.group(4), form.group(5));
    }

    String write(BigDecimal number) {
        BigDecimal rounded = number.setScale(fraction == null ? 0 : fraction.length(), RoundingMode.HALF_UP);
        String digits = rounded.abs().toBigInteger().toString();
        boolean overflows =
                !digits.equals("0") && digits.length() > CharMatcher.anyOf("09").countIn(whole);
        String before = overflows
                ? CharMatcher.anyOf("09").replaceFrom(whole, '#')
                : whole(digits.equals("0") && fraction != null ? "" : digits);
        String signed = (rounded.signum() < 0 ? "-" : "") + before;
        return prefix
                + (trims ? signed : Strings.padStart(signed, whole.length() + 1, ' '))
                + fraction(rounded, overflows)
                + suffix;
    }

    /// Fills the places from the right, as far as there are digits or the pattern has a zero.
    private String whole(String digits) {
        StringBuilder text = new StringBuilder();
        int left = digits.length();
        int firstZero = whole.contains("0") ? whole.indexOf('0') : whole.length();
        for (int place = whole.length() - 1; place >= 0 && (left > 0 || place >= firstZero); place--) {
            text.append(!Character.isDigit(whole.charAt(place)) ? ',' : left > 0 ? digits.charAt(--left) : '0');
        }
        return text.reverse().toString();
    }

    private String fraction(BigDecimal rounded, boolean overflows) {
        if (fraction == null) return "";
        if (overflows) return "." + "#".repeat(fraction.length());
        String plain = rounded.toPlainString();
        String digits = plain.substring(plain.length() - fraction.length());
        return "."
                + (trims
                        ? Strings.padEnd(
                                CharMatcher.is('0').trimTrailingFrom(digits), fraction.lastIndexOf('0') + 1, '0')
                        : digits);
    }
}
