package henge.query.aggregate;

import henge.query.plan.Accumulator;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ObjectVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/// AVG: a sum and a count.
final class Average implements Accumulator {
    private final Accumulator sum;
    private final Count count;
    private final Scratch scratch = new Scratch();

    Average(Accumulator sum, MemoryBudget budget) {
        this.sum = sum;
        this.count = new Count(budget);
    }

    @Override
    public void reserve(int groupCount) {
        sum.reserve(groupCount);
        count.reserve(groupCount);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        sum.add(groups, arguments);
        count.add(groups, arguments);
    }

    @Override
    public boolean addToFew(int present, int[] groups, Batch arguments) {
        // Wherever the sum can, the count can too.
        return sum.addToFew(present, groups, arguments) && count.addToFew(present, groups, arguments);
    }

    @Override
    public void addAll(int group, Batch arguments) {
        sum.addAll(group, arguments);
        count.addAll(group, arguments);
    }

    @Override
    public Batch states(int[] groups, int size) {
        return Batch.of(size, sum.results(groups, size), count.results(groups, size));
    }

    @Override
    public void merge(int[] groups, Batch states) {
        sum.merge(groups, states);
        count.merge(groups, Batch.of(states.size(), states.column(1)));
    }

    @Override
    public Vector results(int[] groups, int size) {
        FlatVector sums = (FlatVector) sum.results(groups, size);
        long[] counts = count.results(groups, size).values();
        if (sums instanceof DoubleVector doubles) return means(doubles, counts, scratch);
        @Nullable Object[] means = scratch.objects(size);
        for (int i = 0; i < size; i++) {
            means[i] = sums.get(i) instanceof BigDecimal total
                    ? total.divide(BigDecimal.valueOf(counts[i]), MathContext.DECIMAL128)
                    : null;
        }
        return new ObjectVector(means, sums.nulls(), size);
    }

    static DoubleVector means(DoubleVector sums, long[] counts, Scratch scratch) {
        double[] means = scratch.doubles(sums.size());
        for (int i = 0; i < sums.size(); i++) means[i] = sums.values()[i] / counts[i];
        return new DoubleVector(means, sums.nulls(), sums.size());
    }
}
