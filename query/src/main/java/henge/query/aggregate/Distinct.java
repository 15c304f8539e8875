package henge.query.aggregate;

import henge.query.eval.Explosion;
import henge.query.plan.Accumulator;
import henge.segment.MemoryBudget;
import henge.segment.intern.Coder;
import henge.segment.intern.Interner;
import henge.segment.intern.NumberIds;
import henge.segment.vector.Batch;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import org.jspecify.annotations.Nullable;

/// An aggregate over each group's distinct values. Values become ordinals, and a group's state is its set of those.
/// A count is the set's size. Any other function is given each value the first time that its group meets it.
final class Distinct implements Accumulator {
    private final Interner values;
    private final Coder coder;
    private final @Nullable Accumulator function;
    private final OrdinalSets sets;
    private final Explosion explosion;
    private final NumberIds numberIds = new NumberIds();
    private final Scratch scratch = new Scratch();

    /// @param function null to count the values that are not null
    Distinct(Type type, Interner values, @Nullable Accumulator function, MemoryBudget budget) {
        this.values = values;
        this.coder = Coder.adding(values);
        this.function = function;
        this.sets = new OrdinalSets(budget);
        this.explosion = new Explosion(Type.array(type));
    }

    @Override
    public void reserve(int groupCount) {
        sets.reserve(groupCount);
        if (function != null) function.reserve(groupCount);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        int size = arguments.size();
        int[] ordinals = encode(arguments);
        int limit = values.size() + 1;
        if (function == null) {
            sets.addEach(groups, ordinals, size, limit);
            return;
        }
        int[] newGroups = scratch.child(0).ints(size);
        int[] newOrdinals = scratch.child(1).ints(size);
        int count = 0;
        for (int row = 0; row < size; row++) {
            newGroups[count] = groups[row];
            newOrdinals[count] = ordinals[row];
            // Shifted by one, so that null is a member too.
            if (sets.add(groups[row], ordinals[row] + 1, limit)) count++;
        }
        function.add(newGroups, Batch.of(count, new DictionaryVector(newOrdinals, values, count)));
    }

    @Override
    public void addAll(int group, Batch arguments) {
        if (function != null) Accumulator.super.addAll(group, arguments);
        else sets.addAll(group, encode(arguments), 0, arguments.size(), values.size() + 1);
    }

    private int[] encode(Batch arguments) {
        return coder.encode(numberIds.of(arguments.column(0)));
    }

    @Override
    public Batch states(int[] groups, int count) {
        int[] offsets = scratch.offsets(count);
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += sets.size(groups[i]);
            offsets[i + 1] = (int) total;
        }
        Vectors.checkBatchLength(total * Integer.BYTES);
        int[] ordinals = scratch.ints(offsets[count]);
        for (int i = 0; i < count; i++) sets.copy(groups[i], ordinals, offsets[i]);
        if (function != null) for (int at = 0; at < offsets[count]; at++) ordinals[at]--;
        return Batch.of(
                count, new ListVector(offsets, new DictionaryVector(ordinals, values, offsets[count]), null, count));
    }

    @Override
    public void merge(int[] groups, Batch states) {
        ListVector lists = (ListVector) states.column(0).flatten(scratch.child(2));
        if (function == null) {
            int[] ordinals = coder.encode(lists.elements());
            int limit = values.size() + 1;
            for (int row = 0; row < lists.size(); row++) {
                sets.addAll(groups[row], ordinals, lists.offsets()[row], lists.offsets()[row + 1], limit);
            }
            return;
        }
        Vector members = explosion.explode(lists);
        int[] memberGroups = scratch.child(3).ints(members.size());
        for (int at = 0; at < members.size(); at++)
            memberGroups[at] = groups[explosion.parents()[at]];
        add(memberGroups, Batch.of(members.size(), members));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Ordinals mean the same only if one interner gave them.
    public void absorb(int[] groups, Accumulator other, int[] theirs, int count) {
        if (function == null && other instanceof Distinct alike && alike.values == values) {
            for (int i = 0; i < count; i++) sets.addAll(groups[i], alike.sets, theirs[i], values.size() + 1);
        } else {
            Accumulator.super.absorb(groups, other, theirs, count);
        }
    }

    @Override
    public Vector results(int[] groups, int count) {
        if (function != null) return function.results(groups, count);
        long[] sizes = scratch.longs(count);
        for (int i = 0; i < count; i++) sizes[i] = sets.size(groups[i]);
        return new LongVector(sizes, null, count);
    }
}
