package henge.segment.column;

import java.util.function.IntToLongFunction;

/// Searches longs that never fall, wherever they are kept.
public final class Sorted {
    private Sorted() {}

    /// The first position from `from` up to `to` whose key is at least `wanted`, or else `to`.
    public static int firstAtLeast(int from, int to, long wanted, IntToLongFunction key) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (key.applyAsLong(middle) < wanted) low = middle + 1;
            else high = middle;
        }
        return low;
    }
}
