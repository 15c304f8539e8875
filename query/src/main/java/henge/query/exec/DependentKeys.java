package henge.query.exec;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What joins have shown about their columns: where the collected side has one row for each key, the key decides all
/// its other columns. A GROUP BY that has the key then need not hash those, and looks them up for the groups that are
/// read.
final class DependentKeys {
    /// For each column, the ways to get it from one other column.
    private final ListMultimap<Column, Expr.Call> lookups = ArrayListMultimap.create();

    void add(Column column, Expr.Call lookup) {
        lookups.put(column, lookup);
    }

    /// The same output, from an aggregate with the same input and measures, and as few keys as are needed.
    Plan.Project withoutDependents(Plan.Aggregate plan) {
        List<Assignment> keys = new ArrayList<>(plan.keys());
        List<Assignment> dependents = new ArrayList<>();
        for (Assignment key : plan.keys().reversed()) {
            if (lookups.isEmpty() || plan.groupingSets() != null || Plan.Aggregate.explodes(key)) continue;
            List<Assignment> others =
                    keys.stream().filter(other -> !other.equals(key)).toList();
            if (derive(key.value(), others, new HashSet<>()) != null) {
                keys.remove(key);
                dependents.add(key);
            }
        }
        List<Assignment> output = Exprs.map(plan.output(), Assignment::identity);
        for (Assignment key : dependents) {
            output.set(
                    plan.keys().indexOf(key),
                    new Assignment(key.column(), requireNonNull(derive(key.value(), keys, new HashSet<>()))));
        }
        return new Plan.Project(new Plan.Aggregate(plan.input(), keys, plan.measures(), plan.groupingSets()), output);
    }

    /// The value in terms of the columns of `keys`, or null if they do not decide it.
    private @Nullable Expr derive(Expr value, List<Assignment> keys, Set<Expr> tried) {
        for (Assignment key : keys) if (key.value().equals(value) && !Plan.Aggregate.explodes(key)) return key.column();
        if (!(value instanceof Column column) || !tried.add(value)) return null;
        for (Expr.Call lookup : lookups.get(column)) {
            if (derive(lookup.arguments().getFirst(), keys, tried) instanceof Expr key)
                return new Expr.Call(lookup.function(), List.of(key));
        }
        return null;
    }
}
