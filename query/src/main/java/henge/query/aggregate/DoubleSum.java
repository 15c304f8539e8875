package henge.query.aggregate;

import henge.segment.MemoryBudget;
import henge.segment.simd.FewGroups;
import henge.segment.simd.Masks;
import henge.segment.simd.Numeric;
import henge.segment.vector.Batch;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import java.util.Arrays;

/// SUM of doubles, or of longs as doubles. A group starts at -0.0, which no addition here gives, so that it needs no
/// flag to tell that it has seen no value.
final class DoubleSum implements SelfMerging {
    private static final double NO_VALUE = -0.0;

    private final MemoryBudget budget;
    private final Scratch scratch = new Scratch();
    private double[] sums = {};

    DoubleSum(MemoryBudget budget) {
        this.budget = budget;
    }

    @Override
    public void reserve(int groupCount) {
        int before = sums.length;
        sums = budget.grow(sums, groupCount);
        Arrays.fill(sums, before, sums.length, NO_VALUE);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        DoubleVector input = doubles(arguments);
        double[] totals = sums;
        double[] values = input.values();
        boolean[] nulls = input.nulls();
        if (nulls == null) {
            for (int row = 0; row < input.size(); row++) totals[groups[row]] += values[row] + 0.0;
        } else {
            int[] rows = scratch.ints(input.size());
            for (int i = 0, count = Masks.unflagged(nulls, input.size(), rows); i < count; i++)
                totals[groups[rows[i]]] += values[rows[i]] + 0.0;
        }
    }

    @Override
    public boolean addToFew(int present, int[] groups, Batch arguments) {
        if (!(arguments.column(0) instanceof DoubleVector input) || input.nulls() != null) return false;
        for (int left = present; left != 0; left &= left - 1) {
            int group = Integer.numberOfTrailingZeros(left);
            sums[group] += FewGroups.sum(group, groups, input.values(), input.size());
        }
        return true;
    }

    @Override
    public void addAll(int group, Batch arguments) {
        DoubleVector input = doubles(arguments);
        if (input.nulls() == null && input.size() > 0) sums[group] += Numeric.sum(input.values(), input.size());
        else
            for (int row = 0; row < input.size(); row++)
                if (!input.isNull(row)) sums[group] += input.values()[row] + 0.0;
    }

    private DoubleVector doubles(Batch arguments) {
        FlatVector input = arguments.column(0).flatten(scratch.child(0));
        if (input instanceof DoubleVector doubles) return doubles;
        long[] longs = ((LongVector) input).values();
        double[] values = scratch.child(1).doubles(input.size());
        for (int row = 0, size = input.size(); row < size; row++) values[row] = (double) longs[row];
        return new DoubleVector(values, input.nulls(), input.size());
    }

    @Override
    public Vector results(int[] groups, int count) {
        double[] values = new DoubleVector(sums, null, sums.length)
                .take(groups, count, scratch)
                .values();
        boolean[] nulls = scratch.nulls(count);
        return new DoubleVector(values, Masks.identicalTo(NO_VALUE, values, count, nulls) ? nulls : null, count);
    }
}
