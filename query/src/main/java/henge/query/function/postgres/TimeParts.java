package henge.query.function.postgres;

import static henge.query.time.Timestamps.MICROS_PER_DAY;
import static henge.query.time.Timestamps.MICROS_PER_HOUR;
import static henge.query.time.Timestamps.MICROS_PER_MINUTE;
import static henge.query.time.Timestamps.MICROS_PER_SECOND;

import henge.query.function.As;
import henge.query.function.Builtin;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.Scalar;
import henge.query.function.library.Functions;
import henge.query.plan.Expr;
import henge.query.time.Granularity;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.query.time.Timestamps;
import henge.segment.vector.DecimalBuilder;
import henge.segment.vector.LongVector;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// EXTRACT, whose results are exact numbers.
public final class TimeParts {
    private static final String EPOCH = "epoch";
    private static final int SECOND_DIGITS = 6;
    private static final Overload OF_INTERVAL = Overload.of(TimeParts.class, "ofInterval", "extract");
    private static final Overload OFFSET = Overload.of(TimeParts.class, "offset", "zone_offset");

    private TimeParts() {}

    @Scalar(
            name = "extract",
            doc =
                    "Written `EXTRACT(field FROM time)`, of an interval too. A NUMERIC, and SECOND and EPOCH have their fractions. DOW counts from Sunday as 0.")
    static Expr extract(CallContext context, Expr time, Expr field) {
        String name = fieldName(Literals.text(field, "The field"));
        if (Operators.is(time, Kind.INTERVAL)) return OF_INTERVAL.bind(List.of(time, Literals.of(name)), context);
        Expr value = ClockFunctions.time(time, context);
        Expr instant = value.type().isLocal() ? Casts.relabel(value, Type.TIMESTAMP) : value;
        Expr zone = Literals.of(ClockFunctions.zoneOf(value, context).getId());
        Function<String, Expr> part = it -> Functions.call("time_extract", instant, Literals.of(it), zone);
        return switch (name) {
            case EPOCH ->
                Operators.is(value, Kind.LOCAL_DATE) ? whole(part.apply(EPOCH)) : scaled(value, SECOND_DIGITS, EPOCH);
            case "second" -> scaled(microsOfMinute(part), SECOND_DIGITS, name);
            case "millisecond" -> scaled(microsOfMinute(part), 3, name);
            case "microsecond" -> whole(microsOfMinute(part));
            case "dow" -> whole(Functions.call("mod", part.apply(name), Literals.of(7)));
            case "timezone" -> whole(OFFSET.bind(List.of(instant, zone), context));
            default -> whole(part.apply(name));
        };
    }

    @Scalar(name = "date_part", doc = "EXTRACT, as a DOUBLE.")
    static Expr datePart(CallContext context, Expr field, Expr time) {
        return Casts.cast(extract(context, time, field), Type.DOUBLE);
    }

    private static String fieldName(String written) {
        String name = written.toLowerCase(Locale.ROOT);
        boolean isUnit =
                !List.of(EPOCH, "dow", "isodow", "doy", "isoyear", "timezone").contains(name);
        return isUnit ? Intervals.unit(name).name().toLowerCase(Locale.ROOT) : name;
    }

    private static Expr microsOfMinute(Function<String, Expr> part) {
        Expr seconds = Functions.call("*", part.apply("second"), Literals.of(MICROS_PER_SECOND));
        return Functions.call("+", seconds, part.apply("microsecond"));
    }

    private static Expr whole(Expr number) {
        return Casts.cast(number, Type.DECIMAL);
    }

    /// The longs of `digits`, with a point before the last `scale` of them.
    private static Expr scaled(Expr digits, int scale, String name) {
        return new Builtin(
                        name,
                        Type.DECIMAL,
                        () -> Builtin.eachRow(Type.DECIMAL, (columns, row, out) -> {
                            if (columns[0].isNull(row)) out.appendNull();
                            else ((DecimalBuilder) out).add(((LongVector) columns[0]).values()[row], scale);
                        }))
                .call(digits);
    }

    /// `FLOOR(epoch / seconds)` as a function of a time's bucket, or null if `epoch` is not that of a time.
    static @Nullable Expr periodsSinceEpoch(Expr epoch, BigDecimal seconds) {
        boolean isPeriod = seconds.signum() > 0 && seconds.scale() <= 3 && seconds.precision() - seconds.scale() <= 8;
        if (!isPeriod
                || !(epoch instanceof Expr.Call call)
                || !call.function().name().equals(EPOCH)) return null;
        long length = seconds.movePointRight(SECOND_DIGITS).longValueExact();
        Expr time = call.arguments().getFirst();
        return whole(new Builtin("periods", Type.BIGINT, length, () -> Builtin.eachLong(start -> start / length))
                .call(Casts.floor(time, new Granularity.Fixed(length, 0), time.type())));
    }

    static long offset(@As(Kind.TIMESTAMP) long time, ZoneId zone) {
        return (Timestamps.toWallClock(time, zone) - time) / MICROS_PER_SECOND;
    }

    static BigDecimal ofInterval(@As(Kind.INTERVAL) TimeSpan span, String field) {
        long ofMinute = span.micros() % MICROS_PER_MINUTE;
        // A whole year counts 365.25 days, and not 12 months of 30.
        long yearsBeyondMonths = span.months() / 12 * (21 * MICROS_PER_DAY / 4);
        return switch (field) {
            case EPOCH -> BigDecimal.valueOf(Math.addExact(Intervals.length(span), yearsBeyondMonths), SECOND_DIGITS);
            case "second" -> BigDecimal.valueOf(ofMinute, SECOND_DIGITS);
            case "millisecond" -> BigDecimal.valueOf(ofMinute, 3);
            case "microsecond" -> BigDecimal.valueOf(ofMinute);
            case "minute" -> BigDecimal.valueOf(span.micros() / MICROS_PER_MINUTE % 60);
            case "hour" -> BigDecimal.valueOf(span.micros() / MICROS_PER_HOUR);
            case "day" -> BigDecimal.valueOf(span.days());
            case "month" -> BigDecimal.valueOf(span.months() % 12);
            case "year" -> BigDecimal.valueOf(span.months() / 12);
            default -> throw new IllegalArgumentException("An interval has no field '" + field + "'");
        };
    }
}
