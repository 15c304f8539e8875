package henge.segment.column;

import henge.segment.vector.Batch;
import henge.segment.vector.Scratch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;

/// For each value id, the rows that hold the value.
///
/// A frequent value has a bitmap. All the others share one list of *postings*, each an id and a row packed into a
/// long. Those ascend, so they compress to little more than the bits that tell the values apart, and need no table of
/// where each value starts. A row whose list repeats a value is posted for each time that no bitmap accounts for.
public final class ValueIndex {
    private static final int MIN_BITMAP_ROWS = 64;
    /// A value is frequent if one row in this many has it. Its bitmap is then about as small as its postings.
    private static final int FREQUENT_ONE_IN = 10;
    /// What reading a bitmap costs, in postings: one for this many rows.
    private static final int BITMAP_ROWS_PER_COST = 64;

    private final int rowBits;
    private final int wordsPerBitmap;
    private final RisingLongs postings;
    private final PackedInts frequentIds;
    private final PackedInts bitmaps;

    ValueIndex(int rowCount, Input in) {
        rowBits = rowBits(rowCount);
        wordsPerBitmap = Math.ceilDiv(rowCount, Long.SIZE);
        postings = new RisingLongs(in);
        frequentIds = new PackedInts(in);
        bitmaps = new PackedInts(in);
    }

    private static int rowBits(int rowCount) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(rowCount);
    }

    /// Indexes pairs of a row and a value id, in order of row. A pair may repeat.
    static void write(Output out, int rowCount, int valueCount, int[] rows, int[] ids, int pairs) throws IOException {
        int[] ends = new int[valueCount + 1];
        for (int i = 0; i < pairs; i++) ends[ids[i] + 1]++;
        for (int id = 0; id < valueCount; id++) ends[id + 1] += ends[id];
        int[] sorted = new int[pairs];
        for (int i = 0; i < pairs; i++) sorted[ends[ids[i]]++] = rows[i];

        int threshold = Math.max(MIN_BITMAP_ROWS, rowCount / FREQUENT_ONE_IN);
        IntArrayList frequent = new IntArrayList();
        LongArrayList words = new LongArrayList();
        long[] postings = new long[pairs];
        int count = 0;
        for (int id = 0, from = 0; id < valueCount; from = ends[id], id++) {
            boolean isFrequent = ends[id] - from >= threshold;
            if (isFrequent) {
                frequent.add(id);
                words.addElements(words.size(), bitmap(rowCount, sorted, from, ends[id]));
            }
            for (int at = from, previous = -1; at < ends[id]; previous = sorted[at++]) {
                if (!isFrequent || sorted[at] == previous)
                    postings[count++] = (long) id << rowBits(rowCount) | sorted[at];
            }
        }
        RisingLongs.write(out, postings, count);
        PackedInts.write(out, frequent.elements(), frequent.size());
        PackedInts.write(out, words.elements(), words.size());
    }

    private static long[] bitmap(int rowCount, int[] rows, int from, int to) {
        long[] words = new long[Math.ceilDiv(rowCount, Long.SIZE)];
        for (int at = from; at < to; at++) words[rows[at] >>> 6] |= 1L << rows[at];
        return words;
    }

    /// The rows from `fromRow` up to `toRow` that hold the values from `fromId` up to `toId`, found but not yet read.
    public Holders holders(int fromId, int toId, int fromRow, int toRow) {
        RisingLongs.Place first = postings.find((long) fromId << rowBits | fromRow);
        int end = postings.find((long) (toId - 1) << rowBits | toRow).index();
        return new Holders(first, end, firstBitmap(fromId), firstBitmap(toId), fromRow, toRow);
    }

    private int firstBitmap(int id) {
        return Sorted.firstAtLeast(0, frequentIds.size(), id, frequentIds::get);
    }

    public final class Holders {
        private final RisingLongs.Place first;
        private final int end;
        private final int firstBitmap;
        private final int endBitmap;
        private final int fromRow;
        private final int toRow;

        private Holders(RisingLongs.Place first, int end, int firstBitmap, int endBitmap, int fromRow, int toRow) {
            this.first = first;
            this.end = end;
            this.firstBitmap = firstBitmap;
            this.endBitmap = endBitmap;
            this.fromRow = fromRow;
            this.toRow = toRow;
        }

        /// For one value: how often the rows hold it.
        public long occurrences(Scratch scratch) {
            int count = end - first.index();
            if (firstBitmap == endBitmap) return count;
            Rows range = wordsOf(firstBitmap);
            long[] words = bitmaps.readLongs(range, scratch);
            words[0] &= -1L << fromRow;
            words[range.count() - 1] &= -1L >>> -toRow;
            for (int i = 0; i < range.count(); i++) count += Long.bitCount(words[i]);
            return count;
        }

        /// What [#addTo] costs, where setting one row's bit is 1.
        public long cost() {
            return end - first.index() + (long) (endBitmap - firstBitmap) * (toRow - fromRow) / BITMAP_ROWS_PER_COST;
        }

        /// `rows` must have the same range. It may get a few rows just outside, and so is only for intersecting with.
        public void addTo(RowBits rows, Scratch scratch) {
            int rowMask = (int) ((1L << rowBits) - 1);
            for (RisingLongs.Place at = first; at.index() < end; ) {
                int count = Math.min(Batch.ROWS, end - at.index());
                int[] listed = scratch.ints(count);
                at = postings.read(at, count, listed);
                for (int i = 0; i < count; i++) rows.add(listed[i] & rowMask);
            }
            for (int bitmap = firstBitmap; bitmap < endBitmap; bitmap++)
                rows.addWords(bitmaps.readLongs(wordsOf(bitmap), scratch));
        }

        private Rows wordsOf(int bitmap) {
            int firstWord = fromRow / Long.SIZE;
            return Rows.range(bitmap * wordsPerBitmap + firstWord, Math.ceilDiv(toRow, Long.SIZE) - firstWord);
        }
    }
}
