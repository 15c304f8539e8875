package henge.query.optimizer;

import henge.query.plan.Column;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import java.util.HashSet;
import java.util.List;

/// The rewrites, in order.
public final class Optimizer {
    private Optimizer() {}

    public static Plan optimize(Plan plan) {
        return optimize(plan, true);
    }

    /// @param decorrelate whether correlated subqueries may become joins, which run them for rows that nobody asked for
    public static Plan optimize(Plan plan, boolean decorrelate) {
        Plan result = merge(JoinOrder.apply(pushFilters(plan, decorrelate)), plan.output());
        if (SummaryRewrite.mayApply(result)) result = ProjectMerger.apply(SummaryRewrite.apply(result));
        // Grouping by lists leaves a projection, which is then lifted above any sort and limit.
        Plan byLists = ListGrouping.apply(result);
        if (!byLists.equals(result)) result = ProjectMerger.apply(byLists);
        result = ColumnPruner.apply(result, new HashSet<>(plan.output()));
        return Plans.select(result, plan.output());
    }

    /// A plan as far as it has come when it is matched with summaries. None of that depends on the tables' rows.
    static Plan forSummaries(Plan plan) {
        return merge(pushFilters(plan, true), plan.output());
    }

    private static Plan pushFilters(Plan plan, boolean decorrelate) {
        Plan simplified = Plans.rewriteExprs(plan, Simplifier::simplify);
        return FilterPushdown.apply(decorrelate ? Decorrelator.apply(simplified) : simplified);
    }

    /// Whether two aggregates can be merged, or one is covered, depends only on the measures that are used.
    private static Plan merge(Plan plan, List<Column> output) {
        Plan merged = ProjectMerger.apply(plan);
        if (!SummaryRewrite.mayApply(merged) && !AggregateMerger.mayApply(merged)) return merged;
        return AggregateMerger.apply(ColumnPruner.apply(merged, new HashSet<>(output)));
    }
}
