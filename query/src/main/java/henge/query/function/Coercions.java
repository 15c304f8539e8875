package henge.query.function;

import static java.util.Objects.requireNonNullElse;

import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Chooses the types to which values are converted when nobody wrote a cast.
public final class Coercions {
    private Coercions() {}

    public static boolean isNumber(Type type) {
        return type.kind() == Kind.BIGINT || type.kind() == Kind.DECIMAL || isFloating(type);
    }

    static boolean isFloating(Type type) {
        return type.layout() == Type.Layout.DOUBLE;
    }

    public static boolean isTime(Type type) {
        return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.DATE || type.isLocal();
    }

    /// How far-fetched it is to pass one type for another, or [Definition#NO_MATCH].
    ///
    /// The figures only rank overloads. They make widening cheap and narrowing dear, and make text a DOUBLE unless
    /// it stands beside a BIGINT: 9 + 0 is less than 8 + 2.
    static int cost(Type from, Type to) {
        if (from.kind() == Kind.NULL) return 1;
        if (from.isArray() && to.isArray()) return cost(from.elementType(), to.elementType());
        if (from.kind() == to.kind()) return 0;
        if (to.kind() == Kind.JSON) return from.kind() == Kind.VARCHAR ? 6 : 13;
        if (from.isArray() || to.isArray()) return Definition.NO_MATCH;
        if (from.kind() == Kind.INTERVAL && to.kind() != Kind.VARCHAR) return Definition.NO_MATCH;
        return switch (to.kind()) {
            case VARCHAR -> 12;
            case BIGINT -> from.kind() == Kind.BOOLEAN ? 1 : from.kind() == Kind.VARCHAR ? 9 : isTime(from) ? 7 : 20;
            case FLOAT, DOUBLE -> isFloating(from) ? 0 : isNumber(from) || from.kind() == Kind.BOOLEAN ? 2 : 8;
            case DECIMAL -> from.kind() == Kind.BIGINT ? 3 : 20;
            case INTERVAL -> from.kind() == Kind.VARCHAR ? 8 : Definition.NO_MATCH;
            case TIMESTAMP, DATE, LOCAL_TIMESTAMP, LOCAL_DATE ->
                isTime(from) ? 0 : from.kind() == Kind.BOOLEAN ? Definition.NO_MATCH : 8;
            case BOOLEAN -> isTime(from) ? Definition.NO_MATCH : 10;
            default -> to.isSketch() && from.kind() == Kind.VARCHAR ? 6 : Definition.NO_MATCH;
        };
    }

    /// The type that holds the values of both, as the branches of a CASE or a UNION need, or null if there is none.
    public static @Nullable Type common(Type first, Type second) {
        if (first.equals(second) || second.kind() == Kind.NULL) return first;
        if (first.kind() == Kind.NULL) return second;
        if (first.isState() || second.isState()) return null;
        if (first.kind() == Kind.JSON || second.kind() == Kind.JSON) return Type.JSON;
        if (first.element() != null || second.element() != null) return commonList(first, second);
        if (first.kind() == Kind.INTERVAL || second.kind() == Kind.INTERVAL) {
            return first.kind() == Kind.VARCHAR || second.kind() == Kind.VARCHAR ? Type.INTERVAL : null;
        }
        if (first.isLocal() && second.isLocal()) return Type.LOCAL_TIMESTAMP;
        if (isTime(first) || isTime(second)) {
            Type other = isTime(first) ? second : first;
            if (other.kind() == Kind.VARCHAR && (first.isLocal() || second.isLocal()))
                return first.isLocal() ? first : second;
            return isTime(other) || other.kind() == Kind.VARCHAR ? Type.TIMESTAMP : isNumber(other) ? other : null;
        }
        if (first.kind() == Kind.VARCHAR || second.kind() == Kind.VARCHAR) return Type.VARCHAR;
        if (isFloating(first) || isFloating(second)) return Type.DOUBLE;
        return first.kind() == Kind.DECIMAL || second.kind() == Kind.DECIMAL ? Type.DECIMAL : Type.BIGINT;
    }

    private static @Nullable Type commonList(Type first, Type second) {
        boolean array = first.isArray() || second.isArray();
        if (array && (first.element() == null || second.element() == null)) return null;
        Type element = common(requireNonNullElse(first.element(), first), requireNonNullElse(second.element(), second));
        return element == null ? null : array ? Type.array(element) : Type.multi(element);
    }

    /// The type that holds all of `values`.
    public static Type common(List<? extends Expr> values) {
        Type type = Type.NULL;
        for (Expr value : values) {
            Type wider = common(type, value.type());
            if (wider == null) {
                throw SqlState.DATATYPE_MISMATCH.error(name(type) + " and " + name(value.type()) + " cannot be mixed");
            }
            type = wider;
        }
        return type;
    }

    /// All of `values` in their common type.
    public static List<Expr> unify(List<Expr> values, ZoneId zone) {
        Type type = common(values);
        return Exprs.map(values, value -> Casts.cast(value, type, zone));
    }

    /// A type as a query's author knows it: a multi-value cell is just text.
    public static String name(Type type) {
        return switch (type.kind()) {
            case ARRAY -> name(type.elementType()) + " ARRAY";
            case LOCAL_TIMESTAMP -> "TIMESTAMP WITHOUT TIME ZONE";
            case LOCAL_DATE -> "DATE";
            default -> type.single().toString();
        };
    }

    /// The refusal of a call that fits none of a function's definitions.
    public static QueryException mismatch(String name, List<Expr> arguments, List<? extends Definition> definitions) {
        String function = name.toUpperCase(Locale.ROOT);
        String given = arguments.stream().map(it -> name(it.type())).collect(Collectors.joining(", "));
        if (!Character.isLetter(name.charAt(0))) {
            return SqlState.UNDEFINED_FUNCTION.error("'" + name + "' cannot take (" + given + ")");
        }
        String forms = definitions.stream()
                .map(definition -> function + "(" + definition.parameters() + ")")
                .distinct()
                .collect(Collectors.joining(" or "));
        return SqlState.UNDEFINED_FUNCTION.error(function + " cannot take (" + given + "); it is written " + forms);
    }
}
