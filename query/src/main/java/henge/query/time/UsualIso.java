package henge.query.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import henge.segment.vector.Words;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/// Reads the way in which nearly all machines write the start of a time, `2024-01-31T12:00:00`, eight bytes at once.
final class UsualIso {
    static final int LENGTH = 19;

    private static final long DATE_SHAPE = word("0000-00-");
    private static final long CLOCK_SHAPE = word("00:00:00");
    /// Added to the differences from a shape, these carry into a byte's high bit unless it is a digit, or the sign.
    private static final long DATE_MARGINS = 0x7F76767F76767676L;
    private static final long CLOCK_MARGINS = 0x76767F76767F7676L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private UsualIso() {}

    private static long word(String text) {
        return Words.get(text.getBytes(ISO_8859_1), 0);
    }

    /// The wall clock that the [#LENGTH] bytes at `from` show, or [Timestamps#INVALID] if they have another form.
    static long read(byte[] bytes, int from) {
        long date = Words.get(bytes, from) ^ DATE_SHAPE;
        long clock = Words.get(bytes, from + 11) ^ CLOCK_SHAPE;
        int tens = bytes[from + 8] ^ '0';
        int units = bytes[from + 9] ^ '0';
        if (((date | (date + DATE_MARGINS) | clock | (clock + CLOCK_MARGINS)) & HIGH_BITS) != 0
                || (tens | units) < 0
                || units > 9
                || (bytes[from + 10] != 'T' && bytes[from + 10] != ' ')) {
            return Timestamps.INVALID;
        }
        return wallClock(100 * pair(date, 0) + pair(date, 2), pair(date, 5), 10 * tens + units, clock);
    }

    private static long wallClock(int year, int month, int day, long clock) {
        int hour = pair(clock, 0);
        int minute = pair(clock, 3);
        int second = pair(clock, 6);
        if (month < 1 || month > 12 || day < 1 || hour > 23 || minute > 59 || second > 59) return Timestamps.INVALID;
        if (day > 28 && day > Month.of(month).length(Year.isLeap(year))) return Timestamps.INVALID;
        return LocalDate.of(year, month, day).toEpochDay() * Timestamps.MICROS_PER_DAY
                + ((hour * 60 + minute) * 60 + second) * Timestamps.MICROS_PER_SECOND;
    }

    /// The number that two digits make, from the byte `at` of a word.
    private static int pair(long digits, int at) {
        int two = (int) (digits >>> (Byte.SIZE * at));
        return 10 * (two & 0xFF) + (two >>> Byte.SIZE & 0xFF);
    }
}
