package henge.segment.symbols;

import henge.segment.vector.TextVector;
import henge.segment.vector.Words;
import java.util.Arrays;

/// Turns strings into codes, taking at each place the longest symbol that two look-ups find.
final class Encoder {
    /// Symbols of three bytes or more are found by a hash of their first three, and only one fits a slot.
    static final int SLOTS = 1 << 11;

    private static final int PAIRS = 1 << 16;
    private static final int CODE_MASK = 0xFF;

    private final SymbolTable table;
    /// A *match* is a code, with its symbol's length above. By the next byte, the next two bytes, and slot.
    private final short[] singles = new short[SymbolTable.CODES];

    private final short[] pairs = new short[PAIRS];
    private final short[] slotMatches = new short[SLOTS];
    private final long[] slotSymbols = new long[SLOTS];
    private final long[] slotMasks = new long[SLOTS];

    Encoder(SymbolTable table) {
        this.table = table;
        // With a mask of 0, an empty slot matches nothing.
        Arrays.fill(slotSymbols, 1);
        for (int code = 0; code < SymbolTable.CODES; code++) {
            if (table.length(code) == 1) singles[(int) table.symbol(code)] = match(code);
        }
        for (int from = 0; from < PAIRS; from += singles.length)
            System.arraycopy(singles, 0, pairs, from, singles.length);
        for (int code = 0; code < SymbolTable.CODES; code++) if (table.length(code) > 1) addLonger(code);
    }

    private void addLonger(int code) {
        long symbol = table.symbol(code);
        if (table.length(code) == 2) {
            pairs[(int) symbol] = match(code);
        } else {
            slotMatches[slot(symbol)] = match(code);
            slotSymbols[slot(symbol)] = symbol;
            slotMasks[slot(symbol)] = -1L >>> (Long.SIZE - Byte.SIZE * table.length(code));
        }
    }

    private short match(int code) {
        return (short) (table.length(code) << Byte.SIZE | code);
    }

    static int slot(long word) {
        return (((int) word << Byte.SIZE) * 0x9E3779B1) >>> Integer.numberOfLeadingZeros(SLOTS - 1);
    }

    /// Every byte of `text` must have a code.
    TextVector encode(TextVector text) {
        int[] starts = text.offsets();
        byte[] codes = new byte[starts[text.size()]];
        int[] offsets = new int[text.size() + 1];
        for (int row = 0; row < text.size(); row++) {
            offsets[row + 1] = encode(text.bytes(), starts[row], starts[row + 1], codes, offsets[row]);
        }
        return new TextVector(codes, offsets, text.nulls(), text.size());
    }

    /// Returns where the codes end.
    private int encode(byte[] bytes, int from, int to, byte[] codes, int start) {
        int end = start;
        for (int at = from; at < to; ) {
            long word = at + Long.BYTES <= bytes.length ? Words.get(bytes, at) : Words.get(bytes, at, to - at);
            int slot = slot(word);
            int pair = pairs[(int) word & (PAIRS - 1)];
            int longer = slotMatches[slot];
            int match = (word & slotMasks[slot]) == slotSymbols[slot] ? longer : pair;
            // The word may run on into the next string.
            if (match >>> Byte.SIZE > to - at) match = to - at > 1 ? pair : singles[(int) word & CODE_MASK];
            codes[end++] = (byte) match;
            at += match >>> Byte.SIZE;
        }
        return end;
    }
}
