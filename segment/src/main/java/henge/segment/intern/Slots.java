package henge.segment.intern;

import com.google.common.math.IntMath;
import henge.segment.MemoryBudget;
import henge.segment.vector.Words;
import java.util.concurrent.ThreadLocalRandom;

/// The hash table behind [LongTable] and [TextInterner], which keep the keys themselves. A slot is one int: an entry's
/// number plus one in the low bits, and as much of its hash as fits above, so that a probe seldom looks at a key
/// that does not match.
final class Slots {
    /// Differs between runs, so that no input can be made to collide.
    private static final long SEED = ThreadLocalRandom.current().nextLong();

    private static final long TEXT_MULTIPLIER = 0xA0761D6478BD642FL;

    private static final int FIRST_CAPACITY = 16;
    private static final int CACHED_CAPACITY = 1 << 14;

    private static final int LARGE_CAPACITY = 1 << 16;

    private Slots() {}

    static boolean isFull(int[] slots, int entries) {
        // A small table is kept sparser: its cost is mispredicted probes, not memory.
        return entries >= (slots.length <= CACHED_CAPACITY ? slots.length >> 2 : slots.length >> 1);
    }

    /// An empty table in place of `old`, with room to spare for `entries`.
    static int[] replace(int[] old, int entries, MemoryBudget budget) {
        int capacity = Math.max(FIRST_CAPACITY, IntMath.ceilingPowerOfTwo(entries + 1) * 2);
        if (capacity <= CACHED_CAPACITY) capacity *= 2;
        budget.reserve((long) (capacity - old.length) * Integer.BYTES);
        return new int[capacity];
    }

    static boolean isLarge(int[] slots) {
        return slots.length > LARGE_CAPACITY;
    }

    /// Brings the slots of some hashes into the processor's cache. These loads overlap, where those of the probes that
    /// follow would each wait for the one before. The caller stores the result, so that they are not optimized
    /// away.
    static int prefetch(int[] slots, int[] hashes, int from, int to) {
        int mask = slots.length - 1;
        int sum = 0;
        for (int i = from; i < to && isLarge(slots); i++) sum += slots[hashes[i] & mask];
        return sum;
    }

    /// Adds an entry that is known to be absent.
    static void insert(int[] slots, int hash, int entry) {
        int mask = slots.length - 1;
        int at = hash & mask;
        while (slots[at] != 0) at = (at + 1) & mask;
        slots[at] = (hash & ~mask) | (entry + 1);
    }

    static int hash(byte[] source, int from, int to) {
        long hash = SEED + (to - from) * TEXT_MULTIPLIER;
        int at = from;
        for (; at + Long.BYTES < to; at += Long.BYTES) hash = mix(hash ^ Words.get(source, at), TEXT_MULTIPLIER);
        hash = mix(hash ^ Words.get(source, at, to - at), TEXT_MULTIPLIER);
        return (int) (hash ^ (hash >>> 32));
    }

    private static long mix(long left, long right) {
        return (left * right) ^ Math.unsignedMultiplyHigh(left, right);
    }

    static int hash(long key) {
        long mixed = mix(key ^ SEED, 0x9E3779B97F4A7C15L);
        return (int) (mixed ^ (mixed >>> 32));
    }
}
