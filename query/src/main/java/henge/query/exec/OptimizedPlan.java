package henge.query.exec;

import com.google.common.collect.Sets;
import henge.query.optimizer.Optimizer;
import henge.query.plan.Expr;
import henge.query.plan.Expr.Subquery;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import java.util.Set;

/// A plan that has been optimized ahead, to be run any number of times and on any thread.
///
/// A query with subqueries cannot be, since the optimizer prunes by their results. The subqueries themselves can.
///
/// @param finished the plan, or those of its subqueries, that are ready to run; told apart by identity
public record OptimizedPlan(Plan plan, Set<Plan> finished) {
    public static OptimizedPlan of(Plan plan) {
        Set<Plan> finished = Sets.newIdentityHashSet();
        return new OptimizedPlan(
                Plans.hasSubquery(plan) ? withSubqueries(plan, finished) : finish(plan, finished), finished);
    }

    private static Plan finish(Plan plan, Set<Plan> finished) {
        Plan optimized = Optimizer.optimize(plan);
        finished.add(optimized);
        return optimized;
    }

    private static Plan withSubqueries(Plan plan, Set<Plan> finished) {
        return Plans.rewriteExprs(plan, expr -> withSubqueries(expr, finished));
    }

    private static Expr withSubqueries(Expr given, Set<Plan> finished) {
        Expr expr = Exprs.mapChildren(given, child -> withSubqueries(child, finished));
        if (!(expr instanceof Subquery subquery)
                || !Plans.outerColumns(subquery.plan()).isEmpty()) return expr;
        return Exprs.withPlan(
                subquery,
                Plans.hasSubquery(subquery.plan())
                        ? withSubqueries(subquery.plan(), finished)
                        : finish(Subqueries.neededRows(subquery), finished));
    }
}
