package henge.query.function.postgres;

import static henge.query.time.Timestamps.MICROS_PER_SECOND;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import henge.query.SqlState;
import henge.query.time.TimeText;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A pattern of TO_CHAR for times, such as `YYYY-MM-DD HH24:MI`.
record TimeTemplate(List<Part> parts) {
    private record Numeric(TemporalField field, int width) {}

    /// @param key in capitals, and empty for literal text
    /// @param trims whether FM stands before it, which drops padding
    record Part(String key, String written, boolean trims) {}

    private static final Pattern TOKEN = Pattern.compile(
            "\"([^\"]*)\"?|(FM)?(YYYY|IYYY|YY|MONTH|MON|MM|DAY|DY|DDD|DD|ID|D|HH24|HH12|HH|MI|SSSS|SS|MS|US|AM|PM|IW|WW|Q|OF|TZ)(TH)?|.",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final int NAME_WIDTH = 9;
    private static final ImmutableMap<String, Numeric> NUMBERS = ImmutableMap.<String, Numeric>builder()
            .put("YYYY", new Numeric(ChronoField.YEAR_OF_ERA, 4))
            .put("IYYY", new Numeric(IsoFields.WEEK_BASED_YEAR, 4))
            .put("YY", new Numeric(ChronoField.YEAR_OF_ERA, 2))
            .put("Q", new Numeric(IsoFields.QUARTER_OF_YEAR, 1))
            .put("MM", new Numeric(ChronoField.MONTH_OF_YEAR, 2))
            .put("IW", new Numeric(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2))
            .put("WW", new Numeric(ChronoField.ALIGNED_WEEK_OF_YEAR, 2))
            .put("DDD", new Numeric(ChronoField.DAY_OF_YEAR, 3))
            .put("DD", new Numeric(ChronoField.DAY_OF_MONTH, 2))
            .put("ID", new Numeric(ChronoField.DAY_OF_WEEK, 1))
            .put("D", new Numeric(java.time.temporal.WeekFields.SUNDAY_START.dayOfWeek(), 1))
            .put("HH24", new Numeric(ChronoField.HOUR_OF_DAY, 2))
            .put("HH12", new Numeric(ChronoField.CLOCK_HOUR_OF_AMPM, 2))
            .put("HH", new Numeric(ChronoField.CLOCK_HOUR_OF_AMPM, 2))
            .put("MI", new Numeric(ChronoField.MINUTE_OF_HOUR, 2))
            .put("SSSS", new Numeric(ChronoField.SECOND_OF_DAY, 1))
            .put("SS", new Numeric(ChronoField.SECOND_OF_MINUTE, 2))
            .put("MS", new Numeric(ChronoField.MILLI_OF_SECOND, 3))
            .put("US", new Numeric(ChronoField.MICRO_OF_SECOND, 6))
            .buildOrThrow();

    static TimeTemplate parse(String pattern) {
        List<Part> parts = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            String key = token.group(3);
            if (key == null) parts.add(new Part("", requireNonNullElse(token.group(1), token.group()), false));
            else parts.add(new Part(key.toUpperCase(Locale.ROOT), key, token.group(2) != null));
            if (token.group(4) != null) parts.add(new Part("TH", token.group(4), false));
        }
        return new TimeTemplate(parts);
    }

    String write(ZonedDateTime time) {
        StringBuilder text = new StringBuilder();
        for (Part part : parts) text.append(part.key.equals("TH") ? cased(ordinal(text), part) : write(part, time));
        return text.toString();
    }

    private static String write(Part part, ZonedDateTime time) {
        if (NUMBERS.get(part.key) instanceof Numeric(var field, int width)) {
            long number = part.key.equals("YY") ? time.getLong(field) % 100 : time.getLong(field);
            return Strings.padStart(Long.toString(number), part.trims ? 0 : width, '0');
        }
        return switch (part.key) {
            case "MONTH", "MON" -> name(time.getMonth().name(), part);
            case "DAY", "DY" -> name(time.getDayOfWeek().name(), part);
            case "AM", "PM" -> cased(time.getHour() < 12 ? "AM" : "PM", part);
            case "OF" -> TimeText.offset(time.getOffset().getTotalSeconds() * MICROS_PER_SECOND);
            case "TZ" ->
                time.getZone().equals(ZoneOffset.UTC)
                        ? cased("UTC", part)
                        : cased(
                                DateTimeFormatter.ofPattern("zzz", Locale.ENGLISH)
                                        .format(time),
                                part);
            default -> part.written;
        };
    }

    private static String name(String name, Part part) {
        boolean isShort = part.key.equals("MON") || part.key.equals("DY");
        return cased(isShort ? name.substring(0, 3) : Strings.padEnd(name, part.trims ? 0 : NAME_WIDTH, ' '), part);
    }

    /// In the letter case that the pattern has.
    private static String cased(String capitals, Part part) {
        if (Character.isUpperCase(part.written.charAt(1))) return capitals;
        String small = capitals.toLowerCase(Locale.ROOT);
        return Character.isUpperCase(part.written.charAt(0)) ? capitals.charAt(0) + small.substring(1) : small;
    }

    private static String ordinal(CharSequence before) {
        int units = before.charAt(before.length() - 1) - '0';
        boolean isTeen = before.length() > 1 && before.charAt(before.length() - 2) == '1';
        return isTeen || units < 1 || units > 3
                ? "TH"
                : List.of("ST", "ND", "RD").get(units - 1);
    }

    /// The local time that text spells. Any run of separators stands for any other.
    long read(String text) {
        Map<String, Integer> fields = new HashMap<>();
        int at = 0;
        for (Part part : parts) {
            if (part.key.isEmpty() && text.startsWith(part.written, at)) at += part.written.length();
            while (at < text.length() && !Character.isLetterOrDigit(text.charAt(at))) at++;
            if (!part.key.isEmpty() && at < text.length()) at = read(part, text, at, fields);
        }
        int hour = fields.containsKey("HH12")
                ? fields.get("HH12") % 12 + fields.getOrDefault("PM", 0)
                : fields.getOrDefault("HH24", 0);
        long day = ClockFunctions.makeDate(
                fields.getOrDefault("YYYY", 1), fields.getOrDefault("MM", 1), fields.getOrDefault("DD", 1));
        LocalTime clock = LocalTime.of(hour, fields.getOrDefault("MI", 0), fields.getOrDefault("SS", 0));
        return day + clock.toSecondOfDay() * MICROS_PER_SECOND + fields.getOrDefault("US", 0);
    }

    private static int read(Part part, String text, int from, Map<String, Integer> fields) {
        Numeric numeric = NUMBERS.get(part.key);
        CharMatcher kind = numeric == null ? CharMatcher.inRange('A', 'z') : CharMatcher.inRange('0', '9');
        int to = from;
        while (to < text.length() && kind.matches(text.charAt(to)) && (numeric == null || to - from < numeric.width))
            to++;
        String word = text.substring(from, to).toUpperCase(Locale.ROOT);
        if (word.isEmpty()) throw TextInput.misfit(SqlState.INVALID_TIME, text, "the pattern at " + part.written);
        switch (part.key) {
            case "YYYY", "MM", "DD", "HH24", "HH12", "MI", "SS" -> fields.put(part.key, Integer.valueOf(word));
            case "HH" -> fields.put("HH12", Integer.valueOf(word));
            case "YY" -> fields.put("YYYY", Integer.parseInt(word) + (Integer.parseInt(word) < 70 ? 2000 : 1900));
            case "MS", "US" -> fields.put("US", Integer.valueOf(Strings.padEnd(word, 6, '0')));
            case "AM", "PM" -> fields.put("PM", word.equals("PM") ? 12 : 0);
            case "MON", "MONTH" ->
                fields.put(
                        "MM",
                        1
                                + Iterables.indexOf(
                                        List.of(Month.values()), it -> it.name().startsWith(word)));
            case "DAY", "DY", "TH" -> {}
            default -> throw new IllegalArgumentException(part.written + " can be written, but not read");
        }
        return to;
    }
}
