package henge.query.druid.query;

import henge.query.druid.Spec;
import henge.query.function.Literals;
import henge.query.plan.Expr;
import henge.query.plan.Plan;
import henge.query.plan.SortKey;
import henge.query.plan.Tables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Rows as they are.
final class ScanQuery {
    private enum Format {
        LIST,
        COMPACTEDLIST
    }

    private enum Order {
        NONE,
        ASCENDING,
        DESCENDING
    }

    private ScanQuery() {}

    static NativeQuery.Translation translate(Spec spec, Tables tables) {
        Relation rows = Scope.read(
                        spec,
                        tables,
                        "columns",
                        "columnTypes",
                        "resultFormat",
                        "batchSize",
                        "limit",
                        "offset",
                        "order",
                        "orderBy",
                        "legacy",
                        "descending")
                .rows();
        if (spec.get("legacy").flag(false)) throw spec.get("legacy").invalid("is not supported");
        List<SortKey> order = new ArrayList<>();
        for (Spec key : spec.get("orderBy").elements()) {
            key.allowOnly("columnName", "order");
            order.addAll(
                    sortKey(rows.columns().getOrDefault(key.get("columnName").name(), Literals.NULL), key));
        }
        if (order.isEmpty()) order.addAll(sortKey(rows.time(), spec));
        Map<String, Expr> columns = new LinkedHashMap<>();
        for (String name : spec.get("columns").texts())
            columns.put(name, rows.columns().getOrDefault(name, Literals.NULL));
        Plan plan = rows.sorted(order).limitedUnlessZero(spec).plan();
        return new NativeQuery.Translation(
                new Relation(plan, columns.isEmpty() ? rows.columns() : columns),
                new NativeQuery.Batches(spec.get("resultFormat").choice(Format.LIST) == Format.COMPACTEDLIST));
    }

    private static List<SortKey> sortKey(Expr value, Spec spec) {
        Order order = spec.get("order").choice(Order.NONE);
        return order == Order.NONE
                ? List.of()
                : List.of(new SortKey(value, order == Order.DESCENDING, order == Order.ASCENDING));
    }
}
