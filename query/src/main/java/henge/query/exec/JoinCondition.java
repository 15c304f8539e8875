package henge.query.exec;

import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A join's condition, as keys that both sides are matched by and the rest, which tests each pair.
final class JoinCondition {
    private final List<Key> keys = new ArrayList<>();
    private final List<Expr> rest = new ArrayList<>();

    record Key(Expr left, Expr right, boolean nullsMatch) {}

    JoinCondition(Plan.Join plan) {
        Set<Column> left = new HashSet<>(plan.left().output());
        Set<Column> right = new HashSet<>(plan.right().output());
        for (Expr term : Exprs.conjuncts(plan.condition())) {
            Key key = term instanceof Compare compare ? asKey(compare, left, right) : null;
            if (key != null) keys.add(key);
            else rest.add(term);
        }
    }

    private @Nullable Key asKey(Compare term, Set<Column> left, Set<Column> right) {
        if (term.comparison() != Comparison.EQUAL && term.comparison() != Comparison.NOT_DISTINCT) return null;
        boolean straight = reads(term.left(), left) && reads(term.right(), right);
        if (!straight && !(reads(term.right(), left) && reads(term.left(), right))) return null;
        return new Key(
                guarded(straight ? term.left() : term.right(), left),
                guarded(straight ? term.right() : term.left(), right),
                term.comparison() == Comparison.NOT_DISTINCT);
    }

    /// Earlier terms on the same side may be there to keep the value from failing. Where they fail, so does the pair.
    private Expr guarded(Expr value, Set<Column> side) {
        List<Expr> guards = rest.stream().filter(term -> reads(term, side)).toList();
        return guards.isEmpty() || value instanceof Column
                ? value
                : new Expr.Case(List.of(new Expr.When(Exprs.and(guards), value)), new Expr.Literal(value.type(), null));
    }

    private static boolean reads(Expr value, Set<Column> side) {
        return side.containsAll(Exprs.inputs(value));
    }

    List<Key> keys() {
        return keys;
    }

    Expr rest() {
        return Exprs.and(rest);
    }

    boolean nullsMatch() {
        return keys.stream().anyMatch(Key::nullsMatch);
    }

    /// What a right row needs in order to match at all: no null in a key that is compared with `=`.
    Expr rightCanMatch() {
        return Exprs.and(keys.stream()
                .filter(key -> !key.nullsMatch())
                .map(key -> new Expr.Not(new Expr.IsNull(key.right())))
                .toList());
    }

    /// For a key that finds one row by itself. The others are then tested on that row.
    void keepOnlyKey(int index) {
        Key kept = keys.remove(index);
        rest.addAll(0, Exprs.map(keys, key -> new Compare(Comparison.EQUAL, key.left(), key.right())));
        keys.clear();
        keys.add(kept);
    }
}
