package henge.segment.column;

import com.google.common.math.IntMath;
import com.google.common.math.LongMath;
import henge.segment.MemoryBudget;
import henge.segment.intern.LongTable;
import henge.segment.vector.LongVector;
import henge.segment.vector.RowSorter;
import henge.segment.vector.Scratch;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/// How a column's longs map to *codes*: small unsigned numbers in the same order.
///
/// A code says how many steps its long lies above the least. The step is the longs' common divisor, so that times in
/// whole milliseconds spend no bits on microseconds. Where longs are far apart and yet repeat, as 64-bit ids do, the
/// steps are listed in order, and a code is a position in that list.
final class NumberCodes {
    private static final int MIN_LISTED_ROWS = 1024;

    private final long base;
    private final long step;
    private final long maxCode;
    private final PackedInts listed;
    private final boolean hasNulls;
    private final long nullCode;

    NumberCodes(Input in) {
        base = in.readLong();
        step = in.readLong();
        listed = new PackedInts(in);
        maxCode = in.readLong();
        hasNulls = in.readBoolean();
        nullCode = in.readLong();
    }

    /// Turns `values` into codes, and writes what turns them back.
    ///
    /// @param mayList false for numbers that are measures, and not ids
    static void write(Output out, long[] values, boolean[] nulls, boolean mayList) throws IOException {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        boolean hasNulls = false;
        for (int row = 0; row < values.length; row++) {
            hasNulls |= nulls[row];
            if (nulls[row]) continue;
            least = Math.min(least, values[row]);
            most = Math.max(most, values[row]);
        }
        if (least > most) least = most = 0;
        long step = most - least > 0 ? commonStep(values, nulls, least) : 1;
        long maxCode = Long.divideUnsigned(most - least, step);
        for (int row = 0; row < values.length; row++) {
            values[row] = nulls[row] ? 0 : step == 1 ? values[row] - least : (values[row] - least) / step;
        }
        long[] list = mayList ? listIfSmaller(values, maxCode) : new long[0];
        if (list.length > 0) maxCode = list.length - 1L;
        long nullCode = maxCode != -1 ? maxCode + 1 : unusedCode(values);
        for (int row = 0; row < values.length; row++) if (nulls[row]) values[row] = nullCode;
        out.writeLong(least);
        out.writeLong(step);
        PackedInts.write(out, list, list.length);
        out.writeLong(maxCode);
        out.writeBoolean(hasNulls);
        out.writeLong(nullCode);
    }

    private static long commonStep(long[] values, boolean[] nulls, long least) {
        long step = 0;
        for (int row = 0; row < values.length && step != 1; row++) {
            long distance = values[row] - least;
            if (!nulls[row] && (step == 0 || distance % step != 0)) step = LongMath.gcd(step, distance);
        }
        return step;
    }

    /// The distinct steps in order, with `steps` changed to positions among them. Or else none, and no change.
    private static long[] listIfSmaller(long[] steps, long most) {
        int width = Long.SIZE - Long.numberOfLeadingZeros(most);
        if (width < Integer.SIZE || steps.length < MIN_LISTED_ROWS) return new long[0];
        LongTable distinct = new LongTable(MemoryBudget.unlimited());
        int[] numbers = new int[steps.length];
        distinct.add(steps, steps.length, numbers);
        int size = distinct.size();
        if ((long) size * width + (long) steps.length * IntMath.log2(size + 1, RoundingMode.CEILING)
                >= (long) steps.length * width) {
            return new long[0];
        }
        long[] signed = new long[size];
        Arrays.setAll(signed, number -> distinct.keys()[number] ^ Long.MIN_VALUE);
        int[] order = RowSorter.sort(new LongVector(signed, null, size));
        RowSorter.renumber(numbers, numbers.length, order);
        Arrays.setAll(steps, row -> numbers[row]);
        return IntStream.of(order).mapToLong(number -> distinct.keys()[number]).toArray();
    }

    /// For a column that holds both ends of the long range, and so has no code above its greatest.
    private static long unusedCode(long[] codes) {
        BitSet used = new BitSet();
        for (long code : codes) if (code >= 0 && code <= codes.length) used.set((int) code);
        return used.nextClearBit(0);
    }

    /// Unsigned, nulls aside.
    long maxCode() {
        return maxCode;
    }

    boolean hasNulls() {
        return hasNulls;
    }

    /// A code that no value has.
    long nullCode() {
        return nullCode;
    }

    boolean isListed() {
        return listed.size() > 0;
    }

    long toLong(long code) {
        return base + (isListed() && code != nullCode ? listed.get((int) code) : code) * step;
    }

    long[] toLongs(int[] codes, int count, Scratch scratch) {
        long[] values = scratch.longs(count);
        long first = base;
        long stride = step;
        if (isListed()) for (int i = 0; i < count; i++) values[i] = toLong(codes[i]);
        else for (int i = 0; i < count; i++) values[i] = first + codes[i] * stride;
        return values;
    }

    /// In place, for codes that are not listed.
    void toLongs(long[] codes, int count) {
        long first = base;
        long stride = step;
        for (int i = 0; i < count; i++) codes[i] = first + codes[i] * stride;
    }

    /// For codes that are not listed. Only the division rounds, as the rest is whole numbers below 2^53.
    double[] toDecimals(int[] codes, int count, double divisor, Scratch scratch) {
        double[] values = scratch.doubles(count);
        double first = (double) base;
        double stride = (double) step;
        for (int i = 0; i < count; i++) values[i] = (first + codes[i] * stride) / divisor;
        return values;
    }
}
