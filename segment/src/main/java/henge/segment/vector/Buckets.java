package henge.segment.vector;

import java.util.Arrays;

/// Rows ordered so that those of one bucket are together, each bucket's in their first order.
///
/// @param starts bucket `b` is `rows[starts[b]]` up to `rows[starts[b + 1]]`
public record Buckets(int[] rows, int[] starts) {
    /// A counting sort of the first `size` rows.
    ///
    /// @param bucketOfRow a row with a negative bucket is left out
    public static Buckets of(int[] bucketOfRow, int size, int bucketCount) {
        int[] starts = new int[bucketCount + 2];
        for (int row = 0; row < size; row++) if (bucketOfRow[row] >= 0) starts[bucketOfRow[row] + 2]++;
        for (int bucket = 2; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
        int[] rows = new int[starts[bucketCount + 1]];
        for (int row = 0; row < size; row++) if (bucketOfRow[row] >= 0) rows[starts[bucketOfRow[row] + 1]++] = row;
        return new Buckets(rows, Arrays.copyOf(starts, bucketCount + 1));
    }
}
