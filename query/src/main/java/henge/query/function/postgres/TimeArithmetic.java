package henge.query.function.postgres;

import static henge.query.time.Timestamps.MICROS_PER_DAY;

import henge.query.SqlState;
import henge.query.function.As;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.library.Functions;
import henge.query.plan.Expr;
import henge.query.time.Interval;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/// Sums and differences of times, days and intervals.
final class TimeArithmetic {
    private static final Overload SHIFT = Overload.of(TimeArithmetic.class, "shift", "+");
    private static final Overload BETWEEN = Overload.of(TimeArithmetic.class, "between", "-");
    private static final Overload SUM = Overload.of(TimeArithmetic.class, "sum", "+");
    private static final Overload TIMES = Overload.of(TimeArithmetic.class, "times", "*");
    private static final Overload SHARE = Overload.of(TimeArithmetic.class, "share", "/");
    private static final Overload ADD_DAYS = Overload.of(TimeArithmetic.class, "addDays", "+");
    private static final Overload DAYS_BETWEEN = Overload.of(TimeArithmetic.class, "daysBetween", "-");

    private TimeArithmetic() {}

    static Expr add(Expr x, Expr y, ZoneId zone) {
        if (Coercions.isTime(y.type()) && !Coercions.isTime(x.type())) return add(y, x, zone);
        if (Operators.is(x, Kind.LOCAL_DATE) && Operators.is(y, Kind.BIGINT)) return ADD_DAYS.bind(List.of(x, y), zone);
        if (Operators.is(x, Kind.NULL) || Operators.is(y, Kind.NULL))
            return Literals.nullOf(Coercions.common(List.of(x, y)));
        if (!Operators.is(y, Kind.INTERVAL)) throw Operators.mismatch("+", x, y);
        if (Operators.is(x, Kind.INTERVAL)) return SUM.bind(List.of(x, y), zone);
        if (!Coercions.isTime(x.type())) throw Operators.mismatch("+", x, y);
        if (!x.type().isLocal()) return SHIFT.bind(List.of(x, y), zone);
        return Casts.relabel(
                SHIFT.bind(List.of(Casts.relabel(x, Type.TIMESTAMP), y), ZoneOffset.UTC), Type.LOCAL_TIMESTAMP);
    }

    static Expr subtract(Expr x, Expr y, ZoneId zone) {
        if (Operators.is(y, Kind.INTERVAL)) return add(x, negate(y), zone);
        if (!Coercions.isTime(y.type())) return add(x, Functions.call("-", y), zone);
        if (!Coercions.isTime(x.type())) throw Operators.mismatch("-", x, y);
        if (Operators.is(x, Kind.LOCAL_DATE) && Operators.is(y, Kind.LOCAL_DATE))
            return DAYS_BETWEEN.bind(List.of(x, y), zone);
        return BETWEEN.bind(List.of(x, y), x.type().isLocal() && y.type().isLocal() ? ZoneOffset.UTC : zone);
    }

    static Expr negate(Expr span) {
        if (!Operators.is(span, Kind.INTERVAL)) throw Operators.mismatch("-", span);
        return multiply(span, Literals.of(-1));
    }

    static Expr multiply(Expr span, Expr factor) {
        return TIMES.bind(List.of(span, factor), ZoneOffset.UTC);
    }

    static Expr divide(Expr span, Expr divisor) {
        return SHARE.bind(List.of(span, divisor), ZoneOffset.UTC);
    }

    @As(Kind.TIMESTAMP)
    static long shift(@As(Kind.TIMESTAMP) long time, @As(Kind.INTERVAL) TimeSpan span, ZoneId zone) {
        return inRange(span.addTo(time, 1, zone));
    }

    static long inRange(long time) {
        if (Interval.ETERNITY.contains(time)) return time;
        throw SqlState.TIME_OUT_OF_RANGE.error("This time is beyond the years that a timestamp holds");
    }

    @As(Kind.INTERVAL)
    static TimeSpan between(@As(Kind.TIMESTAMP) long end, @As(Kind.TIMESTAMP) long start) {
        return new TimeSpan(0, (end - start) / MICROS_PER_DAY, (end - start) % MICROS_PER_DAY);
    }

    @As(Kind.INTERVAL)
    static TimeSpan sum(@As(Kind.INTERVAL) TimeSpan x, @As(Kind.INTERVAL) TimeSpan y) {
        return x.plus(y);
    }

    @As(Kind.INTERVAL)
    static TimeSpan times(@As(Kind.INTERVAL) TimeSpan span, double factor) {
        return factor == (int) factor
                ? span.times((int) factor)
                : Intervals.scale(span, BigDecimal.valueOf(factor)::multiply);
    }

    @As(Kind.INTERVAL)
    static TimeSpan share(@As(Kind.INTERVAL) TimeSpan span, double divisor) {
        if (divisor == 0) throw new ArithmeticException("/ by zero");
        return Intervals.scale(span, part -> part.divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128));
    }

    @As(Kind.LOCAL_DATE)
    static long addDays(@As(Kind.LOCAL_DATE) long date, long days) {
        return inRange(Math.addExact(date, Math.multiplyExact(days, MICROS_PER_DAY)));
    }

    static long daysBetween(@As(Kind.LOCAL_DATE) long end, @As(Kind.LOCAL_DATE) long start) {
        return (end - start) / MICROS_PER_DAY;
    }
}
