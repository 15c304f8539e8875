package henge.segment.vector;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// UTF-8 text, end to end: row `i` is `bytes[offsets[i]]` up to `bytes[offsets[i + 1]]`. The first offset is 0.
public record TextVector(byte[] bytes, int[] offsets, boolean @Nullable [] nulls, int size) implements FlatVector {
    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    @Override
    public TextVector take(int[] rows, int count, Scratch scratch) {
        int[] starts = Vectors.takeOffsets(offsets, rows, count, scratch);
        byte[] taken = scratch.bytes(starts[count]);
        if (Vectors.isRun(rows, count)) {
            System.arraycopy(bytes, offsets[rows[0]], taken, 0, starts[count]);
        } else {
            for (int i = 0; i < count; i++)
                Words.copy(bytes, offsets[rows[i]], taken, starts[i], starts[i + 1] - starts[i]);
        }
        return new TextVector(taken, starts, Vectors.takeNulls(nulls, rows, count, scratch), count);
    }

    @Override
    public @Nullable String get(int row) {
        return isNull(row) ? null : new String(bytes, offsets[row], length(row), StandardCharsets.UTF_8);
    }
}
