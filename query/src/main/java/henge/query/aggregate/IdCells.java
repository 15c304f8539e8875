package henge.query.aggregate;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import henge.query.plan.Accumulator;
import henge.segment.MemoryBudget;
import henge.segment.simd.Masks;
import henge.segment.vector.Batch;
import henge.segment.vector.ConstantVector;
import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import org.jspecify.annotations.Nullable;

/// Partial states in an array that is indexed by the keys' dictionary ids, so that a row costs no look-up at all.
final class IdCells {
    /// Each key's dictionary or constant, by which later batches are recognised.
    private final Dictionary[] sources;
    /// A copy of each constant key, which outlives its batch.
    private final @Nullable FlatVector[] constants;

    private final int[] sizes;
    private final int cellCount;
    private final Measures measures;
    private final Accumulator[] accumulators;
    private final UsedGroups usedCells;
    private final MemoryBudget budget;
    private final Scratch scratch;

    IdCells(Batch keys, int cellCount, Measures measures, MemoryBudget budget, Scratch scratch) {
        this.measures = measures;
        this.cellCount = cellCount;
        this.budget = budget;
        this.scratch = scratch;
        sources = new Dictionary[keys.width()];
        constants = new FlatVector[sources.length];
        sizes = new int[sources.length];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = requireNonNull(source(keys.column(i)));
            sizes[i] = keys.column(i) instanceof ConstantVector ? 1 : sources[i].size();
            if (keys.column(i) instanceof ConstantVector constant) constants[i] = Vectors.copyOfFirst(constant);
        }
        accumulators = measures.newAccumulators(budget);
        for (Accumulator accumulator : accumulators) accumulator.reserve(cellCount);
        usedCells = new UsedGroups(measures, accumulators, budget);
        usedCells.reserve(cellCount);
    }

    /// How many cells these keys need: the product of their dictionaries' sizes. Vast if one has no dictionary.
    static long countFor(Batch keys) {
        long cells = 1;
        for (int i = 0; i < keys.width(); i++) {
            Dictionary source = source(keys.column(i));
            if (source == null) return Long.MAX_VALUE;
            if (keys.column(i) instanceof DictionaryVector) cells = LongMath.saturatedMultiply(cells, source.size());
        }
        return cells;
    }

    private static @Nullable Dictionary source(Vector key) {
        return switch (key) {
            case ConstantVector constant -> constant.value();
            case DictionaryVector ids when !ids.dictionary().isBorrowed() -> ids.dictionary();
            default -> null;
        };
    }

    @SuppressWarnings("ReferenceEquality") // Dictionaries are told apart by identity.
    boolean fits(Batch keys) {
        for (int i = 0; i < sources.length; i++) {
            if (source(keys.column(i)) != sources[i] || (constants[i] == null && sources[i].size() > sizes[i]))
                return false;
        }
        return true;
    }

    void add(Batch keys, Batch payload, Stage.Payload kind) {
        int[] cells = cells(keys);
        usedCells.add(cells, keys.size());
        measures.add(accumulators, cells, payload, kind);
    }

    private int[] cells(Batch keys) {
        int count = keys.size();
        int[] cells = null;
        for (int key = 0; key < sources.length; key++) {
            if (!(keys.column(key) instanceof DictionaryVector vector)) continue;
            cells = cells == null ? vector.ids() : combine(cells, sizes[key], vector.ids(), count);
        }
        return cells == null ? Vectors.zeros(count) : cells;
    }

    private int[] combine(int[] high, int radix, int[] low, int count) {
        int[] cells = scratch.ints(count);
        for (int row = 0; row < count; row++) cells[row] = high[row] * radix + low[row];
        return cells;
    }

    /// Passes on the cells that were used, and gives their memory back.
    void flush(Stage next) {
        for (int from = 0; from < cellCount; from += Batch.ROWS) {
            int span = Math.min(Batch.ROWS, cellCount - from);
            int[] cells = scratch.ints(span);
            long[] words = usedCells.bits(from, span);
            int used = 0;
            for (int i = 0; i < span; i += Long.SIZE)
                used = Masks.appendRows(words[i / Long.SIZE], from + i, cells, used);
            if (used > 0) pass(cells, used, (int) ((long) cellCount * used / span), next);
        }
        budget.close();
    }

    private void pass(int[] cells, int count, int runLength, Stage next) {
        Batch keys = Batch.ofRun(count, runLength, keys(cells, count));
        next.add(keys, measures.states(accumulators, cells, count), Stage.Payload.STATES);
    }

    private Vector[] keys(int[] cells, int count) {
        Vector[] keys = new Vector[sources.length];
        int stride = 1;
        for (int key = keys.length - 1; key >= 0; stride *= sizes[key--]) {
            if (constants[key] instanceof FlatVector constant) {
                keys[key] = new ConstantVector(constant, count);
                continue;
            }
            int[] ids = sizes[key] == cellCount ? cells : scratch.child(key).ints(count);
            if (sizes[key] < cellCount) for (int i = 0; i < count; i++) ids[i] = cells[i] / stride % sizes[key];
            keys[key] = new DictionaryVector(ids, sources[key], count);
        }
        return keys;
    }
}
