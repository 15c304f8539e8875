package henge.query.sql;

import henge.query.QueryException;
import henge.query.eval.Evaluators;
import henge.query.function.Literals;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.query.plan.Plans;
import henge.query.plan.Tables;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// All that a query learns from the clock, such as the start of the week. Its plan holds these as constants, and so
/// stays right for as long as they stay the same.
///
/// They are found by binding the query once more, with a column in the clock's place.
public final class ClockReadings {
    private final Column clock = new Column("now", Type.TIMESTAMP);
    private final List<Expr> readings = new ArrayList<>();

    private ClockReadings() {}

    /// Null for any statement but a plain query, or if the plan depends on more than the clock and what is
    /// given here: on a session's settings, say.
    public static @Nullable ClockReadings of(SqlCall call, Tables tables) {
        ClockReadings found = new ClockReadings();
        try {
            if (!(call.binder()
                                    .bind(
                                            call.parameters(),
                                            call.options().at(found.clock).withoutSession(),
                                            tables)
                            instanceof BoundQuery query)
                    || query.explain() != BoundQuery.Explain.NO) return null;
            found.addAll(query.plan());
            return found;
        } catch (RuntimeException _) {
            // A column where only a constant may stand is refused in many ways. The usual binding reports real
            // mistakes.
            return null;
        }
    }

    private void addAll(Plan plan) {
        Plans.exprs(plan).forEach(this::add);
        Plans.inputs(plan).forEach(this::addAll);
    }

    private void add(Expr expr) {
        Set<Column> inputs = Exprs.inputs(expr);
        if (!inputs.contains(clock)) return;
        if (inputs.size() == 1 && !Exprs.contains(expr, Expr.Subquery.class::isInstance)) {
            readings.add(expr);
            return;
        }
        Exprs.children(expr).forEach(this::add);
        if (expr instanceof Expr.Subquery subquery) addAll(subquery.plan());
    }

    /// Their values at the moment of a call. Null if one of them fails then.
    public @Nullable List<@Nullable Object> at(SqlCall call) {
        Batch moment = Batch.of(
                1,
                Vectors.constant(Type.TIMESTAMP, Literals.value(call.options().now()), 1));
        try {
            return Exprs.map(
                    readings,
                    reading -> Evaluators.compile(reading, List.of(clock))
                            .evaluate(moment)
                            .get(0));
        } catch (QueryException _) {
            return null;
        }
    }
}
