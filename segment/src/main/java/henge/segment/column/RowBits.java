package henge.segment.column;

import henge.segment.simd.Masks;
import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// A set of rows within a range, a bit for each. A scan starts with all of them, and each filter clears some.
public final class RowBits {
    private final int from;
    private final int to;
    private final int firstWord;
    private final long[] words;

    private RowBits(int from, int to, long[] words) {
        this.from = from;
        this.to = to;
        this.firstWord = from >>> 6;
        this.words = words;
    }

    public static RowBits none(int from, int to) {
        return new RowBits(from, to, new long[Math.ceilDiv(to, Long.SIZE) - from / Long.SIZE]);
    }

    public static RowBits all(int from, int to) {
        RowBits rows = none(from, to);
        Arrays.fill(rows.words, -1);
        rows.clear(from & -Long.SIZE, from);
        rows.clear(to, (to + Long.SIZE - 1) & -Long.SIZE);
        return rows;
    }

    public RowBits copy() {
        return new RowBits(from, to, words.clone());
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    public int count() {
        return count(from, to);
    }

    /// Counts the whole words that the range touches.
    int count(int start, int end) {
        int count = 0;
        for (int i = index(start), last = index(end + Long.SIZE - 1); i < last; i++) count += Long.bitCount(words[i]);
        return count;
    }

    /// The row that has `n` rows before it.
    public int nth(int n) {
        int i = 0;
        int left = n;
        for (; left >= Long.bitCount(words[i]); i++) left -= Long.bitCount(words[i]);
        return (firstWord + i) * Long.SIZE + Long.numberOfTrailingZeros(Long.expand(1L << left, words[i]));
    }

    public boolean isEmpty() {
        for (long word : words) if (word != 0) return false;
        return true;
    }

    /// Ignores a row outside the range.
    public void add(int row) {
        if (row >= from && row < to) words[index(row)] |= 1L << row;
    }

    public void remove(int row) {
        if (row >= from && row < to) words[index(row)] &= ~(1L << row);
    }

    public void clear() {
        Arrays.fill(words, 0);
    }

    public void clear(int start, int end) {
        if (start >= end) return;
        int first = index(start);
        int last = index(end - 1);
        long keptBelow = words[first] & ~(-1L << start);
        long keptAbove = words[last] & ~(-1L >>> -end);
        Arrays.fill(words, first, last + 1, 0);
        words[first] |= keptBelow;
        words[last] |= keptAbove;
    }

    public void retainAll(RowBits other) {
        for (int i = 0; i < words.length; i++) words[i] &= other.words[i];
    }

    public void removeAll(RowBits other) {
        for (int i = 0; i < words.length; i++) words[i] &= ~other.words[i];
    }

    public void addAll(RowBits other) {
        for (int i = 0; i < words.length; i++) words[i] |= other.words[i];
    }

    /// Takes a word for each of its own, which may bring rows just outside the range: only for a set to be intersected
    /// with.
    void addWords(long[] bits) {
        for (int i = 0; i < words.length; i++) words[i] |= bits[i];
    }

    void retainWord(int firstRow, long bits) {
        words[index(firstRow)] &= bits;
    }

    /// Tests each row in the words that the range touches.
    void retain(int start, int end, IntPredicate test) {
        for (int i = index(start), last = index(end + Long.SIZE - 1); i < last; i++) {
            long failed = 0;
            for (long left = words[i]; left != 0; left &= left - 1) {
                int bit = Long.numberOfTrailingZeros(left);
                failed |= (test.test((firstWord + i) * Long.SIZE + bit) ? 0 : 1L) << bit;
            }
            words[i] &= ~failed;
        }
    }

    /// Clears `rows`, but for those at the first `count` of `positions`. They must be a batch from a [Cursor].
    public void keepOnly(Rows rows, int[] positions, int count) {
        clear(rows.first(), rows.first() + rows.span());
        for (int i = 0; i < count; i++) add(rows.get(positions[i]));
    }

    public Cursor cursor(Scratch scratch) {
        return new Cursor(scratch);
    }

    private int index(int row) {
        return (row >>> 6) - firstWord;
    }

    /// Gives the rows in ascending order, a batch at a time.
    public final class Cursor {
        private final Scratch scratch;
        private int next;

        private Cursor(Scratch scratch) {
            this.scratch = scratch;
        }

        public @Nullable Rows next() {
            int start = next;
            int total = 0;
            for (; next < words.length && total <= Batch.ROWS - Long.SIZE; next++) total += Long.bitCount(words[next]);
            if (total == 0) return null;
            if (total == (next - start) * Long.SIZE) return Rows.range((firstWord + start) * Long.SIZE, total);
            int[] rows = scratch.ints(total + Long.SIZE);
            int count = 0;
            for (int i = start; i < next; i++) {
                if (words[i] != 0) count = Masks.appendRows(words[i], (firstWord + i) * Long.SIZE, rows, count);
            }
            return Rows.ascending(rows, count);
        }
    }
}
