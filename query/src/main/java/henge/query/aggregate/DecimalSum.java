package henge.query.aggregate;

import com.google.common.math.LongMath;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.DecimalBuilder;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ScaledVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// SUM of decimals, exact at any scale. A sum has as many decimals as the most that any of its values has.
///
/// Sums are longs at one scale for as long as no overflow is possible. Before it would be, they are moved into objects,
/// and start again from zero.
final class DecimalSum implements SelfMerging {
    private static final int BYTES_PER_DECIMAL = 48;

    private final MemoryBudget budget;
    private final Scratch scratch = new Scratch();
    private final DecimalBuilder results = new DecimalBuilder(MemoryBudget.unlimited());
    private long[] sums = {};
    /// One more than the decimals of each long sum, or 0 if it has had no value.
    private byte[] shown = {};

    private int scale;
    /// No long sum is further from zero.
    private long magnitude;

    private @Nullable BigDecimal[] moved = {};

    DecimalSum(MemoryBudget budget) {
        this.budget = budget;
    }

    @Override
    public void reserve(int groupCount) {
        sums = budget.grow(sums, groupCount);
        shown = budget.grow(shown, groupCount);
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        FlatVector input = arguments.column(0).flatten(scratch);
        if (input instanceof ScaledVector scaled && makeRoom(scaled)) {
            addScaled(groups, scaled);
            return;
        }
        for (int row = 0; row < input.size(); row++) {
            if (input.get(row) instanceof BigDecimal value) addObject(groups[row], value);
        }
    }

    private void addScaled(int[] groups, ScaledVector input) {
        long factor = ScaledVector.power(scale - input.scale());
        long[] totals = sums;
        byte[] decimals = shown;
        long[] values = input.unscaled();
        for (int row = 0; row < input.size(); row++) {
            if (input.isNull(row)) continue;
            int group = groups[row];
            totals[group] += values[row] * factor;
            decimals[group] = (byte) Math.max(decimals[group], input.scaleAt(row) + 1);
        }
    }

    @Override
    public void addAll(int group, Batch arguments) {
        if (!(arguments.column(0) instanceof ScaledVector input
                && input.nulls() == null
                && input.size() > 0
                && makeRoom(input))) {
            SelfMerging.super.addAll(group, arguments);
            return;
        }
        long sum = 0;
        long[] values = input.unscaled();
        for (int row = 0; row < input.size(); row++) sum += values[row];
        sums[group] += sum * ScaledVector.power(scale - input.scale());
        for (int row = 0; row < input.size() && shown[group] <= input.scale(); row++) {
            shown[group] = (byte) Math.max(shown[group], input.scaleAt(row) + 1);
        }
    }

    /// Returns false if these values alone could overflow a sum.
    private boolean makeRoom(ScaledVector input) {
        long total = LongMath.saturatedMultiply(input.magnitude(), input.size());
        if (!ScaledVector.fits(total, 0)) return false;
        int common = Math.max(scale, input.scale());
        if (!ScaledVector.fits(magnitude, common - scale) || !ScaledVector.fits(total, common - input.scale())) {
            moveAll();
            scale = input.scale();
        } else if (common > scale) {
            long factor = ScaledVector.power(common - scale);
            for (int group = 0; group < sums.length; group++) sums[group] *= factor;
            magnitude *= factor;
            scale = common;
        }
        magnitude += total * ScaledVector.power(scale - input.scale());
        return true;
    }

    private void moveAll() {
        for (int group = 0; group < Math.min(sums.length, shown.length); group++) {
            if (shown[group] > 0) addObject(group, BigDecimal.valueOf(digits(group), shown[group] - 1));
        }
        Arrays.fill(sums, 0);
        Arrays.fill(shown, (byte) 0);
        magnitude = 0;
    }

    private long digits(int group) {
        return shown[group] > scale ? sums[group] : sums[group] / ScaledVector.power(scale + 1 - shown[group]);
    }

    private void addObject(int group, BigDecimal value) {
        int before = moved.length;
        moved = budget.grow(moved, group + 1);
        if (moved.length > before) budget.reserve((long) (moved.length - before) * BYTES_PER_DECIMAL);
        moved[group] = moved[group] instanceof BigDecimal sum ? sum.add(value) : value;
    }

    @Override
    public Vector results(int[] groups, int count) {
        results.truncate(0);
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            BigDecimal rest = group < moved.length ? moved[group] : null;
            if (shown[group] == 0) results.append(rest);
            else if (rest == null) results.add(digits(group), shown[group] - 1);
            else results.append(rest.add(BigDecimal.valueOf(digits(group), shown[group] - 1)));
        }
        return results.build();
    }
}
