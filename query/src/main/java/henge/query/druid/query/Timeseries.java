package henge.query.druid.query;

import henge.query.druid.Spec;
import henge.query.function.Literals;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.plan.SortKey;
import henge.query.plan.Tables;
import henge.segment.Slice;
import henge.segment.vector.Type;
import java.util.List;
import java.util.Map;

/// One row for each time bucket.
final class Timeseries {
    private Timeseries() {}

    static NativeQuery.Translation translate(Spec spec, Tables tables) {
        Scope scope = scope(spec, tables);
        Relation series = series(spec, scope);
        if (spec.get("context").get("grandTotal").flag(false)) {
            series = Relation.stack(List.of(series, total(spec, tables)));
        }
        return new NativeQuery.Translation(series, new NativeQuery.Results(scope.zone()));
    }

    /// Of the buckets that are shown.
    private static Relation total(Spec spec, Tables tables) {
        Scope scope = scope(spec, tables);
        Relation rows = scope.rows();
        if (spec.get("limit").count(0) > 0 && !(scope.bucket() instanceof Expr.Literal)) {
            Relation shown = series(spec, scope(spec, tables));
            Plan times = new Relation(shown.plan(), Map.of(Slice.TIME, shown.time()))
                    .materialized()
                    .plan();
            rows = rows.where(new Expr.InSubquery(scope.bucket(), times));
        }
        return new Grouping(rows, Literals.nullOf(Type.TIMESTAMP))
                .aggregate(spec)
                .build();
    }

    private static Relation series(Spec spec, Scope scope) {
        Spec context = spec.get("context");
        boolean descending = spec.get("descending").flag(false);
        Expr bucket = descending ? scope.lastBucket() : scope.clippedBucket();
        Grouping grouping = new Grouping(scope.rows(), bucket).aggregate(spec);
        boolean skipsEmpty = context.get("skipEmptyBuckets").flag(false);
        List<Long> buckets = skipsEmpty || bucket instanceof Expr.Literal ? List.of() : scope.allBuckets();
        if (skipsEmpty && bucket instanceof Expr.Literal) grouping.skipIfEmpty();
        Relation series = buckets.isEmpty() ? grouping.build() : grouping.buildFilled(buckets);
        series = series.sorted(List.of(new SortKey(series.time(), descending, true)));
        series = series.limitedUnlessZero(spec);
        Spec timeField = context.get("timestampResultField");
        return timeField.isPresent() ? series.with(timeField.name(), series.column(Slice.TIME)) : series;
    }

    private static Scope scope(Spec spec, Tables tables) {
        return Scope.read(spec, tables, "aggregations", "postAggregations", "descending", "limit");
    }
}
