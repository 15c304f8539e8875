package henge.query.scan;

import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.segment.column.DecimalColumn;
import henge.segment.column.NumberColumn;
import henge.segment.column.RowBits;
import henge.segment.vector.Scratch;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// A comparison of a decimal column with a constant, as a range of its unscaled values.
record DecimalFilter(Column column, Comparison how, BigDecimal bound, RowFilter general, Scratch scratch)
        implements RowFilter {
    /// Beyond every stored value.
    private static final BigDecimal FAR = BigDecimal.valueOf(Long.MAX_VALUE / 2);

    @Override
    public void retain(SliceBatch slice, RowBits rows) {
        if (!(slice.slice().column(column.name(), column.type()) instanceof DecimalColumn stored
                && stored.unscaled() instanceof NumberColumn numbers)) {
            general.retain(slice, rows);
            return;
        }
        BigDecimal unscaled = bound.scaleByPowerOfTen(stored.scale()).min(FAR).max(FAR.negate());
        long floor = unscaled.setScale(0, RoundingMode.FLOOR).longValue();
        long ceiling = unscaled.setScale(0, RoundingMode.CEILING).longValue();
        long low = how.holds(-1) ? Long.MIN_VALUE : how.holds(0) ? ceiling : floor + 1;
        long high = how.holds(1) ? Long.MAX_VALUE : how.holds(0) ? floor : ceiling - 1;
        numbers.retainBetween(rows, low, high, scratch);
    }
}
