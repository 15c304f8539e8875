package henge.query.optimizer;

import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plan.Join;
import henge.query.plan.Plan.JoinKind;
import henge.query.plan.Plans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Orders joins so that the largest input streams and the others are collected. In a run of inner joins, each next
/// input has a condition with those before it, so that no cross product is made needlessly. Of those it is the one that
/// is likely to drop the most rows, or else the smallest.
final class JoinOrder {
    private static final double NARROWING_SHARE = 0.5;

    private final RowEstimates estimates = new RowEstimates();

    private JoinOrder() {}

    static Plan apply(Plan plan) {
        return new JoinOrder().order(plan);
    }

    private Plan order(Plan plan) {
        if (!(plan instanceof Join join)) return Plans.mapInputs(plan, this::order);
        if (join.kind() != JoinKind.INNER) return orient((Join) Plans.mapInputs(join, this::order));
        List<Plan> inputs = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        flatten(join, inputs, conditions);
        inputs.sort(Comparator.comparingDouble(estimates::rows));
        Plan result = inputs.removeLast();
        narrowByFilteredInputs(result, inputs, conditions);
        inputs.sort(Comparator.comparingDouble(estimates::share));
        while (!inputs.isEmpty()) {
            Plan next = inputs.remove(firstConnected(result, inputs, conditions));
            List<Expr> on = applicable(result, next, conditions);
            conditions.removeAll(on);
            result = new Join(JoinKind.INNER, result, next, Exprs.and(on));
        }
        return Plans.select(Plans.filter(result, conditions), join.output());
    }

    /// Joins each filtered input that has no condition with the streaming one into its largest neighbour, so that less
    /// of that is collected: the customers of one country into their orders, say.
    ///
    /// @param inputs smallest first
    private void narrowByFilteredInputs(Plan streaming, List<Plan> inputs, List<Expr> conditions) {
        for (int small = 0; small < inputs.size(); small++) {
            Plan filtered = inputs.get(small);
            if (estimates.share(filtered) > NARROWING_SHARE
                    || !applicable(streaming, filtered, conditions).isEmpty()) continue;
            for (int large = inputs.size() - 1; large > small; large--) {
                List<Expr> on = applicable(inputs.get(large), filtered, conditions);
                if (!equatesTo(on, filtered)) continue;
                conditions.removeAll(on);
                inputs.set(large, new Join(JoinKind.INNER, inputs.get(large), filtered, Exprs.and(on)));
                inputs.remove(small--);
                break;
            }
        }
    }

    /// Whether a condition equates a column with one that no two rows of `plan` are likely to share. The join then
    /// makes no more rows than its other side has.
    private boolean equatesTo(List<Expr> on, Plan plan) {
        return on.stream()
                .anyMatch(term -> term instanceof Expr.Compare(var how, Column left, Column right)
                        && how == Comparison.EQUAL
                        && (estimates.looksUnique(left, plan) || estimates.looksUnique(right, plan)));
    }

    private void flatten(Plan plan, List<Plan> inputs, List<Expr> conditions) {
        if (plan instanceof Join(var kind, var left, var right, var on) && kind == JoinKind.INNER) {
            flatten(left, inputs, conditions);
            flatten(right, inputs, conditions);
            conditions.addAll(Exprs.conjuncts(on));
        } else {
            inputs.add(order(plan));
        }
    }

    private static int firstConnected(Plan joined, List<Plan> inputs, List<Expr> conditions) {
        for (int i = 0; i < inputs.size(); i++)
            if (!applicable(joined, inputs.get(i), conditions).isEmpty()) return i;
        return 0;
    }

    private static List<Expr> applicable(Plan left, Plan right, List<Expr> conditions) {
        Set<Column> available = new HashSet<>(left.output());
        available.addAll(right.output());
        return conditions.stream()
                .filter(term -> available.containsAll(Exprs.inputs(term)))
                .toList();
    }

    private Plan orient(Join join) {
        if (estimates.rows(join.left()) >= estimates.rows(join.right())) return join;
        JoinKind mirrored = switch (join.kind()) {
            case LEFT -> JoinKind.RIGHT;
            case RIGHT -> JoinKind.LEFT;
            case INNER, FULL -> join.kind();
        };
        return Plans.select(
                new Join(mirrored, /* left= */ join.right(), /* right= */ join.left(), join.condition()),
                join.output());
    }
}
