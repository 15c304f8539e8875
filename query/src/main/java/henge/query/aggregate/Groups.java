package henge.query.aggregate;

import static java.util.Objects.requireNonNull;

import henge.query.plan.Accumulator;
import henge.segment.MemoryBudget;
import henge.segment.intern.Interner;
import henge.segment.intern.KeyTable;
import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import henge.segment.vector.Selection;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Groups and their states, in a hash table. Without keys there is one group, from the start.
final class Groups implements Stage, GroupTable {
    private final @Nullable KeyTable keys;
    private final KeyTable.@Nullable Cursor cursor;
    private final int keyCount;
    private final Measures measures;
    private final Accumulator[] accumulators;
    private final Selection firstRow = new Selection();
    private final Scratch scratch = new Scratch();

    Groups(List<Interner> interners, Measures measures, Accumulator[] accumulators, MemoryBudget budget) {
        this.keys = interners.isEmpty() ? null : new KeyTable(interners, budget);
        this.cursor = keys == null ? null : keys.adding();
        this.keyCount = interners.size();
        this.measures = measures;
        this.accumulators = accumulators;
        reserve(size());
    }

    /// Makes room for about so many groups.
    void expect(int groups) {
        requireNonNull(keys).expect(groups);
        reserve(groups);
    }

    @Override
    public void add(Batch keyValues, Batch payload, Payload kind) {
        measures.add(accumulators, find(keyValues), payload, kind);
    }

    @Override
    public void addToOneGroup(Batch keyValues, Batch rows) {
        measures.addAll(accumulators, find(firstRow.of(keyValues, Vectors.zeros(1), 1))[0], rows);
    }

    @Override
    public int size() {
        return keys == null ? 1 : keys.size();
    }

    boolean isDirect() {
        return keys != null && keys.isDirect();
    }

    /// The group of each row of keys. New ones are made.
    private int[] find(Batch keyValues) {
        if (cursor == null) return Vectors.zeros(keyValues.size());
        int[] groups = cursor.numbers(keyValues);
        reserve(size());
        return groups;
    }

    private void reserve(int groupCount) {
        for (Accumulator accumulator : accumulators) accumulator.reserve(groupCount);
    }

    /// Merges all of these groups into others.
    ///
    /// @param keyColumns which of these keys the others have
    void mergeInto(Groups target, List<Integer> keyColumns, Runnable checkpoint) {
        forEachBatch(keyColumns, checkpoint, (keyValues, groups) -> {
            int[] targets = target.find(keyValues);
            for (int i = 0; i < accumulators.length; i++) {
                target.accumulators[i].absorb(targets, accumulators[i], groups, keyValues.size());
            }
        });
    }

    /// Gives all groups to a stage. Their states must be small.
    void passTo(Stage next, Runnable checkpoint) {
        forEachBatch(
                IntStream.range(0, keyCount).boxed().toList(),
                checkpoint,
                (keyValues, groups) ->
                        next.add(keyValues, measures.states(accumulators, groups, keyValues.size()), Payload.STATES));
    }

    private void forEachBatch(List<Integer> keyColumns, Runnable checkpoint, BiConsumer<Batch, int[]> action) {
        for (int from = 0; from < size(); from += Batch.ROWS) {
            checkpoint.run();
            int count = Math.min(Batch.ROWS, size() - from);
            int[] groups = Vectors.sequence(from, count, scratch);
            Vector[] keyValues = new Vector[keyColumns.size()];
            Arrays.setAll(keyValues, i -> key(keyColumns.get(i), groups, count, scratch.child(i)));
            action.accept(Batch.of(count, keyValues), groups);
        }
    }

    @Override
    public Vector key(int column, int[] groups, int count, Scratch into) {
        return requireNonNull(keys).key(column, groups, count, into);
    }

    @Override
    public Vector results(int measure, int[] groups, int count) {
        return accumulators[measure].results(groups, count);
    }
}
