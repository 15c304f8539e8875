package henge.server.cli.load;

import henge.query.time.Timestamps;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads the common spellings of a date, with or without a time of day.
final class DateText {
    enum Order {
        DMY,
        MDY
    }

    /// How much a text looks like a time, from most to least. The less, the more the column's name has to say so.
    enum Strength {
        /// It could be nothing else.
        SURE,
        /// `20240131` and `1706659200` could be ids, and `1.2.10` is more often a version.
        FAIR,
        /// As a count since 1970 it is before 2002, and it is more often a duration.
        WEAK,
        /// A spreadsheet's day number is like any other number.
        FAINT
    }

    /// A text as microseconds since 1970 in each order, or as [Timestamps#INVALID].
    record Reading(long dayFirst, long monthFirst, Strength strength) {
        static final Reading NONE = new Reading(Timestamps.INVALID, Strength.FAINT);

        Reading(long time, Strength strength) {
            this(time, time, strength);
        }

        long in(Order order) {
            return order == Order.DMY ? dayFirst : monthFirst;
        }

        boolean isTime() {
            return dayFirst != Timestamps.INVALID || monthFirst != Timestamps.INVALID;
        }
    }

    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +)?";
    private static final String CLOCK =
            "(?:(?:T|,? +(?:at )?|:)(?<h>\\d\\d?):(?<min>\\d\\d)(?::(?<s>\\d\\d)(?:[.,](?<f>\\d{1,9}))?)?"
                    + "\\h*(?<half>[ap]\\.?m\\b\\.?)? *(?:(?:UTC|GMT)?(?<offset>[-+]\\d\\d?(?::?\\d\\d)?))?"
                    + " *(?:[(\\[]?(?<zone>[a-z]{1,5}|[a-z]+/[-a-z_/]+)[)\\]]?)?)?";

    private static final Pattern YEAR_LAST =
            spelling("(?<a>\\d\\d?)(?<mark>[-/.]) ?(?<b>\\d\\d?)\\k<mark> ?(?<y>\\d{4}|\\d\\d)");
    private static final List<Pattern> PLAIN = List.of(
            spelling("(?<y>\\d{4})[-/.](?<m>\\d\\d?)[-/.](?<d>\\d\\d?)"),
            spelling("(?<d>\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]?(?<m>[a-z]{3,9})[.,]?[-/ ]?(?<y>\\d{4}|\\d\\d)"),
            spelling("(?<m>[a-z]{3,9})\\.?[- ](?<d>\\d\\d?)(?:st|nd|rd|th)?,?[- ]+(?<y>\\d{4})"));

    /// A year beside a time of day, or the start of an ISO time.
    private static final Pattern TIME_LIKE = Pattern.compile(
            "(?=.{0,64}$)(?:\\d{4}-\\d\\d-\\d\\d[T _]\\d.*|(?=.*\\b(?:19|20)\\d\\d\\b)(?:\\S+ +){1,5}\\d\\d?:\\d\\d\\S*(?: +\\S+){0,3})");

    private static final Pattern MONTH = Pattern.compile("\\d{4}-\\d\\d");
    private static final Pattern COMPACT = Pattern.compile("(?:19|20)\\d{6}(?:T\\d{6}Z?)?");
    private static final Pattern SINCE_EPOCH = Pattern.compile("(\\d{9,10})(?:\\.\\d+|(?:\\d{3}){0,3})");

    /// From 1982 on. A smaller number could as well be a count of days since 1970.
    private static final Pattern SERIAL = Pattern.compile("[3-6]\\d{4}(?:[.,]\\d+)?");

    private static final LocalDateTime SERIAL_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();

    private DateText() {}

    private static Pattern spelling(String date) {
        return Pattern.compile(WEEKDAY + date + CLOCK, Pattern.CASE_INSENSITIVE);
    }

    static boolean isDate(String text) {
        Reading reading = read(text, ZoneOffset.UTC);
        return reading.isTime() && reading.strength() == Strength.SURE;
    }

    /// Whether a text that cannot be read is plainly meant as a time.
    static boolean looksLikeTime(String text) {
        return TIME_LIKE.matcher(text).matches();
    }

    /// Nobody writes the month first with dots.
    static boolean hasDots(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        return date.matches() && date.group("mark").equals(".");
    }

    static Reading read(String text, ZoneId zone) {
        if (text.length() >= 10 && text.charAt(4) == '-' && text.charAt(7) == '-') {
            long iso = Timestamps.tryParse(text, zone);
            if (iso != Timestamps.INVALID) {
                return new Reading(iso, Strength.SURE);
            }
        }
        Matcher date = YEAR_LAST.matcher(text);
        if (date.matches()) {
            boolean mayBeVersion = date.group("mark").equals(".") && text.length() < "31.01.24".length();
            return new Reading(
                    time(date, date.group("b"), date.group("a"), zone),
                    time(date, date.group("a"), date.group("b"), zone),
                    mayBeVersion ? Strength.FAIR : Strength.SURE);
        }
        for (Pattern pattern : PLAIN) {
            if (date.reset().usePattern(pattern).matches()) {
                return new Reading(time(date, date.group("m"), date.group("d"), zone), Strength.SURE);
            }
        }
        return readDigits(text, zone);
    }

    /// Reads `2024-01`, `20240131`, a spreadsheet's count of days, or a count of seconds or finer units since 1970.
    private static Reading readDigits(String text, ZoneId zone) {
        if (MONTH.matcher(text).matches()) {
            return new Reading(Timestamps.tryParse(text, zone), Strength.FAIR);
        }
        if (COMPACT.matcher(text).matches()) {
            String iso = text.replaceFirst("^(....)(..)(..)", "$1-$2-$3").replaceFirst("T(..)(..)", "T$1:$2:");
            return new Reading(Timestamps.tryParse(iso, zone), Strength.FAIR);
        }
        if (SERIAL.matcher(text).matches()) {
            long seconds = Math.round(Double.parseDouble(text.replace(',', '.'))
                    * Duration.ofDays(1).toSeconds());
            return new Reading(Timestamps.of(SERIAL_ZERO.plusSeconds(seconds).atZone(zone)), Strength.FAINT);
        }
        Matcher count = SINCE_EPOCH.matcher(text);
        if (!count.matches()) {
            return Reading.NONE;
        }
        String fraction = text.substring(count.end(1)).replace(".", "");
        return new Reading(
                new BigDecimal(count.group(1) + "." + fraction)
                        .movePointRight(6)
                        .longValue(),
                count.group(1).length() < 10 ? Strength.WEAK : Strength.FAIR);
    }

    private static long time(Matcher date, String month, String day, ZoneId zone) {
        int year = Integer.parseInt(date.group("y"));
        if (date.group("y").length() == 2) {
            year += year < 69 ? 2000 : 1900;
        }
        try {
            return Timestamps.of(LocalDate.of(year, month(month), Integer.parseInt(day))
                    .atTime(clock(date))
                    .atZone(zone(date, zone)));
        } catch (DateTimeException e) {
            return Timestamps.INVALID;
        }
    }

    private static ZoneId zone(Matcher date, ZoneId given) {
        if (date.group("offset") != null) {
            return ZoneOffset.of(date.group("offset").replaceFirst("^(.)(\\d:)", "$10$2"));
        }
        return date.group("zone") == null ? given : ZoneName.read(date.group("zone"), given);
    }

    private static Month month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Month.of(Integer.parseInt(text));
        }
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(text));
    }

    private static LocalTime clock(Matcher date) {
        int hour = number(date.group("h"));
        String half = date.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (Character.toLowerCase(half.charAt(0)) == 'p' ? 12 : 0);
        }
        String fraction = Objects.requireNonNullElse(date.group("f"), "") + "000000000";
        return LocalTime.of(hour, number(date.group("min")), number(date.group("s")), number(fraction.substring(0, 9)));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
