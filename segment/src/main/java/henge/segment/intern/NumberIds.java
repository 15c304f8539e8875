package henge.segment.intern;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import henge.segment.MemoryBudget;
import henge.segment.simd.Numeric;
import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.DoubleVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import org.jspecify.annotations.Nullable;

/// Turns whole numbers that lie close together into ids, so that a status or an hour groups as a string does: in an
/// array, with no hashing. The range is learned from the rows. It widens when they leave it, up to a limit.
public final class NumberIds {
    private static final int MAX_SPAN = 1 << 17;
    /// Fewer rows are hashed in less time than a range takes to set up.
    private static final int MIN_ROWS = 256;

    private static final int MAX_CONDENSED = 256;
    private static final int MIN_GAP = 4;

    private final Scratch scratch = new Scratch();
    private @Nullable Range range;
    private boolean tooWide;
    private @Nullable Interner distinct;
    private @Nullable Coder condenser;

    /// The same values, as ids if they can be.
    public Vector of(Vector values) {
        if (tooWide || !(values instanceof FlatVector flat) || (range == null && flat.size() < MIN_ROWS)) return values;
        long[] numbers = wholeNumbers(flat);
        int[] ids = scratch.ints(flat.size());
        if (numbers != null && (fit(numbers, flat, ids) || (widen(numbers, flat) && fit(numbers, flat, ids)))) {
            return condensed(new DictionaryVector(ids, requireNonNull(range), flat.size()), flat);
        }
        tooWide = true;
        return values;
    }

    /// A few numbers that lie far apart, as status codes do, get ids without gaps.
    private Vector condensed(DictionaryVector ids, FlatVector values) {
        if (distinct == null) {
            distinct =
                    Interner.of(values instanceof DoubleVector ? Type.DOUBLE : Type.BIGINT, MemoryBudget.unlimited());
            condenser = Coder.adding(distinct);
        }
        if (condenser == null) return ids;
        int[] ordinals = condenser.encode(ids);
        if (distinct.size() <= MAX_CONDENSED
                && distinct.size() * MIN_GAP < ids.dictionary().size()) {
            return new DictionaryVector(ordinals, distinct, ids.size());
        }
        condenser = null;
        return ids;
    }

    private long @Nullable [] wholeNumbers(FlatVector values) {
        if (values instanceof LongVector longs) return longs.values();
        if (!(values instanceof DoubleVector doubles)) return null;
        long[] numbers = scratch.longs(values.size());
        return Numeric.toWholeNumbers(doubles.values(), values.size(), numbers) ? numbers : null;
    }

    /// Writes the ids, and tells whether all are in the range.
    private boolean fit(long[] numbers, FlatVector values, int[] ids) {
        if (range == null) return false;
        int size = values.size();
        long base = range.least - 1;
        long most = range.span + 1L;
        long outside = 0;
        boolean[] nulls = values.nulls();
        if (nulls == null) {
            for (int row = 0; row < size; row++) outside |= (numbers[row] - base - 1) | (most - (numbers[row] - base));
            for (int row = 0; row < size; row++) ids[row] = (int) (numbers[row] - base);
        } else {
            for (int row = 0; row < size; row++) {
                long id = nulls[row] ? 1 : numbers[row] - base;
                outside |= (id - 1) | (most - id);
                ids[row] = nulls[row] ? Range.NULL_ID : (int) id;
            }
        }
        return outside >= 0;
    }

    private boolean widen(long[] numbers, FlatVector values) {
        long least = range == null ? Long.MAX_VALUE : range.least;
        long most = range == null ? Long.MIN_VALUE : range.least + range.span;
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) continue;
            least = Math.min(least, numbers[row]);
            most = Math.max(most, numbers[row]);
        }
        if (least > most) least = most = 0;
        if (LongMath.saturatedSubtract(most, least) > MAX_SPAN) return false;
        if (range != null) {
            // Some room to spare on the side that gave way, so that numbers which drift widen it only a few times.
            long spare = (most - least) / 4;
            if (least < range.least) least = LongMath.saturatedSubtract(least, spare);
            if (most > range.least + range.span) most = LongMath.saturatedAdd(most, spare);
        }
        range = new Range(least, (int) (most - least), values instanceof DoubleVector);
        return true;
    }

    /// Null, and then the numbers from `least` to `least + span`.
    private record Range(long least, int span, boolean doubles) implements Dictionary {
        static final int NULL_ID = 0;

        @Override
        public int size() {
            return span + 2;
        }

        @Override
        public int nullId() {
            return NULL_ID;
        }

        @Override
        public Vector take(int[] ids, int count, Scratch scratch) {
            boolean[] nulls = Vectors.equalTo(NULL_ID, ids, count, scratch);
            long[] numbers = scratch.longs(count);
            for (int i = 0; i < count; i++) numbers[i] = least - 1 + ids[i];
            if (!doubles) return new LongVector(numbers, nulls, count);
            double[] values = scratch.doubles(count);
            for (int i = 0; i < count; i++) values[i] = (double) numbers[i];
            return new DoubleVector(values, nulls, count);
        }
    }
}
