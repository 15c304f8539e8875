package henge.segment.vector;

import static java.util.Objects.requireNonNull;

import henge.segment.simd.Numeric;
import java.math.BigDecimal;
import java.util.Arrays;

/// The one order of values. Null is smallest. Text sorts as Java's strings do. NaN is above every number, and the two
/// zeros are equal. Lists sort by element, a prefix first.
public final class ValueOrder {
    private static final long NOT_ASCII = 0x8080808080808080L;

    private ValueOrder() {}

    /// Compares two rows of vectors with one layout. A list's elements must be flat: see [Vectors#flattenDeeply].
    public static int compare(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        boolean leftNull = left.isNull(leftRow);
        boolean rightNull = right.isNull(rightRow);
        if (leftNull || rightNull) return Boolean.compare(rightNull, leftNull);
        return switch (left) {
            case LongVector longs -> Long.compare(longs.values()[leftRow], ((LongVector) right).values()[rightRow]);
            case DoubleVector doubles -> compare(doubles.values()[leftRow], ((DoubleVector) right).values()[rightRow]);
            case TextVector text -> compareText(text, leftRow, (TextVector) right, rightRow);
            case ListVector lists -> compareLists(lists, leftRow, (ListVector) right, rightRow);
            case ScaledVector scaled
            when right instanceof ScaledVector other -> scaled.compare(leftRow, other, rightRow);
            case ObjectVector _, ScaledVector _ -> decimal(left, leftRow).compareTo(decimal(right, rightRow));
        };
    }

    public static int compare(double left, double right) {
        return Double.compare(left + 0.0, right + 0.0);
    }

    /// A long that orders, and is equal, as `value` does.
    public static long sortable(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ (bits >> 63 >>> 1);
    }

    /// A long for each row that orders as its value does, nulls aside. For longs and doubles, equal longs mean
    /// equal values. For other layouts they decide nothing. Do not write to the array.
    public static long[] sortable(FlatVector values, Scratch scratch) {
        if (values instanceof LongVector longs) return longs.values();
        int size = values.size();
        long[] keys = scratch.longs(size);
        switch (values) {
            case DoubleVector doubles -> {
                double[] numbers = doubles.values();
                for (int row = Numeric.sortable(numbers, size, keys); row < size; row++)
                    keys[row] = sortable(numbers[row]);
            }
            case TextVector text -> {
                for (int row = 0; row < size; row++) keys[row] = sortable(text, row, 0);
            }
            case ScaledVector scaled -> {
                for (int row = 0; row < size; row++) keys[row] = sortable(scaled.doubleAt(row));
            }
            case ObjectVector _ -> {
                for (int row = 0; row < size; row++)
                    keys[row] = values.isNull(row)
                            ? 0
                            : sortable(decimal(values, row).doubleValue());
            }
            default -> Arrays.fill(keys, 0, size, 0);
        }
        return keys;
    }

    public static double fromSortable(long key) {
        return Double.longBitsToDouble(key ^ (key >> 63 >>> 1));
    }

    /// Eight bytes of a text, from `skip` on, as a long that orders as they do. Equal ones decide nothing.
    public static long sortable(TextVector text, int row, int skip) {
        int from = text.offsets()[row] + skip;
        int count = Math.clamp(text.offsets()[row + 1] - from, 0, Long.BYTES);
        long word = Words.get(text.bytes(), from, count);
        if ((word & NOT_ASCII) == 0) return Long.reverseBytes(word) ^ Long.MIN_VALUE;
        long key = 0;
        for (int i = 0; i < count; i++) key |= (long) rank(text.bytes()[from + i]) << (56 - 8 * i);
        return key ^ Long.MIN_VALUE;
    }

    public static int compareText(TextVector left, int leftRow, TextVector right, int rightRow) {
        int leftFrom = left.offsets()[leftRow];
        int rightFrom = right.offsets()[rightRow];
        int leftLength = left.length(leftRow);
        int rightLength = right.length(rightRow);
        int at = Arrays.mismatch(
                left.bytes(), leftFrom, leftFrom + leftLength, right.bytes(), rightFrom, rightFrom + rightLength);
        if (at < 0 || at == leftLength || at == rightLength) return leftLength - rightLength;
        return rank(left.bytes()[leftFrom + at]) - rank(right.bytes()[rightFrom + at]);
    }

    /// UTF-8 and UTF-16 order differ in one place: U+E000 to U+FFFF, whose first byte is EE or EF, come after the
    /// surrogate pairs in UTF-16. Valid UTF-8 never uses FE and FF, so those stand in.
    private static int rank(byte utf8) {
        int unsigned = utf8 & 0xFF;
        return (unsigned & 0xFE) == 0xEE ? unsigned + 0x10 : unsigned;
    }

    private static int compareLists(ListVector left, int leftRow, ListVector right, int rightRow) {
        int shared = Math.min(left.length(leftRow), right.length(rightRow));
        for (int i = 0; i < shared; i++) {
            int order = compare(
                    (FlatVector) left.elements(),
                    left.offsets()[leftRow] + i,
                    (FlatVector) right.elements(),
                    right.offsets()[rightRow] + i);
            if (order != 0) return order;
        }
        return left.length(leftRow) - right.length(rightRow);
    }

    private static BigDecimal decimal(FlatVector values, int row) {
        return (BigDecimal) requireNonNull(values.get(row));
    }
}
