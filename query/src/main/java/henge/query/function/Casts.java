package henge.query.function;

import com.google.common.collect.ImmutableSet;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.plan.Expr;
import henge.query.plan.Expr.Call;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Expr.TimeFloor;
import henge.query.plan.ScalarFunction;
import henge.query.time.Granularity;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Converts expressions between types. A value that cannot be converted becomes null.
public final class Casts {
    private record Route(Kind from, Kind to) {}

    /// Marks a cast that changes no bits.
    private record Relabel(Type from) {}

    private static final Map<Route, Overload> CONVERSIONS = conversions();
    private static final ImmutableSet<Route> SAME_BITS = ImmutableSet.of(
            new Route(Kind.BOOLEAN, Kind.BIGINT),
            new Route(Kind.FLOAT, Kind.DOUBLE),
            new Route(Kind.DATE, Kind.TIMESTAMP),
            new Route(Kind.DECIMAL, Kind.DECIMAL));
    private static final Overload RESCALE = Overload.of(Decimals.class, "rescale", "rescale");
    private static final Granularity MILLISECONDS = Granularity.duration(1, 0);

    private Casts() {}

    private static Map<Route, Overload> conversions() {
        Map<Route, Overload> routes = new HashMap<>();
        for (Method method : Conversions.class.getDeclaredMethods()) {
            if (Modifier.isPrivate(method.getModifiers())) continue;
            Type to = Slot.resultOf(method).valueType(Type.NULL);
            Overload conversion = new Overload(name(to), method);
            routes.put(
                    new Route(conversion.slots().getFirst().valueType(Type.NULL).kind(), to.kind()), conversion);
        }
        return routes;
    }

    private static String name(Type to) {
        return "to_" + to.kind().name().toLowerCase(Locale.ROOT);
    }

    public static Expr cast(Expr value, Type to) {
        return cast(value, to, ZoneOffset.UTC);
    }

    /// A multi-value cell that is cast to a scalar type, JSON aside, is cast element by element and stays a cell.
    ///
    /// @param zone in which times are read and written, and dates begin
    /// @throws QueryException if no value of the one type could ever be the other
    public static Expr cast(Expr value, Type to, ZoneId zone) {
        Type from = value.type();
        if (from.equals(to)) return value;
        if (from.kind() == Kind.NULL || Literals.isNull(value)) return Literals.nullOf(to);
        if (to.kind() == Kind.JSON) return new Builtin(name(to), to, from, () -> Json.writer(from)).call(value);
        if (to.element() != null) return Lists.cast(value, to, zone);
        if (from.isMulti()) return MultiValues.map(value, element -> cast(element, to, zone));
        if (from.isArray() && to.kind() == Kind.VARCHAR) return relabel(cast(value, Type.JSON), to);
        if (from.isArray()) throw impossible(from, to);
        if (to.precision() > 0) {
            List<Expr> arguments =
                    List.of(cast(value, Type.DECIMAL), Literals.of(to.precision()), Literals.of(to.scale()));
            return RESCALE.call(arguments, to);
        }
        return scalar(value, from, to, zone);
    }

    private static Expr scalar(Expr value, Type from, Type to, ZoneId zone) {
        if (from.isState() || to.isState()) {
            if (from.kind() != Kind.VARCHAR && to.kind() != Kind.VARCHAR) throw impossible(from, to);
            return relabel(value, to);
        }
        if (from.kind() == Kind.INTERVAL || to.kind() == Kind.INTERVAL) return LocalCasts.interval(value, to);
        if (from.isLocal() || to.isLocal()) return LocalCasts.cast(value, to, zone);
        if (to.kind() == Kind.DATE) {
            return floor(cast(value, Type.TIMESTAMP, zone), Granularity.period("P1D", zone, null), to);
        }
        if (SAME_BITS.contains(new Route(from.kind(), to.kind()))) return relabel(value, to);
        Expr undone = undo(value, to);
        if (undone != null) return undone;
        Overload conversion = CONVERSIONS.get(new Route(from.kind(), to.kind()));
        if (conversion != null) {
            boolean takesZone = conversion.slots().size() > 1;
            return conversion.call(takesZone ? List.of(value, Literals.of(zone.getId())) : List.of(value), to);
        }
        Type step = step(from, to);
        if (step == null) throw impossible(from, to);
        return cast(cast(value, step, zone), to, zone);
    }

    /// The type to go through where there is no direct conversion.
    private static @Nullable Type step(Type from, Type to) {
        if (to.kind() == Kind.NULL) return null;
        return switch (from.kind()) {
            case BOOLEAN -> Coercions.isTime(to) ? null : Type.BIGINT;
            case FLOAT -> Type.DOUBLE;
            case DATE -> Type.TIMESTAMP;
            case JSON -> Type.VARCHAR;
            case TIMESTAMP -> to.kind() == Kind.BOOLEAN ? null : Type.BIGINT;
            default -> Coercions.isTime(to) ? Type.BIGINT : Type.DOUBLE;
        };
    }

    /// Takes away a cast that this one reverses, so that a condition or a time stays plain to the optimizer.
    private static @Nullable Expr undo(Expr value, Type to) {
        if (!(value instanceof Call(Builtin function, List<Expr> arguments)) || arguments.size() != 1) return null;
        Expr original = arguments.getFirst();
        if (!original.type().equals(to)) return null;
        if (function.setting() instanceof Relabel) return original;
        boolean viaMillis = function.setting().equals(CONVERSIONS.get(new Route(Kind.TIMESTAMP, Kind.BIGINT)));
        return viaMillis ? floor(original, MILLISECONDS, to) : null;
    }

    /// As [#cast], where the caller only needs the same bits to mean the same: a DATE may stay one for a TIMESTAMP.
    /// Constant text that is no time is a mistake here, and not a null.
    public static Expr coerce(Expr value, Type to, ZoneId zone) {
        Kind from = value.type().kind();
        boolean alike = (from == Kind.DATE && to.kind() == Kind.TIMESTAMP)
                || (from == Kind.LOCAL_DATE && to.kind() == Kind.LOCAL_TIMESTAMP)
                || (from == Kind.FLOAT && to.kind() == Kind.DOUBLE)
                || (from == Kind.DECIMAL && to.equals(Type.DECIMAL));
        if (alike) return value;
        Expr converted = cast(value, to, zone);
        if (Coercions.isTime(to) && Literals.value(value) instanceof String text && Literals.isNull(converted)) {
            throw QueryException.invalid("'" + text + "' is not a time, such as '2024-01-31 12:00:00'");
        }
        return converted;
    }

    /// The same bits as another type of the same layout.
    public static Expr relabel(Expr value, Type to) {
        if (value.type().equals(to)) return value;
        if (value instanceof Literal literal) return new Literal(to, literal.value());
        boolean toArray = value.type().isMulti() && to.isArray();
        ScalarFunction.Trait trait = toArray ? ScalarFunction.Trait.MULTI_TO_ARRAY : ScalarFunction.Trait.NONE;
        return new Builtin(name(to), to, new Relabel(value.type()), trait, () -> (arguments, _) -> arguments[0])
                .call(value);
    }

    /// The start of a time's bucket, as a TIMESTAMP or a DATE.
    public static Expr floor(Expr time, Granularity granularity, Type type) {
        if (!(time instanceof Literal literal)) return new TimeFloor(time, granularity, type);
        return new Literal(type, literal.value() instanceof Long micros ? granularity.floor(micros) : null);
    }

    public static QueryException impossible(Type from, Type to) {
        return SqlState.CANNOT_CAST.error(Coercions.name(from) + " cannot be cast to " + Coercions.name(to));
    }
}
