package henge.query.function.postgres;

import static henge.query.time.Timestamps.MICROS_PER_DAY;
import static henge.query.time.Timestamps.MICROS_PER_SECOND;

import com.google.common.math.DoubleMath;
import henge.query.SqlState;
import henge.query.function.As;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.Scalar;
import henge.query.plan.Expr;
import henge.query.time.Granularity;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.query.time.TimeText;
import henge.query.time.Timestamps;
import henge.query.time.Unit;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Functions that give times. One without a zone is worked on as if it were in UTC, and stays without.
public final class ClockFunctions {
    private static final Overload TRUNCATE = Overload.of(ClockFunctions.class, "truncateVarying", "date_trunc");
    private static final Overload AGE = Overload.of(ClockFunctions.class, "ageOnClock", "age");
    private static final Overload FROM_EPOCH = Overload.of(ClockFunctions.class, "fromEpoch", "to_timestamp");
    private static final Overload READ = Overload.of(ClockFunctions.class, "read", "to_timestamp");
    /// A Monday, from which `time_bucket` counts.
    private static final long BUCKET_ORIGIN = Timestamps.parse("2000-01-03");

    private ClockFunctions() {}

    /// The argument, if it is a time. Text is read as one.
    static Expr time(Expr value, CallContext context) {
        if (Coercions.isTime(value.type())) return value;
        if (Operators.is(value, Kind.VARCHAR) || Operators.is(value, Kind.NULL))
            return StrictCasts.cast(value, Type.TIMESTAMP, context.zone());
        throw SqlState.UNDEFINED_FUNCTION.error("A time is needed here, and this is " + Coercions.name(value.type()));
    }

    static ZoneId zoneOf(Expr time, CallContext context) {
        return time.type().isLocal() ? ZoneOffset.UTC : context.zone();
    }

    @Scalar(
            name = {"now", "current_timestamp", "transaction_timestamp"},
            doc = "When the transaction started.")
    static Expr now(CallContext context) {
        return context.now();
    }

    @Scalar(name = "localtimestamp", doc = "What the session's clock showed then.")
    static Expr localNow(CallContext context) {
        return Casts.cast(now(context), Type.LOCAL_TIMESTAMP, context.zone());
    }

    @Scalar(name = "current_date", doc = "The day on which the transaction started.")
    static Expr today(CallContext context) {
        return date(context, now(context));
    }

    @Scalar(name = "date", doc = "A cast to DATE.")
    static Expr date(CallContext context, Expr time) {
        return StrictCasts.cast(time, Type.LOCAL_DATE, context.zone());
    }

    @Scalar(name = "date_trunc", doc = "The start of the `unit` that holds the time. Of a DATE it is a TIMESTAMPTZ.")
    static Expr truncate(CallContext context, Expr unit, Expr time, @Nullable Expr zone) {
        Expr value =
                zone == null ? time(time, context) : Casts.coerce(time(time, context), Type.TIMESTAMP, context.zone());
        ZoneId clock = zone == null ? zoneOf(value, context) : zone(zone);
        Type type = value.type().isLocal() ? Type.LOCAL_TIMESTAMP : Type.TIMESTAMP;
        Expr start = Literals.value(unit) instanceof String name
                ? Casts.floor(value, buckets(name, clock), type)
                : Casts.relabel(TRUNCATE.bind(List.of(unit, Casts.relabel(value, Type.TIMESTAMP)), clock), type);
        return Operators.is(value, Kind.LOCAL_DATE) ? Casts.cast(start, Type.TIMESTAMP, context.zone()) : start;
    }

    /// Centuries and millennia start with a year 1.
    private static Granularity buckets(String name, ZoneId zone) {
        Unit unit = Intervals.unit(name);
        boolean fromYearOne = unit == Unit.CENTURY || unit == Unit.MILLENNIUM;
        return Granularity.period(unit.period(), zone, fromYearOne ? Timestamps.parse("2001-01-01", zone) : null);
    }

    @As(Kind.TIMESTAMP)
    static long truncateVarying(String unit, @As(Kind.TIMESTAMP) long time, ZoneId zone) {
        return buckets(unit, zone).floor(time);
    }

    @Scalar(name = "date_bin", doc = "The start of the `stride` that holds the time, counting from `origin`.")
    static Expr bin(CallContext context, Expr stride, Expr time, Expr origin) {
        Expr value = time(time, context);
        Type type = value.type().isLocal() ? Type.LOCAL_TIMESTAMP : Type.TIMESTAMP;
        Expr start = StrictCasts.cast(origin, type, context.zone());
        if (Literals.isNull(stride) || Literals.isNull(start)) return Literals.nullOf(type);
        if (!(Literals.value(start) instanceof Long phase))
            throw new IllegalArgumentException("The origin must be a constant time");
        long length = fixedLength(stride, "The stride");
        if (length <= 0) throw new IllegalArgumentException("The stride must be longer than zero");
        return Casts.floor(value, new Granularity.Fixed(length, Math.floorMod(phase, length)), type);
    }

    @Scalar(name = "time_bucket", doc = "DATE_BIN from Monday 2000-01-03 in UTC, as TimescaleDB has it.")
    static Expr bucket(CallContext context, Expr stride, Expr time) {
        Type type = time.type().isLocal() ? Type.LOCAL_TIMESTAMP : Type.TIMESTAMP;
        return bin(context, stride, time, new Expr.Literal(type, BUCKET_ORIGIN));
    }

    /// The microseconds of a constant interval, or of text that spells one.
    public static long fixedLength(Expr interval, String what) {
        Object value = Literals.value(StrictCasts.cast(interval, Type.INTERVAL, ZoneOffset.UTC));
        if (value instanceof String stored && Intervals.decode(stored).months() == 0)
            return Intervals.length(Intervals.decode(stored));
        throw SqlState.INVALID_PARAMETER_VALUE.error(what + " must be a constant interval, without months or years");
    }

    @Scalar(
            name = "timezone",
            doc =
                    "Also `time AT TIME ZONE zone`. What that zone's clock shows at a TIMESTAMPTZ, or when it shows a TIMESTAMP.")
    static Expr atZone(CallContext context, Expr zone, Expr time) {
        boolean isLocal = Operators.is(time, Kind.LOCAL_TIMESTAMP);
        Type to = isLocal ? Type.TIMESTAMP : Type.LOCAL_TIMESTAMP;
        if (Literals.isNull(zone)) return Literals.nullOf(to);
        return Casts.cast(
                isLocal ? time : Casts.cast(time(time, context), Type.TIMESTAMP, context.zone()), to, zone(zone));
    }

    private static ZoneId zone(Expr name) {
        if (Literals.isNull(name)) return ZoneOffset.UTC;
        ZoneId zone = TimeText.zone(Literals.text(name, "The time zone"));
        if (zone == null) throw new IllegalArgumentException("'" + Literals.value(name) + "' is not a time zone");
        return zone;
    }

    @Scalar(
            name = "to_timestamp",
            doc = "The time so many seconds after the start of 1970, or that text spells in a pattern of TO_CHAR.")
    static Expr toTimestamp(CallContext context, Expr value, @Nullable Expr pattern) {
        return pattern == null ? FROM_EPOCH.bind(List.of(value), context) : READ.bind(List.of(value, pattern), context);
    }

    @As(Kind.TIMESTAMP)
    static long fromEpoch(double seconds) {
        return TimeArithmetic.inRange(DoubleMath.roundToLong(seconds * MICROS_PER_SECOND, RoundingMode.HALF_EVEN));
    }

    @As(Kind.TIMESTAMP)
    static long read(String text, TimeTemplate pattern, ZoneId zone) {
        return TimeText.instant(pattern.read(text), zone);
    }

    @Scalar(name = "to_date", doc = "The day that text spells in a pattern of TO_CHAR.")
    @As(Kind.LOCAL_DATE)
    static long toDate(String text, TimeTemplate pattern) {
        return Timestamps.startOfDay(pattern.read(text));
    }

    @Scalar(name = "make_date", doc = "That day.")
    @As(Kind.LOCAL_DATE)
    static long makeDate(long year, long month, long day) {
        LocalDate date = LocalDate.of(Math.toIntExact(year), Math.toIntExact(month), Math.toIntExact(day));
        return TimeArithmetic.addDays(0, date.toEpochDay());
    }

    @Scalar(name = "age", doc = "The years, months, days and time from `start` to `end`, or from `end` to today.")
    static Expr age(CallContext context, Expr end, @Nullable Expr start) {
        return AGE.bind(start == null ? List.of(today(context), end) : List.of(end, start), context);
    }

    /// Field by field. Days are borrowed from the month of the earlier time.
    @As(Kind.INTERVAL)
    static TimeSpan ageOnClock(@As(Kind.LOCAL_TIMESTAMP) long end, @As(Kind.LOCAL_TIMESTAMP) long start) {
        if (end < start) return ageOnClock(/* end= */ start, /* start= */ end).times(-1);
        LocalDate last = TimeText.local(end).toLocalDate();
        LocalDate first = TimeText.local(start).toLocalDate();
        long clock = Math.floorMod(end, MICROS_PER_DAY) - Math.floorMod(start, MICROS_PER_DAY);
        long days = last.getDayOfMonth() - first.getDayOfMonth() - (clock < 0 ? 1L : 0L);
        long months = ChronoUnit.MONTHS.between(first.withDayOfMonth(1), last.withDayOfMonth(1)) - (days < 0 ? 1 : 0);
        return new TimeSpan(
                months, days < 0 ? days + first.lengthOfMonth() : days, Math.floorMod(clock, MICROS_PER_DAY));
    }

    @Scalar(name = "justify_hours", doc = "The interval with each 24 hours as a day.")
    @As(Kind.INTERVAL)
    static TimeSpan justifyHours(@As(Kind.INTERVAL) TimeSpan span) {
        return TimeArithmetic.between(Intervals.length(new TimeSpan(0, span.days(), span.micros())), 0)
                .plus(new TimeSpan(span.months(), 0, 0));
    }
}
