package henge.segment.column;

import henge.segment.simd.Runs;
import java.io.IOException;
import java.util.Arrays;

/// Offsets of any kind: that of each block's first entry, and the others as their distance from it.
final class BlockOffsets extends Offsets {
    private static final int BLOCK_SHIFT = 4;
    private static final int BLOCK_ENTRIES = 1 << BLOCK_SHIFT;

    private final PackedInts blocks;
    private final PackedInts distances;

    BlockOffsets(Input in) {
        blocks = new PackedInts(in);
        distances = new PackedInts(in);
    }

    static void writeBlocks(Output out, int[] offsets, int size) throws IOException {
        int[] blocks = new int[size / BLOCK_ENTRIES + 1];
        Arrays.setAll(blocks, block -> offsets[block * BLOCK_ENTRIES]);
        int[] distances = new int[size + 1];
        for (int entry = 0; entry <= size; entry++) distances[entry] = offsets[entry] - blocks[entry >>> BLOCK_SHIFT];
        PackedInts.write(out, blocks, blocks.length);
        PackedInts.write(out, distances, distances.length);
    }

    @Override
    int size() {
        return distances.size() - 1;
    }

    @Override
    int start(int entry) {
        return blocks.getInt(entry >>> BLOCK_SHIFT) + distances.getInt(entry);
    }

    @Override
    void starts(int first, int count, int[] into) {
        distances.unpack(first, count, into);
        for (int done = 0; done < count; ) {
            int block = (first + done) >>> BLOCK_SHIFT;
            int end = Math.min(count, (block + 1) * BLOCK_ENTRIES - first);
            Runs.add(blocks.getInt(block), into, done, end);
            done = end;
        }
    }
}
