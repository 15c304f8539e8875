package henge.query.optimizer;

import com.google.common.math.LongMath;
import henge.query.QueryException;
import henge.query.eval.Evaluators;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.Supervisor;
import henge.query.scan.TableScan;
import henge.segment.Slice;
import henge.segment.column.NumberColumn;
import henge.segment.vector.Type;
import java.util.IdentityHashMap;
import java.util.List;

/// Guesses how many rows a plan gives. A scan's filter is tried on a sample of its rows.
final class RowEstimates {
    /// The guess for how many rows pass any other condition, or fall into a group: one in this many.
    private static final double REDUCTION = 4;

    private final IdentityHashMap<Plan, Double> known = new IdentityHashMap<>();

    double rows(Plan plan) {
        Double rows = known.get(plan);
        if (rows == null) {
            rows = estimate(plan);
            known.put(plan, rows);
        }
        return rows;
    }

    /// What share of its table's rows a plan gives, and so what share of the rows that are joined to it find a match.
    double share(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> rows(scan) / Math.max(1, scan.table().rowCount());
            case Plan.Project project -> share(project.input());
            case Plan.Join join -> share(join.left()) * share(join.right());
            default -> 1;
        };
    }

    /// Whether a stored number column spans enough values to be a key of the table that `plan` streams.
    boolean looksUnique(Column column, Plan plan) {
        if (!(plan instanceof Plan.Scan scan)) {
            return (plan instanceof Plan.Join || plan instanceof Plan.Project)
                    && looksUnique(column, Plans.inputs(plan).getFirst());
        }
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        if (!scan.columns().contains(column) || !column.type().equals(Type.BIGINT)) return false;
        for (Slice slice : scan.table().slices()) {
            if (!(slice.column(column.name()) instanceof NumberColumn numbers)) return false;
            least = Math.min(least, numbers.minKey());
            most = Math.max(most, numbers.maxKey());
        }
        return LongMath.saturatedSubtract(most, least) >= scan.table().rowCount() - 1;
    }

    private double estimate(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> sample(scan);
            case Plan.Values values -> values.rows().size();
            case Plan.Filter filter -> rows(filter.input()) / REDUCTION;
            case Plan.Aggregate aggregate -> aggregate.keys().isEmpty() ? 1 : rows(aggregate.input()) / REDUCTION;
            case Plan.Limit limit -> Math.min((double) limit.count(), rows(limit.input()));
            case Plan.UnionAll union ->
                union.inputs().stream().mapToDouble(this::rows).sum();
            default -> Plans.inputs(plan).stream().mapToDouble(this::rows).max().orElseThrow();
        };
    }

    private static double sample(Plan.Scan scan) {
        long all = scan.table().rowCount();
        if (scan.filter().equals(Expr.Literal.TRUE)) return (double) all;
        if (Exprs.contains(scan.filter(), Expr.Subquery.class::isInstance)
                || !Plans.outerColumns(scan).isEmpty()) return all / REDUCTION;
        try {
            return (double) new TableScan(
                            scan,
                            List.of(),
                            null,
                            1,
                            layout -> new Evaluators(layout, null),
                            Supervisor.current()::checkpoint)
                    .sample();
        } catch (QueryException failure) {
            // If a row that the query reads is to blame, it will fail there.
            if (!failure.isAboutValues()) throw failure;
            return all / REDUCTION;
        }
    }
}
