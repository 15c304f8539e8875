package henge.segment.column;

import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.ValueOrder;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Numbers and times, as packed [NumberCodes].
///
/// Codes order as values do, so a range filter compares codes and decodes nothing. The least and greatest code of
/// each block let it pass over most blocks.
///
/// A *key* is a long as it is, or a double as [ValueOrder#sortable(double)] gives it.
public final class NumberColumn implements StoredColumn {
    private static final int BLOCK_ROWS = 1024;

    private final Type type;
    private final NumberMapping mapping;
    private final NumberCodes coding;
    private final PackedInts codes;
    private final PackedInts blockLows;
    private final PackedInts blockHighs;
    private final @Nullable Dictionary entries;

    NumberColumn(Type type, Input in) {
        this.type = type;
        mapping = new NumberMapping(NumberMapping.Kind.valueOf(in.readString()), in.readByte());
        coding = new NumberCodes(in);
        codes = new PackedInts(in);
        blockLows = new PackedInts(in);
        blockHighs = new PackedInts(in);
        entries = coding.isListed() ? new ListedValues() : null;
    }

    static void write(Output out, Type type, FlatVector values) throws IOException {
        int size = values.size();
        NumberMapping mapping =
                values instanceof DoubleVector doubles ? NumberMapping.choose(doubles) : NumberMapping.INTEGER;
        long[] codes = values instanceof LongVector longs ? Arrays.copyOf(longs.values(), size) : new long[size];
        if (values instanceof DoubleVector doubles) Arrays.setAll(codes, row -> mapping.toLong(doubles.values()[row]));
        out.writeString(mapping.kind().name());
        out.writeByte(mapping.exponent());
        boolean[] nulls = values.nulls() == null ? new boolean[size] : values.nulls();
        NumberCodes.write(out, codes, nulls, type.equals(Type.BIGINT));
        PackedInts.write(out, codes, size);
        writeBlockBounds(out, codes, nulls);
    }

    private static void writeBlockBounds(Output out, long[] codes, boolean[] nulls) throws IOException {
        int blocks = Math.ceilDiv(codes.length, BLOCK_ROWS);
        long[] lows = new long[blocks];
        long[] highs = new long[blocks];
        for (int block = 0; block < blocks; block++) {
            long low = -1;
            long high = 0;
            for (int row = block * BLOCK_ROWS; row < Math.min(codes.length, (block + 1) * BLOCK_ROWS); row++) {
                if (Long.compareUnsigned(codes[row], low) < 0) low = codes[row];
                if (!nulls[row] && Long.compareUnsigned(codes[row], high) > 0) high = codes[row];
            }
            lows[block] = low;
            highs[block] = high;
        }
        PackedInts.write(out, lows, blocks);
        PackedInts.write(out, highs, blocks);
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public boolean mayHaveNulls() {
        return coding.hasNulls();
    }

    @Override
    public @Nullable Dictionary entries() {
        return entries;
    }

    /// No value's key is less.
    public long minKey() {
        return key(0);
    }

    public long maxKey() {
        return key(coding.maxCode());
    }

    public long keyAt(int row) {
        return key(codes.get(row));
    }

    /// In a sorted column, the first row from `from` up to `to` whose key is at least `key`, or else `to`.
    public int firstRowAtLeast(long key, int from, int to) {
        return Sorted.firstAtLeast(from, to, key, this::keyAt);
    }

    /// Keeps the rows whose key lies in `[lowKey, highKey]`.
    public void retainBetween(RowBits rows, long lowKey, long highKey, Scratch scratch) {
        if (lowKey > maxKey() || highKey < minKey() || lowKey > highKey) {
            rows.clear();
            return;
        }
        long low = lowKey <= minKey() ? 0 : firstCodeAtLeast(lowKey);
        long high = highKey >= maxKey() ? coding.maxCode() : firstCodeAtLeast(highKey + 1) - 1;
        if (Long.compareUnsigned(low, high) > 0) rows.clear();
        else retainCodes(rows, low, high, scratch);
    }

    private void retainCodes(RowBits rows, long low, long high, Scratch scratch) {
        for (int block = rows.from() / BLOCK_ROWS; block * BLOCK_ROWS < rows.to(); block++) {
            int from = Math.max(rows.from(), block * BLOCK_ROWS);
            int to = Math.min(rows.to(), (block + 1) * BLOCK_ROWS);
            long blockLow = blockLows.get(block);
            long blockHigh = blockHighs.get(block);
            if (Long.compareUnsigned(blockLow, high) > 0 || Long.compareUnsigned(blockHigh, low) < 0) {
                rows.clear(from, to);
            } else if (coding.hasNulls()
                    || Long.compareUnsigned(blockLow, low) < 0
                    || Long.compareUnsigned(blockHigh, high) > 0) {
                codes.retainBetween(rows, from, to, low, high, scratch);
            }
        }
        if (coding.hasNulls() && coding.maxCode() == -1) {
            rows.retain(rows.from(), rows.to(), row -> codes.get(row) != coding.nullCode());
        }
    }

    private long firstCodeAtLeast(long key) {
        long low = 0;
        long high = coding.maxCode();
        while (low != high) {
            long middle = low + ((high - low) >>> 1);
            if (key(middle) < key) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    private long key(long code) {
        long stored = coding.toLong(code);
        return type.layout() == Type.Layout.LONG ? stored : ValueOrder.sortable(mapping.toDouble(stored));
    }

    @Override
    public Vector read(Rows rows, Scratch scratch) {
        if (!codes.fitsInt()) return readWide(rows, scratch);
        int[] narrow = codes.read(rows, scratch);
        return entries != null
                ? new DictionaryVector(narrow, entries, rows.count())
                : decode(narrow, rows.count(), scratch);
    }

    private Vector decode(int[] narrow, int count, Scratch scratch) {
        boolean[] nulls = coding.hasNulls() ? Vectors.equalTo((int) coding.nullCode(), narrow, count, scratch) : null;
        return mapping.kind() == NumberMapping.Kind.DECIMAL
                ? new DoubleVector(coding.toDecimals(narrow, count, mapping.divisor(), scratch), nulls, count)
                : unmap(new LongVector(coding.toLongs(narrow, count, scratch), nulls, count), scratch);
    }

    private Vector readWide(Rows rows, Scratch scratch) {
        int count = rows.count();
        long[] values = codes.readLongs(rows, scratch);
        boolean[] nulls = coding.hasNulls() ? scratch.nulls(count) : null;
        if (nulls != null) for (int i = 0; i < count; i++) nulls[i] = values[i] == coding.nullCode();
        coding.toLongs(values, count);
        return unmap(new LongVector(values, nulls, count), scratch);
    }

    private Vector unmap(LongVector stored, Scratch scratch) {
        if (type.layout() == Type.Layout.LONG) return stored;
        double[] values = scratch.doubles(stored.size());
        for (int i = 0; i < stored.size(); i++) values[i] = mapping.toDouble(stored.values()[i]);
        return new DoubleVector(values, stored.nulls(), stored.size());
    }

    /// The values by their codes, so that ids which are numbers group and count as strings do.
    private final class ListedValues implements Dictionary {
        @Override
        public int size() {
            return (int) coding.maxCode() + (coding.hasNulls() ? 2 : 1);
        }

        @Override
        public Vector take(int[] ids, int count, Scratch scratch) {
            return decode(ids, count, scratch);
        }

        @Override
        public boolean isStored() {
            return true;
        }
    }
}
