package henge.query.druid;

import henge.query.function.Casts;
import henge.query.function.Coercions;
import henge.query.function.Lists;
import henge.query.function.Literals;
import henge.query.function.MultiValues;
import henge.query.function.Predicates;
import henge.query.function.library.Functions;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.time.Interval;
import henge.segment.vector.Type;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// The filters that test one column against constants. The older ones call it `dimension`, and write every constant as
/// text; the newer ones call it `column`, and state the constants' type.
final class ColumnFilters {

    private ColumnFilters() {}

    static Formula selector(Spec spec) {
        List<Expr> value = List.of(literal(spec.get("value"), Type.VARCHAR));
        return eachValue(spec, "dimension", column -> oneOf(column, value), "value");
    }

    static Formula in(Spec spec) {
        List<Expr> values = literals(spec.get("values"), Type.VARCHAR);
        return eachValue(spec, "dimension", column -> oneOf(column, values), "values");
    }

    static Formula typedIn(Spec spec) {
        Spec list = spec.get(spec.get("sortedValues").isPresent() ? "sortedValues" : "values");
        List<Expr> values = literals(list, NativeTypes.from(spec.get("matchValueType")));
        return eachValue(spec, "column", column -> oneOf(column, values), "matchValueType", "values", "sortedValues");
    }

    static Formula equality(Spec spec) {
        Expr value = literal(spec.get("matchValue").required(), NativeTypes.from(spec.get("matchValueType")));
        return eachValue(
                spec, "column", column -> compare(Comparison.EQUAL, column, value), "matchValueType", "matchValue");
    }

    static Formula isNull(Spec spec) {
        return eachValue(spec, "column", Expr.IsNull::new);
    }

    static Formula bound(Spec spec) {
        Ordering usual = spec.get("alphaNumeric").flag(false) ? Ordering.ALPHANUMERIC : Ordering.LEXICOGRAPHIC;
        Ordering ordering = Ordering.from(spec.get("ordering"), usual);
        UnaryOperator<Expr> test = ordering == Ordering.NUMERIC
                ? falseForOtherText(within(spec, Type.DECIMAL, "Strict", value -> value))
                : within(spec, Type.VARCHAR, "Strict", value -> ordering.key(Casts.cast(value, Type.VARCHAR)));
        return eachValue(
                spec, "dimension", test, "lower", "upper", "lowerStrict", "upperStrict", "ordering", "alphaNumeric");
    }

    /// Text that is no number is outside a numeric bound, where a comparison would be unknown.
    private static UnaryOperator<Expr> falseForOtherText(UnaryOperator<Expr> test) {
        return value -> value.type().equals(Type.VARCHAR)
                ? new Expr.Case(
                        List.of(new Expr.When(new Expr.IsNull(value), Expr.Literal.UNKNOWN)),
                        Predicates.isTrue(test.apply(value)))
                : test.apply(value);
    }

    static Formula range(Spec spec) {
        Type type = NativeTypes.from(spec.get("matchValueType"));
        // Bounds that are text order even a column of numbers as text.
        UnaryOperator<Expr> test =
                within(spec, type, "Open", value -> type.equals(Type.VARCHAR) ? Casts.cast(value, type) : value);
        return eachValue(spec, "column", test, "matchValueType", "lower", "upper", "lowerOpen", "upperOpen");
    }

    static Formula interval(Spec spec) {
        List<Interval> intervals =
                Exprs.map(spec.get("intervals").required().elements(), text -> text.parsed(Interval::parse));
        UnaryOperator<Expr> test =
                column -> Exprs.or(Exprs.map(intervals, interval -> Filters.during(column, interval)));
        return eachValue(spec, "dimension", test, "intervals");
    }

    static Formula like(Spec spec) {
        List<Expr> constants =
                new ArrayList<>(List.of(Literals.of(spec.get("pattern").text())));
        spec.get("escape").optional(Spec::text).ifPresent(escape -> constants.add(Literals.of(escape)));
        return eachValue(spec, "dimension", column -> textTest("like", column, constants), "pattern", "escape");
    }

    static Formula regex(Spec spec) {
        List<Expr> pattern = List.of(Literals.of(spec.get("pattern").text()));
        return eachValue(spec, "dimension", column -> textTest("regexp_like", column, pattern), "pattern");
    }

    static Formula search(Spec spec) {
        return eachValue(spec, "dimension", Filters.searchTest(spec.get("query")), "query");
    }

    static Formula arrayContainsElement(Spec spec) {
        spec.allowOnly("type", "column", "elementMatchValueType", "elementMatchValue", "filterTuning");
        Expr element = literal(spec.get("elementMatchValue"), NativeTypes.from(spec.get("elementMatchValueType")));
        return Formula.column(spec.get("column").name())
                .map(column -> Functions.call("array_contains", column, element));
    }

    /// @param settings the fields that this kind of filter has besides the column
    private static Formula eachValue(Spec spec, String columnField, UnaryOperator<Expr> test, String... settings) {
        spec.allowOnly(List.of("type", columnField, "filterTuning", "extractionFn"), settings);
        return Formula.column(spec.get(columnField).name())
                .map(Extractions.from(spec.get("extractionFn")))
                .map(column -> MultiValues.any(MultiValues.map(column, test)));
    }

    /// Unlike in SQL, a null among the values matches a null.
    private static Expr oneOf(Expr column, List<Expr> values) {
        List<Expr> known =
                values.stream().filter(value -> !Literals.isNull(value)).toList();
        Expr matches = Coercions.isNumber(column.type())
                ? oneOfNumbers(column, known)
                : Predicates.in(column, known, ZoneOffset.UTC);
        return known.size() == values.size() ? matches : Exprs.or(List.of(new Expr.IsNull(column), matches));
    }

    /// Text that is no number differs from every number, where a comparison with it would be unknown.
    private static Expr oneOfNumbers(Expr column, List<Expr> values) {
        List<Expr> numbers = values.stream()
                .filter(value -> !Literals.isNull(Casts.cast(value, Type.DOUBLE)))
                .toList();
        boolean onlyText = numbers.isEmpty() && !values.isEmpty();
        return onlyText
                ? new Expr.Compare(Comparison.NOT_EQUAL, column, column)
                : Predicates.in(column, numbers, ZoneOffset.UTC);
    }

    /// @param exclusive how the names of the flags that leave a bound out end
    private static UnaryOperator<Expr> within(Spec spec, Type type, String exclusive, UnaryOperator<Expr> key) {
        Map<Comparison, Expr> bounds = new LinkedHashMap<>();
        if (spec.get("lower").isPresent()) {
            boolean open = spec.get("lower" + exclusive).flag(false);
            bounds.put(open ? Comparison.GREATER : Comparison.GREATER_OR_EQUAL, literal(spec.get("lower"), type));
        }
        if (spec.get("upper").isPresent()) {
            boolean open = spec.get("upper" + exclusive).flag(false);
            bounds.put(open ? Comparison.LESS : Comparison.LESS_OR_EQUAL, literal(spec.get("upper"), type));
        }
        if (bounds.isEmpty()) {
            throw spec.invalid("needs a lower or an upper bound");
        }
        return column -> Exprs.and(bounds.entrySet().stream()
                .map(bound -> compare(bound.getKey(), key.apply(column), key.apply(bound.getValue())))
                .toList());
    }

    private static Expr compare(Comparison how, Expr column, Expr constant) {
        return Predicates.compare(how, column, constant, ZoneOffset.UTC);
    }

    private static Expr textTest(String function, Expr column, List<Expr> constants) {
        Stream<Expr> text = Stream.of(Casts.cast(column, Type.VARCHAR));
        return Functions.call(function, Stream.concat(text, constants.stream()).toArray(Expr[]::new));
    }

    private static List<Expr> literals(Spec list, Type type) {
        return Exprs.map(list.required().elements(), value -> literal(value, type));
    }

    private static Expr literal(Spec value, Type type) {
        if (!value.isPresent()) {
            return Literals.nullOf(type);
        }
        if (type.isArray()) {
            return Lists.of(literals(value, type.elementType()), type.elementType(), ZoneOffset.UTC);
        }
        Expr constant =
                value.json().isValueNode() ? Casts.cast(Literals.of(value.json().asString()), type) : null;
        if (constant == null || Literals.isNull(constant)) {
            throw value.invalid("is not a value of type " + NativeTypes.name(type));
        }
        return constant;
    }
}
