package henge.query.aggregate;

import henge.query.plan.AggregateCall;
import henge.query.plan.Assignment;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Kernel;
import henge.query.plan.Plan;
import henge.query.plan.ScalarFunction;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/// Lets measures share their work. A count of a column that is never null is the count of rows, and its average is its
/// sum over that. Equal measures are then computed once.
public final class SharedMeasures {
    private final Predicate<Column> neverNull;
    private final Map<AggregateCall, Column> calls = new LinkedHashMap<>();

    private SharedMeasures(Predicate<Column> neverNull) {
        this.neverNull = neverNull;
    }

    /// The same output, from an aggregate with the same input and keys.
    public static Plan.Project of(Plan.Aggregate plan, Predicate<Column> neverNull) {
        SharedMeasures shared = new SharedMeasures(neverNull);
        List<Assignment> output = Exprs.map(plan.output(), Assignment::identity);
        for (int i = 0; i < plan.measures().size(); i++) {
            Plan.Measure measure = plan.measures().get(i);
            output.set(plan.keys().size() + i, new Assignment(measure.column(), shared.value(measure.call())));
        }
        List<Plan.Measure> measures = new ArrayList<>();
        shared.calls.forEach((call, column) -> measures.add(new Plan.Measure(column, call)));
        return new Plan.Project(new Plan.Aggregate(plan.input(), plan.keys(), measures, plan.groupingSets()), output);
    }

    private Expr value(AggregateCall call) {
        boolean counts = Aggregates.countsValues(call.function());
        if (!(counts || call.function().equals(Aggregates.avg(Type.DOUBLE)))
                || !MeasureFeed.hasSmallState(call)
                || !(call.arguments().getFirst() instanceof Column column
                        && !column.type().isMulti()
                        && neverNull.test(column))) {
            return measure(call);
        }
        Column rows = measure(new AggregateCall(Aggregates.count(), List.of(), call.filter(), false, List.of()));
        if (counts) return rows;
        Column sum = measure(
                new AggregateCall(Aggregates.sum(Type.DOUBLE), call.arguments(), call.filter(), false, List.of()));
        return new Expr.Call(Mean.INSTANCE, List.of(sum, rows));
    }

    private Column measure(AggregateCall call) {
        return calls.computeIfAbsent(
                call, _ -> new Column(call.function().name(), call.function().type()));
    }

    /// `(sum, count)`.
    private enum Mean implements ScalarFunction {
        INSTANCE;

        @Override
        public Type type() {
            return Type.DOUBLE;
        }

        @Override
        public Kernel newKernel() {
            Scratch scratch = new Scratch();
            return (arguments, size) -> Average.means(
                    (DoubleVector) arguments[0].flatten(scratch.child(0)),
                    ((LongVector) arguments[1].flatten(scratch.child(1))).values(),
                    scratch);
        }
    }
}
