package henge.segment.symbols;

import henge.segment.vector.TextVector;
import henge.segment.vector.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.IntStream;

/// Finds the strings that may contain some bytes, without decoding any.
///
/// It is an automaton whose state is how many of the bytes have just been seen, and which takes a whole symbol in one
/// step. A code's moves from all states fit one long, so a step is a shift of that by the state, and costs a cycle.
public final class CodeSearch {
    private static final int BITS_PER_STATE = 6;
    private static final int STATE_MASK = (1 << BITS_PER_STATE) - 1;
    /// Of a longer needle only so many bytes are looked for.
    private static final int MAX_BYTES = Long.SIZE / BITS_PER_STATE - 1;
    /// Whether the bytes were found is asked only after so many codes.
    private static final int STRIDE = 2 * Long.BYTES;

    private final long[] moves = new long[SymbolTable.CODES];
    private final int found;

    /// @param needle at least one byte
    public CodeSearch(SymbolTable table, byte[] needle) {
        byte[] wanted = rarestPart(table, needle);
        found = wanted.length * BITS_PER_STATE;
        long[] byteMoves = byteMoves(wanted);
        for (int code = 0; code < moves.length; code++) {
            for (int from = 0; from <= found; from += BITS_PER_STATE) {
                long state = from;
                for (int i = 0; i < table.length(code); i++)
                    state = byteMoves[(int) (table.symbol(code) >>> (Byte.SIZE * i)) & 0xFF] >>> state;
                moves[code] |= (state & STATE_MASK) << from;
            }
        }
    }

    /// The part with the fewest pairs of bytes that are common enough to be in a symbol.
    private static byte[] rarestPart(SymbolTable table, byte[] needle) {
        if (needle.length <= MAX_BYTES) return needle;
        BitSet common = new BitSet();
        for (int code = 0; code < SymbolTable.CODES; code++) {
            for (int i = 1; i < table.length(code); i++)
                common.set((int) (table.symbol(code) >>> (Byte.SIZE * (i - 1))) & 0xFFFF);
        }
        int best = Collections.min(
                IntStream.rangeClosed(0, needle.length - MAX_BYTES)
                        .boxed()
                        .toList()
                        .reversed(),
                Comparator.comparingLong(from -> IntStream.range(from, from + MAX_BYTES - 1)
                        .filter(at -> common.get((int) Words.get(needle, at, 2)))
                        .count()));
        return Arrays.copyOfRange(needle, best, best + MAX_BYTES);
    }

    /// The automaton of Knuth, Morris and Pratt, whose last state is never left.
    private static long[] byteMoves(byte[] wanted) {
        long[] moves = new long[1 << Byte.SIZE];
        int last = wanted.length * BITS_PER_STATE;
        for (int seen = 0, fallback = 0; seen < wanted.length; seen++) {
            int state = seen * BITS_PER_STATE;
            int next = wanted[seen] & 0xFF;
            int nextFallback = (int) (moves[next] >>> fallback) & STATE_MASK;
            for (int value = 0; value < moves.length; value++) {
                long target = value == next ? state + BITS_PER_STATE : moves[value] >>> fallback & STATE_MASK;
                moves[value] |= target << state;
            }
            fallback = nextFallback;
        }
        for (int value = 0; value < moves.length; value++) moves[value] |= (long) last << last;
        return moves;
    }

    /// Lists the rows of `coded` that may contain the needle, and returns how many there are. One search runs through
    /// all rows, so a row may be listed for bytes that began in the one before.
    public int select(TextVector coded, int[] rows) {
        int[] offsets = coded.offsets();
        int count = 0;
        for (int row = 0; row < coded.size(); row++) {
            int hit = find(coded.bytes(), offsets[row], offsets[coded.size()]);
            if (hit < 0) break;
            while (offsets[row + 1] <= hit) row++;
            rows[count++] = row;
        }
        return count;
    }

    /// The code in which the bytes first end, or -1.
    private int find(byte[] codes, int from, int to) {
        long[] table = moves;
        long state = 0;
        int at = from;
        for (; at + STRIDE <= to; at += STRIDE) {
            long later = state;
            later = step(table, Words.get(codes, at), later);
            later = step(table, Words.get(codes, at + Long.BYTES), later);
            if ((later & STATE_MASK) == found) break;
            state = later;
        }
        for (; at < to; at++) {
            state = table[codes[at] & 0xFF] >>> state;
            if ((state & STATE_MASK) == found) return at;
        }
        return -1;
    }

    /// Written out, since the compiler unrolls a loop only if it was hot when it looked.
    private static long step(long[] table, long eightCodes, long state) {
        return stepFour(table, (int) (eightCodes >>> Integer.SIZE), stepFour(table, (int) eightCodes, state));
    }

    private static long stepFour(long[] table, int codes, long state) {
        return table[codes >>> 24]
                >>> (table[codes >>> 16 & 0xFF] >>> (table[codes >>> 8 & 0xFF] >>> (table[codes & 0xFF] >>> state)));
    }
}
