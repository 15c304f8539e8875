package henge.segment.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.TextVector;
import henge.segment.vector.ValueOrder;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntToLongFunction;

/// Finds the rows of one slice by the hashes of their primary keys.
///
/// It is a sorted list of *entries*, each a hash above a row's number. A segment stores it as one more column. Hashes
/// are spread evenly, so a search goes almost straight to its place. They are part of the segment format.
///
/// @param entry gives the entry at a position
public record KeyIndex(IntToLongFunction entry, int size) {
    /// No user's column has this name.
    public static final String COLUMN = "\0keys";

    public static final int ROW_BITS = 23;
    public static final int HASH_BITS = Long.SIZE - 1 - ROW_BITS;
    private static final int GUESSES = 3;

    public static KeyIndex of(long[] entries) {
        return new KeyIndex(at -> entries[at], entries.length);
    }

    public static KeyIndex of(NumberColumn stored, int rowCount) {
        return new KeyIndex(stored::keyAt, rowCount);
    }

    /// The hash of each row's key. Equal keys have equal hashes, and so, rarely, do others.
    public static long[] hashes(List<FlatVector> key) {
        long[] hashes = new long[key.getFirst().size()];
        for (FlatVector part : key) {
            for (int row = 0; row < hashes.length; row++)
                hashes[row] = HashCommon.murmurHash3(31 * hashes[row] + bits(part, row));
        }
        for (int row = 0; row < hashes.length; row++) hashes[row] >>>= Long.SIZE - HASH_BITS;
        return hashes;
    }

    private static long bits(FlatVector values, int row) {
        HashFunction text = Hashing.farmHashFingerprint64();
        return switch (values) {
            case LongVector longs -> longs.values()[row];
            case DoubleVector doubles -> ValueOrder.sortable(doubles.values()[row]);
            case TextVector texts ->
                text.hashBytes(texts.bytes(), texts.offsets()[row], texts.length(row))
                        .asLong();
            default ->
                text.hashString(
                                ((BigDecimal) requireNonNull(values.get(row)))
                                        .stripTrailingZeros()
                                        .toString(),
                                UTF_8)
                        .asLong();
        };
    }

    /// The entries of rows that have these hashes.
    public static long[] entries(long[] hashes) {
        long[] entries = new long[hashes.length];
        for (int row = 0; row < hashes.length; row++) entries[row] = hashes[row] << ROW_BITS | row;
        LongArrays.radixSort(entries);
        return entries;
    }

    /// The entries of two slices that become one.
    public static long[] merge(long[] first, long[] second) {
        long[] merged = new long[first.length + second.length];
        for (int i = 0, j = 0; i + j < merged.length; ) {
            boolean takesFirst = j == second.length || (i < first.length && first[i] < second[j] + first.length);
            merged[i + j] = takesFirst ? first[i] : second[j] + first.length;
            i += takesFirst ? 1 : 0;
            j += takesFirst ? 0 : 1;
        }
        return merged;
    }

    public static long hash(long entry) {
        return entry >>> ROW_BITS;
    }

    public static int row(long entry) {
        return (int) entry & ((1 << ROW_BITS) - 1);
    }

    /// Adds the rows that have this hash, deleted or not.
    public void find(long hash, IntArrayList rows) {
        int at = 0;
        long known = 0;
        for (int guess = 0; guess < GUESSES; guess++) {
            at = Math.clamp(at + (((hash - known) * size) >> HASH_BITS), 0, size - 1);
            known = hashAt(at);
        }
        while (at > 0 && hashAt(at - 1) >= hash) at--;
        for (; at < size && hashAt(at) <= hash; at++) if (hashAt(at) == hash) rows.add(row(entry.applyAsLong(at)));
    }

    public long hashAt(int position) {
        return hash(entry.applyAsLong(position));
    }
}
