package henge.query.aggregate;

import henge.query.plan.Accumulator;
import henge.segment.MemoryBudget;
import henge.segment.simd.FewGroups;
import henge.segment.simd.Masks;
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
        if (nulls == null) {
            for (int row = 0; row < size; row++) totals[groups[row]]++;
        } else {
            int[] rows = scratch.ints(size);
            for (int i = 0, count = Masks.unflagged(nulls, size, rows); i < count; i++) totals[groups[rows[i]]]++;
        }
    }

    @Override
    public boolean addToFew(int present, int[] groups, Batch arguments) {
        if (nulls(arguments) != null) return false;
        for (int left = present; left != 0; left &= left - 1) {
            int group = Integer.numberOfTrailingZeros(left);
            counts[group] += FewGroups.count(group, groups, arguments.size());
        }
        return true;
    }

    @Override
    public void addAll(int group, Batch arguments) {
        int size = arguments.size();
        boolean[] nulls = nulls(arguments);
        counts[group] += nulls == null ? size : Masks.unflagged(nulls, size, scratch.ints(size));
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
