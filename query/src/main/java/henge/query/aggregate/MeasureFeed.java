package henge.query.aggregate;

import henge.query.QueryException;
import henge.query.eval.Conditions;
import henge.query.eval.Evaluators;
import henge.query.eval.Explosion;
import henge.query.eval.Projection;
import henge.query.eval.Selector;
import henge.query.plan.Accumulator;
import henge.query.plan.AggregateCall;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.SortKey;
import henge.segment.MemoryBudget;
import henge.segment.intern.Interner;
import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import henge.segment.vector.Selection;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Brings rows to one aggregate on one thread: applies its FILTER, computes its arguments, and takes a multi-value
/// argument apart.
public final class MeasureFeed {
    private final AggregateCall call;
    private final List<Expr> inputs;
    private final @Nullable Selector filter;
    private final Projection arguments;
    private final @Nullable Explosion explosion;
    private final Selection filtered = new Selection();
    private final Selection exploded = new Selection();
    private final Scratch scratch = new Scratch();

    public MeasureFeed(AggregateCall call, Evaluators compiler) {
        this.call = call;
        inputs = new ArrayList<>(call.arguments());
        for (SortKey key : call.orderBy()) if (!inputs.contains(key.value())) inputs.add(key.value());
        if (call.distinct() && inputs.size() != 1) {
            throw QueryException.invalid(
                    call.function().name() + " with DISTINCT takes one value, and can be ordered only by that value");
        }
        filter = call.filter().equals(Expr.Literal.TRUE) ? null : Conditions.compile(call.filter(), compiler);
        arguments = new Projection(compiler.compileAll(inputs));
        explosion = !call.arguments().isEmpty() && inputs.getFirst().type().isMulti()
                ? new Explosion(inputs.getFirst().type())
                : null;
    }

    public boolean hasSmallState() {
        return hasSmallState(call);
    }

    static boolean hasSmallState(AggregateCall call) {
        return call.function().hasSmallState()
                && !call.distinct()
                && call.orderBy().isEmpty();
    }

    boolean countsAllRows() {
        return filter == null && call.function().equals(Aggregates.count());
    }

    /// @param ordinals gives the interner for the values of an argument under DISTINCT
    public Accumulator newAccumulator(Function<Expr, Interner> ordinals, MemoryBudget budget) {
        if (hasSmallState()) return new Laned(call.function(), budget);
        if (!call.distinct()) return ordered(budget);
        Expr value = inputs.getFirst();
        Accumulator function = Aggregates.countsValues(call.function()) ? null : ordered(budget);
        return new Distinct(value.type().single(), ordinals.apply(value), function, budget);
    }

    private Accumulator ordered(MemoryBudget budget) {
        if (call.orderBy().isEmpty()) return call.function().newAccumulator(budget);
        List<Type> types = Exprs.map(inputs, Expr::type);
        if (explosion != null) types.set(0, types.getFirst().single());
        List<Ordered.Key> keys = Exprs.map(
                call.orderBy(),
                key -> new Ordered.Key(inputs.indexOf(key.value()), key.descending(), key.nullsFirst()));
        return new Ordered(call.function(), call.arguments().size(), types, keys, budget);
    }

    /// Adds row `i` to `groups[i]`.
    public void add(Accumulator accumulator, int[] groups, Batch rows) {
        Batch passed = rows;
        int[] targets = groups;
        if (filter != null) {
            passed = filter(filter, rows);
            targets = pick(groups, scratch.ints(0), passed.size(), scratch.child(0));
        }
        if (passed.size() == 0) return;
        Batch values = values(passed);
        if (explosion != null) targets = pick(targets, explosion.parents(), values.size(), scratch.child(1));
        accumulator.add(targets, values);
    }

    void addAll(Accumulator accumulator, int group, Batch rows) {
        Batch passed = filter == null ? rows : filter(filter, rows);
        if (passed.size() > 0) accumulator.addAll(group, values(passed));
    }

    /// Leaves the positions of the rows that pass in the scratch's ints.
    private Batch filter(Selector selector, Batch rows) {
        int[] positions = scratch.ints(rows.size() + Long.SIZE);
        return filtered.of(rows, positions, selector.select(rows, positions));
    }

    private Batch values(Batch rows) {
        Batch values = arguments.of(rows);
        if (explosion == null) return values;
        Vector elements = explosion.explode(values.column(0));
        Batch repeated = exploded.of(values, explosion.parents(), elements.size());
        Vector[] columns = new Vector[values.width()];
        Arrays.setAll(columns, i -> i == 0 ? elements : repeated.column(i));
        return Batch.of(elements.size(), columns);
    }

    private static int[] pick(int[] groups, int[] positions, int count, Scratch scratch) {
        int[] picked = scratch.ints(count);
        for (int i = 0; i < count; i++) picked[i] = groups[positions[i]];
        return picked;
    }
}
