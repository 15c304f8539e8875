package henge.segment.column;

import com.google.common.math.LongMath;
import henge.segment.simd.BitUnpacker;
import java.io.IOException;
import java.math.RoundingMode;

/// Longs that never fall, in Elias-Fano form: about two bits more for each than the logarithm of their mean gap.
///
/// The low bits of each value are packed as they are. The rest, its *bucket*, is written in unary: value `i` sets bit
/// `bucket + i` of a bitmap, whose zeros thus end the buckets.
final class RisingLongs {
    /// Every so many buckets, the number of values before is stored, so that a search need not count from the start.
    private static final int BUCKETS_PER_SAMPLE = 256;

    private final PackedInts lows;
    private final PackedInts buckets;
    private final PackedInts samples;
    private final int lowBits;
    private final long limit;

    /// Where a value is, or would be: how many come before it, and the bit of the bitmap to go on from.
    record Place(int index, long bit) {}

    RisingLongs(Input in) {
        limit = in.readLong();
        lowBits = in.readByte();
        lows = new PackedInts(in);
        buckets = new PackedInts(in);
        samples = new PackedInts(in);
    }

    /// Overwrites `values`.
    static void write(Output out, long[] values, int count) throws IOException {
        long limit = count == 0 ? 0 : values[count - 1] + 1;
        int lowBits = Math.min(
                BitUnpacker.MAX_WIDTH, LongMath.log2(Math.max(1, limit / Math.max(1, count)), RoundingMode.HALF_UP));
        long bucketCount = (limit >>> lowBits) + 1;
        long[] words = new long[Math.toIntExact((bucketCount + count) / Long.SIZE + 1)];
        int[] samples = new int[Math.toIntExact(bucketCount / BUCKETS_PER_SAMPLE + 2)];
        for (int i = 0; i < count; i++) {
            long bucket = values[i] >>> lowBits;
            words[(int) ((bucket + i) >>> 6)] |= 1L << (bucket + i);
            samples[(int) (bucket / BUCKETS_PER_SAMPLE) + 1] = i + 1;
            values[i] &= (1L << lowBits) - 1;
        }
        for (int i = 1; i < samples.length; i++) samples[i] = Math.max(samples[i], samples[i - 1]);
        out.writeLong(limit);
        out.writeByte(lowBits);
        PackedInts.write(out, values, count);
        PackedInts.write(out, words, words.length);
        PackedInts.write(out, samples, samples.length);
    }

    /// The place of the first value that is at least `wanted`.
    Place find(long wanted) {
        if (wanted >= limit) return new Place(lows.size(), 0);
        long bucket = wanted >>> lowBits;
        long start = bucketStart(bucket);
        int first = (int) (start - bucket);
        int end = (int) (afterZeros(start, 1) - 1 - bucket);
        int index = Sorted.firstAtLeast(first, end, wanted & ((1L << lowBits) - 1), lows::get);
        return new Place(index, bucket + index);
    }

    private long bucketStart(long bucket) {
        int sample = (int) (bucket / BUCKETS_PER_SAMPLE);
        long sampled = (long) sample * BUCKETS_PER_SAMPLE;
        return bucket == sampled
                ? sampled + samples.get(sample)
                : afterZeros(sampled + samples.get(sample), (int) (bucket - sampled));
    }

    /// The bit after the `count`th zero from `bit` on.
    private long afterZeros(long bit, int count) {
        int word = (int) (bit >>> 6);
        long zeros = ~buckets.get(word) & (-1L << bit);
        int left = count;
        while (Long.bitCount(zeros) < left) {
            left -= Long.bitCount(zeros);
            zeros = ~buckets.get(++word);
        }
        return (long) word * Long.SIZE + Long.numberOfTrailingZeros(Long.expand(1L << (left - 1), zeros)) + 1;
    }

    /// Writes the low 32 bits of `count` values, at least one, and returns the place after them.
    Place read(Place from, int count, int[] values) {
        lows.unpack(from.index(), count, values);
        int word = (int) (from.bit() >>> 6);
        long ones = buckets.get(word) & (-1L << from.bit());
        long bit = 0;
        for (int i = 0; i < count; i++, ones &= ones - 1) {
            while (ones == 0) ones = buckets.get(++word);
            bit = (long) word * Long.SIZE + Long.numberOfTrailingZeros(ones);
            values[i] |= (int) (bit - from.index() - i) << lowBits;
        }
        return new Place(from.index() + count, bit + 1);
    }
}
