package henge.query.time;

import static henge.query.time.Timestamps.MICROS_PER_DAY;
import static henge.query.time.Timestamps.MICROS_PER_HOUR;
import static henge.query.time.Timestamps.MICROS_PER_MINUTE;
import static henge.query.time.Timestamps.MICROS_PER_SECOND;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Times and days as PostgreSQL reads and writes them, in its ISO style.
public final class TimeText {
    private static final int MAX_LENGTH = 100;
    private static final String CLOCK = "(?:[ T]+(\\d{1,2}:\\d\\d[\\d:.]*(?: ?[+-][\\d:]+)?))?";
    private static final String REST = CLOCK + " *(?!BC)([A-Z][\\w/+-]*)?( BC)?";
    private static final Pattern YEAR_FIRST =
            Pattern.compile("(\\d{4,6}?)[-/.]?(\\d\\d?)[-/.]?(\\d\\d?)" + REST, Pattern.CASE_INSENSITIVE);
    private static final Pattern YEAR_LAST = Pattern.compile(
            "(\\d\\d?|[A-Z]{3,9})[-/ ](\\d\\d?|[A-Z]{3,9})[-/, ]+(\\d{4})" + REST, Pattern.CASE_INSENSITIVE);

    private static final Supplier<Map<String, String>> ZONES =
            Suppliers.memoize(() -> Maps.uniqueIndex(ZoneId.getAvailableZoneIds(), id -> id.toLowerCase(Locale.ROOT)));
    private static final Pattern POSIX_ZONE = Pattern.compile("(?i)(?:UTC|GMT)?([+-]?)(\\d\\d?)(?::(\\d\\d))?");
    /// An abbreviation is one offset all year.
    private static final ImmutableMap<String, Integer> ABBREVIATIONS = ImmutableMap.<String, Integer>builder()
            .putAll(Map.of(
                    "z", 0, "est", -5, "edt", -4, "cst", -6, "cdt", -5, "mst", -7, "mdt", -6, "pst", -8, "pdt", -7))
            .putAll(Map.of("bst", 1, "cest", 2, "eest", 3, "jst", 9))
            .buildOrThrow();

    private TimeText() {}

    /// The time that the bytes spell, or [Timestamps#INVALID].
    ///
    /// @param zone for text that names none. If it is null, a local time is wanted, and any offset is passed over.
    public static long tryParse(byte[] bytes, int from, int to, @Nullable ZoneId zone) {
        boolean isUsual = to - from >= 10 && bytes[from + 4] == '-' && bytes[from + 7] == '-';
        long time = isUsual ? readIso(bytes, from, to, zone) : Timestamps.INVALID;
        if (time != Timestamps.INVALID || to - from > MAX_LENGTH) return time;
        return readLoosely(new String(bytes, from, to - from, ISO_8859_1).strip(), zone);
    }

    private static long readIso(byte[] bytes, int from, int to, @Nullable ZoneId zone) {
        IsoReader reader = new IsoReader(bytes, from, to);
        long read = reader.read(ZoneOffset.UTC);
        if (read <= Timestamps.MIN || read >= Timestamps.MAX) return Timestamps.INVALID;
        if (zone == null) return reader.wallClock();
        long offset = reader.writtenOffset();
        return offset == Timestamps.INVALID ? instant(reader.wallClock(), zone) : reader.wallClock() - offset;
    }

    /// Writes the other spellings as ISO, and reads that.
    private static long readLoosely(String text, @Nullable ZoneId zone) {
        if (text.equalsIgnoreCase("epoch")) return 0;
        Matcher parts = YEAR_FIRST.matcher(text);
        int[] order = {1, 2, 3};
        if (!parts.matches() || (text.length() < 8)) {
            parts = YEAR_LAST.matcher(text);
            if (!parts.matches()) return Timestamps.INVALID;
            order = Character.isLetter(parts.group(2).charAt(0)) ? new int[] {3, 2, 1} : new int[] {3, 1, 2};
        }
        int year = Integer.parseInt(parts.group(order[0]));
        String iso = (parts.group(6) == null ? year : 1 - year) + "-" + month(parts.group(order[1])) + "-"
                + parts.group(order[2]) + (parts.group(4) == null ? "" : " " + parts.group(4));
        ZoneId named = parts.group(5) == null ? zone : zone(parts.group(5));
        if (named == null && parts.group(5) != null) return Timestamps.INVALID;
        return readIso(iso.getBytes(ISO_8859_1), 0, iso.length(), zone == null ? null : named);
    }

    private static String month(String written) {
        for (Month month : Month.values()) {
            if (written.length() >= 3 && month.name().startsWith(written.toUpperCase(Locale.ROOT))) {
                return Integer.toString(month.getValue());
            }
        }
        return written;
    }

    /// A zone by its name in any letter case, or null. As in POSIX, the offset in `UTC+3` or `+03:00` counts westward.
    public static @Nullable ZoneId zone(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (ABBREVIATIONS.get(lower) instanceof Integer hours) return ZoneOffset.ofHours(hours);
        if (ZONES.get().get(lower) instanceof String id) return ZoneId.of(id).normalized();
        Matcher posix = POSIX_ZONE.matcher(name);
        if (!posix.matches()) return null;
        int minutes = 60 * Integer.parseInt(posix.group(2)) + Integer.parseInt(requireNonNullElse(posix.group(3), "0"));
        return minutes > 18 * 60
                ? null
                : ZoneOffset.ofTotalSeconds(posix.group(1).equals("-") ? 60 * minutes : -60 * minutes);
    }

    /// When a zone's clock shows a time. Of a time that it shows twice, this is the later.
    public static long instant(long wallClock, ZoneId zone) {
        if (zone instanceof ZoneOffset) return Timestamps.fromWallClock(wallClock, zone);
        return Timestamps.of(local(wallClock).atZone(zone).withLaterOffsetAtOverlap());
    }

    public static LocalDateTime local(long wallClock) {
        return LocalDateTime.ofInstant(Timestamps.instant(wallClock), ZoneOffset.UTC);
    }

    public static String date(long wallClock) {
        return write(wallClock, false, "");
    }

    public static String timestamp(long wallClock) {
        return write(wallClock, true, "");
    }

    public static String timestamp(long micros, ZoneId zone) {
        long wallClock = Timestamps.toWallClock(micros, zone);
        return write(wallClock, true, offset(wallClock - micros));
    }

    /// `+02`, or `+05:30`.
    public static String offset(long micros) {
        if (micros == 0) return "+00";
        String id =
                ZoneOffset.ofTotalSeconds((int) (micros / MICROS_PER_SECOND)).getId();
        return id.length() == 6 && id.endsWith(":00") ? id.substring(0, 3) : id;
    }

    private static String write(long wallClock, boolean withClock, String offset) {
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(wallClock, MICROS_PER_DAY));
        StringBuilder text = new StringBuilder(32);
        pad(text, date.getYear() > 0 ? date.getYear() : 1 - date.getYear(), 4);
        pad(text.append('-'), date.getMonthValue(), 2);
        pad(text.append('-'), date.getDayOfMonth(), 2);
        if (withClock) clock(text.append(' '), Math.floorMod(wallClock, MICROS_PER_DAY));
        return text.append(offset).append(date.getYear() > 0 ? "" : " BC").toString();
    }

    /// Appends `01:02:03`, and as many decimals as are needed.
    static void clock(StringBuilder text, long micros) {
        pad(text, micros / MICROS_PER_HOUR, 2);
        pad(text.append(':'), micros / MICROS_PER_MINUTE % 60, 2);
        pad(text.append(':'), micros / MICROS_PER_SECOND % 60, 2);
        if (micros % MICROS_PER_SECOND == 0) return;
        pad(text.append('.'), micros % MICROS_PER_SECOND, 6);
        while (text.charAt(text.length() - 1) == '0') text.setLength(text.length() - 1);
    }

    private static void pad(StringBuilder text, long number, int width) {
        for (long limit = LongMath.pow(10, width - 1); number < limit && limit > 1; limit /= 10) text.append('0');
        text.append(number);
    }
}
