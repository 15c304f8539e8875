package henge.query.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/// Reads, prints and converts instants.
public final class Timestamps {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    /// What `tryParse` gives for text that is no time.
    public static final long INVALID = Long.MIN_VALUE;

    /// The most bytes that [#format(long, ZoneId, byte[], int)] writes.
    public static final int MAX_TEXT_LENGTH = 40;

    static final long MAX = Long.MAX_VALUE / 2 / MICROS_PER_DAY * MICROS_PER_DAY;
    static final long MIN = -MAX;

    private Timestamps() {}

    public static long parse(String text) {
        return parse(text, ZoneOffset.UTC);
    }

    /// Reads ISO 8601 (partial, ordinal and week dates too), allowing a space for the `T`, padding and a final `UTC`.
    /// `zone` applies where the text has no offset.
    public static long parse(String text, ZoneId zone) {
        return checked(tryParse(text, zone), text);
    }

    /// As [#parse(String, ZoneId)], but gives [#INVALID] in place of an exception.
    public static long tryParse(String text, ZoneId zone) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        return tryParse(bytes, 0, bytes.length, zone);
    }

    /// Reads the bytes from `from` up to `to` without making a String.
    public static long tryParse(byte[] bytes, int from, int to, ZoneId zone) {
        long micros = new IsoReader(bytes, from, to).read(zone);
        return micros <= MIN || micros >= MAX ? INVALID : micros;
    }

    static long parseClamped(String text, ZoneId zone) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        return checked(new IsoReader(bytes, 0, bytes.length).read(zone), text);
    }

    private static long checked(long micros, String text) {
        if (micros == INVALID) {
            throw new IllegalArgumentException("'" + text + "' is not an ISO time, such as 2024-01-31T12:00:00Z");
        }
        return micros;
    }

    /// A zone by its name or offset. UTC is always `ZoneOffset.UTC`.
    public static ZoneId zone(String id) {
        try {
            return ZoneId.of(id, ZoneId.SHORT_IDS).normalized();
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("'" + id + "' is not a time zone, such as Europe/Paris or +05:30", e);
        }
    }

    /// To the millisecond.
    public static long now() {
        return ofMillis(System.currentTimeMillis());
    }

    public static long ofMillis(long millis) {
        if (millis < MIN / 1000 || millis > MAX / 1000) {
            throw new IllegalArgumentException(millis + " milliseconds from 1970 is out of the range of a timestamp");
        }
        return millis * 1000;
    }

    /// In UTC.
    public static long startOfDay(long micros) {
        return micros - Math.floorMod(micros, MICROS_PER_DAY);
    }

    public static long toMillis(long micros) {
        return Math.floorDiv(micros, 1000);
    }

    public static long of(Instant instant) {
        return Math.addExact(Math.multiplyExact(instant.getEpochSecond(), MICROS_PER_SECOND), instant.getNano() / 1000);
    }

    public static long of(ZonedDateTime time) {
        return of(time.toInstant());
    }

    public static Instant instant(long micros) {
        return Instant.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
    }

    public static ZonedDateTime at(long micros, ZoneId zone) {
        return ZonedDateTime.ofInstant(instant(micros), zone);
    }

    /// What the zone's clock shows at an instant, as microseconds since it showed 1970-01-01T00:00.
    public static long toWallClock(long micros, ZoneId zone) {
        return micros + offset(micros, zone).getTotalSeconds() * MICROS_PER_SECOND;
    }

    /// The inverse of [#toWallClock]. A time shown twice is the earlier; one that was skipped moves past the gap.
    public static long fromWallClock(long wallClock, ZoneId zone) {
        if (zone instanceof ZoneOffset offset) return wallClock - offset.getTotalSeconds() * MICROS_PER_SECOND;
        return of(LocalDateTime.ofInstant(instant(wallClock), ZoneOffset.UTC).atZone(zone));
    }

    private static ZoneOffset offset(long micros, ZoneId zone) {
        return zone instanceof ZoneOffset offset ? offset : zone.getRules().getOffset(instant(micros));
    }

    public static String format(long micros) {
        return format(micros, ZoneOffset.UTC);
    }

    /// Writes `2024-01-31T12:00:00.000Z`, or the zone's offset for the `Z`; six decimals where three would lose some.
    public static String format(long micros, ZoneId zone) {
        byte[] text = new byte[MAX_TEXT_LENGTH];
        return new String(text, 0, format(micros, zone, text, 0), ISO_8859_1);
    }

    /// Writes the same text into `out` from `start`, and returns where it ends.
    public static int format(long micros, ZoneId zone, byte[] out, int start) {
        ZoneOffset offset = offset(micros, zone);
        long wallClock = toWallClock(micros, offset);
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(wallClock, MICROS_PER_DAY));
        long time = Math.floorMod(wallClock, MICROS_PER_DAY);
        int year = Math.abs(date.getYear());
        int width = year < 10_000 ? 4 : year < 100_000 ? 5 : 6;
        int at = date.getYear() < 0 ? field(out, start, '-', year, width) : digits(out, start, year, width);
        at = field(out, at, '-', date.getMonthValue(), 2);
        at = field(out, at, '-', date.getDayOfMonth(), 2);
        at = field(out, at, 'T', (int) (time / MICROS_PER_HOUR), 2);
        at = field(out, at, ':', (int) (time / MICROS_PER_MINUTE % 60), 2);
        at = field(out, at, ':', (int) (time / MICROS_PER_SECOND % 60), 2);
        int fraction = (int) (time % MICROS_PER_SECOND);
        at = fraction % 1000 == 0 ? field(out, at, '.', fraction / 1000, 3) : field(out, at, '.', fraction, 6);
        String suffix = offset.getId();
        for (int i = 0; i < suffix.length(); i++) out[at++] = (byte) suffix.charAt(i);
        return at;
    }

    private static int field(byte[] out, int at, char separator, int value, int width) {
        out[at] = (byte) separator;
        return digits(out, at + 1, value, width);
    }

    private static int digits(byte[] out, int at, int value, int width) {
        int rest = value;
        for (int i = at + width - 1; i >= at; i--) {
            out[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        return at + width;
    }
}
