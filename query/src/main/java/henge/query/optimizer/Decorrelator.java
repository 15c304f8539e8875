package henge.query.optimizer;

import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Expr.Exists;
import henge.query.plan.Expr.IsNull;
import henge.query.plan.Expr.Not;
import henge.query.plan.Expr.ScalarSubquery;
import henge.query.plan.Expr.Subquery;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plan.Aggregate;
import henge.query.plan.Plan.Filter;
import henge.query.plan.Plan.Join;
import henge.query.plan.Plan.JoinKind;
import henge.query.plan.Plan.Measure;
import henge.query.plan.Plan.Project;
import henge.query.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Turns the common correlated subqueries into joins: EXISTS, and a single aggregate, where the outer columns appear
/// only in equalities of the subquery's WHERE. The subquery is grouped by its sides of those, and joined on them.
/// Any other is run once for each distinct outer value.
final class Decorrelator {
    /// For fewer outer rows, running the subquery for each costs less than grouping all of it.
    private static final int MIN_OUTER_ROWS = 64;

    private Plan outer;

    private Decorrelator(Plan outer) {
        this.outer = outer;
    }

    static Plan apply(Plan plan) {
        Plan rewritten = Plans.mapInputs(plan, Decorrelator::apply);
        if (!(rewritten instanceof Filter || rewritten instanceof Project)) return rewritten;
        Plan input = Plans.inputs(rewritten).getFirst();
        if (Plans.exprs(rewritten).stream().noneMatch(expr -> Exprs.contains(expr, Subquery.class::isInstance))
                || new RowEstimates().rows(input) < MIN_OUTER_ROWS) {
            return rewritten;
        }
        Decorrelator joins = new Decorrelator(input);
        Plan replaced = Plans.mapExprs(rewritten, joins::replace);
        return Plans.select(Plans.mapInputs(replaced, _ -> joins.outer), plan.output());
    }

    private Expr replace(Expr expr) {
        Expr joined = switch (expr) {
            case Exists(var plan) -> exists(plan);
            case ScalarSubquery(var plan) -> scalar(ProjectMerger.apply(plan));
            default -> Exprs.mapChildren(expr, this::replace);
        };
        return joined == null ? expr : joined;
    }

    private @Nullable Expr exists(Plan plan) {
        return plan instanceof Project project ? exists(project.input()) : join(plan, List.of());
    }

    private @Nullable Expr scalar(Plan plan) {
        Plan below = plan instanceof Project project ? project.input() : plan;
        if (!(below instanceof Aggregate(var input, var keys, var measures, var sets))
                || !keys.isEmpty()
                || sets != null) {
            return null;
        }
        Expr value = plan instanceof Project project
                ? project.assignments().getFirst().value()
                : plan.output().getFirst();
        Expr matched = join(input, measures);
        if (matched == null) return null;
        // Without a match the join gives null, but the subquery gives each aggregate of no rows: a count is 0.
        Map<Column, Expr> results = new HashMap<>();
        for (Measure measure : measures) results.put(measure.column(), measure.orOfNoRows(matched));
        return Exprs.substitute(value, results);
    }

    /// Joins the grouped rows of `plan` to the outer ones, and returns whether a row has a match. Null if it cannot.
    private @Nullable Expr join(Plan plan, List<Measure> measures) {
        if (!(plan instanceof Filter(var input, var condition))) return null;
        Set<Column> inner = new HashSet<>(input.output());
        Set<Column> available = new HashSet<>(outer.output());
        List<Assignment> keys = new ArrayList<>();
        List<Expr> on = new ArrayList<>();
        List<Expr> local = new ArrayList<>();
        for (Expr term : Exprs.conjuncts(condition)) {
            if (term instanceof Compare(var how, var left, var right)
                    && how == Comparison.EQUAL
                    && !inner.containsAll(Exprs.inputs(term))) {
                boolean innerFirst = inner.containsAll(Exprs.inputs(left));
                Expr theirs = innerFirst ? right : left;
                if (!available.containsAll(Exprs.inputs(theirs))) return null;
                keys.add(new Assignment(new Column("key", theirs.type()), innerFirst ? left : right));
                on.add(new Compare(how, theirs, keys.getLast().column()));
            } else {
                local.add(term);
            }
        }
        Plan grouped = new Aggregate(Plans.filter(input, local), keys, measures);
        if (keys.isEmpty() || !Plans.outerColumns(grouped).isEmpty()) return null;
        outer = new Join(JoinKind.LEFT, outer, apply(grouped), Exprs.and(on));
        return new Not(new IsNull(keys.getFirst().column()));
    }
}
