package henge.segment.column;

import com.google.common.hash.Hashing;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import java.io.IOException;

/// Near-unique strings, such as ids and URLs, in row order. A dictionary would save nothing and cost a sort. In place
/// of an index it has a Bloom filter, so that a search for one value passes over nearly every segment that lacks it.
public final class FlatTextColumn implements StoredColumn {
    private static final int ROWS_PER_FILTER_WORD = 8;
    private static final int FILTER_BITS_PER_VALUE = 5;

    private final Type type;
    private final PackedInts nulls;
    private final TextStore text;
    private final PackedInts filter;

    FlatTextColumn(Type type, Input in) {
        this.type = type;
        nulls = new PackedInts(in);
        text = new TextStore(in);
        filter = new PackedInts(in);
    }

    static void write(Output out, TextVector values, boolean filtered) throws IOException {
        PackedInts.writeNulls(out, values);
        TextStore.write(out, values);
        long[] words = new long[filtered ? Math.ceilDiv(values.size(), ROWS_PER_FILTER_WORD) : 0];
        for (int row = 0; filtered && row < values.size(); row++) {
            long hash = hash(values, row);
            words[word(hash, words.length)] |= bits(hash);
        }
        PackedInts.write(out, words, words.length);
    }

    @Override
    public Type type() {
        return type;
    }

    public TextStore text() {
        return text;
    }

    /// False only if no row holds that row of `values`.
    public boolean mayContain(TextVector values, int row) {
        if (filter.size() == 0) return true;
        long hash = hash(values, row);
        return (bits(hash) & ~filter.get(word(hash, filter.size()))) == 0;
    }

    @Override
    public Vector read(Rows rows, Scratch scratch) {
        return text.read(rows, nulls.readNulls(rows, scratch.child(1)), scratch);
    }

    private static long hash(TextVector values, int row) {
        return Hashing.farmHashFingerprint64()
                .hashBytes(values.bytes(), values.offsets()[row], values.length(row))
                .asLong();
    }

    private static int word(long hash, int words) {
        return (int) (((hash >>> 32) * words) >>> 32);
    }

    private static long bits(long hash) {
        long bits = 0;
        for (int i = 0; i < FILTER_BITS_PER_VALUE; i++) bits |= 1L << (hash >>> (6 * i));
        return bits;
    }
}
