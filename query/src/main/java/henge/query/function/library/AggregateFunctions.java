package henge.query.function.library;

import henge.query.QueryException;
import henge.query.aggregate.Aggregates;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.MultiValues;
import henge.query.function.Overload;
import henge.query.function.accumulate.Bits;
import henge.query.function.accumulate.Collect;
import henge.query.function.accumulate.FirstLast;
import henge.query.function.accumulate.Variance;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.segment.vector.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The aggregates by name: their argument types, and how each is made of accumulators and scalar functions.
final class AggregateFunctions {
    private static final Overload LEFT_BYTES = Overload.of(TextFunctions.class, "leftBytes", "left_bytes");

    private static final Overload ONLY = Overload.of(AggregateFunctions.class, "only", "single_value");

    private AggregateFunctions() {}

    @Aggregate(name = "count", doc = "The number of rows, with `*`, or of rows in which the value IS NOT NULL.")
    static Expr count(Aggregation site, @Nullable Expr value) {
        if (value != null && site.distinct() && value.type().isSketch()) {
            throw QueryException.invalid("A sketch cannot be counted exactly. Use APPROX_COUNT_DISTINCT");
        }
        if (value != null
                && (site.distinct() || (value instanceof Column && !value.type().isMulti()))) {
            return site.of(Aggregates.countValues(value.type().single()), value);
        }
        if (value == null || Literals.value(value) != null) {
            return site.distinct(false).of(Aggregates.count());
        }
        return site.where(new Expr.Not(MultiValues.any(MultiValues.map(value, Expr.IsNull::new))))
                .of(Aggregates.count());
    }

    @Aggregate(
            name = {"approx_count_distinct", "approx_count_distinct_builtin"},
            doc = "The same as `COUNT(DISTINCT value)`, and so exact. Of sketches, the estimate of their union.")
    static Expr countDistinct(Aggregation site, Expr value) {
        return value.type().isSketch()
                ? SketchAggregates.countDistinct(site, value)
                : count(site.distinct(true), value);
    }

    @Aggregate(name = "sum", doc = "The sum. Text is read as a DOUBLE.")
    static Expr sum(Aggregation site, Expr value) {
        Expr number = number(value);
        return site.of(Aggregates.sum(number.type().single()), number);
    }

    @Aggregate(name = "avg", doc = "The mean, with its fraction even for whole numbers.")
    static Expr average(Aggregation site, Expr value) {
        Expr number = number(value);
        return site.of(Aggregates.avg(number.type().single()), number);
    }

    private static Expr number(Expr value) {
        Type type = value.type().single();
        if (Coercions.isNumber(type)) return value;
        if (Coercions.isTime(type)) throw QueryException.invalid("Times cannot be added up; use TIMESTAMP_TO_MILLIS");
        return Casts.cast(value, type.layout() == Type.Layout.LONG ? Type.BIGINT : Type.DOUBLE);
    }

    @Aggregate(name = "min", doc = "The smallest value.")
    static Expr min(Aggregation site, Expr value) {
        return site.distinct(false).of(Aggregates.min(value.type().single()), value);
    }

    @Aggregate(name = "max", doc = "The largest value.")
    static Expr max(Aggregation site, Expr value) {
        return site.distinct(false).of(Aggregates.max(value.type().single()), value);
    }

    @Aggregate(
            name = "earliest",
            doc = "The value, even if null, of the row with the first `__time`. Text is cut to `bytes`.")
    static Expr earliest(Aggregation site, Expr value, @Nullable Expr bytes) {
        return earliestBy(site, value, site.time().get(), bytes);
    }

    @Aggregate(
            name = "latest",
            doc = "The value, even if null, of the row with the last `__time`. Text is cut to `bytes`.")
    static Expr latest(Aggregation site, Expr value, @Nullable Expr bytes) {
        return latestBy(site, value, site.time().get(), bytes);
    }

    @Aggregate(name = "earliest_by", doc = "EARLIEST by another time. Rows whose time is null are passed over.")
    static Expr earliestBy(Aggregation site, Expr value, Expr time, @Nullable Expr bytes) {
        return pick(site, false, value, time, bytes);
    }

    @Aggregate(name = "latest_by", doc = "LATEST by another time. Rows whose time is null are passed over.")
    static Expr latestBy(Aggregation site, Expr value, Expr time, @Nullable Expr bytes) {
        return pick(site, true, value, time, bytes);
    }

    @Aggregate(
            name = "any_value",
            doc = "The value of some row. With `wholeCell` false, a multi-value cell gives its first element.")
    static Expr any(Aggregation site, Expr value, @Nullable Expr bytes, @Nullable Expr wholeCell) {
        boolean firstOnly = value.type().isMulti() && Expr.Literal.FALSE.equals(wholeCell);
        Expr chosen = firstOnly ? Functions.call("mv_offset", value, Literals.of(0)) : value;
        return pick(site, false, chosen, Literals.timestamp(0), bytes);
    }

    @Aggregate(
            name = "single_value",
            doc = "The value of the one row, or null if there is none. More rows are an error.")
    static Expr single(Aggregation site, Expr value) {
        Expr isOnly = ONLY.bind(List.of(count(site, null)), site.context());
        Expr found = any(site, value, null, null);
        return new Expr.Case(List.of(new Expr.When(isOnly, found)), Literals.nullOf(found.type()));
    }

    static boolean only(long rows) {
        if (rows > 1)
            throw new IllegalArgumentException("A single value was expected, but there are " + rows + " rows");
        return rows == 1;
    }

    private static Expr pick(Aggregation site, boolean last, Expr value, Expr time, @Nullable Expr bytes) {
        if (TimedValues.isTimed(value.type())) {
            return pick(site, last, TimedValues.value(value), TimedValues.time(value), bytes);
        }
        if (time.type().isMulti()) throw QueryException.invalid("The time to go by cannot be a multi-value cell");
        Type type = value.type();
        // An accumulator would be given a cell's elements one by one, but takes an array whole.
        Expr whole = type.isMulti() ? Casts.cast(value, Type.array(type.elementType())) : value;
        Expr when = Casts.coerce(time, Type.TIMESTAMP, site.context().zone());
        Expr picked = Casts.cast(site.distinct(false).of(new FirstLast(last, whole.type()), whole, when), type);
        if (bytes == null || !type.single().equals(Type.VARCHAR)) return picked;
        return LEFT_BYTES.bind(List.of(picked, Literals.of(Literals.whole(bytes, 0, "The size"))), site.context());
    }

    @Aggregate(
            name = "array_agg",
            doc =
                    "An array of the values, nulls too. With DISTINCT it is sorted. Only the memory budget limits it: `bytes` does not.")
    static Expr collect(Aggregation site, Expr value, @Nullable Expr bytes) {
        checkSize(bytes);
        Expr array = site.of(new Collect(value.type().single(), false), value);
        return site.distinct() && site.orderBy().isEmpty() ? Functions.call("array_distinct", array) : array;
    }

    @Aggregate(
            name = "array_concat_agg",
            doc = "An array of the elements of all the arrays. With DISTINCT it is sorted.")
    static Expr concatenate(Aggregation site, Expr array, @Nullable Expr bytes) {
        checkSize(bytes);
        Type element = Lists.elementType(array);
        Expr all = site.of(new Collect(element, true), Casts.cast(array, Type.array(element)));
        return site.distinct() ? Functions.call("array_distinct", all) : all;
    }

    @Aggregate(
            name = {"string_agg", "listagg"},
            doc = "The values that are not null, joined. With DISTINCT they are sorted.")
    static Expr join(Aggregation site, Expr value, @Nullable Expr separator, @Nullable Expr bytes) {
        String between = separator == null ? "," : Literals.text(separator, "The separator");
        Expr texts =
                collect(site, Casts.cast(value, Type.VARCHAR, site.context().zone()), bytes);
        Expr present = Functions.call("mv_filter_none", texts, Functions.call("array", Literals.NULL));
        return Functions.call("mv_to_string", present, Literals.of(between));
    }

    private static void checkSize(@Nullable Expr bytes) {
        if (bytes != null) Literals.whole(bytes, 1, "The size");
    }

    @Aggregate(name = "bit_and", doc = "The bits set in every value.")
    static Expr bitAnd(Aggregation site, Expr value) {
        return site.of(new Bits(Bits.Operation.AND), Casts.cast(value, Type.BIGINT));
    }

    @Aggregate(name = "bit_or", doc = "The bits set in any value.")
    static Expr bitOr(Aggregation site, Expr value) {
        return site.of(new Bits(Bits.Operation.OR), Casts.cast(value, Type.BIGINT));
    }

    @Aggregate(name = "bit_xor", doc = "The bits set in an odd number of values.")
    static Expr bitXor(Aggregation site, Expr value) {
        return site.of(new Bits(Bits.Operation.XOR), Casts.cast(value, Type.BIGINT));
    }

    @Aggregate(name = "var_pop", doc = "The variance of a population.")
    static Expr populationVariance(Aggregation site, Expr value) {
        return site.of(new Variance(false), Casts.cast(value, Type.DOUBLE));
    }

    @Aggregate(
            name = {"var_samp", "variance"},
            doc = "The variance of a sample. That of one value is 0.")
    static Expr sampleVariance(Aggregation site, Expr value) {
        return site.of(new Variance(true), Casts.cast(value, Type.DOUBLE));
    }

    @Aggregate(name = "stddev_pop", doc = "The standard deviation of a population.")
    static Expr populationDeviation(Aggregation site, Expr value) {
        return Functions.call("sqrt", populationVariance(site, value));
    }

    @Aggregate(
            name = {"stddev_samp", "stddev"},
            doc = "The standard deviation of a sample.")
    static Expr sampleDeviation(Aggregation site, Expr value) {
        return Functions.call("sqrt", sampleVariance(site, value));
    }
}
