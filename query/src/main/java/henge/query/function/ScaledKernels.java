package henge.query.function;

import com.google.common.math.LongMath;
import henge.query.plan.Kernel;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.ScaledVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/// The commonest functions of decimals, on the longs of a [ScaledVector]. Where a batch comes in another form, or its
/// results might not fit, the function's own kernel takes it.
final class ScaledKernels {
    private interface Shortcut {
        @Nullable
        Vector apply(FlatVector left, FlatVector right, Scratch scratch);
    }

    private ScaledKernels() {}

    static Kernel around(String name, List<Slot> slots, Type result, Kernel general) {
        Shortcut shortcut = shortcut(name, slots, result);
        if (shortcut == null) return general;
        Scratch scratch = new Scratch();
        return (arguments, size) -> {
            FlatVector left = arguments[0].flatten(scratch.child(0));
            FlatVector right = arguments.length > 1 ? arguments[1].flatten(scratch.child(1)) : left;
            Vector fast = shortcut.apply(left, right, scratch);
            return fast != null ? fast : general.apply(arguments, size);
        };
    }

    private static @Nullable Shortcut shortcut(String name, List<Slot> slots, Type result) {
        if (name.equals("to_double") && slots.getFirst().javaType() == BigDecimal.class) return ScaledKernels::toDouble;
        if (!result.equals(Type.DECIMAL)) return null;
        return switch (name + slots.size()) {
            case "to_decimal1" -> ScaledKernels::fromLong;
            case "+2" -> (left, right, scratch) -> sum(left, right, 1, scratch);
            case "-2" -> (left, right, scratch) -> sum(left, right, -1, scratch);
            case "*2" -> ScaledKernels::product;
            default -> null;
        };
    }

    private static @Nullable Vector toDouble(FlatVector values, FlatVector same, Scratch scratch) {
        if (!(values instanceof ScaledVector scaled)) return null;
        double[] numbers = scratch.doubles(scaled.size());
        for (int row = 0; row < scaled.size(); row++) numbers[row] = scaled.doubleAt(row);
        return new DoubleVector(numbers, scaled.nulls(), scaled.size());
    }

    private static @Nullable Vector fromLong(FlatVector values, FlatVector same, Scratch scratch) {
        if (!(values instanceof LongVector longs)) return null;
        ScaledVector whole = new ScaledVector(longs.values(), 0, null, longs.nulls(), longs.size());
        return ScaledVector.fits(whole.magnitude(), 0) ? whole : null;
    }

    private static @Nullable Vector sum(FlatVector left, FlatVector right, int sign, Scratch scratch) {
        if (!(left instanceof ScaledVector x && right instanceof ScaledVector y)) return null;
        int scale = Math.max(x.scale(), y.scale());
        if (!ScaledVector.fits(x.magnitude(), scale - x.scale() + 1)
                || !ScaledVector.fits(y.magnitude(), scale - y.scale() + 1)) return null;
        long xFactor = ScaledVector.power(scale - x.scale());
        long yFactor = sign * ScaledVector.power(scale - y.scale());
        long[] sums = scratch.longs(x.size());
        for (int row = 0; row < x.size(); row++) sums[row] = x.unscaled()[row] * xFactor + y.unscaled()[row] * yFactor;
        return result(sums, x, y, Math::max, scratch);
    }

    private static @Nullable Vector product(FlatVector left, FlatVector right, Scratch scratch) {
        if (!(left instanceof ScaledVector x && right instanceof ScaledVector y)
                || x.scale() + y.scale() > ScaledVector.MAX_DIGITS
                || !ScaledVector.fits(LongMath.saturatedMultiply(x.magnitude(), y.magnitude()), 0)) return null;
        long[] products = scratch.longs(x.size());
        for (int row = 0; row < x.size(); row++) products[row] = x.unscaled()[row] * y.unscaled()[row];
        return result(products, x, y, Integer::sum, scratch);
    }

    /// @param scale gives a result's decimals from those of its two arguments
    private static Vector result(
            long[] values, ScaledVector x, ScaledVector y, IntBinaryOperator scale, Scratch scratch) {
        int size = x.size();
        byte[] scales = x.scales() == null && y.scales() == null ? null : scratch.bytes(size);
        for (int row = 0; scales != null && row < size; row++)
            scales[row] = (byte) scale.applyAsInt(x.scaleAt(row), y.scaleAt(row));
        return new ScaledVector(
                values,
                scale.applyAsInt(x.scale(), y.scale()),
                scales,
                Vectors.eitherNull(x.nulls(), y.nulls(), size, scratch),
                size);
    }
}
