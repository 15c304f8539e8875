package henge.query.time;

import static henge.query.time.Timestamps.MICROS_PER_DAY;

import com.google.errorprone.annotations.Immutable;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/// An ISO period. Months and days follow the calendar of a zone; the rest follows the clock.
@Immutable
public record TimeSpan(long months, long days, long micros) {
    /// Three parts of this length still fit a count of microseconds.
    private static final long MAX_YEARS = 50_000;

    /// Reads `P1Y2M`, `P2W`, `PT1H30M`, `P1DT0.5S` and the like.
    public static TimeSpan parse(String iso) {
        TimeSpan span = read(iso);
        long maxDays = MAX_YEARS * 366;
        if (Math.abs(span.months) > MAX_YEARS * 12
                || Math.abs(span.days) > maxDays
                || Math.abs(span.micros / MICROS_PER_DAY) > maxDays) {
            throw new IllegalArgumentException("The period '" + iso + "' is longer than " + MAX_YEARS + " years");
        }
        return span;
    }

    private static TimeSpan read(String iso) {
        String text = iso.strip().toUpperCase(Locale.ROOT);
        int split = text.indexOf('T');
        String date = split < 0 ? text : text.substring(0, split);
        try {
            Period period = split > 0 && date.equals("P") ? Period.ZERO : Period.parse(date);
            Duration duration = split < 0 ? Duration.ZERO : Duration.parse("P" + text.substring(split));
            return new TimeSpan(
                    period.toTotalMonths(), period.get(ChronoUnit.DAYS), duration.dividedBy(Duration.ofNanos(1000)));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("'" + iso + "' is not an ISO period, such as P1D or PT15M", e);
        }
    }

    public TimeSpan plus(TimeSpan other) {
        return new TimeSpan(
                Math.addExact(months, other.months),
                Math.addExact(days, other.days),
                Math.addExact(micros, other.micros));
    }

    public TimeSpan times(long factor) {
        return new TimeSpan(
                Math.multiplyExact(months, factor),
                Math.multiplyExact(days, factor),
                Math.multiplyExact(micros, factor));
    }

    /// The same span with days of 24 hours.
    public TimeSpan byClock() {
        return new TimeSpan(months, 0, Math.addExact(micros, Math.multiplyExact(days, MICROS_PER_DAY)));
    }

    /// The instant that lies `times` of these spans after `start`. Adding months clamps to the month's end.
    public long addTo(long start, long times, ZoneId zone) {
        long end;
        if (months == 0 && (days == 0 || zone.getRules().isFixedOffset())) {
            end = Math.addExact(start, Math.multiplyExact(Math.multiplyExact(days, times), MICROS_PER_DAY));
        } else {
            end = Timestamps.of(Timestamps.at(start, zone)
                    .plusMonths(Math.multiplyExact(months, times))
                    .plusDays(Math.multiplyExact(days, times)));
        }
        return Math.addExact(end, Math.multiplyExact(micros, times));
    }

    /// The length with months of the Gregorian average and days of 24 hours.
    public long averageMicros() {
        long month = 2_629_746_000_000L;
        long calendar = Math.addExact(Math.multiplyExact(months, month), Math.multiplyExact(days, MICROS_PER_DAY));
        return Math.addExact(calendar, micros);
    }

    @Override
    public String toString() {
        String date = (months == 0 ? "" : months + "M") + (days == 0 ? "" : days + "D");
        boolean hasTime = micros != 0 || date.isEmpty();
        Duration time = Duration.ofNanos(1000).multipliedBy(micros);
        return "P" + date + (hasTime ? time.toString().substring(1) : "");
    }
}
