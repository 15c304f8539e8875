package henge.query.aggregate;

import com.google.common.collect.Iterables;
import henge.query.eval.Evaluators;
import henge.query.plan.Accumulator;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.plan.Plan;
import henge.segment.MemoryBudget;
import henge.segment.intern.Interner;
import henge.segment.vector.Batch;
import henge.segment.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// One thread's way into all the measures of an aggregate.
final class Measures {
    private final List<MeasureFeed> feeds;
    /// Where each measure's columns start among the states of all.
    private final int[] stateStarts;

    Measures(List<Plan.Measure> measures, Evaluators compiler) {
        feeds = Exprs.map(measures, measure -> new MeasureFeed(measure.call(), compiler));
        stateStarts = new int[measures.size() + 1];
        for (int i = 0; i < measures.size(); i++) {
            stateStarts[i + 1] = stateStarts[i]
                    + measures.get(i).call().function().stateTypes().size();
        }
    }

    int stateColumns() {
        return stateStarts[feeds.size()];
    }

    /// The measure that counts all rows, or -1.
    int rowCount() {
        return Iterables.indexOf(feeds, MeasureFeed::countsAllRows);
    }

    /// @param ordinals gives the interner for the values of an argument under DISTINCT
    Accumulator[] newAccumulators(Function<Expr, Interner> ordinals, MemoryBudget budget) {
        Accumulator[] accumulators = new Accumulator[feeds.size()];
        Arrays.setAll(accumulators, i -> feeds.get(i).newAccumulator(ordinals, budget));
        return accumulators;
    }

    /// For measures that all have small states.
    Accumulator[] newAccumulators(MemoryBudget budget) {
        return newAccumulators(value -> Interner.of(value.type(), budget), budget);
    }

    /// Brings row `i` of `payload` to `groups[i]`.
    void add(Accumulator[] targets, int[] groups, Batch payload, Stage.Payload kind) {
        for (int i = 0; i < targets.length; i++) {
            if (kind == Stage.Payload.ROWS) feeds.get(i).add(targets[i], groups, payload);
            else targets[i].merge(groups, statesOf(i, payload));
        }
    }

    void addAll(Accumulator[] targets, int group, Batch rows) {
        for (int i = 0; i < targets.length; i++) feeds.get(i).addAll(targets[i], group, rows);
    }

    /// A payload of [Stage.Payload#STATES], which only small states can be.
    Batch states(Accumulator[] sources, int[] groups, int count) {
        Vector[] columns = new Vector[stateColumns()];
        for (int i = 0; i < sources.length; i++) {
            Batch states = sources[i].states(groups, count);
            for (int column = 0; column < states.width(); column++)
                columns[stateStarts[i] + column] = states.column(column);
        }
        return Batch.of(count, columns);
    }

    private Batch statesOf(int measure, Batch all) {
        Vector[] columns = new Vector[stateStarts[measure + 1] - stateStarts[measure]];
        for (int column = 0; column < columns.length; column++)
            columns[column] = all.column(stateStarts[measure] + column);
        return Batch.of(all.size(), columns);
    }
}
