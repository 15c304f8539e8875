package henge.query.aggregate;

import henge.query.plan.Accumulator;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;
import org.jspecify.annotations.Nullable;

/// Counts rows or, given an argument, the rows where it is not null.
final class Count implements Accumulator {
    private final MemoryBudget budget;
    private final Scratch scratch = new Scratch();
    private long[] counts = {};

    Count(MemoryBudget budget) {
        this.budget = budget;
    }

    @Override
    public void reserve(int groupCount) {
        counts = budget.grow(counts, groupCount);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        long[] totals = counts;
        int size = arguments.size();
        boolean[] nulls = nulls(arguments);
        if (nulls == null) for (int row = 0; row < size; row++) totals[groups[row]]++;
        else for (int row = 0; row < size; row++) totals[groups[row]] += nulls[row] ? 0 : 1;
    }

    @Override
    public void addAll(int group, Batch arguments) {
        int count = arguments.size();
        boolean[] nulls = nulls(arguments);
        if (nulls != null) for (int row = 0; row < arguments.size(); row++) count -= nulls[row] ? 1 : 0;
        counts[group] += count;
    }

    private boolean @Nullable [] nulls(Batch arguments) {
        return arguments.width() == 0 ? null : Vectors.nulls(arguments.column(0), scratch.child(0));
    }

    @Override
    public Batch states(int[] groups, int count) {
        return Batch.of(count, results(groups, count));
    }

    @Override
    public void merge(int[] groups, Batch states) {
        long[] totals = counts;
        long[] partial = ((LongVector) states.column(0).flatten(scratch.child(0))).values();
        for (int row = 0, size = states.size(); row < size; row++) totals[groups[row]] += partial[row];
    }

    @Override
    public LongVector results(int[] groups, int count) {
        return new LongVector(counts, null, counts.length).take(groups, count, scratch);
    }
}
