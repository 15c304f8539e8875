package henge.segment.intern;

import henge.segment.MemoryBudget;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Vectors;
import henge.segment.vector.Words;

/// Interns strings of bytes, which it keeps end to end.
final class TextInterner extends Interner {

    private static final int PREFETCHED_ROWS = 512;

    /// Never empty, since prefetching reads from it before anything is added.
    private byte[] bytes = new byte[Long.BYTES];

    private int[] offsets = {0, 0};
    private int[] hashes = {0};
    private int[] slots = new int[1];
    private int size = 1;

    @SuppressWarnings("unused") // Keeps the compiler from dropping the loads.
    private int prefetched;

    TextInterner(MemoryBudget budget) {
        super(budget);
    }

    @Override
    public synchronized int size() {
        return size;
    }

    @Override
    void encode(FlatVector values, boolean add, int[] ordinals, Scratch scratch) {
        TextVector text = (TextVector) values;
        byte[] source = text.bytes();
        int[] starts = text.offsets();
        for (int from = 0; from < text.size(); from += PREFETCHED_ROWS) {
            int to = Math.min(text.size(), from + PREFETCHED_ROWS);
            for (int row = from; row < to; row++) ordinals[row] = Slots.hash(source, starts[row], starts[row + 1]);
            if (Slots.isLarge(slots)) prefetch(ordinals, from, to, scratch.offsets(PREFETCHED_ROWS));
            for (int row = from; row < to; row++) {
                ordinals[row] =
                        text.isNull(row) ? NULL : probe(source, starts[row], starts[row + 1], ordinals[row], add);
            }
        }
    }

    /// Follows each hash to its slot, its likely entry and that entry's bytes, a step at a time for all of them.
    private void prefetch(int[] rowHashes, int from, int to, int[] next) {
        int mask = slots.length - 1;
        int count = to - from;
        for (int i = 0; i < count; i++) next[i] = slots[rowHashes[from + i] & mask];
        for (int i = 0; i < count; i++) {
            int mismatch = -(((next[i] ^ rowHashes[from + i]) & ~mask) >>> 1) >> 31;
            next[i] = offsets[next[i] & mask & ~mismatch];
        }
        int sum = 0;
        for (int i = 0; i < count; i++) sum += bytes[Math.max(0, next[i] - 1)];
        prefetched = sum;
    }

    private int probe(byte[] source, int from, int to, int hash, boolean add) {
        int mask = slots.length - 1;
        for (int at = hash & mask; slots[at] != 0; at = (at + 1) & mask) {
            int slot = slots[at];
            if (((slot ^ hash) & ~mask) == 0 && holds((slot & mask) - 1, source, from, to)) return (slot & mask) - 1;
        }
        return add ? append(source, from, to, hash) : ABSENT;
    }

    private boolean holds(int ordinal, byte[] source, int from, int to) {
        int start = offsets[ordinal];
        int length = to - from;
        if (offsets[ordinal + 1] - start != length) return false;
        int at = 0;
        for (; at + Long.BYTES < length; at += Long.BYTES) {
            if (Words.get(bytes, start + at) != Words.get(source, from + at)) return false;
        }
        return Words.get(bytes, start + at, length - at) == Words.get(source, from + at, length - at);
    }

    @Override
    void expect(int values) {
        offsets = budget.grow(offsets, values + 2);
        hashes = budget.grow(hashes, values + 1);
        index(Math.max(size, values));
    }

    private void index(int entries) {
        slots = Slots.replace(slots, entries, budget);
        for (int first = 1; first < size; first += PREFETCHED_ROWS) {
            int end = Math.min(size, first + PREFETCHED_ROWS);
            prefetched = Slots.prefetch(slots, hashes, first, end);
            for (int ordinal = first; ordinal < end; ordinal++) Slots.insert(slots, hashes[ordinal], ordinal);
        }
    }

    private int append(byte[] source, int from, int to, int hash) {
        if (Slots.isFull(slots, size)) index(size);
        int start = offsets[size];
        bytes = budget.grow(bytes, (long) start + to - from + Long.BYTES);
        offsets = budget.grow(offsets, size + 2);
        hashes = budget.grow(hashes, size + 1);
        Words.copy(source, from, bytes, start, to - from);
        offsets[size + 1] = start + to - from;
        hashes[size] = hash;
        Slots.insert(slots, hash, size);
        return size++;
    }

    @Override
    public synchronized TextVector take(int[] ordinals, int count, Scratch scratch) {
        TextVector taken = new TextVector(bytes, offsets, null, size).take(ordinals, count, scratch);
        return new TextVector(taken.bytes(), taken.offsets(), Vectors.equalTo(NULL, ordinals, count, scratch), count);
    }
}
