package henge.query.function.library;

import henge.query.function.Builtin;
import henge.query.function.CallContext;
import henge.query.function.Casts;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.MultiValues;
import henge.query.function.Overload;
import henge.query.function.Predicates;
import henge.query.function.Scalar;
import henge.query.function.Whole;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.ValueSet;
import henge.segment.vector.Type;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// What multi-value cells have beyond the MV_ twins of the array functions.
final class MultiValueFunctions {
    private static final Overload RETAIN = Overload.of(MultiValueFunctions.class, "retain", "mv_filter");

    private static final Overload HOLDS_ALL = Overload.of(MultiValueFunctions.class, "holdsAll", "mv_contains");
    private static final Overload HOLDS_ANY = Overload.of(MultiValueFunctions.class, "holdsAny", "mv_overlap");

    private MultiValueFunctions() {}

    @Scalar(name = "mv_to_array", doc = "The cell as an array, which groups and compares whole.")
    static Expr toArray(@Whole Expr cell) {
        return Casts.cast(cell, Type.array(Lists.elementType(cell)));
    }

    @Scalar(name = "array_to_mv", doc = "The array as a multi-value cell of text.")
    static Expr fromArray(CallContext context, @Whole Expr array) {
        return Casts.cast(array, Type.MULTI_VARCHAR, context.zone());
    }

    @Scalar(
            name = "mv_contains",
            doc =
                    "Whether `cell = value` holds for the value, or for each of an array of them. A null value means IS NULL.")
    static Expr contains(CallContext context, @Whole Expr cell, @Whole Expr values) {
        if (cell.type().isArray()) return Functions.scalar("array_contains").call(List.of(cell, values), context);
        if (values.type().element() == null) return holds(cell, values, context);
        if (Literals.value(values) instanceof List<?> constants) {
            Predicates.checkRepeatable(cell, constants.size());
            return Exprs.and(Exprs.map(Lists.constants(values), value -> holds(cell, value, context)));
        }
        return compareLists(HOLDS_ALL, cell, values, context);
    }

    /// Two lists that both vary meet through a set, since to pair their elements would take quadratic time.
    private static Expr compareLists(Overload test, Expr cell, Expr values, CallContext context) {
        Type type = Predicates.comparedAs(
                new Column("element", Lists.elementType(cell)), new Column("value", Lists.elementType(values)));
        return test.bind(Exprs.map(List.of(cell, values), list -> Lists.asList(list, type, context.zone())), context);
    }

    static <T> @Nullable Boolean holdsAll(@Nullable List<T> cell, @Nullable List<T> values) {
        Set<T> elements = elementsOf(cell);
        Set<T> missing = elementsOf(values);
        missing.removeIf(elements::contains);
        if (missing.isEmpty()) return true;
        boolean isUnknown = elements.contains(null) || missing.stream().allMatch(Objects::isNull);
        return isUnknown ? null : false;
    }

    static <T> @Nullable Boolean holdsAny(@Nullable List<T> cell, @Nullable List<T> values) {
        Set<T> elements = elementsOf(cell);
        Set<T> wanted = elementsOf(values);
        if (wanted.stream().anyMatch(value -> value != null && elements.contains(value))) return true;
        boolean isUnknown = elements.contains(null) || wanted.contains(null);
        return isUnknown ? null : false;
    }

    /// A null or empty cell counts as one null element.
    private static <T> Set<T> elementsOf(@Nullable List<T> cell) {
        return ArrayFunctions.setOf(cell == null || cell.isEmpty() ? Collections.<T>singletonList(null) : cell);
    }

    private static Expr holds(Expr cell, Expr value, CallContext context) {
        return MultiValues.any(
                MultiValues.map(cell, element -> Lists.isAmong(element, List.of(value), context.zone())));
    }

    @Scalar(
            name = "mv_overlap",
            doc = "Whether `cell = value` holds for any of the values. A constant null means IS NULL.")
    static Expr overlap(CallContext context, @Whole Expr cell, @Whole Expr values) {
        if (cell.type().isArray()) return Functions.scalar("array_overlap").call(List.of(cell, values), context);
        ZoneId zone = context.zone();
        if (Literals.value(values) instanceof List<?>) {
            return MultiValues.any(
                    MultiValues.map(cell, element -> Lists.isAmong(element, Lists.constants(values), zone)));
        }
        if (cell.type().isMulti() && values.type().element() != null)
            return compareLists(HOLDS_ANY, cell, values, context);
        return MultiValues.any(Predicates.compare(Comparison.EQUAL, List.of(cell, Lists.asCell(values)), zone));
    }

    @Scalar(name = "mv_filter_only", doc = "The elements that are among the values. Null if none is.")
    static Expr filterOnly(CallContext context, @Whole Expr cell, @Whole Expr values) {
        return filter(context, cell, values, true);
    }

    @Scalar(name = "mv_filter_none", doc = "The elements that are not among the values. Null if none is left.")
    static Expr filterNone(CallContext context, @Whole Expr cell, @Whole Expr values) {
        return filter(context, cell, values, false);
    }

    private static Expr filter(CallContext context, Expr cell, Expr values, boolean keepListed) {
        Type element = Lists.elementType(cell);
        Expr listed = Lists.asList(values, element, context.zone());
        if (!(Literals.value(listed) instanceof List<?> constants)) {
            return Lists.asCell(RETAIN.bind(List.of(cell, listed, Literals.of(keepListed)), context));
        }
        ValueSet set = ValueSet.of(element, constants);
        String name = keepListed ? "mv_filter_only" : "mv_filter_none";
        // The kernel has the set already. The argument is there for EXPLAIN, and to tell two filters apart.
        return new Builtin(name, Type.multi(element), () -> ListKernels.filter(set, keepListed))
                .call(Lists.asList(cell), listed);
    }

    @Scalar(
            name = "array_filter_regex",
            multiName = "mv_filter_regex",
            doc = "The elements that the pattern matches from end to end. Null if none does.")
    static @Nullable List<String> filterRegex(List<String> list, PatternFunctions.Regex pattern) {
        return keep(list, element -> element != null && pattern.pattern().matches(element));
    }

    @Scalar(
            name = "array_filter_prefix",
            multiName = "mv_filter_prefix",
            doc = "The elements that start with the prefix. Null if none does.")
    static @Nullable List<String> filterPrefix(List<String> list, String prefix) {
        return keep(list, element -> element != null && element.startsWith(prefix));
    }

    static <T> @Nullable List<T> retain(List<T> list, List<T> values, boolean keepListed) {
        Set<T> listed = ArrayFunctions.setOf(values);
        return keep(list, element -> listed.contains(element) == keepListed);
    }

    private static <T> @Nullable List<T> keep(List<T> list, Predicate<@Nullable T> test) {
        List<T> kept = list.stream().filter(test).toList();
        return kept.isEmpty() ? null : kept;
    }
}
