package henge.segment.intern;

import com.google.common.math.LongMath;
import henge.segment.MemoryBudget;
import henge.segment.simd.Masks;
import org.jspecify.annotations.Nullable;

/// Numbers distinct longs that lie close together, as most keys do, from 0 in ascending order.
///
/// It is a bit for each long in their range, and a count of the bits before each word. That is a small fraction of a
/// hash table, so it stays in the processor's cache, and a look-up takes no branch.
public final class DenseLongs {
    private static final int ALWAYS_DENSE_SPAN = 1 << 23;
    private static final int SPAN_PER_KEY = 256;

    private final long least;
    /// The last word is empty, and stands for all longs outside the range.
    private final long[] words;

    private final int[] before;
    /// Whether every long of the range is a member.
    private final boolean isFull;

    private DenseLongs(long[] keys, int count, long least, long span, MemoryBudget budget) {
        int wordCount = (int) (span >>> 6) + 2;
        this.least = least;
        words = budget.grow(new long[0], wordCount);
        before = budget.grow(new int[0], wordCount);
        for (int i = 0; i < count; i++) words[(int) ((keys[i] - least) >>> 6)] |= 1L << (keys[i] - least);
        for (int i = 1; i < wordCount; i++) before[i] = before[i - 1] + Long.bitCount(words[i - 1]);
        isFull = size() == span + 1;
    }

    /// Null if the keys lie too far apart.
    public static @Nullable DenseLongs of(long[] keys, int count, MemoryBudget budget) {
        long least = count == 0 ? 0 : keys[0];
        long most = least;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, keys[i]);
            most = Math.max(most, keys[i]);
        }
        long span = LongMath.saturatedSubtract(most, least);
        if (span > Math.max(ALWAYS_DENSE_SPAN, (long) SPAN_PER_KEY * count) || span > Integer.MAX_VALUE) return null;
        return new DenseLongs(keys, count, least, span, budget);
    }

    public int size() {
        return before[before.length - 1];
    }

    /// Lists which of `keys` are members, and the number of each of those. Returns how many there are.
    public int find(long[] keys, int count, int[] positions, int[] numbers) {
        return isFull ? findInRange(keys, count, positions, numbers) : findInBits(keys, count, positions, numbers);
    }

    private int findInRange(long[] keys, int count, int[] positions, int[] numbers) {
        long first = least;
        long size = size();
        int found = 0;
        for (int i = 0; i < count; i++) {
            long distance = keys[i] - first;
            positions[found] = i;
            numbers[found] = (int) distance;
            found += (int) (((distance - size) & ~distance) >>> 63);
        }
        return found;
    }

    private int findInBits(long[] keys, int count, int[] positions, int[] numbers) {
        long[] bits = words;
        long first = least;
        int found = 0;
        for (int from = 0; from < count; from += Long.SIZE) {
            // Nothing is stored meanwhile, so the loads overlap.
            long members = 0;
            for (int i = from, to = Math.min(count, from + Long.SIZE); i < to; i++) {
                long distance = keys[i] - first;
                members |= (bits[(int) Math.min(distance >>> 6, bits.length - 1)] >>> distance & 1) << i;
            }
            found = Masks.appendRows(members, from, positions, found);
        }
        for (int i = 0; i < found; i++) {
            long distance = keys[positions[i]] - first;
            int word = (int) (distance >>> 6);
            numbers[i] = before[word] + Long.bitCount(bits[word] & ~(-1L << distance));
        }
        return found;
    }
}
