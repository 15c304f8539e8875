package henge.segment.intern;

import henge.segment.MemoryBudget;
import henge.segment.vector.Scratch;

/// Numbers distinct pairs of non-negative ints from 0, in order of arrival. While the pairs fill a small enough
/// rectangle they are looked up in an array, and otherwise by hash. That is decided anew for each batch.
public final class PairTable {
    private static final int ALWAYS_DIRECT_BITS = 16;
    private static final int MAX_DIRECT_BITS = 26;
    private static final int DIRECT_CELLS_PER_PAIR = 16;

    private final MemoryBudget budget;
    private final LongTable pairs;
    private final Scratch scratch = new Scratch();
    private int expected;
    private int leftBits;
    private int rightBits;
    /// A pair's number plus one, or empty while pairs are hashed.
    private int[] cells;

    public PairTable(MemoryBudget budget) {
        this.budget = budget;
        this.pairs = new LongTable(budget);
        this.cells = budget.grow(new int[0], 1);
    }

    public int size() {
        return pairs.size();
    }

    /// Says about how many pairs there will be.
    void expect(int count) {
        expected = count;
    }

    boolean isDirect() {
        return cells.length > 0;
    }

    public int left(int number) {
        return (int) (pairs.keys()[number] >>> 32);
    }

    public int right(int number) {
        return (int) pairs.keys()[number];
    }

    /// Writes each pair's number to `numbers`, which may be `left`.
    public void add(int[] left, int[] right, int count, int[] numbers) {
        chooseLayout(Math.max(leftBits, bits(left, count)), Math.max(rightBits, bits(right, count)));
        if (cells.length > 0) addDirectly(left, right, count, numbers);
        else addByHash(left, right, count, numbers);
    }

    private void addByHash(int[] left, int[] right, int count, int[] numbers) {
        long[] packed = scratch.longs(count);
        for (int i = 0; i < count; i++) packed[i] = pack(left[i], right[i]);
        pairs.add(packed, count, numbers);
    }

    /// As [#add], but a new pair, or one with a negative part, gives [LongTable#ABSENT]. Changes nothing, so threads
    /// may share a table that is no longer added to.
    public void find(int[] left, int[] right, int count, int[] numbers) {
        for (int i = 0; i < count; i++) {
            if ((left[i] >>> leftBits | right[i] >>> rightBits) != 0) numbers[i] = LongTable.ABSENT;
            else if (cells.length > 0) numbers[i] = cells[left[i] << rightBits | right[i]] - 1;
            else numbers[i] = pairs.find(pack(left[i], right[i]));
        }
    }

    private void addDirectly(int[] left, int[] right, int count, int[] numbers) {
        int[] table = cells;
        int shift = rightBits;
        for (int i = 0; i < count; i++) {
            int cell = left[i] << shift | right[i];
            int number = table[cell];
            if (number == 0) {
                number = pairs.append(pack(left[i], right[i])) + 1;
                table[cell] = number;
            }
            numbers[i] = number - 1;
        }
    }

    private void chooseLayout(int newLeftBits, int newRightBits) {
        int bits = newLeftBits + newRightBits;
        boolean direct = bits <= ALWAYS_DIRECT_BITS
                || (bits <= MAX_DIRECT_BITS && 1L << bits <= (long) DIRECT_CELLS_PER_PAIR * size());
        boolean wasDirect = isDirect();
        boolean widened = newLeftBits != leftBits || newRightBits != rightBits;
        leftBits = newLeftBits;
        rightBits = newRightBits;
        if (direct && (widened || !wasDirect)) {
            replaceCells(1 << bits);
            for (int number = 0; number < size(); number++) {
                cells[left(number) << rightBits | right(number)] = number + 1;
            }
        } else if (!direct && wasDirect) {
            replaceCells(0);
            pairs.expect(Math.max(expected, size()));
        }
    }

    private void replaceCells(int length) {
        budget.reserve((long) (length - cells.length) * Integer.BYTES);
        cells = new int[length];
    }

    private static int bits(int[] values, int count) {
        int all = 0;
        for (int i = 0; i < count; i++) all |= values[i];
        return Integer.SIZE - Integer.numberOfLeadingZeros(all);
    }

    private static long pack(int left, int right) {
        return (long) left << 32 | right;
    }
}
