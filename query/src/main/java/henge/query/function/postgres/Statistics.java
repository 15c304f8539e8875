package henge.query.function.postgres;

import henge.query.SqlState;
import henge.query.aggregate.Aggregates;
import henge.query.function.As;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Literals;
import henge.query.function.Overload;
import henge.query.function.accumulate.Collect;
import henge.query.function.accumulate.Variance;
import henge.query.function.library.Aggregate;
import henge.query.function.library.Aggregation;
import henge.query.function.library.Functions;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.time.TimeSpan;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Aggregates with PostgreSQL's result types. Each is a function of plain sums, counts and extremes, so that it is
/// exact
/// and a view that holds those can answer it.
public final class Statistics {
    private static final Overload VARIANCE = Overload.of(Statistics.class, "varianceOfSums", "variance");
    private static final Overload DEVIATION = Overload.of(Statistics.class, "root", "stddev");
    private static final Overload PART = Overload.of(Statistics.class, "part", "interval_part");
    private static final Overload INTERVAL = Overload.of(Statistics.class, "interval", "make_interval");
    private static final Overload AT_FRACTION = Overload.of(Statistics.class, "atFraction", "percentile_disc");

    private Statistics() {}

    @Aggregate(
            name = "sum",
            doc =
                    "Of SMALLINT and INTEGER a BIGINT, of BIGINT a NUMERIC, and otherwise of the same type, INTERVAL too.")
    static Expr sum(Aggregation site, Expr value) {
        if (!Operators.is(value, Kind.INTERVAL)) {
            Expr sum = site.of(Aggregates.sum(number(value).type().single()), number(value));
            return Operators.is(value, Kind.FLOAT) ? Casts.cast(sum, Type.FLOAT) : sum;
        }
        if (site.distinct()) throw new IllegalArgumentException("Intervals cannot be added up with DISTINCT");
        return INTERVAL.bind(
                Exprs.map(
                        List.of(0L, 1L, 2L),
                        it -> sum(site, PART.bind(List.of(value, Literals.of(it)), site.context()))),
                site.context());
    }

    static long part(@As(Kind.INTERVAL) TimeSpan span, long index) {
        return index == 0 ? span.months() : index == 1 ? span.days() : span.micros();
    }

    @As(Kind.INTERVAL)
    static TimeSpan interval(long months, long days, long micros) {
        return new TimeSpan(months, days, micros);
    }

    private static Expr number(Expr value) {
        if (Operators.is(value, Kind.NULL)) return Literals.nullOf(Type.BIGINT);
        if (Coercions.isNumber(value.type().single())) return value;
        throw SqlState.UNDEFINED_FUNCTION.error("A number is needed here, and this is " + Coercions.name(value.type()));
    }

    private static Expr count(Aggregation site, Expr value) {
        return site.of(Aggregates.countValues(value.type().single()), value);
    }

    private static boolean isFloating(Expr value) {
        return value.type().single().layout() == Type.Layout.DOUBLE;
    }

    @Aggregate(name = "avg", doc = "Of whole and exact numbers a NUMERIC: their sum divided by their count.")
    static Expr average(Aggregation site, Expr value) {
        if (Operators.is(value, Kind.INTERVAL)) return TimeArithmetic.divide(sum(site, value), count(site, value));
        Expr sum = isFloating(value)
                ? site.of(Aggregates.sum(value.type().single()), value)
                : Casts.cast(sum(site, value), Type.DECIMAL);
        return NumberFunctions.quotient(sum, count(site, value));
    }

    @Aggregate(
            name = "var_pop",
            doc =
                    "The variance of a population. Of whole and exact numbers it is an exact NUMERIC, as are the next three.")
    static Expr populationVariance(Aggregation site, Expr value) {
        return variance(site, number(value), false);
    }

    @Aggregate(
            name = {"var_samp", "variance"},
            doc = "The variance of a sample. That of one value is null.")
    static Expr sampleVariance(Aggregation site, Expr value) {
        return variance(site, number(value), true);
    }

    @Aggregate(name = "stddev_pop", doc = "The standard deviation of a population.")
    static Expr populationDeviation(Aggregation site, Expr value) {
        return deviation(populationVariance(site, value));
    }

    @Aggregate(
            name = {"stddev_samp", "stddev"},
            doc = "The standard deviation of a sample.")
    static Expr sampleDeviation(Aggregation site, Expr value) {
        return deviation(sampleVariance(site, value));
    }

    private static Expr variance(Aggregation site, Expr value, boolean ofSample) {
        if (isFloating(value)) {
            Expr variance = site.of(new Variance(ofSample), Casts.cast(value, Type.DOUBLE));
            Expr isDefined = new Expr.Compare(Comparison.GREATER, count(site, value), Literals.of(ofSample ? 1 : 0));
            return new Expr.Case(List.of(new Expr.When(isDefined, variance)), Literals.nullOf(Type.DOUBLE));
        }
        Expr exact = Casts.coerce(value, Type.DECIMAL, ZoneOffset.UTC);
        // With DISTINCT, x and -x would share one square, so the squares keep their signs and are added up in two
        // halves.
        Expr squares = site.distinct() ? distinctSquares(site, exact) : sum(site, Functions.call("*", exact, exact));
        return VARIANCE.bind(
                List.of(count(site, value), sum(site, value), squares, Literals.of(ofSample)), site.context());
    }

    private static Expr distinctSquares(Aggregation site, Expr exact) {
        Expr zero = new Expr.Literal(Type.DECIMAL, BigDecimal.ZERO);
        Function<Comparison, Expr> half = side -> new Expr.Coalesce(
                List.of(sum(site.where(new Expr.Compare(side, exact, zero)), Functions.call("*", exact, exact)), zero));
        return Functions.call("+", half.apply(Comparison.LESS), half.apply(Comparison.GREATER_OR_EQUAL));
    }

    static @Nullable BigDecimal varianceOfSums(long count, BigDecimal sum, BigDecimal squares, boolean ofSample) {
        if (count <= (ofSample ? 1 : 0)) return null;
        BigDecimal rows = BigDecimal.valueOf(count);
        BigDecimal spread = rows.multiply(squares).subtract(sum.multiply(sum));
        if (spread.signum() <= 0) return BigDecimal.ZERO;
        return NumberFunctions.divide(spread, rows.multiply(BigDecimal.valueOf(ofSample ? count - 1 : count)));
    }

    private static Expr deviation(Expr variance) {
        return isFloating(variance)
                ? Functions.call("sqrt", variance)
                : DEVIATION.bind(List.of(variance), ZoneOffset.UTC);
    }

    static BigDecimal root(BigDecimal variance) {
        return NumberFunctions.sqrt(variance, variance.scale());
    }

    @Aggregate(
            name = {"bool_and", "every"},
            doc = "Whether all are true.")
    static Expr all(Aggregation site, Expr condition) {
        return site.of(Aggregates.min(Type.BOOLEAN), Casts.cast(condition, Type.BOOLEAN));
    }

    @Aggregate(name = "bool_or", doc = "Whether any is true.")
    static Expr any(Aggregation site, Expr condition) {
        return site.of(Aggregates.max(Type.BOOLEAN), Casts.cast(condition, Type.BOOLEAN));
    }

    @Aggregate(
            name = {"jsonb_agg", "json_agg"},
            doc = "A JSON array of the values.")
    static Expr toJson(Aggregation site, Expr value) {
        return JsonbFunctions.toJson(site.context(), Functions.aggregate("array_agg", List.of(value), site));
    }

    @Aggregate(
            name = "percentile_cont",
            doc = "With `WITHIN GROUP (ORDER BY x)`: the value at that fraction of the order, interpolated.")
    static Expr continuous(Aggregation site, Expr fraction) {
        Expr share = Casts.cast(fraction, Type.DOUBLE);
        Expr values = ordered(site, share);
        return Functions.call(
                "array_quantile",
                values,
                site.orderBy().getFirst().descending() ? Functions.call("-", Literals.of(1), share) : share);
    }

    @Aggregate(name = "percentile_disc", doc = "Likewise, the first value at or beyond that fraction.")
    static Expr discrete(Aggregation site, Expr fraction) {
        return AT_FRACTION.bind(List.of(ordered(site, Casts.cast(fraction, Type.DOUBLE)), fraction), site.context());
    }

    private static Expr ordered(Aggregation site, Expr fraction) {
        if (site.orderBy().size() != 1)
            throw new IllegalArgumentException("A percentile needs WITHIN GROUP (ORDER BY x)");
        if (!Literals.isNull(fraction)
                && !(Literals.value(fraction) instanceof Double share && share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("The fraction must be a constant from 0 to 1");
        }
        Expr value = site.orderBy().getFirst().value();
        return site.where(new Expr.Not(new Expr.IsNull(value)))
                .of(new Collect(value.type().single(), false), value);
    }

    static <T> T atFraction(List<T> sorted, double fraction) {
        return sorted.get(Math.max(0, (int) Math.ceil(fraction * sorted.size()) - 1));
    }
}
