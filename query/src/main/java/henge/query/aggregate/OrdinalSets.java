package henge.query.aggregate;

import com.google.common.math.IntMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.segment.MemoryBudget;
import java.util.Arrays;

/// A set of positive ordinals for each group. A set starts as a small hash table, and becomes a bitset once that would
/// be at most a few times larger.
final class OrdinalSets {
    private static final int[] EMPTY = {};
    private static final int BITSET = -1;
    private static final int FIRST_CAPACITY = 4;
    private static final int BITSET_INTS_PER_SLOT = 4;
    private static final int ARRAY_HEADER_BYTES = 16;

    private static final int LUMP_BYTES = 1 << 14;

    private final MemoryBudget budget;
    private long uncharged;
    private int[][] sets = {};
    /// A hash table's number of members, or [#BITSET].
    private int[] sizes = {};

    OrdinalSets(MemoryBudget budget) {
        this.budget = budget;
    }

    void reserve(int groupCount) {
        int before = sets.length;
        sets = budget.grow(sets, groupCount);
        sizes = budget.grow(sizes, groupCount);
        Arrays.fill(sets, before, sets.length, EMPTY);
    }

    /// Adds an ordinal below `limit`, and tells whether it is new. Zero is never a member.
    @CanIgnoreReturnValue
    boolean add(int group, int ordinal, int limit) {
        if (ordinal == 0) return false;
        if (sizes[group] != BITSET && sizes[group] >= sets[group].length >> 1) enlarge(group, 4 * sizes[group], limit);
        if (sizes[group] == BITSET) {
            int[] bits = bits(group, limit);
            int before = bits[ordinal >>> 5];
            bits[ordinal >>> 5] = before | 1 << ordinal;
            return (before >>> ordinal & 1) == 0;
        }
        int[] slots = sets[group];
        int mask = slots.length - 1;
        int at = (ordinal * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
        for (; slots[at] != 0; at = (at + 1) & mask) if (slots[at] == ordinal) return false;
        slots[at] = ordinal;
        sizes[group]++;
        return true;
    }

    /// Adds each row's ordinal to its group.
    void addEach(int[] groups, int[] ordinals, int count, int limit) {
        int length = bitsetLength(limit);
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            int ordinal = ordinals[row];
            int[] set = sets[group];
            // No branch depends on the bits, so that their loads overlap.
            if (sizes[group] == BITSET && set.length >= length)
                set[ordinal >>> 5] |= Integer.signum(ordinal) << ordinal;
            else add(group, ordinal, limit);
        }
    }

    void addAll(int group, int[] ordinals, int from, int to, int limit) {
        makeRoom(group, to - from, limit);
        int at = from;
        for (; at < to && sizes[group] != BITSET; at++) add(group, ordinals[at], limit);
        if (at == to) return;
        int[] bits = bits(group, limit);
        for (; at < to; at++) bits[ordinals[at] >>> 5] |= 1 << ordinals[at];
        bits[0] &= ~1;
    }

    /// Adds the members of another's group.
    void addAll(int group, OrdinalSets other, int theirs, int limit) {
        int[] set = other.sets[theirs];
        if (other.sizes[theirs] != BITSET) {
            // Room is made first: members come in the order of their hashes, and would crowd a smaller table.
            makeRoom(group, other.sizes[theirs], limit);
            for (int ordinal : set) add(group, ordinal, limit);
            return;
        }
        makeRoom(group, limit, limit);
        int[] bits = bits(group, limit);
        for (int i = 0, length = Math.min(set.length, bits.length); i < length; i++) bits[i] |= set[i];
    }

    private void makeRoom(int group, int more, int limit) {
        if (sizes[group] != BITSET && sizes[group] + more > sets[group].length >> 1)
            enlarge(group, sizes[group] + more, limit);
    }

    int size(int group) {
        if (sizes[group] != BITSET) return sizes[group];
        int size = 0;
        for (int word : sets[group]) size += Integer.bitCount(word);
        return size;
    }

    /// Writes a group's members to `into` from `from` on.
    void copy(int group, int[] into, int from) {
        int[] set = sets[group];
        int at = from;
        if (sizes[group] != BITSET) {
            for (int ordinal : set) if (ordinal != 0) into[at++] = ordinal;
            return;
        }
        for (int i = 0; i + 1 < set.length; i += 2) {
            long word = Integer.toUnsignedLong(set[i]) | (long) set[i + 1] << Integer.SIZE;
            for (; word != 0; word &= word - 1) into[at++] = i * Integer.SIZE + Long.numberOfTrailingZeros(word);
        }
    }

    private int[] bits(int group, int limit) {
        if (sets[group].length < bitsetLength(limit)) sets[group] = budget.grow(sets[group], bitsetLength(limit));
        return sets[group];
    }

    private void enlarge(int group, int members, int limit) {
        int[] old = sets[group];
        int capacity = Math.max(FIRST_CAPACITY, 2 * IntMath.ceilingPowerOfTwo(Math.clamp(members, 1, limit)));
        boolean asBits = bitsetLength(limit) <= (long) capacity * BITSET_INTS_PER_SLOT;
        int length = asBits ? bitsetLength(limit) : capacity;
        charge((long) (length - old.length) * Integer.BYTES + (old.length == 0 ? ARRAY_HEADER_BYTES : 0));
        sets[group] = new int[length];
        sizes[group] = asBits ? BITSET : 0;
        for (int ordinal : old) add(group, ordinal, limit);
    }

    /// In lumps, since all threads share the budget's lock.
    private void charge(long bytes) {
        uncharged += bytes;
        if (uncharged < LUMP_BYTES) return;
        budget.reserve(uncharged);
        uncharged = 0;
    }

    /// Always even, so that it can be read as longs.
    private static int bitsetLength(int limit) {
        return (limit / Long.SIZE + 1) * 2;
    }
}
