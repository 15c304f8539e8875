package henge.segment.column;

import com.google.common.base.Suppliers;
import henge.segment.MemoryBudget;
import henge.segment.vector.Dictionary;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextBuilder;
import henge.segment.vector.TextVector;
import henge.segment.vector.ValueOrder;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// A column's distinct strings, sorted. Id 0 is null, whether or not a row has it.
public final class ValueDictionary implements Dictionary {
    private static final int BLOCK_ENTRIES = 32;

    private final TextStore text;
    /// The first entry of each block, on the heap, so that a search touches the file in one place only.
    private final Supplier<TextVector> fences = Suppliers.memoize(this::readFences);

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
        int block = search(fences.get(), values, row);
        int first = 1 + BLOCK_ENTRIES * (block >= 0 ? block : ~block - 1);
        if (first < 1) return ~1;
        TextVector entries = text.read(Rows.range(first, Math.min(BLOCK_ENTRIES, size() - first)), null, scratch);
        int at = search(entries, values, row);
        return at >= 0 ? first + at : ~(first + ~at);
    }

    private TextVector readFences() {
        int[] ids = IntStream.iterate(1, id -> id < size(), id -> id + BLOCK_ENTRIES)
                .toArray();
        TextBuilder exact = new TextBuilder(MemoryBudget.unlimited());
        exact.appendAll(take(ids, ids.length, new Scratch()));
        return exact.build();
    }

    private static int search(TextVector sorted, TextVector values, int row) {
        int at = Sorted.firstAtLeast(0, sorted.size(), 0, entry -> ValueOrder.compareText(sorted, entry, values, row));
        return at < sorted.size() && ValueOrder.compareText(sorted, at, values, row) == 0 ? at : ~at;
    }
}
