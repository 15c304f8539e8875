package henge.query.function.library;

import henge.query.function.Builtin;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Default;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.Predicates;
import henge.query.function.Scalar;
import henge.query.function.Whole;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.ScalarFunction;
import henge.segment.vector.Type;
import henge.segment.vector.ValueOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Functions of lists. Each takes a multi-value cell whole, and a single value as a list of one.
public final class ArrayFunctions {
    private ArrayFunctions() {}

    @Scalar(name = "array", doc = "The array of these values. In SQL also `ARRAY[a, b]`.")
    static Expr array(CallContext context, List<Expr> values) {
        return Lists.of(values, Coercions.common(values), context.zone());
    }

    @Scalar(name = "array_length", multiName = "mv_length", doc = "The number of elements.")
    static Expr length(@Whole Expr list) {
        return new Builtin("array_length", Type.BIGINT, ListKernels::length).call(Lists.asList(list));
    }

    @Scalar(name = "array_offset", multiName = "mv_offset", doc = "The element at `index`, counted from 0, or null.")
    static Expr offset(@Whole Expr list, Expr index) {
        return element("offset", list, index, 0);
    }

    @Scalar(
            name = "array_ordinal",
            multiName = "mv_ordinal",
            doc = "The element at `index`, counted from 1, or null. Also `list[index]`.")
    static Expr ordinal(@Whole Expr list, Expr index) {
        return element("ordinal", list, index, 1);
    }

    private static Expr element(String name, Expr list, Expr index, int first) {
        Type type = Lists.elementType(list);
        return new Builtin(name, type, () -> ListKernels.element(type, first))
                .call(Lists.asList(list), Casts.cast(index, Type.BIGINT));
    }

    @Scalar(
            name = "array_to_string",
            multiName = "mv_to_string",
            doc = "The elements joined, with `null` for a null one.")
    static Expr join(CallContext context, @Whole Expr list, Expr separator) {
        return new Builtin("join", Type.VARCHAR, "", ScalarFunction.Trait.JOINS_ELEMENTS, ListKernels::join)
                .call(Lists.asList(list, Type.VARCHAR, context.zone()), Casts.cast(separator, Type.VARCHAR));
    }

    @Scalar(
            name = "array_offset_of",
            multiName = "mv_offset_of",
            doc = "Where `value` first stands, counted from 0, or null.")
    static <T> @Nullable Long offsetOf(List<T> list, @Nullable T value) {
        for (int i = 0; i < list.size(); i++) if (compare(list.get(i), value) == 0) return (long) i;
        return null;
    }

    @Scalar(
            name = "array_ordinal_of",
            multiName = "mv_ordinal_of",
            doc = "Where `value` first stands, counted from 1, or null.")
    static <T> @Nullable Long ordinalOf(List<T> list, @Nullable T value) {
        Long offset = offsetOf(list, value);
        return offset == null ? null : offset + 1;
    }

    @Scalar(name = "array_contains", doc = "Whether the list holds the value, or all of the values.")
    static <T> boolean contains(List<T> list, @Nullable T value) {
        return offsetOf(list, value) != null;
    }

    @Scalar(name = "array_contains")
    static <T> boolean containsAll(List<T> list, List<T> values) {
        return setOf(list).containsAll(values);
    }

    @Scalar(name = "array_overlap", doc = "Whether two lists share an element.")
    static <T> boolean overlap(List<T> first, List<T> second) {
        return first.stream().anyMatch(setOf(second)::contains);
    }

    @Scalar(
            name = "scalar_in_array",
            doc = "Whether the value is an element. For a null, true if the list has one and else null.")
    static Expr isElement(CallContext context, Expr value, @Whole Expr list) {
        Predicates.checkRepeatable(value, 2);
        if (Literals.value(list) instanceof List<?>) return Lists.isAmong(value, Lists.constants(list), context.zone());
        Predicates.checkRepeatable(list, 2);
        Expr found = Functions.scalar("array_contains").call(List.of(list, value), context);
        return Exprs.or(List.of(found, new Expr.And(List.of(new Expr.IsNull(value), Expr.Literal.UNKNOWN))));
    }

    @Scalar(name = "array_append", multiName = "mv_append", doc = "The list with one more element at its end.")
    static <T> List<T> append(List<T> list, @Nullable T value) {
        return concat(list, Collections.singletonList(value));
    }

    @Scalar(name = "array_prepend", multiName = "mv_prepend", doc = "The list with one more element at its start.")
    static <T> List<T> prepend(@Nullable T value, List<T> list) {
        return concat(Collections.singletonList(value), list);
    }

    @Scalar(name = "array_concat", multiName = "mv_concat", doc = "The elements of one list, then those of the other.")
    static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    @Scalar(
            name = "array_slice",
            multiName = "mv_slice",
            doc =
                    "The elements from `start`, counted from 0, up to but without `end`. Null if `start` is outside the list.")
    static <T> @Nullable List<T> slice(List<T> list, long start, @Default("" + Long.MAX_VALUE) long end) {
        if (start < 0 || start > list.size() || start > end) return null;
        return list.subList((int) start, (int) Math.min(end, list.size()));
    }

    @Scalar(name = "array_distinct", doc = "The distinct elements, in ascending order.")
    static <T> List<T> distinct(List<T> list) {
        return new ArrayList<>(setOf(list));
    }

    @Scalar(name = "array_set_add", doc = "The distinct elements and the value, in ascending order.")
    static <T> List<T> setAdd(List<T> list, @Nullable T value) {
        return distinct(append(list, value));
    }

    @Scalar(name = "array_set_add_all", doc = "The distinct elements of both lists, in ascending order.")
    static <T> List<T> setAddAll(List<T> first, List<T> second) {
        return distinct(concat(first, second));
    }

    @Scalar(name = "array_ordinals", doc = "The numbers from 1 to the list's length.")
    static <T> List<Long> ordinals(List<T> list) {
        return LongStream.rangeClosed(1, list.size()).boxed().toList();
    }

    @Scalar(
            name = "array_quantile",
            doc = "The value below which that fraction of the numbers lies, interpolated. NaN if there are none.")
    static double quantile(List<Double> numbers, double fraction) {
        double[] sorted = numbers.stream()
                .filter(Objects::nonNull)
                .mapToDouble(it -> it)
                .sorted()
                .toArray();
        if (sorted.length == 0) return Double.NaN;
        double place = Math.clamp(fraction, 0, 1) * (sorted.length - 1);
        double below = sorted[(int) place];
        return below + (place - Math.floor(place)) * (sorted[(int) Math.ceil(place)] - below);
    }

    static <T> Set<T> setOf(List<T> list) {
        Set<T> set = new TreeSet<>(ArrayFunctions::compare);
        set.addAll(list);
        return set;
    }

    /// [ValueOrder], for boxed values of one type.
    @SuppressWarnings("unchecked")
    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) return Boolean.compare(left != null, right != null);
        return switch (left) {
            case Double number -> ValueOrder.compare(number, (Double) right);
            case List<?> list -> Arrays.compare(list.toArray(), ((List<?>) right).toArray(), ArrayFunctions::compare);
            default -> ((Comparable<Object>) left).compareTo(right);
        };
    }
}
