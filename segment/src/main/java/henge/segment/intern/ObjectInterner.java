package henge.segment.intern;

import henge.segment.MemoryBudget;
import henge.segment.vector.DecimalBuilder;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import java.util.Map;
import java.util.TreeMap;

/// Interns objects by their order, under which the decimals 1.0 and 1.00 are one value.
final class ObjectInterner extends Interner {
    private static final int BYTES_PER_ENTRY = 56;

    private final Map<Object, Integer> ordinalsByValue = new TreeMap<>();
    private final DecimalBuilder values;

    ObjectInterner(MemoryBudget budget) {
        super(budget);
        values = new DecimalBuilder(budget);
        values.appendNull();
    }

    @Override
    public synchronized int size() {
        return values.size();
    }

    @Override
    void encode(FlatVector vector, boolean add, int[] ordinals, Scratch scratch) {
        for (int row = 0; row < vector.size(); row++) {
            Object value = vector.get(row);
            if (value == null) ordinals[row] = NULL;
            else if (add) ordinals[row] = ordinalsByValue.computeIfAbsent(value, this::append);
            else ordinals[row] = ordinalsByValue.getOrDefault(value, ABSENT);
        }
    }

    private int append(Object value) {
        budget.reserve(BYTES_PER_ENTRY);
        values.append(value);
        return values.size() - 1;
    }

    @Override
    public synchronized FlatVector take(int[] ordinals, int count, Scratch scratch) {
        return values.build().take(ordinals, count, scratch);
    }
}
