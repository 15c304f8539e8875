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
/// where each value starts.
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
            if (ends[id] - from >= threshold) {
                frequent.add(id);
                words.addElements(words.size(), bitmap(rowCount, sorted, from, ends[id]));
            } else {
                count = append((long) id << rowBits(rowCount), sorted, from, ends[id], postings, count);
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

    /// Leaves out repeated rows, and returns the new number of postings.
    private static int append(long id, int[] rows, int from, int to, long[] postings, int count) {
        int end = count;
        for (int at = from, previous = -1; at < to; previous = rows[at++]) {
            postings[end] = id | rows[at];
            end += (previous - rows[at]) >>> 31;
        }
        return end;
    }

    /// The rows of `range` that hold the values from `fromId` up to `toId`, found but not yet read.
    public Holders holders(int fromId, int toId, RowBits range) {
        RisingLongs.Place first = postings.find((long) fromId << rowBits | range.from());
        int end = postings.find((long) (toId - 1) << rowBits | range.to()).index();
        return new Holders(first, end, firstBitmap(fromId), firstBitmap(toId), range);
    }

    private int firstBitmap(int id) {
        return PackedInts.search(0, frequentIds.size(), id, frequentIds::get);
    }

    public final class Holders {
        private final RisingLongs.Place first;
        private final int end;
        private final int firstBitmap;
        private final int endBitmap;
        private final RowBits range;

        private Holders(RisingLongs.Place first, int end, int firstBitmap, int endBitmap, RowBits range) {
            this.first = first;
            this.end = end;
            this.firstBitmap = firstBitmap;
            this.endBitmap = endBitmap;
            this.range = range;
        }

        /// What [#addTo] costs, where setting one row's bit is 1.
        public long cost() {
            return end
                    - first.index()
                    + (long) (endBitmap - firstBitmap) * (range.to() - range.from()) / BITMAP_ROWS_PER_COST;
        }

        /// May add a few rows just outside the range of `rows`, which is therefore only for intersecting with.
        public void addTo(RowBits rows, Scratch scratch) {
            int rowMask = (int) ((1L << rowBits) - 1);
            for (RisingLongs.Place at = first; at.index() < end; ) {
                int count = Math.min(Batch.ROWS, end - at.index());
                int[] listed = scratch.ints(count);
                at = postings.read(at, count, listed);
                for (int i = 0; i < count; i++) rows.add(listed[i] & rowMask);
            }
            int firstWord = rows.from() / Long.SIZE;
            int words = Math.ceilDiv(rows.to(), Long.SIZE) - firstWord;
            for (int bitmap = firstBitmap; bitmap < endBitmap; bitmap++) {
                rows.addWords(bitmaps.readLongs(Rows.range(bitmap * wordsPerBitmap + firstWord, words), scratch));
            }
        }
    }
}
