package henge.query.aggregate;

import henge.query.plan.Accumulator;
import henge.query.plan.AggregateCall;
import henge.query.plan.AggregateFunction;
import henge.segment.MemoryBudget;
import henge.segment.vector.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// COUNT, SUM, AVG, MIN and MAX. Each takes the type of one value, and skips nulls.
public final class Aggregates {
    private Aggregates() {}

    private enum Operation {
        COUNT,
        COUNT_VALUES,
        SUM,
        AVG,
        MIN,
        MAX
    }

    /// Counts rows. Takes no argument.
    public static AggregateFunction count() {
        return new Basic(Operation.COUNT, Type.NULL);
    }

    public static AggregateFunction countValues(Type argument) {
        return new Basic(Operation.COUNT_VALUES, argument);
    }

    /// Of BIGINT, FLOAT, DOUBLE or DECIMAL. Floats are summed as doubles.
    public static AggregateFunction sum(Type argument) {
        return new Basic(Operation.SUM, argument);
    }

    /// A DECIMAL for decimals, and otherwise a DOUBLE.
    public static AggregateFunction avg(Type argument) {
        return new Basic(Operation.AVG, argument);
    }

    public static AggregateFunction min(Type argument) {
        return new Basic(Operation.MIN, argument);
    }

    public static AggregateFunction max(Type argument) {
        return new Basic(Operation.MAX, argument);
    }

    public static boolean isSum(AggregateFunction function) {
        return function instanceof Basic basic && basic.operation == Operation.SUM;
    }

    /// The count of the values that a sum adds up.
    public static AggregateCall countBeside(AggregateCall sum) {
        return new AggregateCall(
                countValues(((Basic) sum.function()).argument), sum.arguments(), sum.filter(), false, List.of());
    }

    /// If it is an average whose state is a plain sum and [its count][#countBeside], that sum.
    public static @Nullable AggregateCall sumWithin(AggregateCall call) {
        return call.function() instanceof Basic basic
                        && basic.operation == Operation.AVG
                        && !basic.isLong()
                        && !call.distinct()
                ? new AggregateCall(sum(basic.argument), call.arguments(), call.filter(), false, List.of())
                : null;
    }

    /// Whether `upper` of the results of `lower` for some groups is `lower` of all their rows.
    ///
    /// @param hasRows whether there is always a group. A sum of no counts is null, and a count of no rows is 0.
    public static boolean continues(AggregateFunction upper, AggregateFunction lower, boolean hasRows) {
        if (!(upper instanceof Basic outer && lower instanceof Basic inner)
                || !upper.type().equals(lower.type())) return false;
        return switch (inner.operation) {
            case SUM, MIN, MAX -> outer.operation == inner.operation;
            case COUNT, COUNT_VALUES -> outer.operation == Operation.SUM && hasRows;
            case AVG -> false;
        };
    }

    static boolean countsValues(AggregateFunction function) {
        return function instanceof Basic basic && basic.operation == Operation.COUNT_VALUES;
    }

    private record Basic(Operation operation, Type argument) implements AggregateFunction {
        @Override
        public String name() {
            return operation == Operation.COUNT_VALUES ? "COUNT" : operation.name();
        }

        @Override
        public Type type() {
            return switch (operation) {
                case COUNT, COUNT_VALUES -> Type.BIGINT;
                case MIN, MAX -> argument;
                case SUM -> isDecimal() ? Type.DECIMAL : isLong() ? Type.BIGINT : Type.DOUBLE;
                case AVG -> isDecimal() ? Type.DECIMAL : Type.DOUBLE;
            };
        }

        @Override
        public List<Type> stateTypes() {
            boolean hasCount = operation == Operation.AVG || (operation == Operation.SUM && isLong());
            return hasCount ? List.of(type(), Type.BIGINT) : List.of(type());
        }

        @Override
        public boolean hasSmallState() {
            return true;
        }

        @Override
        public Accumulator newAccumulator(MemoryBudget budget) {
            boolean isMax = operation == Operation.MAX;
            return switch (operation) {
                case COUNT, COUNT_VALUES -> new Count(budget);
                case SUM -> isLong() ? new LongSum(budget) : fractionalSum(budget);
                case AVG -> new Average(fractionalSum(budget), budget);
                case MIN, MAX ->
                    isLong() || argument.layout() == Type.Layout.DOUBLE
                            ? new NumberExtreme(!isLong(), isMax, budget)
                            : new ValueExtreme(argument, isMax, budget);
            };
        }

        private Accumulator fractionalSum(MemoryBudget budget) {
            return isDecimal() ? new DecimalSum(budget) : new DoubleSum(budget);
        }

        private boolean isLong() {
            return argument.layout() == Type.Layout.LONG;
        }

        private boolean isDecimal() {
            return argument.kind() == Type.Kind.DECIMAL;
        }
    }
}
