package henge.query.optimizer;

import com.google.common.collect.Iterables;
import henge.query.aggregate.Aggregates;
import henge.query.aggregate.Partials;
import henge.query.plan.AggregateCall;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plan.Aggregate;
import henge.query.plan.Plan.Measure;
import henge.query.plan.Plans;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Makes one aggregate of two, where the upper only coarsens the groups of the lower: a sum by day of sums by hour
/// is a sum by day. So a view on a view has parts of its own.
final class AggregateMerger {
    private AggregateMerger() {}

    static boolean mayApply(Plan plan) {
        if (plan instanceof Aggregate upper && upper.input() instanceof Aggregate) return true;
        for (Plan input : Plans.inputs(plan)) if (mayApply(input)) return true;
        return false;
    }

    static Plan apply(Plan plan) {
        Plan rewritten = Plans.mapInputs(plan, AggregateMerger::apply);
        return rewritten instanceof Aggregate upper
                        && upper.input() instanceof Aggregate lower
                        && merge(upper, lower) instanceof Aggregate merged
                ? merged
                : rewritten;
    }

    private static @Nullable Aggregate merge(Aggregate upper, Aggregate lower) {
        if (upper.groupingSets() != null
                || lower.groupingSets() != null
                || lower.keys().isEmpty()
                || lower.keys().stream()
                        .anyMatch(key ->
                                Aggregate.explodes(key) || !isPlain(key.column().type()))) return null;
        Map<Column, Expr> keys = Inlining.definitions(lower.keys());
        for (Assignment key : upper.keys()) {
            if (!keys.keySet().containsAll(Exprs.inputs(key.value())) || !Inlining.staysSmall(key.value(), keys))
                return null;
        }
        List<Measure> measures = new ArrayList<>();
        for (Measure measure : upper.measures()) {
            AggregateCall call = measure.call();
            Measure below = call.arguments().size() != 1
                    ? null
                    : Iterables.find(
                            lower.measures(),
                            it -> it.column().equals(call.arguments().getFirst()),
                            null);
            if (below == null
                    || !call.filter().equals(Expr.Literal.TRUE)
                    || !Partials.canCut(call)
                    || !Partials.canCut(below.call())
                    || !Aggregates.continues(
                            call.function(),
                            below.call().function(),
                            !upper.keys().isEmpty())) return null;
            measures.add(new Measure(measure.column(), below.call()));
        }
        return new Aggregate(
                lower.input(),
                Exprs.mapValues(upper.keys(), value -> Simplifier.simplify(Exprs.substitute(value, keys))),
                measures);
    }

    /// Values of other types can group together and still differ, as 1.0 and 1.00 do.
    private static boolean isPlain(Type type) {
        return type.layout() == Type.Layout.LONG || type.layout() == Type.Layout.TEXT;
    }
}
