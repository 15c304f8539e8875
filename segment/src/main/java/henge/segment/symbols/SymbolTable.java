package henge.segment.symbols;

import static com.google.common.base.Preconditions.checkArgument;

import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Vectors;
import henge.segment.vector.Words;
import java.util.BitSet;

/// What each code stands for.
public final class SymbolTable {
    public static final int CODES = 256;

    /// So many codes are decoded at a time, which keeps the buffers in the processor's cache.
    private static final int STRETCH = 2048;

    /// The bytes of each symbol, the first lowest, and zeros above.
    private final long[] symbols;

    private final int[] lengths;

    /// @param symbols one for each code
    /// @param lengths 0 for a code that is not used
    public SymbolTable(long[] symbols, int[] lengths) {
        checkArgument(symbols.length == CODES && lengths.length == CODES);
        this.symbols = symbols;
        this.lengths = lengths;
    }

    public long symbol(int code) {
        return symbols[code];
    }

    public int length(int code) {
        return lengths[code];
    }

    /// Which bytes, unsigned, occur in any symbol.
    public BitSet bytesUsed() {
        BitSet used = new BitSet();
        for (int code = 0; code < CODES; code++) if (lengths[code] == 1) used.set((int) symbols[code]);
        return used;
    }

    /// The strings that rows of codes stand for.
    ///
    /// One loop runs over the codes of all rows, noting where each ends, so that no branch depends on a row's
    /// length.
    public TextVector decode(TextVector coded, Scratch scratch) {
        int[] codeOffsets = coded.offsets();
        int codeCount = codeOffsets[coded.size()];
        int[] offsets = scratch.offsets(coded.size());
        int[] ends = scratch.ints(Math.min(codeCount, STRETCH) + 1);
        ends[0] = 0;
        byte[] text = scratch.bytes(0);
        int row = 0;
        for (int from = 0; row < coded.size(); from += STRETCH) {
            int count = Math.min(STRETCH, codeCount - from);
            Vectors.checkBatchLength(ends[0] + (long) count * Long.BYTES);
            text = scratch.bytes(ends[0] + count * Long.BYTES);
            decode(coded.bytes(), from, count, text, ends);
            for (; row < coded.size() && codeOffsets[row + 1] <= from + count; row++) {
                offsets[row + 1] = ends[codeOffsets[row + 1] - from];
            }
            ends[0] = ends[count];
        }
        return new TextVector(text, offsets, coded.nulls(), coded.size());
    }

    private void decode(byte[] codes, int from, int count, byte[] text, int[] ends) {
        long[] words = symbols;
        int[] sizes = lengths;
        int end = ends[0];
        for (int i = 0; i < count; i++) {
            int code = codes[from + i] & 0xFF;
            Words.set(text, end, words[code]);
            end += sizes[code];
            ends[i + 1] = end;
        }
    }
}
