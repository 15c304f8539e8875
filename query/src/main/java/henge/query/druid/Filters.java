package henge.query.druid;

import henge.query.expression.NativeExpressions;
import henge.query.function.Casts;
import henge.query.function.Coercions;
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
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// Reads Druid's filters. They are three-valued, and each test passes a multi-value cell if any element passes.
public final class Filters {
    private static final Object[] TYPES = {
        "and",
        "or",
        "not",
        "true",
        "false",
        "istrue",
        "isfalse",
        "selector",
        "equals",
        "null",
        "in",
        "inType",
        "bound",
        "range",
        "interval",
        "like",
        "regex",
        "search",
        "columnComparison",
        "arrayContainsElement",
        "expression"
    };

    private Filters() {}

    public static Formula from(Spec spec) {
        Spec type = spec.required().get("type");
        Formula filter = switch (type.text()) {
            case "and" -> junction(spec, Exprs::and);
            case "or" -> junction(spec, Exprs::or);
            case "not" -> wrapped(spec).map(Predicates::not);
            case "istrue" -> wrapped(spec).map(Predicates::isTrue);
            case "isfalse" -> wrapped(spec).map(Predicates::not).map(Predicates::isTrue);
            case "true" -> constant(spec, Expr.Literal.TRUE);
            case "false" -> constant(spec, Expr.Literal.FALSE);
            case "expression" -> expression(spec);
            case "columnComparison" -> columnComparison(spec);
            case "selector", "extraction" -> ColumnFilters.selector(spec);
            case "equals" -> ColumnFilters.equality(spec);
            case "null" -> ColumnFilters.isNull(spec);
            case "in" -> ColumnFilters.in(spec);
            case "inType" -> ColumnFilters.typedIn(spec);
            case "bound" -> ColumnFilters.bound(spec);
            case "range" -> ColumnFilters.range(spec);
            case "interval" -> ColumnFilters.interval(spec);
            case "like" -> ColumnFilters.like(spec);
            case "regex" -> ColumnFilters.regex(spec);
            case "search" -> ColumnFilters.search(spec);
            case "arrayContainsElement" -> ColumnFilters.arrayContainsElement(spec);
            case "javascript" -> throw type.invalid("is javascript, which is never run. Use an expression filter");
            default -> throw type.unsupported(TYPES);
        };
        return filter.checkedFor(spec);
    }

    /// A `selector`, whatever its `type` calls it.
    public static Formula selector(Spec spec) {
        return ColumnFilters.selector(spec);
    }

    /// Reads a search's `query` as a test of one value.
    public static UnaryOperator<Expr> searchTest(Spec query) {
        query.required().allowOnly("type", "value", "values", "caseSensitive", "pattern");
        Spec type = query.get("type");
        List<String> parts = switch (type.text()) {
            case "contains", "insensitive_contains" ->
                List.of(query.get("value").text());
            case "fragment" -> query.get("values").required().texts();
            case "regex" -> List.of(query.get("pattern").text());
            case "all" -> List.of();
            default -> throw type.unsupported("contains", "insensitive_contains", "fragment", "regex", "all");
        };
        String function = type.text().equals("regex")
                ? "regexp_like"
                : query.get("caseSensitive").flag(false) ? "contains_string" : "icontains_string";
        return value -> Exprs.and(Exprs.map(
                parts, part -> Functions.call(function, Casts.cast(value, Type.VARCHAR), Literals.of(part))));
    }

    /// Whether a time, or a number of milliseconds, lies in an interval.
    public static Expr during(Expr column, Interval interval) {
        Expr time =
                Coercions.isTime(column.type()) ? column : Casts.cast(Casts.cast(column, Type.BIGINT), Type.TIMESTAMP);
        return Exprs.and(List.of(
                Predicates.compare(
                        Comparison.GREATER_OR_EQUAL, time, Literals.timestamp(interval.start()), ZoneOffset.UTC),
                Predicates.compare(Comparison.LESS, time, Literals.timestamp(interval.end()), ZoneOffset.UTC)));
    }

    private static Formula junction(Spec spec, Function<List<Expr>, Expr> join) {
        spec.allowOnly("type", "fields");
        return Formula.combine(Exprs.map(spec.get("fields").required().elements(), Filters::from), join);
    }

    private static Formula wrapped(Spec spec) {
        spec.allowOnly("type", "field");
        return from(spec.get("field"));
    }

    private static Formula constant(Spec spec, Expr value) {
        spec.allowOnly("type");
        return new Formula(List.of(), _ -> value);
    }

    private static Formula expression(Spec spec) {
        spec.allowOnly("type", "expression", "filterTuning");
        return Formula.expression(spec.get("expression")).map(NativeExpressions::asCondition);
    }

    private static Formula columnComparison(Spec spec) {
        spec.allowOnly("type", "dimensions");
        List<Formula> columns = Exprs.map(
                spec.get("dimensions").elements(),
                column -> DimensionSpec.from(column).value());
        if (columns.size() < 2) {
            throw spec.get("dimensions").invalid("must name at least two columns");
        }
        return Formula.combine(columns, values -> MultiValues.any(MultiValues.map(values, Filters::allAlike)));
    }

    private static Expr allAlike(List<Expr> values) {
        List<Expr> texts = Exprs.map(values, value -> Casts.cast(value, Type.VARCHAR));
        return Exprs.and(Exprs.map(
                texts.subList(1, texts.size()),
                other -> new Expr.Compare(Comparison.NOT_DISTINCT, texts.getFirst(), other)));
    }
}
