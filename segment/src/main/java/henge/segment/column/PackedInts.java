package henge.segment.column;

import henge.segment.simd.BitUnpacker;
import henge.segment.simd.Masks;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Unsigned integers of one width, from 0 to 64 bits, end to end.
final class PackedInts {
    /// A wider value may not fit the eight bytes from its first, and so takes all 64 bits.
    private static final int MAX_UNALIGNED_WIDTH = 57;
    /// Unpacking a run of rows costs less than picking out one in this many.
    private static final int UNPACKED_PER_PICK = 6;

    private final MemorySegment file;
    private final int size;
    private final int width;
    private final long mask;
    private final long offset;

    PackedInts(Input in) {
        file = in.file();
        size = in.readInt();
        width = in.readByte();
        mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        offset = in.skip(Math.ceilDiv((long) size * width, Long.SIZE) * Long.BYTES);
    }

    static void write(Output out, int[] values, int count) throws IOException {
        int all = 0;
        for (int i = 0; i < count; i++) all |= values[i];
        Packer packer = new Packer(out, count, all);
        for (int i = 0; i < count; i++) packer.add(values[i]);
        packer.finish();
    }

    static void write(Output out, long[] values, int count) throws IOException {
        long all = 0;
        for (int i = 0; i < count; i++) all |= values[i];
        Packer packer = new Packer(out, count, all);
        for (int i = 0; i < count; i++) packer.add(values[i]);
        packer.finish();
    }

    /// Writes a bit per row, or nothing if no row is null.
    static void writeNulls(Output out, FlatVector values) throws IOException {
        int[] flags = new int[values.size()];
        Arrays.setAll(flags, row -> values.isNull(row) ? 1 : 0);
        write(out, flags, flags.length);
    }

    int size() {
        return size;
    }

    boolean fitsInt() {
        return width < Integer.SIZE;
    }

    long get(int index) {
        long bit = (long) index * width;
        return file.get(Input.LONG, offset + (bit >>> 3)) >>> (bit & 7) & mask;
    }

    int getInt(int index) {
        return (int) get(index);
    }

    int[] read(Rows rows, Scratch scratch) {
        int count = rows.count();
        int[] values = scratch.ints(count);
        int[] chosen = rows.chosen();
        if (chosen == null) {
            unpack(rows.first(), count, values);
        } else if (rows.span() / UNPACKED_PER_PICK < count && width <= BitUnpacker.MAX_WIDTH) {
            int first = rows.first() & -Byte.SIZE;
            int span = rows.first() + rows.span() - first;
            int[] run = scratch.offsets(span);
            unpack(first, span, run);
            for (int i = 0; i < count; i++) values[i] = run[chosen[i] - first];
        } else {
            for (int i = 0; i < count; i++) values[i] = getInt(chosen[i]);
        }
        return values;
    }

    long[] readLongs(Rows rows, Scratch scratch) {
        long[] values = scratch.longs(rows.count());
        readLongs(rows, values);
        return values;
    }

    private void readLongs(Rows rows, long[] values) {
        int count = rows.count();
        if (width == Long.SIZE && rows.chosen() == null) {
            MemorySegment.copy(file, Input.LONG, offset + (long) rows.first() * Long.BYTES, values, 0, count);
        } else {
            for (int i = 0; i < count; i++) values[i] = get(rows.get(i));
        }
    }

    long[] toLongs() {
        return IntStream.range(0, size).mapToLong(this::get).toArray();
    }

    int[] toInts() {
        return IntStream.range(0, size).map(this::getInt).toArray();
    }

    void unpack(int first, int count, int[] values) {
        int done = 0;
        for (int head = Math.min(count, -first & 7); done < head; done++) values[done] = getInt(first + done);
        long start = offset + (long) (first + done) * width / Byte.SIZE;
        done += BitUnpacker.unpack(file, start, width, count - done, values, done);
        for (; done < count; done++) values[done] = getInt(first + done);
    }

    /// Reads what [#writeNulls] wrote.
    boolean @Nullable [] readNulls(Rows rows, Scratch scratch) {
        return width == 0 ? null : Vectors.equalTo(1, read(rows, scratch), rows.count(), scratch);
    }

    /// Keeps those of `rows` from `from` up to `to` whose value lies in `[low, high]`, compared unsigned. Both ends
    /// are multiples of 64, or the ends of `rows`.
    void retainBetween(RowBits rows, int from, int to, long low, long high, Scratch scratch) {
        int kept = rows.count(from, to);
        if (kept == 0) return;
        int first = from & -Long.SIZE;
        if (kept < (to - from) / (2 * UNPACKED_PER_PICK)) {
            rows.retain(from, to, row -> Long.compareUnsigned(get(row) - low, high - low) <= 0);
        } else if (fitsInt()) {
            retainNarrow(rows, first, to, (int) low, (int) high, scratch);
        } else {
            long[] values = scratch.longs((to - first + Long.SIZE - 1) & -Long.SIZE);
            readLongs(Rows.range(first, to - first), values);
            for (int at = first; at < to; at += Long.SIZE)
                rows.retainWord(at, Masks.between(values, at - first, low, high));
        }
    }

    private void retainNarrow(RowBits rows, int first, int to, int low, int high, Scratch scratch) {
        int[] values = scratch.ints((to - first + Long.SIZE - 1) & -Long.SIZE);
        unpack(first, to - first, values);
        for (int at = first; at < to; at += Long.SIZE) {
            rows.retainWord(at, Masks.between(values, at - first, low, high));
        }
    }

    private static final class Packer {
        private final Output out;
        private final int width;
        private long word;
        private int used;

        Packer(Output out, int count, long allBits) throws IOException {
            int bits = Long.SIZE - Long.numberOfLeadingZeros(allBits);
            this.out = out;
            this.width = bits > MAX_UNALIGNED_WIDTH ? Long.SIZE : bits;
            out.writeInt(count);
            out.writeByte(width);
        }

        void add(long value) throws IOException {
            word |= value << used;
            used += width;
            if (used < Long.SIZE) return;
            out.writeLong(word);
            used -= Long.SIZE;
            word = used == 0 ? 0 : value >>> (width - used);
        }

        void finish() throws IOException {
            if (used > 0) out.writeLong(word);
        }
    }
}
