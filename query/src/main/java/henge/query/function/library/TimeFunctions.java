package henge.query.function.library;

import static henge.segment.vector.Type.Kind.TIMESTAMP;
import static java.util.Objects.requireNonNullElse;

import henge.query.function.As;
import henge.query.function.Builtin;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Default;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.Predicates;
import henge.query.function.Scalar;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.ScalarFunction;
import henge.query.time.Granularity;
import henge.query.time.Interval;
import henge.query.time.TimePattern;
import henge.query.time.TimeSpan;
import henge.query.time.Timestamps;
import henge.query.time.Unit;
import henge.segment.vector.Type;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Functions of times. A `zone` that is left out, or null, is the query's.
final class TimeFunctions {
    private static final Overload VARYING_FLOOR = Overload.of(TimeFunctions.class, "varyingFloor", "time_floor");
    private static final Overload VARYING_CEILING = Overload.of(TimeFunctions.class, "varyingCeiling", "time_ceil");

    private static final String OUT_OF_RANGE = "Overflow: the shifted time is beyond the years that a timestamp holds";

    private TimeFunctions() {}

    @Scalar(
            name = {"current_timestamp", "localtimestamp", "now"},
            doc = "When the query started.")
    static Expr now(CallContext context) {
        return context.now();
    }

    @Scalar(name = "current_date", doc = "The day on which the query started.")
    static Expr today(CallContext context) {
        return Casts.cast(now(context), Type.DATE, context.zone());
    }

    @Scalar(name = "millis_to_timestamp", doc = "The time that lies so many milliseconds after the start of 1970.")
    static Expr fromMillis(Expr millis) {
        return Casts.cast(Casts.cast(millis, Type.BIGINT), Type.TIMESTAMP);
    }

    @Scalar(name = "timestamp_to_millis", doc = "The milliseconds since the start of 1970.")
    static Expr toMillis(CallContext context, Expr time) {
        return Casts.cast(asTime(time, context), Type.BIGINT);
    }

    @Scalar(
            name = "time_floor",
            nativeName = "timestamp_floor",
            doc = "The start of the ISO `period` that holds the time, counting periods from `origin`.")
    static Expr floor(CallContext context, Expr time, Expr period, @Nullable Expr origin, @Nullable Expr zone) {
        List<Expr> arguments = bucketArguments(context, time, period, origin, zone);
        Granularity buckets = constantBuckets(arguments);
        if (buckets == null) return VARYING_FLOOR.bind(arguments, context);
        return Casts.floor(arguments.getFirst(), buckets, Type.TIMESTAMP);
    }

    @Scalar(
            name = "time_ceil",
            nativeName = "timestamp_ceil",
            doc = "The first start of a `period` at or after the time.")
    static Expr ceiling(CallContext context, Expr time, Expr period, @Nullable Expr origin, @Nullable Expr zone) {
        List<Expr> arguments = bucketArguments(context, time, period, origin, zone);
        Granularity buckets = constantBuckets(arguments);
        if (buckets == null) return VARYING_CEILING.bind(arguments, context);
        return new Builtin("time_ceil", Type.TIMESTAMP, buckets, () -> Builtin.eachLong(buckets::ceiling))
                .call(arguments.getFirst());
    }

    private static List<Expr> bucketArguments(
            CallContext context, Expr time, Expr period, @Nullable Expr origin, @Nullable Expr zone) {
        Expr zoneName = zone == null || Literals.isBlank(zone)
                ? Literals.of(context.zone().getId())
                : zone;
        return List.of(
                asTime(time, context), period, asTime(requireNonNullElse(origin, Literals.NULL), context), zoneName);
    }

    private static @Nullable Granularity constantBuckets(List<Expr> arguments) {
        return Literals.value(arguments.get(1)) instanceof String period
                        && arguments.get(2) instanceof Expr.Literal origin
                        && Literals.value(arguments.get(3)) instanceof String zone
                ? Granularity.period(period, Timestamps.zone(zone), (Long) origin.value())
                : null;
    }

    @As(TIMESTAMP)
    static long varyingFloor(
            @As(TIMESTAMP) long time, String period, @As(TIMESTAMP) @Nullable Long origin, ZoneId zone) {
        return Granularity.period(period, zone, origin).floor(time);
    }

    @As(TIMESTAMP)
    static long varyingCeiling(
            @As(TIMESTAMP) long time, String period, @As(TIMESTAMP) @Nullable Long origin, ZoneId zone) {
        return Granularity.period(period, zone, origin).ceiling(time);
    }

    @Scalar(
            name = "date_trunc",
            doc = "The start of the `unit`, such as `'hour'`, that holds the time. Also `FLOOR(time TO HOUR)`.")
    static Expr truncate(CallContext context, Expr unit, Expr time) {
        return keepDate(time, floor(context, time, period(unit), null, null));
    }

    @Scalar(name = "date_ceil", doc = "The first start of a `unit` at or after the time. Also `CEIL(time TO HOUR)`.")
    static Expr roundUp(CallContext context, Expr unit, Expr time) {
        return keepDate(time, ceiling(context, time, period(unit), null, null));
    }

    @Scalar(
            name = "time_shift",
            nativeName = "timestamp_shift",
            doc = "The time plus `count` ISO periods. Days and months follow the zone's calendar.")
    @As(TIMESTAMP)
    static long shift(@As(TIMESTAMP) long time, TimeSpan period, long count, ZoneId zone) {
        try {
            long shifted = period.addTo(time, count, zone);
            if (Interval.ETERNITY.contains(shifted)) return shifted;
        } catch (DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException(OUT_OF_RANGE, e);
        }
        throw new IllegalArgumentException(OUT_OF_RANGE);
    }

    @Scalar(
            name = "timestampadd",
            doc =
                    "The time plus `count` units: `TIMESTAMPADD(DAY, 7, time)`. A day has 24 hours, unless it is added to a DATE.")
    static Expr add(CallContext context, Expr unit, Expr count, Expr time) {
        TimeSpan span = unit(unit).span();
        Expr step = Literals.of((time.type().equals(Type.DATE) ? span : span.byClock()).toString());
        return Functions.scalar("time_shift").call(List.of(time, step, count), context);
    }

    @Scalar(
            name = "timestampdiff",
            doc = "How many complete units lie between two times: `TIMESTAMPDIFF(DAY, start, end)`.")
    static long difference(Unit unit, @As(TIMESTAMP) long start, @As(TIMESTAMP) long end, ZoneId zone) {
        TimeSpan span = unit.span().byClock();
        if (span.micros() != 0) return (end - start) / span.micros();
        if (end < start) return -difference(unit, end, start, zone);
        long count = (end - start) / span.averageMicros() + 1;
        while (span.addTo(start, count, zone) > end) count--;
        return count;
    }

    @Scalar(
            name = "time_extract",
            nativeName = "timestamp_extract",
            trait = ScalarFunction.Trait.TIME_FIELD,
            doc =
                    "One field of a time: EPOCH, MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR, DAY, DOW, ISODOW, DOY, WEEK,"
                            + " MONTH, QUARTER, YEAR, ISOYEAR, DECADE, CENTURY or MILLENNIUM. Also `EXTRACT(field FROM time)`.")
    static long extract(@As(TIMESTAMP) long time, TimeField field, ZoneId zone) {
        return field.of(time, zone);
    }

    @Scalar(name = "time_format", doc = "The time as text, in a Joda pattern or else in ISO form.")
    static String format(
            @As(TIMESTAMP) long time,
            @Default("yyyy-MM-dd'T'HH:mm:ss.SSSZZ") @Nullable TimePattern pattern,
            ZoneId zone) {
        return pattern == null ? Timestamps.format(time, zone) : pattern.format(time, zone);
    }

    @Scalar(nativeName = "timestamp_format", doc = "As TIME_FORMAT, but without a pattern UTC is written `Z`.")
    static String formatNatively(@As(TIMESTAMP) long time, @Default @Nullable TimePattern pattern, ZoneId zone) {
        return format(time, pattern, zone);
    }

    @Scalar(
            name = "time_parse",
            nativeName = "timestamp_parse",
            doc = "Reads a time in a Joda pattern or else in ISO form. Null if the text does not fit.")
    @As(TIMESTAMP)
    static @Nullable Long parse(String text, @Default @Nullable TimePattern pattern, ZoneId zone) {
        long time = pattern == null ? Timestamps.tryParse(text, zone) : pattern.tryRead(text, zone);
        return time == Timestamps.INVALID ? null : time;
    }

    @Scalar(nativeName = "timestamp", doc = "As `timestamp_parse`, but text that does not fit is an error.")
    @As(TIMESTAMP)
    static long parseStrictly(String text, @Default @Nullable TimePattern pattern) {
        Long time = parse(text, pattern, ZoneOffset.UTC);
        if (time == null) throw new IllegalArgumentException("'" + text + "' cannot be read as a time");
        return time;
    }

    @Scalar(nativeName = "unix_timestamp", doc = "As `timestamp`, in seconds.")
    static long parseSeconds(String text, @Default @Nullable TimePattern pattern) {
        return TimeField.EPOCH.of(parseStrictly(text, pattern), ZoneOffset.UTC);
    }

    @Scalar(
            name = "time_in_interval",
            doc = "Whether the time lies in an ISO interval, such as `'2024-01-01/P1M'`, whose end is left out.")
    static Expr inInterval(CallContext context, Expr time, Expr interval) {
        Interval range = Interval.parse(Literals.text(interval, "The interval"), context.zone());
        Expr value = asTime(time, context);
        Predicates.checkRepeatable(value, 2);
        return new Expr.And(List.of(
                new Expr.Compare(Comparison.GREATER_OR_EQUAL, value, Literals.timestamp(range.start())),
                new Expr.Compare(Comparison.LESS, value, Literals.timestamp(range.end()))));
    }

    /// Rounding a midnight to a unit gives a midnight.
    private static Expr keepDate(Expr time, Expr rounded) {
        if (!time.type().equals(Type.DATE)) return rounded;
        return rounded instanceof Expr.TimeFloor floor
                ? Casts.floor(floor.time(), floor.granularity(), Type.DATE)
                : Casts.relabel(rounded, Type.DATE);
    }

    private static Expr asTime(Expr value, CallContext context) {
        return Casts.coerce(value, Type.TIMESTAMP, context.zone());
    }

    private static Expr period(Expr unit) {
        return Literals.of(unit(unit).period());
    }

    private static Unit unit(Expr name) {
        return Unit.parse(Literals.text(name, "The unit of time"));
    }
}
