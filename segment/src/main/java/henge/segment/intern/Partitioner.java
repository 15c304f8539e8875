package henge.segment.intern;

import henge.segment.vector.Batch;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.ObjectVector;
import henge.segment.vector.ScaledVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.ValueOrder;
import henge.segment.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;

/// Spreads rows over partitions, so that rows with equal keys land in the same one whichever batch they are in.
///
/// Ordinals of an [Interner] are hashed as they are, so a key must come as those of the same interner every time, or
/// never. A value lands where a list of just that value does.
public final class Partitioner {
    private static final int MULTIPLIER = 0x9E3779B1;

    private Partitioner() {}

    /// The partition of each row.
    public static int[] assign(Batch keys, int partitionCount, Scratch scratch) {
        int size = keys.size();
        int[] partitions = scratch.ints(size);
        Arrays.fill(partitions, 0, size, 0);
        for (int key = 0; key < keys.width(); key++) {
            int[] hashes = hashes(keys.column(key), scratch.child(0));
            for (int row = 0; row < size; row++) partitions[row] = stir(partitions[row] + hashes[row]);
        }
        for (int row = 0; row < size; row++) partitions[row] = ((stir(partitions[row]) >>> 16) * partitionCount) >>> 16;
        return partitions;
    }

    private static int stir(int hash) {
        return (hash ^ hash >>> 15) * MULTIPLIER;
    }

    /// Null is 0.
    private static int[] hashes(Vector values, Scratch scratch) {
        if (values instanceof DictionaryVector ordinals && ordinals.dictionary() instanceof Interner)
            return ordinals.ids();
        FlatVector flat = values.flatten(scratch.child(0));
        int size = flat.size();
        int[] hashes = scratch.ints(size);
        switch (flat) {
            case LongVector _, DoubleVector _ -> {
                long[] keys = ValueOrder.sortable(flat, scratch);
                for (int row = 0; row < size; row++) hashes[row] = Slots.hash(keys[row]);
            }
            case TextVector(var bytes, var offsets, var _, var _) -> {
                for (int row = 0; row < size; row++) hashes[row] = Slots.hash(bytes, offsets[row], offsets[row + 1]);
            }
            case ListVector lists ->
                hashLists(lists.offsets(), hashes(lists.elements(), scratch.child(1)), size, hashes);
            case ObjectVector _, ScaledVector _ -> {
                for (int row = 0; row < size; row++) {
                    hashes[row] = flat.get(row) instanceof BigDecimal number
                            ? number.stripTrailingZeros().hashCode()
                            : 0;
                }
            }
        }
        boolean[] nulls = flat.nulls();
        if (nulls != null) for (int row = 0; row < size; row++) if (nulls[row]) hashes[row] = 0;
        return hashes;
    }

    private static void hashLists(int[] offsets, int[] elements, int size, int[] hashes) {
        for (int row = 0; row < size; row++) {
            int hash = 0;
            for (int at = offsets[row]; at < offsets[row + 1]; at++) hash = hash * MULTIPLIER + elements[at];
            hashes[row] = hash;
        }
    }
}
