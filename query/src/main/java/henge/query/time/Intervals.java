package henge.query.time;

import static henge.query.time.Timestamps.MICROS_PER_DAY;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The values of the type INTERVAL: how they are stored, read and written.
///
/// One is stored as text: its length in 16 hexadecimal digits, so that it sorts by that, then its months and its days.
public final class Intervals {
    private static final int DAYS_PER_MONTH = 30;
    private static final int LENGTH_DIGITS = 16;
    private static final Pattern PART = Pattern.compile(
            "\\G[\\s,]*([+-]?)\\s*(?:(\\d{1,9}):(\\d\\d?)(?::(\\d\\d?(?:\\.\\d{0,18})?))?|(\\d{1,9})-(\\d\\d?)\\b"
                    + "|(\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18})\\s*([a-z]*))");
    private static final ImmutableMap<String, Unit> SHORT_UNITS = shortUnits();

    private Intervals() {}

    private static ImmutableMap<String, Unit> shortUnits() {
        Map<Unit, List<String>> names = Map.of(
                Unit.MILLENNIUM, List.of("millennia"),
                Unit.CENTURY, List.of("centuries"),
                Unit.YEAR, List.of("y", "yr", "yrs"),
                Unit.MONTH, List.of("mon", "mons"),
                Unit.WEEK, List.of("w"),
                Unit.DAY, List.of("d"),
                Unit.HOUR, List.of("h", "hr", "hrs"),
                Unit.MINUTE, List.of("m", "min", "mins"),
                Unit.SECOND, List.of("s", "sec", "secs"),
                Unit.MILLISECOND, List.of("ms", "msec", "msecs"));
        ImmutableMap.Builder<String, Unit> units =
                ImmutableMap.<String, Unit>builder().put("us", Unit.MICROSECOND);
        names.forEach((unit, words) -> words.forEach(word -> units.put(word, unit)));
        return units.buildOrThrow();
    }

    /// In microseconds, with months of 30 days.
    public static long length(TimeSpan span) {
        long days = Math.addExact(Math.multiplyExact(span.months(), DAYS_PER_MONTH), span.days());
        return Math.addExact(Math.multiplyExact(days, MICROS_PER_DAY), span.micros());
    }

    public static String encode(TimeSpan span) {
        return HexFormat.of().toHexDigits(length(span) ^ Long.MIN_VALUE) + span.months() + " " + span.days();
    }

    public static TimeSpan decode(String stored) {
        int space = stored.indexOf(' ');
        long months = Long.parseLong(stored, LENGTH_DIGITS, space, 10);
        long days = Long.parseLong(stored, space + 1, stored.length(), 10);
        long length = HexFormat.fromHexDigitsToLong(stored, 0, LENGTH_DIGITS) ^ Long.MIN_VALUE;
        return new TimeSpan(months, days, length - (months * DAYS_PER_MONTH + days) * MICROS_PER_DAY);
    }

    /// A unit by its name or by PostgreSQL's abbreviation.
    public static Unit unit(String name) {
        return SHORT_UNITS.get(name.toLowerCase(Locale.ROOT)) instanceof Unit unit ? unit : Unit.parse(name);
    }

    /// Reads `1 hour 30 minutes`, `2 days 03:00:00 ago`, `5m`, `1-6` or `P1DT2H`.
    public static TimeSpan parse(String written) {
        String text = CharMatcher.anyOf("@ \t\n\r").trimFrom(written).toLowerCase(Locale.ROOT);
        if (text.startsWith("p")) return TimeSpan.parse(written);
        boolean isPast = text.endsWith(" ago");
        if (isPast) text = text.substring(0, text.length() - " ago".length()).strip();
        TimeSpan span = new TimeSpan(0, 0, 0);
        Matcher part = PART.matcher(text);
        int end = 0;
        for (; part.find(); end = part.end()) {
            span = span.plus(
                    part(part, part.end() == text.length()).times(part.group(1).equals("-") ? -1 : 1));
        }
        if (end == 0 || end < text.length()) {
            throw new IllegalArgumentException("write numbers and units, as in '1 hour 30 minutes'");
        }
        return isPast ? span.times(-1) : span;
    }

    private static TimeSpan part(Matcher part, boolean isLast) {
        if (part.group(5) != null) {
            return new TimeSpan(12 * Long.parseLong(part.group(5)) + Long.parseLong(part.group(6)), 0, 0);
        }
        if (part.group(2) != null) {
            long minutes = 60 * Long.parseLong(part.group(2)) + Long.parseLong(part.group(3));
            return amount(new BigDecimal(requireNonNullElse(part.group(4), "0")), Unit.SECOND)
                    .plus(Unit.MINUTE.span().times(minutes));
        }
        Unit unit = !part.group(8).isEmpty() ? unit(part.group(8)) : isLast ? Unit.SECOND : Unit.DAY;
        return amount(new BigDecimal(part.group(7)), unit);
    }

    /// A fraction of a year is rounded to months.
    public static TimeSpan amount(BigDecimal number, Unit unit) {
        TimeSpan one = unit.span();
        if (one.months() <= 1) return scale(one, number::multiply);
        return new TimeSpan(round(number.multiply(BigDecimal.valueOf(one.months()))), 0, 0);
    }

    /// Applies a factor to each part. What is left of a month goes to the days, and of a day to the clock.
    public static TimeSpan scale(TimeSpan span, UnaryOperator<BigDecimal> factor) {
        BigDecimal months = factor.apply(BigDecimal.valueOf(span.months()));
        BigDecimal days = factor.apply(BigDecimal.valueOf(span.days()));
        BigDecimal ofMonth =
                fraction(months).multiply(BigDecimal.valueOf(DAYS_PER_MONTH)).setScale(6, RoundingMode.HALF_EVEN);
        long ofDays = round(fraction(days).add(fraction(ofMonth)).multiply(BigDecimal.valueOf(MICROS_PER_DAY)));
        return new TimeSpan(
                whole(months),
                whole(days) + whole(ofMonth) + ofDays / MICROS_PER_DAY,
                Math.addExact(round(factor.apply(BigDecimal.valueOf(span.micros()))), ofDays % MICROS_PER_DAY));
    }

    private static BigDecimal fraction(BigDecimal number) {
        return number.remainder(BigDecimal.ONE);
    }

    private static long whole(BigDecimal number) {
        return number.toBigInteger().longValueExact();
    }

    private static long round(BigDecimal number) {
        return number.setScale(0, RoundingMode.HALF_EVEN).longValueExact();
    }

    /// Writes `1 year 2 mons 3 days 04:05:06`. A part that follows a negative one has its sign.
    public static String format(TimeSpan span) {
        StringBuilder text = new StringBuilder();
        long[] counts = {span.months() / 12, span.months() % 12, span.days()};
        String[] units = {" year", " mon", " day"};
        boolean afterNegative = false;
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] == 0) continue;
            text.append(afterNegative && counts[i] > 0 ? "+" : "")
                    .append(counts[i])
                    .append(units[i]);
            text.append(counts[i] == 1 ? " " : "s ");
            afterNegative = counts[i] < 0;
        }
        if (span.micros() != 0 || text.isEmpty()) {
            TimeText.clock(text.append(span.micros() < 0 ? "-" : afterNegative ? "+" : ""), Math.abs(span.micros()));
        }
        return text.toString().strip();
    }
}
