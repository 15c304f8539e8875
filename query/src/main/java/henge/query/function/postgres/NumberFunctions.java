package henge.query.function.postgres;

import henge.query.SqlState;
import henge.query.function.Builtin;
import henge.query.function.CallContext;
import henge.query.function.Coercions;
import henge.query.function.Decimals;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.Scalar;
import henge.query.function.library.Functions;
import henge.query.plan.Expr;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Functions of numbers, with the types and the decimals that PostgreSQL gives their results.
public final class NumberFunctions {
    private static final int SIGNIFICANT_DIGITS = 16;
    /// PostgreSQL keeps a NUMERIC in groups of so many digits, and estimates sizes in those.
    private static final int GROUP_DIGITS = 4;

    private static final Overload DIVIDE = Overload.of(NumberFunctions.class, "divide", "/");
    private static final Overload DIVIDE_FLOATING = Overload.of(NumberFunctions.class, "divideFloating", "/");
    private static final Overload FLOOR = Overload.of(NumberFunctions.class, "roundDown", "floor");
    private static final Overload REMAINDER = Overload.of(NumberFunctions.class, "exactRemainder", "%");

    private NumberFunctions() {}

    static Expr quotient(Expr x, Expr y) {
        return switch (Coercions.common(List.of(x, y)).kind()) {
            case DECIMAL -> DIVIDE.bind(List.of(x, y), ZoneOffset.UTC);
            case FLOAT, DOUBLE -> DIVIDE_FLOATING.bind(List.of(x, y), ZoneOffset.UTC);
            default -> Functions.call("/", x, y);
        };
    }

    /// With at least 16 significant digits, and no fewer decimals than either operand.
    static BigDecimal divide(BigDecimal x, BigDecimal y) {
        if (y.signum() == 0) throw new ArithmeticException("/ by zero");
        int weight = weight(x) - weight(y) - (firstGroup(x) <= firstGroup(y) ? 1 : 0);
        return Decimals.checked(
                x.divide(y, decimals(weight * GROUP_DIGITS, Math.max(x.scale(), y.scale())), RoundingMode.HALF_UP));
    }

    private static int decimals(int wholeDigits, int least) {
        return Math.clamp(Math.max(SIGNIFICANT_DIGITS - wholeDigits, least), 0, Decimals.MAX_SCALE);
    }

    private static int weight(BigDecimal x) {
        return x.signum() == 0 ? 0 : Math.floorDiv(x.precision() - x.scale() - 1, GROUP_DIGITS);
    }

    private static int firstGroup(BigDecimal x) {
        return x.abs().scaleByPowerOfTen(-GROUP_DIGITS * weight(x)).intValue();
    }

    static double divideFloating(double x, double y) {
        if (y == 0) throw new ArithmeticException("/ by zero");
        return x / y;
    }

    @Scalar(
            name = {"%", "mod"},
            doc = "The remainder, with the sign of `x` and as many decimals as either has.")
    static Expr remainder(Expr x, Expr y) {
        boolean isExact = Coercions.common(List.of(x, y)).kind() == Kind.DECIMAL;
        return isExact ? REMAINDER.bind(List.of(x, y), ZoneOffset.UTC) : Functions.call("%", x, y);
    }

    static BigDecimal exactRemainder(BigDecimal x, BigDecimal y) {
        if (y.signum() == 0) throw new ArithmeticException("/ by zero");
        return x.remainder(y).setScale(Math.max(x.scale(), y.scale()));
    }

    @Scalar(name = "div", doc = "The whole quotient, cut toward zero.")
    static BigDecimal wholeQuotient(BigDecimal x, BigDecimal y) {
        if (y.signum() == 0) throw new ArithmeticException("/ by zero");
        return x.divide(y, 0, RoundingMode.DOWN);
    }

    @Scalar(name = "round", doc = "A DOUBLE's halves go to the even number, and a NUMERIC's away from zero.")
    static Expr round(Expr x, @Nullable Expr digits) {
        if (digits != null) return Functions.call("round", StrictCasts.cast(x, Type.DECIMAL, ZoneOffset.UTC), digits);
        return Operators.is(x, Kind.DECIMAL)
                ? Functions.call("round", x)
                : Functions.inExpressions("rint").call(List.of(x), CallContext.utc());
    }

    @Scalar(name = "floor", doc = "Rounds down. Of `EXTRACT(EPOCH FROM time) / n`, it costs no more than DATE_TRUNC.")
    static Expr floor(Expr x) {
        if (x instanceof Expr.Call(Builtin function, List<Expr> operands)
                && function.setting().equals(DIVIDE)
                && Literals.value(operands.getLast()) instanceof BigDecimal seconds
                && TimeParts.periodsSinceEpoch(operands.getFirst(), seconds) instanceof Expr periods) {
            return periods;
        }
        return Operators.is(x, Kind.DECIMAL) ? Functions.call("floor", x) : FLOOR.bind(List.of(x), ZoneOffset.UTC);
    }

    static double roundDown(double x) {
        return Math.floor(x);
    }

    @Scalar(name = "sqrt", doc = "The square root. That of a negative number is an error.")
    static double sqrt(double x) {
        if (x < 0) throw SqlState.INVALID_POWER.error("A negative number has no square root");
        return Math.sqrt(x);
    }

    @Scalar(name = "sqrt")
    static BigDecimal sqrt(BigDecimal x) {
        if (x.signum() < 0) throw SqlState.INVALID_POWER.error("A negative number has no square root");
        return sqrt(x, decimals(x.signum() == 0 ? 1 : (weight(x) + 1) * GROUP_DIGITS / 2 - 1, x.scale()));
    }

    static BigDecimal sqrt(BigDecimal x, int decimals) {
        MathContext ample = new MathContext(Math.max(x.precision() - x.scale(), 0) + decimals + 2, RoundingMode.DOWN);
        return x.sqrt(ample).setScale(decimals, RoundingMode.HALF_UP);
    }

    @Scalar(name = "ln", doc = "The natural logarithm. That of a number which is not positive is an error.")
    static double ln(double x) {
        return Math.log(positive(x));
    }

    @Scalar(
            name = {"log", "log10"},
            doc = "The logarithm to base 10, or to another.")
    static double log(double x) {
        return Math.log10(positive(x));
    }

    @Scalar(name = "log")
    static double log(double base, double x) {
        return divideFloating(log(x), log(base));
    }

    private static double positive(double x) {
        if (x <= 0) throw SqlState.INVALID_LOGARITHM.error("Only a positive number has a logarithm");
        return x;
    }

    @Scalar(name = "width_bucket", doc = "Which of `count` equal buckets from `low` up to `high` holds `x`, from 1.")
    static long widthBucket(double x, double low, double high, long count) {
        if (count < 1 || low == high)
            throw new IllegalArgumentException("WIDTH_BUCKET needs a bucket, and two different bounds");
        double share = (x - low) / (high - low);
        return share < 0 ? 0 : share >= 1 ? Math.addExact(count, 1) : (long) (count * share) + 1;
    }
}
