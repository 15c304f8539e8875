package henge.segment.intern;

import henge.segment.MemoryBudget;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.ValueOrder;
import henge.segment.vector.Vectors;

/// Interns longs, or doubles by their sortable bits.
final class NumberInterner extends Interner {
    private final boolean doubles;
    private final LongTable table;

    NumberInterner(boolean doubles, MemoryBudget budget) {
        super(budget);
        this.doubles = doubles;
        this.table = new LongTable(budget);
    }

    @Override
    public synchronized int size() {
        return table.size() + 1;
    }

    @Override
    void encode(FlatVector values, boolean add, int[] ordinals, Scratch scratch) {
        boolean[] nulls = values.nulls();
        int size = values.size();
        long[] keys = ValueOrder.sortable(values, scratch);
        if (add && nulls == null) {
            table.add(keys, size, ordinals);
            for (int row = 0; row < size; row++) ordinals[row]++;
            return;
        }
        table.prefetch(keys, size, ordinals);
        for (int row = 0; row < size; row++)
            ordinals[row] = nulls != null && nulls[row] ? NULL : encode(keys[row], add);
    }

    @Override
    void expect(int values) {
        table.expect(values);
    }

    private int encode(long key, boolean add) {
        if (add) return table.add(key) + 1;
        int number = table.find(key);
        return number == LongTable.ABSENT ? ABSENT : number + 1;
    }

    @Override
    public synchronized FlatVector take(int[] ordinals, int count, Scratch scratch) {
        long[] keys = table.keys();
        long[] longs = scratch.longs(count);
        for (int i = 0; i < count; i++) longs[i] = ordinals[i] == NULL ? 0 : keys[ordinals[i] - 1];
        boolean[] nulls = Vectors.equalTo(NULL, ordinals, count, scratch);
        if (!doubles) return new LongVector(longs, nulls, count);
        double[] values = scratch.doubles(count);
        for (int i = 0; i < count; i++) values[i] = ValueOrder.fromSortable(longs[i]);
        return new DoubleVector(values, nulls, count);
    }
}
