package henge.query.druid.query;

import henge.query.druid.Filters;
import henge.query.druid.Ordering;
import henge.query.druid.Spec;
import henge.query.function.Literals;
import henge.query.function.Predicates;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.SortKey;
import henge.query.plan.Tables;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// Groups by time bucket and any dimensions.
final class GroupBy {
    private GroupBy() {}

    static NativeQuery.Translation translate(Spec spec, Tables tables) {
        Scope scope = Scope.read(
                spec,
                tables,
                "dimensions",
                "aggregations",
                "postAggregations",
                "having",
                "limitSpec",
                "subtotalsSpec",
                "descending");
        Spec context = spec.get("context");
        Expr bucket = scope.bucket();
        Grouping grouping = new Grouping(scope.rows(), bucket);
        if (!context.get("groupByEnableMultiValueUnnesting").flag(true)) grouping.refuseToExplode();
        List<Column> dimensions = Exprs.map(spec.get("dimensions").elements(), grouping::dimension);
        List<SortKey> order = new ArrayList<>();
        Spec subtotals = spec.get("subtotalsSpec");
        if (!subtotals.elements().isEmpty()) order.add(SortKey.ascending(grouping.subtotals(subtotals)));
        Relation groups = grouping.aggregate(spec).build();
        if (spec.get("having").isPresent()) groups = groups.where(having(spec.get("having"), groups));

        Spec limitSpec = spec.get("limitSpec");
        limitSpec.allowOnly("type", "columns", "limit", "offset");
        List<SortKey> asked = new ArrayList<>();
        for (Spec column : limitSpec.get("columns").elements())
            asked.addAll(sortKeys(spec, column, groups, dimensions));
        // An order that is asked for runs across the subtotals.
        if (!asked.isEmpty()) order.clear();
        boolean timeLast = context.get("sortByDimsFirst").flag(false);
        if (!timeLast) order.add(SortKey.ascending(groups.time()));
        order.addAll(asked);
        order.addAll(Exprs.map(dimensions, SortKey::ascending));
        if (timeLast) order.add(SortKey.ascending(groups.time()));
        NativeQuery.Shape shape = context.get("resultAsArray").flag(false)
                ? new NativeQuery.Arrays(!(bucket instanceof Expr.Literal))
                : new NativeQuery.Events(scope.zone());
        return new NativeQuery.Translation(groups.sorted(order).limited(limitSpec), shape);
    }

    private static List<SortKey> sortKeys(Spec query, Spec column, Relation groups, List<Column> dimensions) {
        Spec settings = column.json().isObject() ? column : column.absent();
        settings.allowOnly("dimension", "direction", "dimensionOrder");
        Spec name = column.json().isObject() ? column.get("dimension") : column;
        Expr value = groups.columns().get(name.name());
        if (value == null) throw name.invalid("is not a dimension, an aggregator or a post-aggregator");
        String direction = settings.get("direction").text("ascending").toLowerCase(Locale.ROOT);
        boolean descending = !direction.isEmpty() && "descending".startsWith(direction);
        if (!descending && !"ascending".startsWith(direction))
            throw settings.get("direction").unsupported("ascending", "descending");
        Spec ordering = settings.get("dimensionOrder");
        return dimensions.contains(value)
                ? Ordering.from(ordering, Ordering.LEXICOGRAPHIC).sortKeys(value, descending)
                : Exprs.map(
                        MetricOrder.keys(query, name.name(), value), key -> new SortKey(key, descending, !descending));
    }

    /// Two-valued, unlike a filter: a comparison with null is false.
    private static Expr having(Spec spec, Relation groups) {
        spec.required()
                .allowOnly(
                        "type",
                        "filter",
                        "finalize",
                        "havingSpecs",
                        "havingSpec",
                        "aggregation",
                        "value",
                        "dimension",
                        "extractionFn");
        Spec type = spec.get("type");
        Function<Spec, Expr> inner = part -> having(part, groups);
        return Predicates.isTrue(
                switch (type.text()) {
                    case "filter" -> groups.bind(Filters.from(spec.get("filter")));
                    case "dimSelector" -> groups.bind(Filters.selector(spec));
                    case "and" ->
                        Exprs.and(Exprs.map(spec.get("havingSpecs").required().elements(), inner));
                    case "or" ->
                        Exprs.or(Exprs.map(spec.get("havingSpecs").required().elements(), inner));
                    case "not" -> new Expr.Not(inner.apply(spec.get("havingSpec")));
                    case "equalTo" -> compare(Comparison.EQUAL, spec, groups);
                    case "greaterThan" -> compare(Comparison.GREATER, spec, groups);
                    case "lessThan" -> compare(Comparison.LESS, spec, groups);
                    case "always" -> Expr.Literal.TRUE;
                    case "never" -> Expr.Literal.FALSE;
                    default ->
                        throw type.unsupported(
                                "filter",
                                "dimSelector",
                                "and",
                                "or",
                                "not",
                                "equalTo",
                                "greaterThan",
                                "lessThan",
                                "always",
                                "never");
                });
    }

    private static Expr compare(Comparison how, Spec spec, Relation groups) {
        Expr bound = Literals.ofPlain(spec.get("value").required().plain(), ZoneOffset.UTC);
        Expr value =
                PostAggregators.finish(groups.column(spec.get("aggregation").name()));
        return Predicates.compare(how, value, bound, ZoneOffset.UTC);
    }
}
