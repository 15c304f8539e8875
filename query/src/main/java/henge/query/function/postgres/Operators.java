package henge.query.function.postgres;

import henge.query.QueryException;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.Scalar;
import henge.query.function.Whole;
import henge.query.function.library.Functions;
import henge.query.plan.Expr;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// PostgreSQL's operators, each of which picks its meaning by the types of its operands.
public final class Operators {
    private Operators() {}

    @Scalar(name = "+")
    static Expr add(CallContext context, Expr x, Expr y) {
        if (isTemporal(x) || isTemporal(y)) return TimeArithmetic.add(x, y, context.zone());
        return arithmetic("+", x, y);
    }

    @Scalar(name = "-")
    static Expr subtract(CallContext context, Expr x, @Nullable Expr y) {
        if (y == null) return isTemporal(x) ? TimeArithmetic.negate(x) : arithmetic("-", x);
        if (is(x, Kind.JSON)) return JsonbFunctions.without(x, y);
        if (isTemporal(x) || isTemporal(y)) return TimeArithmetic.subtract(x, y, context.zone());
        return arithmetic("-", x, y);
    }

    @Scalar(name = "*")
    static Expr multiply(Expr x, Expr y) {
        if (is(x, Kind.INTERVAL)) return TimeArithmetic.multiply(x, y);
        return is(y, Kind.INTERVAL) ? TimeArithmetic.multiply(y, x) : arithmetic("*", x, y);
    }

    @Scalar(name = "/")
    static Expr divide(Expr x, Expr y) {
        if (is(x, Kind.INTERVAL)) return TimeArithmetic.divide(x, y);
        checkNumbers("/", x, y);
        return keepReal(NumberFunctions.quotient(x, y), x, y);
    }

    @Scalar(name = "^")
    static double power(double x, double y) {
        return Math.pow(x, y);
    }

    private static Expr arithmetic(String operator, Expr... operands) {
        checkNumbers(operator, operands);
        return keepReal(Functions.call(operator, operands), operands);
    }

    private static void checkNumbers(String operator, Expr... operands) {
        for (Expr operand : operands) {
            if (!Coercions.isNumber(operand.type()) && !is(operand, Kind.NULL)) throw mismatch(operator, operands);
        }
    }

    static QueryException mismatch(String operator, Expr... operands) {
        return Coercions.mismatch(operator, List.of(operands), List.of());
    }

    private static Expr keepReal(Expr result, Expr... operands) {
        return Stream.of(operands).allMatch(it -> is(it, Kind.FLOAT)) ? Casts.cast(result, Type.FLOAT) : result;
    }

    @Scalar(name = "||")
    static Expr concatenate(CallContext context, Expr x, Expr y) {
        if (is(x, Kind.JSON) && is(y, Kind.JSON)) return JsonbFunctions.concatenated(x, y);
        if (x.type().isArray() || y.type().isArray()) return ListFunctions.concatenate(context, x, y);
        return Functions.call(
                "concat",
                StrictCasts.cast(x, Type.VARCHAR, context.zone()),
                StrictCasts.cast(y, Type.VARCHAR, context.zone()));
    }

    @Scalar(name = "array_ordinal", doc = "Also `value[index]`, which takes a key or an index of JSONB too.")
    static Expr subscript(CallContext context, @Whole Expr value, Expr index) {
        if (is(value, Kind.JSON)) return Functions.inPostgres("->").call(List.of(value, index), context);
        return Functions.call("array_ordinal", value, index);
    }

    @Scalar(name = "@>")
    static Expr contains(@Whole Expr whole, @Whole Expr part) {
        if (is(whole, Kind.JSON)) return JsonbFunctions.containing(whole, part);
        return Functions.call("array_contains", Lists.asList(whole), Lists.asList(part));
    }

    @Scalar(name = "<@")
    static Expr isContained(@Whole Expr part, @Whole Expr whole) {
        return contains(whole, part);
    }

    @Scalar(name = "&&")
    static Expr overlaps(@Whole Expr x, @Whole Expr y) {
        return Functions.call("array_overlap", x, y);
    }

    @Scalar(name = "~")
    static Expr matches(Expr text, Expr pattern) {
        return Functions.call("regexp_like", text, pattern);
    }

    @Scalar(name = "~*")
    static Expr matchesAnyCase(Expr text, Expr pattern) {
        return matches(text, Functions.call("concat", Literals.of("(?i)"), pattern));
    }

    @Scalar(name = "&")
    static long and(long x, long y) {
        return x & y;
    }

    @Scalar(name = "|")
    static long or(long x, long y) {
        return x | y;
    }

    @Scalar(name = "#")
    static long xor(long x, long y) {
        return x ^ y;
    }

    @Scalar(name = "<<")
    static long shiftLeft(long x, long bits) {
        return x << bits;
    }

    @Scalar(name = ">>")
    static long shiftRight(long x, long bits) {
        return x >> bits;
    }

    static boolean is(Expr value, Kind kind) {
        return value.type().kind() == kind;
    }

    private static boolean isTemporal(Expr value) {
        return Coercions.isTime(value.type()) || is(value, Kind.INTERVAL);
    }
}
