package henge.query.optimizer;

import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.scan.TableScan;
import henge.segment.Slice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The columns that one mention of a table gives to a plan's answer. The table's time goes by `__time`.
public record ColumnUse(String table, Set<String> columns) {
    /// One for each scan, in subqueries too.
    public static List<ColumnUse> of(Plan plan) {
        List<ColumnUse> found = new ArrayList<>();
        collect(ColumnPruner.apply(plan, new HashSet<>(plan.output())), found);
        return found;
    }

    private static void collect(Plan plan, List<ColumnUse> found) {
        if (plan instanceof Plan.Scan scan) {
            Set<String> names = new HashSet<>();
            for (Column column : scan.columns()) names.add(TableScan.isTime(column, scan) ? Slice.TIME : column.name());
            found.add(new ColumnUse(scan.table().name(), names));
        }
        for (Plan input : Plans.inputs(plan)) collect(input, found);
        for (Expr expr : Plans.exprs(plan)) collect(expr, found);
    }

    private static void collect(Expr expr, List<ColumnUse> found) {
        if (expr instanceof Expr.Exists(var plan)) collect(ColumnPruner.apply(plan, Set.of()), found);
        else if (expr instanceof Expr.Subquery subquery) found.addAll(of(subquery.plan()));
        for (Expr child : Exprs.children(expr)) collect(child, found);
    }
}
