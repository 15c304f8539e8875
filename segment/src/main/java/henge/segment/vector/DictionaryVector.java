package henge.segment.vector;

import org.jspecify.annotations.Nullable;

/// An id per row into a dictionary. A null row has the id of a null entry.
public record DictionaryVector(int[] ids, Dictionary dictionary, int size) implements Vector {
    @Override
    public DictionaryVector take(int[] rows, int count, Scratch scratch) {
        int[] taken = scratch.ints(count);
        if (Vectors.isRun(rows, count)) System.arraycopy(ids, rows[0], taken, 0, count);
        else for (int i = 0; i < count; i++) taken[i] = ids[rows[i]];
        return new DictionaryVector(taken, dictionary, count);
    }

    @Override
    public FlatVector flatten(Scratch scratch) {
        return dictionary.take(ids, size, scratch.child(0)).flatten(scratch.child(1));
    }

    @Override
    public @Nullable Object get(int row) {
        return dictionary.take(new int[] {ids[row]}, 1, new Scratch()).get(0);
    }
}
