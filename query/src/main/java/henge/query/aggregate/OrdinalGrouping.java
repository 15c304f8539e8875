package henge.query.aggregate;

import henge.query.plan.Accumulator;
import henge.query.plan.Plan;
import henge.segment.MemoryBudget;
import henge.segment.intern.Coder;
import henge.segment.intern.Interner;
import henge.segment.simd.Masks;
import henge.segment.vector.Batch;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// For one key that has table-wide ordinals: the ordinal is the group. Nothing is hashed, and since a group has the
/// same number on every thread, any range of them can be merged by itself.
final class OrdinalGrouping implements Grouping {
    /// Clearing and scanning so many places of the arrays costs about as much as hashing one row.
    private static final int ORDINALS_PER_ROW = 12;

    private static final int ORDINALS_PER_PART = 1 << 16;
    /// The arrays of all threads may take one part in so many of the query's memory.
    private static final int SHARE_OF_MEMORY = 3;

    private final Plan.Aggregate plan;
    private final Interner ordinals;
    private final List<Store> stores = Collections.synchronizedList(new ArrayList<>());

    OrdinalGrouping(Plan.Aggregate plan, Interner ordinals) {
        this.plan = plan;
        this.ordinals = ordinals;
    }

    static boolean pays(Plan.Aggregate plan, Interner ordinals, Aggregation.Context context, long memoryBytes) {
        long places = (long) ordinals.size() * context.threads();
        long bytesPerPlace = 1;
        for (Plan.Measure measure : plan.measures())
            bytesPerPlace +=
                    (long) Long.BYTES * measure.call().function().stateTypes().size();
        return places / ORDINALS_PER_ROW <= context.expectedRows()
                && places * bytesPerPlace <= memoryBytes / SHARE_OF_MEMORY;
    }

    @Override
    public Stage newStore(Measures measures, MemoryBudget budget) {
        Store store = new Store(measures, budget);
        stores.add(store);
        return store;
    }

    @Override
    public List<Part> finish() {
        stores.removeIf(store -> store.size == 0);
        int size = stores.stream().mapToInt(store -> store.size).max().orElse(0);
        for (Store store : stores) store.reserve(size);
        List<Part> parts = new ArrayList<>();
        for (int start = 0; start < size; start += ORDINALS_PER_PART) {
            int from = start;
            int to = Math.min(size, from + ORDINALS_PER_PART);
            parts.add(new Part(0, to - from, (_, _) -> new Range(from, to)));
        }
        return parts;
    }

    private final class Store implements Stage {
        private final Measures measures;

        private final Accumulator[] accumulators;
        private final Coder coder = Coder.adding(ordinals);
        private final UsedGroups used;
        private int size;

        Store(Measures measures, MemoryBudget budget) {
            this.measures = measures;

            accumulators = measures.newAccumulators(budget);
            used = new UsedGroups(measures, accumulators, budget);
        }

        @Override
        public void add(Batch keys, Batch payload, Payload kind) {
            int[] groups = coder.encode(keys.column(0));
            reserve(ordinals.size());
            used.add(groups, keys.size());
            measures.add(accumulators, groups, payload, kind);
        }

        void reserve(int groupCount) {
            if (groupCount <= size) return;
            size = groupCount;
            used.reserve(size);
            for (Accumulator accumulator : accumulators) accumulator.reserve(size);
        }

        /// Sets the bits of the ordinals that have had a row, of a batch of them.
        synchronized void markUsed(int from, int span, long[] words) {
            long[] own = used.bits(from, span);
            for (int i = 0; i < Math.ceilDiv(span, Long.SIZE); i++) words[i] |= own[i];
        }

        synchronized void mergeInto(Accumulator target, int measure, int[] groups, int count) {
            target.merge(Vectors.sequence(count), accumulators[measure].states(groups, count));
        }
    }

    /// The ordinals of a range that any thread has used. A measure is merged only for the groups that it is read for.
    private final class Range implements GroupTable {
        private final int[] members;
        private final Scratch scratch = new Scratch();
        private int size;

        Range(int from, int to) {
            members = new int[to - from + Long.SIZE];
            for (int first = from; first < to; first += Batch.ROWS) {
                int span = Math.min(Batch.ROWS, to - first);
                long[] words = new long[Math.ceilDiv(span, Long.SIZE)];
                for (Store store : stores) store.markUsed(first, span, words);
                for (int i = 0; i < words.length; i++)
                    size = Masks.appendRows(words[i], first + i * Long.SIZE, members, size);
            }
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public DictionaryVector key(int column, int[] groups, int count, Scratch into) {
            return new DictionaryVector(members, ordinals, size).take(groups, count, into);
        }

        @Override
        public Vector results(int measure, int[] groups, int count) {
            Accumulator merged =
                    plan.measures().get(measure).call().function().newAccumulator(MemoryBudget.unlimited());
            merged.reserve(count);
            int[] wanted = key(0, groups, count, scratch).ids();
            for (Store store : stores) store.mergeInto(merged, measure, wanted, count);
            return merged.results(Vectors.sequence(count), count);
        }
    }
}
