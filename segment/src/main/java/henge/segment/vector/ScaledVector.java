package henge.segment.vector;

import java.math.BigDecimal;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Decimals as whole multiples of one power of ten, which is how nearly all of them fit. Those that do not are in an
/// [ObjectVector], and the same type may come as either.
///
/// @param unscaled each value times ten to the `scale`, of at most [#MAX_DIGITS] digits
/// @param scales how many decimals each value is written with, where that is not `scale` for all: 1.5 is not 1.50
public record ScaledVector(long[] unscaled, int scale, byte @Nullable [] scales, boolean @Nullable [] nulls, int size)
        implements FlatVector {
    public static final int MAX_DIGITS = 18;

    private static final long[] POWERS =
            LongStream.iterate(1, power -> 10 * power).limit(MAX_DIGITS + 1).toArray();

    /// Ten to the power of 0 to [#MAX_DIGITS].
    public static long power(int exponent) {
        return POWERS[exponent];
    }

    /// Whether a number of this magnitude has room for so many more digits.
    public static boolean fits(long magnitude, int moreDigits) {
        return moreDigits <= MAX_DIGITS && magnitude >= 0 && magnitude < POWERS[MAX_DIGITS - moreDigits];
    }

    /// No unscaled value is further from zero. It may be up to twice too large.
    public long magnitude() {
        long bits = 0;
        for (int row = 0; row < size; row++) bits |= Math.abs(unscaled[row]);
        return bits;
    }

    public int scaleAt(int row) {
        return scales == null ? scale : scales[row];
    }

    public LongVector asLongs() {
        return new LongVector(unscaled, nulls, size);
    }

    /// The nearest double. A division gives it where both of its sides are exact.
    public double doubleAt(int row) {
        return Math.abs(unscaled[row]) < 1L << 53
                ? unscaled[row] / (double) POWERS[scale]
                : BigDecimal.valueOf(unscaled[row], scale).doubleValue();
    }

    int compare(int row, ScaledVector other, int otherRow) {
        if (scale > other.scale) return -other.compare(otherRow, this, row);
        int gap = other.scale - scale;
        return fits(Math.abs(unscaled[row]), gap)
                ? Long.compare(unscaled[row] * POWERS[gap], other.unscaled[otherRow])
                : Long.signum(unscaled[row]);
    }

    @Override
    public ScaledVector take(int[] rows, int count, Scratch scratch) {
        LongVector taken = asLongs().take(rows, count, scratch);
        byte[] takenScales = null;
        if (scales != null) {
            takenScales = scratch.bytes(count);
            for (int i = 0; i < count; i++) takenScales[i] = scales[rows[i]];
        }
        return new ScaledVector(taken.values(), scale, takenScales, taken.nulls(), count);
    }

    @Override
    public @Nullable BigDecimal get(int row) {
        return isNull(row) ? null : BigDecimal.valueOf(unscaled[row] / POWERS[scale - scaleAt(row)], scaleAt(row));
    }
}
