package henge.segment.column;

import henge.segment.symbols.CodeSearch;
import henge.segment.symbols.Compressed;
import henge.segment.symbols.SymbolTable;
import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Words;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Strings end to end, as they are or as the codes of a [SymbolTable].
public final class TextStore {
    /// Copying the bytes between two strings costs less than another copy, up to so many.
    private static final int GAP_BYTES = 96;

    /// Fewer are decoded in less time than a search takes to set up.
    private static final int MIN_SEARCHED_ENTRIES = 512;

    private final MemorySegment file;
    private final @Nullable SymbolTable symbols;
    private final Offsets offsets;
    private final long bytesAt;

    TextStore(Input in) {
        file = in.file();
        symbols = in.readBoolean() ? new SymbolTable(new PackedInts(in).toLongs(), new PackedInts(in).toInts()) : null;
        offsets = Offsets.read(in);
        bytesAt = in.skip(offsets.start(offsets.size()));
    }

    static void write(Output out, TextVector text) throws IOException {
        Compressed compressed = Compressed.of(text);
        out.writeBoolean(compressed != null);
        if (compressed != null) {
            SymbolTable table = compressed.table();
            PackedInts.write(
                    out,
                    IntStream.range(0, SymbolTable.CODES)
                            .mapToLong(table::symbol)
                            .toArray(),
                    SymbolTable.CODES);
            PackedInts.write(
                    out,
                    IntStream.range(0, SymbolTable.CODES).map(table::length).toArray(),
                    SymbolTable.CODES);
        }
        TextVector stored = compressed == null ? text : compressed.codes();
        Offsets.write(out, stored.offsets(), stored.size());
        out.writeBytes(stored.bytes(), 0, stored.offsets()[stored.size()]);
    }

    int size() {
        return offsets.size();
    }

    TextVector read(Rows rows, boolean @Nullable [] nulls, Scratch scratch) {
        return symbols == null
                ? stored(rows, nulls, scratch)
                : symbols.decode(stored(rows, nulls, scratch.child(0)), scratch);
    }

    private TextVector stored(Rows rows, boolean @Nullable [] nulls, Scratch scratch) {
        Offsets.Spans spans = offsets.spans(rows, scratch);
        int[] starts = spans.starts();
        int[] targets = spans.offsets();
        byte[] bytes = scratch.bytes(spans.length());
        if (starts == null) {
            copy(spans.first(), bytes, 0, spans.length());
        } else if (spans.span() / GAP_BYTES < spans.count() && spans.span() < Batch.ROWS * GAP_BYTES) {
            byte[] all = scratch.child(0).bytes(spans.span());
            copy(spans.first(), all, 0, spans.span());
            for (int i = 0; i < spans.count(); i++)
                Words.copy(all, starts[i] - spans.first(), bytes, targets[i], targets[i + 1] - targets[i]);
        } else {
            for (int i = 0; i < spans.count(); i++) copy(starts[i], bytes, targets[i], targets[i + 1] - targets[i]);
        }
        return new TextVector(bytes, targets, nulls, spans.count());
    }

    private void copy(int from, byte[] into, int at, int length) {
        MemorySegment.copy(file, ValueLayout.JAVA_BYTE, bytesAt + from, into, at, length);
    }

    /// Clears most of the entries that do not contain `needle`, where that is cheaper than reading them.
    public void retainMayContain(RowBits entries, byte[] needle, Scratch scratch) {
        if (symbols == null || needle.length == 0 || entries.count() < MIN_SEARCHED_ENTRIES) return;
        CodeSearch search = new CodeSearch(symbols, needle);
        RowBits.Cursor cursor = entries.cursor(scratch.child(0));
        for (Rows batch = cursor.next(); batch != null; batch = cursor.next()) {
            int[] found = scratch.ints(batch.count());
            entries.keepOnly(batch, found, search.select(stored(batch, null, scratch.child(1)), found));
        }
    }

    /// Which bytes, unsigned, occur in any entry.
    BitSet bytesUsed() {
        if (symbols != null) return symbols.bytesUsed();
        BitSet used = new BitSet();
        for (byte value : file.asSlice(bytesAt, offsets.start(size())).toArray(ValueLayout.JAVA_BYTE))
            used.set(value & 0xFF);
        return used;
    }
}
