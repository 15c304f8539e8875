package henge.query.function.postgres;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import henge.query.SqlState;
import henge.query.function.As;
import henge.query.function.Builtin;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Default;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.MultiValues;
import henge.query.function.Overload;
import henge.query.function.Predicates;
import henge.query.function.Scalar;
import henge.query.function.Whole;
import henge.query.function.library.ArrayFunctions;
import henge.query.function.library.Functions;
import henge.query.function.library.TextFunctions;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.time.Intervals;
import henge.query.time.TimeSpan;
import henge.segment.vector.Type;
import henge.segment.vector.Type.Kind;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Functions of arrays, and those that give rows. Such a one gives an array here, which the binder unnests.
public final class ListFunctions {
    /// The functions that give rows.
    public static final ImmutableSet<String> GIVE_ROWS = ImmutableSet.of(
            "unnest",
            "generate_series",
            "generate_subscripts",
            "string_to_table",
            "jsonb_array_elements",
            "jsonb_array_elements_text",
            "jsonb_object_keys",
            "_pg_expandarray");

    private static final int MAX_ELEMENTS = 1_000_000;
    private static final Overload JOIN = Overload.of(ListFunctions.class, "joinTexts", "array_to_string");
    private static final Overload NUMBERS = Overload.of(ListFunctions.class, "numbers", "generate_series");
    private static final Overload TIMES = Overload.of(ListFunctions.class, "times", "generate_series");
    private static final Overload ANY = Overload.of(ListFunctions.class, "anyHolds", "any");

    private ListFunctions() {}

    @Scalar(
            name = "unnest",
            doc = "A row for each element. Like the others that give rows, it may stand in FROM or in SELECT.")
    static Expr unnest(@Whole Expr list) {
        if (list.type().element() == null)
            throw new IllegalArgumentException("UNNEST takes an array, and this is " + Coercions.name(list.type()));
        return Casts.cast(list, Type.array(list.type().elementType()));
    }

    @Scalar(
            name = "generate_series",
            doc =
                    "A row for each number or time from `start` to `stop`. At most 1,000,000, unless they are constant whole numbers in FROM.")
    static Expr series(CallContext context, Expr start, Expr stop, @Nullable Expr step) {
        if (step == null || Coercions.isNumber(step.type())) {
            Expr numbers = NUMBERS.bind(List.of(start, stop, requireNonNullElse(step, Literals.of(1))), context);
            boolean isWhole =
                    Stream.of(start, stop, step).noneMatch(it -> it != null && Operators.is(it, Kind.DECIMAL));
            return isWhole ? Casts.cast(numbers, Type.array(Type.BIGINT)) : numbers;
        }
        boolean isLocal = (Operators.is(start, Kind.LOCAL_TIMESTAMP) || Operators.is(stop, Kind.LOCAL_TIMESTAMP))
                && !Operators.is(start, Kind.TIMESTAMP)
                && !Operators.is(stop, Kind.TIMESTAMP);
        ZoneId zone = isLocal ? ZoneOffset.UTC : context.zone();
        Expr times = TIMES.bind(
                List.of(
                        StrictCasts.cast(start, Type.TIMESTAMP, zone),
                        StrictCasts.cast(stop, Type.TIMESTAMP, zone),
                        StrictCasts.cast(step, Type.INTERVAL, zone)),
                zone);
        return isLocal ? Casts.relabel(times, Type.array(Type.LOCAL_TIMESTAMP)) : times;
    }

    static List<BigDecimal> numbers(BigDecimal start, BigDecimal stop, BigDecimal step) {
        return walk(start, stop, step.signum(), step::add);
    }

    @As(Kind.TIMESTAMP)
    static List<Long> times(
            @As(Kind.TIMESTAMP) long start,
            @As(Kind.TIMESTAMP) long stop,
            @As(Kind.INTERVAL) TimeSpan step,
            ZoneId zone) {
        return walk(start, stop, Long.signum(Intervals.length(step)), time -> step.addTo(time, 1, zone));
    }

    private static <T extends Comparable<T>> List<T> walk(T start, T stop, int direction, UnaryOperator<T> next) {
        if (direction == 0) throw new IllegalArgumentException("The step cannot be zero");
        List<T> all = new ArrayList<>();
        for (T value = start; Integer.signum(value.compareTo(stop)) != direction; value = next.apply(value)) {
            all.add(value);
            checkCount(all.size());
        }
        return all;
    }

    private static void checkCount(int elements) {
        if (elements > MAX_ELEMENTS)
            throw SqlState.LIMIT_EXCEEDED.error("This gives more than the limit of " + MAX_ELEMENTS + " values");
    }

    @Scalar(name = "generate_subscripts", doc = "A row for each of the array's indexes.")
    static <T> List<Long> subscripts(List<T> list, long dimension) {
        return LongStream.rangeClosed(1, dimension == 1 ? list.size() : 0)
                .boxed()
                .toList();
    }

    /// The pairs `(x, n)` of each element and its index, which JDBC drivers ask for.
    @Scalar(name = "_pg_expandarray")
    static Expr expand(@Whole Expr list) {
        Type type = Type.array(Type.array(Type.BIGINT));
        return new Builtin(
                        "expand",
                        type,
                        () -> Builtin.eachRow(type, (columns, row, out) -> {
                            List<?> all = (List<?>) requireNonNullElse(columns[0].get(row), List.of());
                            out.append(IntStream.range(0, all.size())
                                    .mapToObj(i -> Arrays.asList(all.get(i), i + 1L))
                                    .toList());
                        }))
                .call(Casts.cast(list, Type.array(Type.BIGINT)));
    }

    @Scalar(
            name = {"string_to_array", "string_to_table"},
            doc = "The parts between separators, which are plain text: as an array, or as rows.")
    static List<String> split(String text, String separator) {
        if (text.isEmpty() || separator.isEmpty()) return text.isEmpty() ? List.of() : List.of(text);
        List<String> parts = Splitter.on(separator).limit(MAX_ELEMENTS + 1).splitToList(text);
        checkCount(parts.size());
        return parts;
    }

    @Scalar(name = "array_to_string", doc = "The elements joined. Nulls are left out, unless there is text for them.")
    static Expr join(CallContext context, @Whole Expr list, Expr separator, @Nullable Expr forNull) {
        Expr texts = StrictCasts.cast(Lists.asList(list), Type.array(Type.VARCHAR), context.zone());
        return JOIN.bind(List.of(texts, separator, requireNonNullElse(forNull, Literals.NULL)), context);
    }

    static String joinTexts(List<String> texts, String separator, @Default @Nullable String forNull) {
        TextFunctions.checkLength((long) separator.length() * texts.size());
        Joiner joiner = Joiner.on(separator);
        return (forNull == null ? joiner.skipNulls() : joiner.useForNull(forNull)).join(texts);
    }

    @Scalar(name = "cardinality", doc = "The number of elements.")
    static Expr cardinality(@Whole Expr list) {
        return Functions.call("array_length", list);
    }

    @Scalar(
            name = {"array_length", "array_upper"},
            doc = "The length of a dimension, or null if it is empty.")
    static <T> @Nullable Long length(List<T> list, @Default("1") long dimension) {
        if (list.isEmpty() || dimension < 1) return null;
        if (dimension == 1) return (long) list.size();
        return list.getFirst() instanceof List<?> inner ? length(inner, dimension - 1) : null;
    }

    @Scalar(name = "array_lower", doc = "1, or null if the dimension is empty.")
    static <T> @Nullable Long lower(List<T> list, long dimension) {
        return length(list, dimension) == null ? null : 1L;
    }

    @Scalar(name = "array_position", doc = "Where `value` first stands, counted from 1, or null.")
    static Expr position(@Whole Expr list, Expr value) {
        return Functions.call("array_ordinal_of", list, value);
    }

    @Scalar(name = "array_remove", doc = "The array without any element that is `value`.")
    static <T> List<T> remove(List<T> list, @Nullable T value) {
        return list.stream()
                .filter(it -> ArrayFunctions.compare(it, value) != 0)
                .toList();
    }

    @Scalar(
            name = {"array_cat", "array_append", "array_prepend"},
            doc = "The elements of one, then those of the other. A null array is an empty one.")
    static Expr concatenate(CallContext context, @Whole Expr first, @Whole Expr second) {
        Type element =
                Coercions.common(Exprs.map(List.of(first, second), it -> Literals.nullOf(Lists.elementType(it))));
        UnaryOperator<Expr> elements = it -> it.type().element() == null
                ? Lists.of(List.of(it), element, context.zone())
                : new Expr.Coalesce(List.of(
                        Casts.cast(it, Type.array(element), context.zone()),
                        Lists.of(List.of(), element, context.zone())));
        return Functions.call("array_concat", elements.apply(first), elements.apply(second));
    }

    /// `list[from:to]`.
    @Scalar(name = "[:]")
    static <T> List<T> slice(List<T> list, long from, long to) {
        int end = Math.clamp(to, 0, list.size());
        return list.subList(Math.clamp(Math.max(from, 1) - 1, 0, end), end);
    }

    /// `value how ANY (list)`.
    public static Expr any(Comparison how, Expr value, Expr list, ZoneId zone) {
        if (how == Comparison.EQUAL && Literals.value(list) instanceof List<?>) {
            return MultiValues.map(value, single -> Predicates.in(single, Lists.constants(list), zone));
        }
        return ANY.bind(List.of(Literals.of(how.name()), value, list), zone);
    }

    static <T> @Nullable Boolean anyHolds(String how, @Nullable T value, List<T> list) {
        boolean isUnknown = false;
        for (T element : list) {
            if (element == null || value == null) isUnknown = true;
            else if (Comparison.valueOf(how).holds(ArrayFunctions.compare(value, element))) return true;
        }
        return isUnknown ? null : false;
    }
}
