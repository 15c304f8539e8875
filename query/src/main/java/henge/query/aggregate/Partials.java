package henge.query.aggregate;

import henge.query.plan.Accumulator;
import henge.query.plan.AggregateCall;
import henge.query.plan.AggregateFunction;
import henge.query.plan.Expr;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/// Aggregates that give or take the partial states of another, so that a plan can cut an aggregate in two.
public final class Partials {
    private Partials() {}

    /// A call for each column of the state of `call`. A state that is one value of the result's type is the result.
    public static List<AggregateCall> states(AggregateCall call) {
        List<Type> types = call.function().stateTypes();
        if (types.equals(List.of(call.function().type()))) return List.of(call);
        return IntStream.range(0, types.size())
                .mapToObj(i -> new AggregateCall(
                        new State(call.function(), i), call.arguments(), call.filter(), false, List.of()))
                .toList();
    }

    /// The result of `function`, from rows that are its states.
    public static AggregateCall merge(AggregateFunction function, List<Expr> states, Expr filter) {
        return new AggregateCall(new Merge(function), states, filter, false, List.of());
    }

    /// Whether a call can be cut in two at little cost.
    public static boolean canCut(AggregateCall call) {
        return MeasureFeed.hasSmallState(call);
    }

    private sealed interface Wrapper extends AggregateFunction {
        AggregateFunction whole();

        @Override
        default List<Type> stateTypes() {
            return whole().stateTypes();
        }

        @Override
        default boolean hasSmallState() {
            return whole().hasSmallState();
        }
    }

    private record State(AggregateFunction whole, int column) implements Wrapper {
        @Override
        public String name() {
            return whole.name() + "_STATE_" + (column + 1);
        }

        @Override
        public Type type() {
            return whole.stateTypes().get(column);
        }

        @Override
        public Accumulator newAccumulator(MemoryBudget budget) {
            Accumulator inner = whole.newAccumulator(budget);
            return new Forwarding(
                    inner,
                    inner::add,
                    (groups, count) -> inner.states(groups, count).column(column));
        }
    }

    private record Merge(AggregateFunction whole) implements Wrapper {
        @Override
        public String name() {
            return whole.name() + "_MERGE";
        }

        @Override
        public Type type() {
            return whole.type();
        }

        @Override
        public Accumulator newAccumulator(MemoryBudget budget) {
            Accumulator inner = whole.newAccumulator(budget);
            return new Forwarding(inner, inner::merge, inner::results);
        }
    }

    private record Forwarding(
            Accumulator inner, BiConsumer<int[], Batch> input, BiFunction<int[], Integer, Vector> output)
            implements Accumulator {
        @Override
        public void reserve(int groupCount) {
            inner.reserve(groupCount);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            input.accept(groups, arguments);
        }

        @Override
        public Batch states(int[] groups, int count) {
            return inner.states(groups, count);
        }

        @Override
        public void merge(int[] groups, Batch states) {
            inner.merge(groups, states);
        }

        @Override
        public Vector results(int[] groups, int count) {
            return output.apply(groups, count);
        }
    }
}
