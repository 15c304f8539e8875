package henge.segment.intern;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;

/// Numbers distinct longs from 0, in order of arrival.
public final class LongTable {
    public static final int ABSENT = -1;

    private static final int PREFETCHED_KEYS = 512;

    private final MemoryBudget budget;
    private long[] keys = {};
    private int[] slots = new int[1];
    private int size;

    @SuppressWarnings("unused") // Keeps the compiler from dropping the loads.
    private int prefetched;

    public LongTable(MemoryBudget budget) {
        this.budget = budget;
    }

    public int size() {
        return size;
    }

    /// The keys by number. Not a copy.
    public long[] keys() {
        return keys;
    }

    /// See [Slots#prefetch]. Overwrites `spare`.
    void prefetch(long[] upcoming, int count, int[] spare) {
        if (!Slots.isLarge(slots)) return;
        for (int i = 0; i < count; i++) spare[i] = Slots.hash(upcoming[i]);
        prefetched = Slots.prefetch(slots, spare, 0, count);
    }

    /// Writes each key's number.
    public void add(long[] batch, int count, int[] numbers) {

        for (int from = 0; from < count; from += PREFETCHED_KEYS) {
            int to = Math.min(count, from + PREFETCHED_KEYS);
            if (Slots.isFull(slots, size + to - from)) index(to - from);
            keys = budget.grow(keys, size + to - from);
            for (int i = from; i < to; i++) numbers[i] = Slots.hash(batch[i]);
            prefetched = Slots.prefetch(slots, numbers, from, to);
            addHashed(batch, from, to, numbers);
        }
    }

    /// Replaces each hash with its key's number. There must be room for all.
    private void addHashed(long[] batch, int from, int to, int[] numbers) {
        int[] table = slots;
        long[] known = keys;
        int mask = table.length - 1;
        int next = size;
        for (int i = from; i < to; i++) {
            int hash = numbers[i];
            int at = hash & mask;
            int slot = table[at];
            while (slot != 0 && (((slot ^ hash) & ~mask) != 0 || known[(slot & mask) - 1] != batch[i])) {
                at = (at + 1) & mask;
                slot = table[at];
            }
            if (slot == 0) {
                known[next++] = batch[i];
                slot = (hash & ~mask) | next;
                table[at] = slot;
            }
            numbers[i] = (slot & mask) - 1;
        }
        size = next;
    }

    /// Makes room for about so many keys.
    void expect(int count) {
        keys = budget.grow(keys, count + PREFETCHED_KEYS);
        index(Math.max(0, count + PREFETCHED_KEYS - size));
    }

    /// The key's number, which is new if the key is.
    @CanIgnoreReturnValue
    public int add(long key) {
        if (Slots.isFull(slots, size)) index(0);
        int hash = Slots.hash(key);
        int mask = slots.length - 1;
        for (int at = hash & mask; ; at = (at + 1) & mask) {
            int slot = slots[at];
            if (slot == 0) {
                slots[at] = (hash & ~mask) | (size + 1);
                return append(key);
            }
            if (((slot ^ hash) & ~mask) == 0 && keys[(slot & mask) - 1] == key) return (slot & mask) - 1;
        }
    }

    public int find(long key) {
        int hash = Slots.hash(key);
        int mask = slots.length - 1;
        for (int at = hash & mask; ; at = (at + 1) & mask) {
            int slot = slots[at];
            if (slot == 0) return ABSENT;
            if (((slot ^ hash) & ~mask) == 0 && keys[(slot & mask) - 1] == key) return (slot & mask) - 1;
        }
    }

    /// Numbers a key that the caller knows to be new. [#add] and [#find] miss it until [#index] is called.
    int append(long key) {
        if (size == keys.length) keys = budget.grow(keys, size + 1);
        keys[size] = key;
        return size++;
    }

    /// Builds the hash table afresh, with room for `more` keys.
    void index(int more) {
        slots = Slots.replace(slots, size + more, budget);
        int[] hashes = new int[Math.min(size, Batch.ROWS)];
        for (int from = 0; from < size; from += Batch.ROWS) {
            int count = Math.min(Batch.ROWS, size - from);
            for (int i = 0; i < count; i++) hashes[i] = Slots.hash(keys[from + i]);
            prefetched = Slots.prefetch(slots, hashes, 0, count);
            for (int i = 0; i < count; i++) Slots.insert(slots, hashes[i], from + i);
        }
    }
}
