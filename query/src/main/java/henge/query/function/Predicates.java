package henge.query.function;

import com.google.common.primitives.Longs;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.ValueSet;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Builds comparisons of single values, converting their sides to one type. Where it can, it converts the constant and
/// leaves the column alone, so that indexes and block bounds still apply.
public final class Predicates {
    /// Beyond this a double no longer tells neighbouring whole numbers apart.
    private static final long MAX_EXACT_WHOLE = 1L << 53;

    /// The most nodes that repeating an expression may add to a plan.
    private static final int MAX_REPEATED_NODES = 200_000;

    private static final Overload IS_TRUE_TEXT = Overload.of(Predicates.class, "isTrueText", "is_true_text");

    private static final Overload LENGTH = Overload.of(Predicates.class, "length", "interval_length");

    private Predicates() {}

    /// Intervals compare by their lengths, so that a day equals 24 hours.
    static long length(@As(Kind.INTERVAL) TimeSpan span) {
        return Intervals.length(span);
    }

    public static Expr compare(Comparison how, Expr left, Expr right, ZoneId zone) {
        Expr whole = compareWithFraction(how, left, right);
        if (whole == null) whole = compareWithFraction(how.mirrored(), right, left);
        if (whole != null) return whole;
        Type type = comparedAs(left, right);
        if (type.equals(Type.INTERVAL)) {
            return new Compare(how, LENGTH.bind(List.of(left), zone), LENGTH.bind(List.of(right), zone));
        }
        return new Compare(how, Casts.coerce(left, type, zone), Casts.coerce(right, type, zone));
    }

    /// Of whole numbers, `x < 2.5` is `x <= 2`.
    private static @Nullable Expr compareWithFraction(Comparison how, Expr value, Expr constant) {
        if (!value.type().equals(Type.BIGINT) || !(Literals.value(constant) instanceof Double number)) return null;
        if (isWhole(number) || !(Math.abs(number) < MAX_EXACT_WHOLE)) return null;
        Expr below = Literals.of((long) Math.floor(number));
        return switch (how) {
            case LESS, LESS_OR_EQUAL -> new Compare(Comparison.LESS_OR_EQUAL, value, below);
            case GREATER, GREATER_OR_EQUAL -> new Compare(Comparison.GREATER, value, below);
            case EQUAL, NOT_EQUAL, NOT_DISTINCT -> null;
        };
    }

    /// Compares two values, of which either may be a multi-value cell. The result is then a cell too.
    public static Expr compare(Comparison how, List<Expr> sides, ZoneId zone) {
        return MultiValues.map(sides, pair -> compare(how, pair.getFirst(), pair.getLast(), zone));
    }

    /// The comparison that an operator of either language stands for.
    public static Comparison comparison(String operator) {
        return switch (operator) {
            case "=", "==" -> Comparison.EQUAL;
            case "<>", "!=" -> Comparison.NOT_EQUAL;
            case "<" -> Comparison.LESS;
            case "<=" -> Comparison.LESS_OR_EQUAL;
            case ">" -> Comparison.GREATER;
            case ">=" -> Comparison.GREATER_OR_EQUAL;
            default -> throw new IllegalArgumentException(operator + " is not a comparison");
        };
    }

    /// The type in which two values are compared.
    public static Type comparedAs(Expr left, Expr right) {
        if (left instanceof Literal && !(right instanceof Literal)) return comparedAs(right, left);
        Type type = preferred(left.type(), right);
        if (type == null) type = preferred(right.type(), left);
        if (type == null) type = Coercions.common(left.type(), right.type());
        if (type != null) return type;
        throw SqlState.UNDEFINED_FUNCTION.error(
                Coercions.name(left.type()) + " cannot be compared with " + Coercions.name(right.type()));
    }

    /// The type that `other` takes on beside a value of `type`, where that is not simply their common type.
    private static @Nullable Type preferred(Type type, Expr other) {
        Kind kind = other.type().kind();
        Object constant = Literals.value(other);
        if (type.isLocal() && (kind == Kind.VARCHAR || (constant != null && Coercions.isTime(other.type())))) {
            return Type.LOCAL_TIMESTAMP;
        }
        if (Coercions.isTime(type) && (kind == Kind.VARCHAR || Coercions.isNumber(other.type()))) return Type.TIMESTAMP;
        if (kind == Kind.JSON && type.element() == null && type.kind() != Kind.NULL) return type;
        return switch (type.kind()) {
            case BIGINT -> isWhole(constant) ? type : constant instanceof String ? Type.DECIMAL : null;
            case FLOAT -> constant != null && (kind == Kind.VARCHAR || Coercions.isNumber(other.type())) ? type : null;
            case DOUBLE, BOOLEAN -> kind == Kind.VARCHAR ? type : null;
            case DECIMAL -> kind == Kind.VARCHAR || constant instanceof Double ? Type.DECIMAL : null;
            case VARCHAR -> kind == Kind.BIGINT ? textBesideWhole(constant) : null;
            default -> null;
        };
    }

    private static boolean isWhole(@Nullable Object constant) {
        if (constant instanceof String text) return Longs.tryParse(text) != null;
        return constant instanceof Double number && number == Math.rint(number) && Math.abs(number) < MAX_EXACT_WHOLE;
    }

    private static Type textBesideWhole(@Nullable Object constant) {
        boolean small = constant instanceof Long whole && whole > -MAX_EXACT_WHOLE && whole < MAX_EXACT_WHOLE;
        return small ? Type.DOUBLE : Type.DECIMAL;
    }

    /// `value IN (candidates)`. The constants among them make one set for each type in which they are compared.
    public static Expr in(Expr value, List<Expr> candidates, ZoneId zone) {
        if (candidates.size() == 1) return compare(Comparison.EQUAL, value, candidates.getFirst(), zone);
        Map<Type, List<@Nullable Object>> sets = new LinkedHashMap<>();
        List<Expr> terms = new ArrayList<>();
        for (Expr candidate : candidates) {
            Type type = comparedAs(value, candidate);
            if (!type.equals(Type.INTERVAL) && Casts.coerce(candidate, type, zone) instanceof Literal constant) {
                sets.computeIfAbsent(type, _ -> new ArrayList<>()).add(constant.value());
            } else {
                terms.add(compare(Comparison.EQUAL, value, candidate, zone));
            }
        }
        checkRepeatable(value, sets.size() + terms.size());
        sets.forEach((type, set) -> terms.add(new Expr.In(Casts.coerce(value, type, zone), ValueSet.of(type, set))));
        return Exprs.or(terms);
    }

    public static Expr between(Expr value, Expr low, Expr high, ZoneId zone) {
        checkRepeatable(value, 2);
        return new Expr.And(List.of(
                compare(Comparison.GREATER_OR_EQUAL, value, low, zone),
                compare(Comparison.LESS_OR_EQUAL, value, high, zone)));
    }

    public static Expr isTrue(Expr condition) {
        return new Compare(Comparison.NOT_DISTINCT, condition, Literal.TRUE);
    }

    public static Expr not(Expr condition) {
        return condition instanceof Expr.Not(Expr positive) ? positive : new Expr.Not(condition);
    }

    /// A value as the expression language takes it: true if it is above zero, or the text `true`.
    public static Expr truth(Expr value) {
        if (value instanceof Expr.Call call
                && call.function().name().equals("to_bigint")
                && call.arguments().getFirst().type().equals(Type.BOOLEAN)) {
            return call.arguments().getFirst();
        }
        return MultiValues.map(value, single -> switch (single.type().kind()) {
            case BOOLEAN, NULL -> Casts.cast(single, Type.BOOLEAN);
            case VARCHAR -> IS_TRUE_TEXT.call(List.of(single), Type.BOOLEAN);
            default -> compare(Comparison.GREATER, single, Literals.of(0), ZoneOffset.UTC);
        });
    }

    static boolean isTrueText(String text) {
        return Boolean.parseBoolean(text);
    }

    /// CASE, from each condition and its result in turn, and then the result for no match.
    public static Expr choose(List<Expr> parts, UnaryOperator<Expr> condition, ZoneId zone) {
        List<Expr> results = new ArrayList<>();
        for (int i = 1; i < parts.size(); i += 2) results.add(parts.get(i));
        results.add(parts.size() % 2 == 0 ? Literals.NULL : parts.getLast());
        List<Expr> unified = Coercions.unify(results, zone);
        List<Expr.When> whens = new ArrayList<>();
        for (int i = 0; i < unified.size() - 1; i++) {
            whens.add(new Expr.When(condition.apply(parts.get(2 * i)), unified.get(i)));
        }
        return whens.isEmpty() ? unified.getLast() : new Expr.Case(whens, unified.getLast());
    }

    /// The one of `values` that `index` points at, from 0.
    public static Expr byIndex(Column index, List<Expr> values, ZoneId zone) {
        List<Expr> parts = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            if (i < values.size() - 1) parts.add(new Compare(Comparison.EQUAL, index, Literals.of(i)));
            parts.add(values.get(i));
        }
        return choose(parts, UnaryOperator.identity(), zone);
    }

    /// A plan is a tree, so nesting what repeats its argument, such as NULLIF, doubles it at each level.
    public static void checkRepeatable(Expr value, int copies) {
        if (copies > 1 && (long) size(value) * (copies - 1) > MAX_REPEATED_NODES) {
            throw new QueryException(
                    QueryException.Category.LIMIT_EXCEEDED,
                    "This expression is too large: it would repeat more than " + MAX_REPEATED_NODES + " operations");
        }
    }

    private static int size(Expr expr) {
        int size = expr instanceof Expr.Subquery subquery ? size(subquery.plan()) : 1;
        for (Expr child : Exprs.children(expr)) size += size(child);
        return size;
    }

    private static int size(Plan plan) {
        int size = 1;
        for (Expr expr : Plans.exprs(plan)) size += size(expr);
        for (Plan input : Plans.inputs(plan)) size += size(input);
        return size;
    }
}
