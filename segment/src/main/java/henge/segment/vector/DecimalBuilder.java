package henge.segment.vector;

import henge.segment.MemoryBudget;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/// Builds a [ScaledVector] or, from the first value that does not fit one, an [ObjectVector].
public final class DecimalBuilder extends VectorBuilder {
    private static final int BYTES_PER_OBJECT = 48;

    private long[] unscaled = {};
    private byte[] scales = {};
    private int scale;
    private int leastScale = ScaledVector.MAX_DIGITS;
    private long magnitude;
    private boolean isScaled = true;
    private @Nullable Object[] objects = {};

    public DecimalBuilder(MemoryBudget budget) {
        super(budget);
    }

    /// Appends `digits` divided by ten to the power of `decimals`.
    public void add(long digits, int decimals) {
        if (!makeRoom(Math.abs(digits), decimals, 1)) {
            addObject(BigDecimal.valueOf(digits, decimals));
            return;
        }
        leastScale = Math.min(leastScale, decimals);
        scales[size] = (byte) decimals;
        unscaled[size++] = digits * ScaledVector.power(scale - decimals);
    }

    @Override
    public FlatVector build() {
        return isScaled
                ? new ScaledVector(unscaled, scale, leastScale < scale ? scales : null, nulls(), size)
                : new ObjectVector(objects, nulls(), size);
    }

    @Override
    public void truncate(int newSize) {
        super.truncate(newSize);
        if (newSize > 0) return;
        scale = 0;
        leastScale = ScaledVector.MAX_DIGITS;
        magnitude = 0;
        isScaled = true;
    }

    @Override
    void appendBlank() {
        if (!makeRoom(0, 0, 1)) {
            addObject(null);
            return;
        }
        scales[size] = 0;
        unscaled[size++] = 0;
    }

    @Override
    void appendBoxed(Object value) {
        BigDecimal number = (BigDecimal) value;
        if (isScaled && number.scale() >= 0 && number.precision() <= ScaledVector.MAX_DIGITS) {
            add(number.scaleByPowerOfTen(number.scale()).longValue(), number.scale());
        } else {
            addObject(number);
        }
    }

    @Override
    void appendRange(FlatVector source, int from, int count) {
        if (source instanceof ScaledVector scaled && appendScaled(scaled, from, count)) return;
        for (int row = from; row < from + count; row++) {
            if (source.get(row) instanceof BigDecimal number) appendBoxed(number);
            else appendBlank();
        }
    }

    private boolean appendScaled(ScaledVector source, int from, int count) {
        long largest = 0;
        for (int row = from; row < from + count; row++) {
            if (!source.isNull(row)) largest = Math.max(largest, Math.abs(source.unscaled()[row]));
        }
        if (!makeRoom(largest, source.scale(), count)) return false;
        long factor = ScaledVector.power(scale - source.scale());
        for (int row = from; row < from + count; row++, size++) {
            boolean isNull = source.isNull(row);
            unscaled[size] = isNull ? 0 : source.unscaled()[row] * factor;
            scales[size] = (byte) source.scaleAt(row);
            if (!isNull) leastScale = Math.min(leastScale, scales[size]);
        }
        return true;
    }

    /// Prepares for some values of up to this magnitude at this scale. Returns false if they cannot be kept scaled.
    private boolean makeRoom(long largest, int decimals, int count) {
        int common = Math.max(scale, decimals);
        if (!isScaled
                || common > ScaledVector.MAX_DIGITS
                || !ScaledVector.fits(magnitude, common - scale)
                || !ScaledVector.fits(largest, common - decimals)) {
            return false;
        }
        if (common > scale) rescale(common);
        magnitude = Math.max(magnitude, largest * ScaledVector.power(scale - decimals));
        unscaled = budget.grow(unscaled, size + count);
        scales = budget.grow(scales, (long) size + count);
        return true;
    }

    /// Into a new array, since views of the old one stay valid.
    private void rescale(int larger) {
        long factor = ScaledVector.power(larger - scale);
        if (size > 0) unscaled = unscaled.clone();
        for (int row = 0; row < size; row++) unscaled[row] *= factor;
        magnitude *= factor;
        scale = larger;
    }

    private void addObject(@Nullable Object value) {
        int before = objects.length;
        objects = budget.grow(objects, size + 1);
        if (objects.length > before) budget.reserve((long) (objects.length - before) * BYTES_PER_OBJECT);
        if (isScaled) {
            FlatVector earlier = build();
            for (int row = 0; row < size; row++) objects[row] = earlier.get(row);
            isScaled = false;
        }
        objects[size++] = value;
    }
}
