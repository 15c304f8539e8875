package henge.query.druid.query;

import henge.query.druid.Spec;
import henge.query.function.Casts;
import henge.query.function.Literals;
import henge.query.function.library.Functions;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.segment.vector.Type;
import java.util.List;
import java.util.Optional;

/// How a query's aggregators and post-aggregators sort.
final class MetricOrder {
    private MetricOrder() {}

    /// The values to sort by, for the column of this name.
    static List<Expr> keys(Spec query, String name, Expr column) {
        Optional<Spec> comparator = setting(query.get("aggregations"), name, "compare");
        if (comparator.isPresent()) {
            throw comparator.get().invalid("cannot order a result. Order by an expression post-aggregator");
        }
        Expr value = PostAggregators.finish(column);
        Optional<Spec> ordering = setting(query.get("postAggregations"), name, "ordering");
        if (ordering.isEmpty()) return List.of(value);
        if (!ordering.get().text().equals("numericFirst")) throw ordering.get().unsupported("numericFirst");
        return List.of(isFinite(value), value);
    }

    private static Expr isFinite(Expr value) {
        Expr size = Functions.call("abs", Casts.cast(value, Type.DOUBLE));
        return new Expr.Compare(Comparison.LESS, size, Literals.ofDouble(Double.POSITIVE_INFINITY));
    }

    private static Optional<Spec> setting(Spec columns, String name, String field) {
        return columns.elements().stream()
                .filter(column -> column.get("name").text("").equals(name))
                .map(column -> column.get(field))
                .filter(Spec::isPresent)
                .findFirst();
    }
}
