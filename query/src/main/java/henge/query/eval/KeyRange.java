package henge.query.eval;

import henge.query.plan.Expr;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Expr.Literal;
import henge.segment.simd.Numeric;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.ValueOrder;
import org.jspecify.annotations.Nullable;

/// A condition that holds where a number lies between two bounds, both included. Bounds are *keys*: a long as it is,
/// or a double as [ValueOrder#sortable(double)] gives it.
public record KeyRange(Expr value, long low, long high) {
    /// The range that `condition` tests, or null if it is not a number's comparison with a literal.
    public static @Nullable KeyRange of(Expr condition) {
        if (!(condition instanceof Compare(var comparison, var value, Literal(var _, Number bound)))) return null;
        long key;
        switch (value.type().layout()) {
            case LONG -> key = bound.longValue();
            case DOUBLE -> key = ValueOrder.sortable(bound.doubleValue());
            default -> {
                return null;
            }
        }
        return switch (comparison) {
            case EQUAL, NOT_DISTINCT -> new KeyRange(value, key, key);
            case LESS_OR_EQUAL -> new KeyRange(value, Long.MIN_VALUE, key);
            case GREATER_OR_EQUAL -> new KeyRange(value, key, Long.MAX_VALUE);
            case LESS -> key == Long.MIN_VALUE ? null : new KeyRange(value, Long.MIN_VALUE, key - 1);
            case GREATER -> key == Long.MAX_VALUE ? null : new KeyRange(value, key + 1, Long.MAX_VALUE);
            case NOT_EQUAL -> null;
        };
    }

    public KeyRange intersect(KeyRange other) {
        return new KeyRange(value, Math.max(low, other.low), Math.min(high, other.high));
    }

    /// Sets a bit for each value in the range, null or not.
    void test(FlatVector values, long[] words) {
        int size = values.size();
        if (values instanceof LongVector longs) {
            Numeric.between(longs.values(), size, low, high, words);
            return;
        }
        // Bounds on doubles are open at one end, or one value. NaN is greatest, so "at least x" is "not below x".
        double[] doubles = ((DoubleVector) values).values();
        long infinity = ValueOrder.sortable(Double.POSITIVE_INFINITY);
        boolean takesNaN = high >= ValueOrder.sortable(Double.NaN) && low <= ValueOrder.sortable(Double.NaN);
        if (takesNaN) {
            double below = low == Long.MIN_VALUE ? Double.NaN : atMost(Math.min(infinity, low - 1));
            Numeric.between(doubles, size, Double.NEGATIVE_INFINITY, below, words);
            for (int i = 0; i * Long.SIZE < size; i++) words[i] = ~words[i];
            if (size % Long.SIZE != 0) words[size / Long.SIZE] &= (1L << size) - 1;
        } else {
            double least = low == Long.MIN_VALUE ? Double.NEGATIVE_INFINITY : ValueOrder.fromSortable(low);
            Numeric.between(doubles, size, least, atMost(Math.min(infinity, high)), words);
        }
    }

    /// The key just below zero's is that of -0.0, which compares as equal to zero.
    private static double atMost(long key) {
        return key == -1 ? -Double.MIN_VALUE : ValueOrder.fromSortable(key);
    }
}
