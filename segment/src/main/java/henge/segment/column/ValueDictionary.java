package henge.segment.column;

import com.google.common.base.Suppliers;
import henge.segment.vector.Dictionary;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.ValueOrder;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.Supplier;

/// A column's distinct strings, sorted. Id 0 is null, whether or not a row has it.
public final class ValueDictionary implements Dictionary {
    private final TextStore text;
    private final Supplier<BitSet> bytesUsed;

    ValueDictionary(Input in) {
        text = new TextStore(in);
        bytesUsed = Suppliers.memoize(text::bytesUsed);
    }

    static void write(Output out, TextVector sorted) throws IOException {
        TextStore.write(out, sorted);
    }

    public TextStore text() {
        return text;
    }

    @Override
    public int size() {
        return text.size();
    }

    @Override
    public TextVector take(int[] ids, int count, Scratch scratch) {
        return text.read(Rows.of(ids, count), Vectors.equalTo(0, ids, count, scratch), scratch);
    }

    @Override
    public boolean isStored() {
        return true;
    }

    @Override
    public int nullId() {
        return 0;
    }

    /// Which bytes, unsigned, occur in any value. Do not write to it.
    public BitSet bytesUsed() {
        return bytesUsed.get();
    }

    /// The id of a row of `values`, which is not null. If it is absent, the complement (`~`) of the id it would have.
    public int search(TextVector values, int row, Scratch scratch) {
        int low = 1;
        int high = size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = ValueOrder.compareText(text.read(Rows.range(middle, 1), null, scratch), 0, values, row);
            if (order == 0) return middle;
            if (order < 0) low = middle + 1;
            else high = middle - 1;
        }
        return ~low;
    }
}
