package henge.ingest.catalog;

import henge.segment.column.KeyIndex;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/// A Bloom filter of the hashes of all of a table's keys, so that a new key is known to be new without asking each
/// segment. It is made from their indexes, and is not stored.
///
/// Versions of a table share one. Whatever any of them adds is at worst a false alarm to the others.
public final class KeyFilter {
    private static final int MIN_KEYS = 1 << 12;
    /// When it is full. It starts with half as many keys.
    private static final int KEYS_PER_WORD = 6;

    private final long[] words;
    private long room;

    private KeyFilter(long keys) {
        room = Math.max(MIN_KEYS, 2 * keys);
        words = new long[Math.toIntExact(room / KEYS_PER_WORD)];
    }

    static KeyFilter of(List<KeyIndex> indexes, int moreKeys) {
        KeyFilter filter =
                new KeyFilter(indexes.stream().mapToLong(KeyIndex::size).sum() + moreKeys);
        for (KeyIndex index : indexes) for (int at = 0; at < index.size(); at++) filter.put(index.hashAt(at));
        return filter;
    }

    synchronized boolean hasRoomFor(int keys) {
        return keys <= room;
    }

    synchronized void add(long[] entries) {
        for (long entry : entries) put(KeyIndex.hash(entry));
    }

    /// The positions of the hashes that may be among those added.
    public synchronized IntArrayList select(long[] hashes) {
        int[] positions = new int[hashes.length];
        int count = 0;
        for (int i = 0; i < hashes.length; i++) {
            positions[count] = i;
            count += (bits(hashes[i]) & ~words[word(hashes[i])]) == 0 ? 1 : 0;
        }
        return IntArrayList.wrap(positions, count);
    }

    private void put(long hash) {
        int word = word(hash);
        // A key that is written again takes no more room.
        if ((bits(hash) & ~words[word]) != 0) room--;
        words[word] |= bits(hash);
    }

    /// Rises with the hash, so that an index is added in one sweep.
    private int word(long hash) {
        return (int) Math.unsignedMultiplyHigh(hash << (Long.SIZE - KeyIndex.HASH_BITS), words.length);
    }

    private static long bits(long hash) {
        long mixed = HashCommon.mix(hash);
        return 1L << mixed | 1L << (mixed >>> 6) | 1L << (mixed >>> 12) | 1L << (mixed >>> 18) | 1L << (mixed >>> 24);
    }
}
