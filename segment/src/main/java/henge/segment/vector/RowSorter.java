package henge.segment.vector;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Sorts rows by several columns, stably, in [ValueOrder].
///
/// Each column in turn is reduced to longs that sort as it does, eight bytes at a time for text, and those are radix
/// sorted. Only the runs that tie go on to the next step, and short runs are finished by comparing.
public final class RowSorter {
    private static final int SHORT_RUN = 48;
    private static final int MAX_RADIX_TEXT_BYTES = 64;
    private static final int DIGITS = 256;

    /// @param values flat all the way down: see [Vectors#flattenDeeply]
    public record Key(FlatVector values, boolean descending, boolean nullsFirst) {
        public static Key ascending(FlatVector values) {
            return new Key(values, false, true);
        }

        /// Compares a row of this key with one of `other`, a vector of the same layout.
        public int compare(int row, FlatVector other, int otherRow) {
            int order = ValueOrder.compare(values, row, other, otherRow);
            boolean reversed = (values.isNull(row) || other.isNull(otherRow)) ? !nullsFirst : descending;
            return reversed ? -order : order;
        }
    }

    /// What sorting needs besides the columns, for the caller's budget.
    public static final int BYTES_PER_ROW = 2 * (Long.BYTES + Integer.BYTES);

    private final List<Key> keys;
    private final Runnable checkpoint;
    private final int[] rows;
    private final int[] spareRows;
    private final long[] prefixes;
    private final long[] sparePrefixes;
    private final int[] counts = new int[DIGITS];

    private RowSorter(List<Key> keys, int size, Runnable checkpoint) {
        this.keys = keys.stream()
                .map(key -> key.values instanceof ScaledVector scaled
                        ? new Key(scaled.asLongs(), key.descending, key.nullsFirst)
                        : key)
                .toList();
        this.checkpoint = checkpoint;
        rows = IntStream.range(0, size).toArray();
        spareRows = new int[size];
        prefixes = new long[size];
        sparePrefixes = new long[size];
    }

    /// The rows of one column in ascending order.
    public static int[] sort(FlatVector values) {
        return sort(List.of(Key.ascending(values)), values.size(), () -> {});
    }

    /// @param checkpoint called now and then; it stops the sort by throwing
    public static int[] sort(List<Key> keys, int size, Runnable checkpoint) {
        RowSorter sorter = new RowSorter(keys, size, checkpoint);
        sorter.sortByKey(0, 0, size);
        return sorter.rows;
    }

    /// Changes the first `count` of `rows` to their positions in a sorted `order`.
    public static void renumber(int[] rows, int count, int[] order) {
        int[] ranks = new int[order.length];
        for (int rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
        for (int i = 0; i < count; i++) rows[i] = ranks[rows[i]];
    }

    private void sortByKey(int index, int from, int to) {
        if (index == keys.size() || to - from < 2) return;
        Key key = keys.get(index);
        if (to - from <= SHORT_RUN || key.values() instanceof ListVector || key.values() instanceof ObjectVector) {
            sortByComparing(index, from, to);
        } else if (key.values().nulls() == null) {
            sortByPrefix(index, 0, from, to);
        } else {
            int split = separateNulls(key, from, to);
            sortByKey(index + 1, key.nullsFirst() ? from : split, key.nullsFirst() ? split : to);
            sortByPrefix(index, 0, key.nullsFirst() ? split : from, key.nullsFirst() ? to : split);
        }
    }

    private int separateNulls(Key key, int from, int to) {
        int front = from;
        int back = 0;
        for (int at = from; at < to; at++) {
            int row = rows[at];
            if (key.values().isNull(row) == key.nullsFirst()) rows[front++] = row;
            else spareRows[back++] = row;
        }
        System.arraycopy(spareRows, 0, rows, front, back);
        return front;
    }

    private void sortByPrefix(int index, int skip, int from, int to) {
        if (to - from <= SHORT_RUN || skip >= MAX_RADIX_TEXT_BYTES) {
            sortByComparing(index, from, to);
            return;
        }
        checkpoint.run();
        Key key = keys.get(index);
        fillPrefixes(key, skip, from, to);
        radixSort(from, to);
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && prefixes[end] == prefixes[start]) end++;
            if (end - start == 1) continue;
            if (key.values() instanceof TextVector text && !endTogether(text, skip + Long.BYTES, start, end)) {
                sortByPrefix(index, skip + Long.BYTES, start, end);
            } else {
                sortByKey(index + 1, start, end);
            }
        }
    }

    private boolean endTogether(TextVector text, int within, int from, int to) {
        int length = text.length(rows[from]);
        for (int at = from + 1; at < to; at++) if (text.length(rows[at]) != length) return false;
        return length <= within;
    }

    /// Makes them unsigned and ascending.
    private void fillPrefixes(Key key, int skip, int from, int to) {
        long flip = key.descending() ? Long.MAX_VALUE : Long.MIN_VALUE;
        for (int at = from; at < to; at++) {
            prefixes[at] = flip
                    ^ switch (key.values()) {
                        case LongVector longs -> longs.values()[rows[at]];
                        case DoubleVector doubles -> ValueOrder.sortable(doubles.values()[rows[at]]);
                        default -> ValueOrder.sortable((TextVector) key.values(), rows[at], skip);
                    };
        }
    }

    private void radixSort(int from, int to) {
        long differing = 0;
        boolean sorted = true;
        for (int at = from + 1; at < to; at++) {
            differing |= prefixes[at] ^ prefixes[from];
            sorted &= Long.compareUnsigned(prefixes[at - 1], prefixes[at]) <= 0;
        }
        for (int shift = 0; shift < Long.SIZE && !sorted; shift += Byte.SIZE) {
            if ((differing >>> shift & (DIGITS - 1)) != 0) sortByDigit(shift, from, to);
        }
    }

    private void sortByDigit(int shift, int from, int to) {
        Arrays.fill(counts, 0);
        for (int at = from; at < to; at++) counts[(int) (prefixes[at] >>> shift) & (DIGITS - 1)]++;
        for (int digit = 0, start = from; digit < DIGITS; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
        for (int at = from; at < to; at++) {
            int target = counts[(int) (prefixes[at] >>> shift) & (DIGITS - 1)]++;
            sparePrefixes[target] = prefixes[at];
            spareRows[target] = rows[at];
        }
        System.arraycopy(sparePrefixes, from, prefixes, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    private void sortByComparing(int index, int from, int to) {
        System.arraycopy(rows, from, spareRows, from, to - from);
        IntArrays.mergeSort(rows, from, to, (left, right) -> compare(index, left, right), spareRows);
    }

    private int compare(int firstKey, int left, int right) {
        for (int index = firstKey; index < keys.size(); index++) {
            Key key = keys.get(index);
            int order = key.compare(left, key.values(), right);
            if (order != 0) return order;
        }
        return 0;
    }
}
