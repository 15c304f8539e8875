package henge.query.aggregate;

import henge.query.plan.Accumulator;
import henge.query.plan.AggregateFunction;
import henge.segment.MemoryBudget;
import henge.segment.simd.FewGroups;
import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Speeds up an accumulator while it has few groups.
///
/// Two neighbouring rows then often have the same group, and the second must wait for the first's sum to be stored
/// and loaded again. Giving each group several lanes, which rows take in turn, lets the additions overlap. The lanes
/// are merged before anything is read.
final class Laned implements Accumulator {
    private static final int LANES = 8;
    private static final int MAX_GROUPS = 512;
    private static final int SAMPLE_ROWS = 64;
    private static final int MIN_ROWS = 1024;
    private static final int[] LANE_OF_ROW =
            IntStream.range(0, 8 * Batch.ROWS).map(row -> row % LANES).toArray();

    private final AggregateFunction function;
    private final MemoryBudget budget;
    private final Accumulator merged;
    private final Scratch scratch = new Scratch();
    private @Nullable Lanes lanes;
    private int groupCount;

    private record Lanes(Accumulator states, MemoryBudget budget) {}

    Laned(AggregateFunction function, MemoryBudget budget) {
        this.function = function;
        this.budget = budget;
        this.merged = function.newAccumulator(budget);
    }

    @Override
    public void reserve(int count) {
        if (count > MAX_GROUPS) mergeLanes();
        groupCount = Math.max(groupCount, count);
        merged.reserve(count);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        int present = groupCount <= FewGroups.LIMIT && arguments.size() >= MIN_ROWS
                ? FewGroups.present(groups, arguments.size())
                : 0;
        if (present != 0 && merged.addToFew(present, groups, arguments)) return;
        if (pays(groups, arguments.size())) lanes().add(spread(groups, arguments.size()), arguments);
        else merged.add(groups, arguments);
    }

    @Override
    public void addAll(int group, Batch arguments) {
        merged.addAll(group, arguments);
    }

    @Override
    public void merge(int[] groups, Batch states) {
        if (pays(groups, states.size())) lanes().merge(spread(groups, states.size()), states);
        else merged.merge(groups, states);
    }

    @Override
    public Batch states(int[] groups, int count) {
        mergeLanes();
        return merged.states(groups, count);
    }

    @Override
    public Vector results(int[] groups, int count) {
        mergeLanes();
        return merged.results(groups, count);
    }

    private boolean pays(int[] groups, int rows) {
        if (groupCount > MAX_GROUPS || rows < MIN_ROWS || rows > LANE_OF_ROW.length) return false;
        int repeats = 0;
        for (int row = 0; row < SAMPLE_ROWS; row++) repeats += groups[row] == groups[row + 1] ? 1 : 0;
        return repeats >= SAMPLE_ROWS / LANES;
    }

    private Accumulator lanes() {
        if (lanes == null) {
            MemoryBudget share = budget.child(Long.MAX_VALUE);
            lanes = new Lanes(function.newAccumulator(share), share);
        }
        lanes.states().reserve(groupCount * LANES);
        return lanes.states();
    }

    private int[] spread(int[] groups, int count) {
        int[] slots = scratch.ints(count);
        for (int row = 0; row < count; row++) slots[row] = groups[row] * LANES + LANE_OF_ROW[row];
        return slots;
    }

    private void mergeLanes() {
        if (lanes == null) return;
        int slots = groupCount * LANES;
        int[] groups = scratch.ints(slots);
        for (int slot = 0; slot < slots; slot++) groups[slot] = slot / LANES;
        lanes.states().reserve(slots);
        merged.merge(groups, lanes.states().states(Vectors.sequence(slots), slots));
        lanes.budget().close();
        lanes = null;
    }
}
