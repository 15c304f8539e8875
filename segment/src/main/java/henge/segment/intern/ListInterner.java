package henge.segment.intern;

import henge.segment.MemoryBudget;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Vectors;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Interns lists in two levels: first the elements, then each list as the string of its elements' ordinals.
final class ListInterner extends Interner {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    final Interner elements;
    private final TextInterner lists;

    ListInterner(Interner elements, MemoryBudget budget) {
        super(budget);
        this.elements = elements;
        this.lists = new TextInterner(budget);
    }

    @Override
    void keepMaps() {
        super.keepMaps();
        elements.keepMaps();
    }

    @Override
    public synchronized int size() {
        return lists.size();
    }

    @Override
    void expect(int values) {
        lists.expect(values);
    }

    /// The form in which [#encode] takes lists.
    static TextVector spell(ListVector values, int[] elementOrdinals, Scratch scratch) {
        int elementCount = values.offsets()[values.size()];
        Vectors.checkBatchLength((long) elementCount * Integer.BYTES);
        byte[] bytes = scratch.bytes(elementCount * Integer.BYTES + Long.BYTES);
        for (int i = 0; i < elementCount; i++) INTS.set(bytes, i * Integer.BYTES, elementOrdinals[i]);
        int[] offsets = scratch.offsets(values.size());
        for (int row = 1; row <= values.size(); row++) offsets[row] = values.offsets()[row] * Integer.BYTES;
        return new TextVector(bytes, offsets, values.nulls(), values.size());
    }

    @Override
    void encode(FlatVector spelled, boolean add, int[] ordinals, Scratch scratch) {
        lists.encode(spelled, add, ordinals, scratch);
    }

    @Override
    public synchronized ListVector take(int[] ordinals, int count, Scratch scratch) {
        TextVector spelled = lists.take(ordinals, count, scratch.child(0));
        int[] offsets = scratch.offsets(count);
        for (int row = 1; row <= count; row++) offsets[row] = spelled.offsets()[row] / Integer.BYTES;
        int[] ids = scratch.ints(offsets[count]);
        for (int i = 0; i < offsets[count]; i++) ids[i] = (int) INTS.get(spelled.bytes(), i * Integer.BYTES);
        return new ListVector(offsets, new DictionaryVector(ids, elements, offsets[count]), spelled.nulls(), count);
    }
}
