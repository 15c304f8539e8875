package henge.query.druid.query;

import henge.query.druid.Ordering;
import henge.query.druid.Spec;
import henge.query.function.Casts;
import henge.query.function.Literals;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.SortKey;
import henge.query.plan.Tables;
import java.util.ArrayList;
import java.util.List;

/// The first values of one dimension in each time bucket. Unlike Druid's, it is exact.
record TopN(Spec query, Relation groups, Column dimension, long threshold) {
    static NativeQuery.Translation translate(Spec spec, Tables tables) {
        Scope scope = Scope.read(
                spec, tables, "dimension", "metric", "threshold", "aggregations", "postAggregations", "descending");
        long threshold = spec.get("threshold").required().count(0);
        if (threshold == 0) throw spec.get("threshold").invalid("must be above zero");
        Grouping grouping = new Grouping(scope.rows(), scope.clippedBucket());
        Column dimension = grouping.dimension(spec.get("dimension").required());
        Relation top = new TopN(spec, grouping.aggregate(spec).build(), dimension, threshold)
                .rank(spec.get("metric").required(), false);
        return new NativeQuery.Translation(top, new NativeQuery.Lists(scope.zone(), scope.allBuckets()));
    }

    private Relation rank(Spec metric, boolean inverted) {
        if (!metric.json().isObject()) {
            Expr value = groups.columns().get(metric.name());
            if (value == null) throw metric.invalid("is not the name of an aggregator or a post-aggregator");
            List<SortKey> keys = new ArrayList<>();
            for (Expr key : MetricOrder.keys(query, metric.name(), value)) keys.add(new SortKey(key, !inverted, false));
            keys.add(SortKey.ascending(dimension));
            return groups.firstOfEachTime(keys, threshold);
        }
        metric.allowOnly("type", "metric", "ordering", "previousStop");
        Spec type = metric.get("type");
        Ordering ordering = switch (type.text()) {
            case "numeric", "inverted" -> null;
            case "dimension", "lexicographic" -> Ordering.from(metric.get("ordering"), Ordering.LEXICOGRAPHIC);
            case "alphaNumeric" -> Ordering.ALPHANUMERIC;
            default -> throw type.unsupported("numeric", "inverted", "dimension", "lexicographic", "alphaNumeric");
        };
        if (ordering == null) {
            return rank(metric.get("metric").required(), inverted != type.text().equals("inverted"));
        }
        Spec stop = metric.get("previousStop");
        Relation after = stop.isPresent() ? groups.where(beyond(ordering, dimension, stop.text(), inverted)) : groups;
        return after.firstOfEachTime(ordering.sortKeys(dimension, inverted), threshold);
    }

    private static Expr beyond(Ordering ordering, Expr value, String stop, boolean inverted) {
        Expr key = ordering.keys(value).getFirst();
        Expr last = Casts.cast(ordering.keys(Literals.of(stop)).getFirst(), key.type());
        return new Expr.Compare(inverted ? Comparison.LESS : Comparison.GREATER, key, last);
    }
}
