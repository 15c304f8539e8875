package henge.query.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import henge.query.plan.Expr;
import henge.query.time.Granularity;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.query.time.TimeText;
import henge.query.time.Timestamps;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// The casts of times and days that have no zone, and of intervals.
final class LocalCasts {
    private static final Overload READ = Overload.of(LocalCasts.class, "read", "to_local_timestamp");
    private static final Overload READ_INTERVAL = Overload.of(LocalCasts.class, "readInterval", "to_interval");
    private static final Overload WRITE_INTERVAL = Overload.of(LocalCasts.class, "writeInterval", "to_varchar");

    private LocalCasts() {}

    /// At least one of the two types is local.
    static Expr cast(Expr value, Type to, ZoneId zone) {
        Type from = value.type();
        if (to.kind() == Kind.LOCAL_DATE) return date(value, zone);
        if (to.kind() == Kind.LOCAL_TIMESTAMP) {
            if (from.isLocal()) return Casts.relabel(value, to);
            if (from.kind() == Kind.VARCHAR) return READ.call(List.of(value), to);
            return move(Casts.coerce(value, Type.TIMESTAMP, zone), to, zone);
        }
        if (to.kind() == Kind.VARCHAR) {
            return Casts.cast(Casts.relabel(value, from.isTimestamp() ? Type.TIMESTAMP : Type.DATE), to);
        }
        return Casts.cast(move(value, Type.TIMESTAMP, zone), to, zone);
    }

    /// An instant is rounded before it is moved, since a scan turns the floor of a bare column into row ranges.
    private static Expr date(Expr value, ZoneId zone) {
        boolean isZoned = Coercions.isTime(value.type()) && !value.type().isLocal();
        if (isZoned && !zone.equals(ZoneOffset.UTC)) {
            Expr midnight = Casts.floor(value, Granularity.period("P1D", zone, null), Type.TIMESTAMP);
            return move(midnight, Type.LOCAL_DATE, zone);
        }
        Expr time = isZoned ? value : Casts.cast(value, Type.LOCAL_TIMESTAMP, zone);
        return Casts.floor(time, Granularity.named("day"), Type.LOCAL_DATE);
    }

    /// From an instant to what the zone's clock shows then, or back.
    private static Expr move(Expr time, Type to, ZoneId zone) {
        if (zone.equals(ZoneOffset.UTC)) return Casts.relabel(time, to);
        LongUnaryOperator move = switch (to.kind()) {
            case LOCAL_DATE -> micros -> Timestamps.startOfDay(Timestamps.toWallClock(micros, zone));
            case LOCAL_TIMESTAMP -> micros -> Timestamps.toWallClock(micros, zone);
            default -> micros -> TimeText.instant(micros, zone);
        };
        return new Builtin("at_time_zone", to, zone, () -> Builtin.eachLong(move)).call(time);
    }

    static Expr interval(Expr value, Type to) {
        if (value.type().kind() == Kind.VARCHAR) return READ_INTERVAL.call(List.of(value), to);
        if (to.kind() == Kind.VARCHAR) return WRITE_INTERVAL.call(List.of(value), to);
        throw Casts.impossible(value.type(), to);
    }

    @As(Kind.LOCAL_TIMESTAMP)
    static @Nullable Long read(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        long time = TimeText.tryParse(bytes, 0, bytes.length, null);
        return time == Timestamps.INVALID ? null : time;
    }

    @As(Kind.INTERVAL)
    static @Nullable TimeSpan readInterval(String text) {
        try {
            return Intervals.parse(text);
        } catch (IllegalArgumentException | ArithmeticException _) {
            return null;
        }
    }

    static String writeInterval(@As(Kind.INTERVAL) TimeSpan span) {
        return Intervals.format(span);
    }
}
