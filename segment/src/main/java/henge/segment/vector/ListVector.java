package henge.segment.vector;

import henge.segment.simd.Runs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Arrays and multi-value cells: row `i` holds `elements` from `offsets[i]` up to `offsets[i + 1]`. The first offset
/// is 0, and a null row has no elements.
public record ListVector(int[] offsets, Vector elements, boolean @Nullable [] nulls, int size) implements FlatVector {

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    @Override
    public ListVector take(int[] rows, int count, Scratch scratch) {
        int[] starts = Vectors.takeOffsets(offsets, rows, count, scratch);
        int[] sources = scratch.child(1).ints(count);
        for (int i = 0; i < count; i++) sources[i] = offsets[rows[i]];
        int[] positions = scratch.ints(starts[count] + Runs.FILL_OVERRUN);
        Runs.fillSequences(starts, sources, count, positions);
        Vector taken = elements.take(positions, starts[count], scratch.child(0));
        return new ListVector(starts, taken, Vectors.takeNulls(nulls, rows, count, scratch), count);
    }

    @Override
    public @Nullable List<@Nullable Object> get(int row) {
        if (isNull(row)) return null;
        List<@Nullable Object> list = new ArrayList<>(length(row));
        for (int at = offsets[row]; at < offsets[row + 1]; at++) list.add(elements.get(at));
        return list;
    }
}
