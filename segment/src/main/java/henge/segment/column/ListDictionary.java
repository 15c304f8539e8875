package henge.segment.column;

import henge.segment.simd.Runs;
import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.Scratch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/// The lists of a multi-value column, each as ids in the column's [ValueDictionary]. An empty one is null.
final class ListDictionary implements Dictionary {
    private final ValueDictionary values;
    private final Offsets offsets;
    private final PackedInts elements;

    ListDictionary(ValueDictionary values, Input in) {
        this.values = values;
        offsets = Offsets.read(in);
        elements = new PackedInts(in);
    }

    static void write(Output out, int[] offsets, int size, int[] valueIds) throws IOException {
        Offsets.write(out, offsets, size);
        PackedInts.write(out, valueIds, offsets[size]);
    }

    @Override
    public int size() {
        return offsets.size();
    }

    @Override
    public ListVector take(int[] ids, int count, Scratch scratch) {
        return read(Rows.of(ids, count), scratch);
    }

    @Override
    public boolean isStored() {
        return true;
    }

    ListVector read(Rows lists, Scratch scratch) {
        int count = lists.count();
        Offsets.Spans spans = offsets.spans(lists, scratch);
        int[] starts = spans.offsets();
        int[] ids = elements.read(spans.elements(scratch), scratch.child(1));
        return new ListVector(
                starts, new DictionaryVector(ids, values, starts[count]), empty(starts, count, scratch), count);
    }

    private static boolean @Nullable [] empty(int[] starts, int count, Scratch scratch) {
        boolean[] nulls = scratch.nulls(count);
        return Runs.repeats(starts, count, nulls) ? nulls : null;
    }
}
