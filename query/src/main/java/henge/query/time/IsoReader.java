package henge.query.time;

import static henge.query.time.Timestamps.INVALID;
import static henge.query.time.Timestamps.MICROS_PER_DAY;
import static henge.query.time.Timestamps.MICROS_PER_HOUR;
import static henge.query.time.Timestamps.MICROS_PER_MINUTE;
import static henge.query.time.Timestamps.MICROS_PER_SECOND;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.temporal.IsoFields;

/// One pass over the bytes of an ISO 8601 time. Bad text sets a flag and throws nothing, since it may be common.
final class IsoReader {
    private final byte[] bytes;
    private final int end;
    private int at;
    private boolean failed;
    private long wallClock;
    private long offset;
    private boolean cutHalf;

    IsoReader(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.at = from;
        this.end = to;
    }

    /// The instant, clamped to the range of timestamps, or [Timestamps#INVALID].
    long read(ZoneId zone) {
        long usual = end - at >= UsualIso.LENGTH ? UsualIso.read(bytes, at) : INVALID;
        if (usual != INVALID) {
            at += UsualIso.LENGTH;
            return finish(0, usual + fraction(MICROS_PER_SECOND), zone);
        }
        skipSpaces();
        long day = epochDay();
        return finish(day, (accept('T') || accept('t') || accept(' ')) && atDigit() ? timeOfDay() : 0, zone);
    }

    private long finish(long day, long time, ZoneId zone) {
        skipSpaces();
        offset = offset();
        skipSpaces();
        if (failed || at < end) return INVALID;
        if (Math.abs(day) > Timestamps.MAX / MICROS_PER_DAY + 1) return day < 0 ? Timestamps.MIN : Timestamps.MAX;
        wallClock = day * MICROS_PER_DAY + time;
        long micros = offset == INVALID ? Timestamps.fromWallClock(wallClock, zone) : wallClock - offset;
        return Math.clamp(micros, Timestamps.MIN, Timestamps.MAX);
    }

    /// After a [#read] that succeeded: the time as it was written, without its offset, rounded to microseconds.
    long wallClock() {
        return cutHalf ? wallClock + 1 : wallClock;
    }

    /// Likewise, the offset that was written, or [Timestamps#INVALID].
    long writtenOffset() {
        return offset;
    }

    private long epochDay() {
        int year = sign() * number(9, 0, Year.MAX_VALUE - 1);
        if (!accept('-')) return LocalDate.of(year, 1, 1).toEpochDay();
        if (accept('W')) return weekDate(year);
        if (digitsAhead() == 3) {
            return LocalDate.ofYearDay(year, number(3, 1, Year.isLeap(year) ? 366 : 365))
                    .toEpochDay();
        }
        int month = number(2, 1, 12);
        int day = accept('-') ? number(2, 1, Month.of(month).length(Year.isLeap(year))) : 1;
        return LocalDate.of(year, month, day).toEpochDay();
    }

    private long weekDate(int year) {
        LocalDate inFirstWeek = LocalDate.of(year, 1, 4);
        int weeks = (int) inFirstWeek.range(IsoFields.WEEK_OF_WEEK_BASED_YEAR).getMaximum();
        int week = number(2, 1, weeks);
        int day = accept('-') ? number(1, 1, 7) : 1;
        return inFirstWeek.toEpochDay()
                + (week - 1) * 7L
                + (day - inFirstWeek.getDayOfWeek().getValue());
    }

    private long timeOfDay() {
        long unit = MICROS_PER_HOUR;
        long time = number(2, 0, 23) * unit;
        while (unit > MICROS_PER_SECOND && accept(':')) {
            unit /= 60;
            time += number(2, 0, 59) * unit;
        }
        return time + fraction(unit);
    }

    private long fraction(long whole) {
        if (!accept('.') && !accept(',')) return 0;
        failed |= !atDigit();
        cutHalf = digitsAhead() > 6 && bytes[at + 6] >= '5';
        long part = 0;
        for (long unit = whole / 10; atDigit(); unit /= 10) part += (bytes[at++] - '0') * unit;
        return part;
    }

    /// The offset from UTC, or [Timestamps#INVALID] if none is written.
    private long offset() {
        if (accept('Z') || accept('z')) return 0;
        if (accept('U')) {
            failed |= !(accept('T') && accept('C'));
            return 0;
        }
        if (at == end) return INVALID;
        failed |= atDigit();
        int sign = sign();
        long size = number(2, 0, 23) * MICROS_PER_HOUR;
        if (accept(':') || atDigit()) size += number(2, 0, 59) * MICROS_PER_MINUTE;
        if (accept(':')) size += number(2, 0, 59) * MICROS_PER_SECOND;
        return sign * size;
    }

    private int sign() {
        return !accept('+') && accept('-') ? -1 : 1;
    }

    /// Reads one to `maxDigits` digits. On failure it gives `min`, so that the caller can go on unchecked.
    private int number(int maxDigits, int min, int max) {
        int start = at;
        int value = 0;
        while (at - start < maxDigits && atDigit()) value = value * 10 + (bytes[at++] - '0');
        if (at == start || value < min || value > max) {
            failed = true;
            return min;
        }
        return value;
    }

    private int digitsAhead() {
        int count = 0;
        while (isDigit(at + count)) count++;
        return count;
    }

    private boolean atDigit() {
        return isDigit(at);
    }

    private boolean isDigit(int index) {
        return index < end && bytes[index] >= '0' && bytes[index] <= '9';
    }

    private boolean accept(char expected) {
        boolean found = at < end && bytes[at] == expected;
        if (found) at++;
        return found;
    }

    private void skipSpaces() {
        while (at < end && (bytes[at] == ' ' || bytes[at] == '\t')) at++;
    }
}
