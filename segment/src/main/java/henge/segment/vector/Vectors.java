package henge.segment.vector;

import henge.segment.MemoryBudget;
import henge.segment.simd.Masks;
import henge.segment.simd.Runs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Small helpers for making and taking vectors.
public final class Vectors {
    private static final int[] ZEROS = new int[8 * Batch.ROWS];
    private static final int[] SEQUENCE = IntStream.range(0, ZEROS.length).toArray();

    private static final int BYTES_PER_OBJECT = 24;

    private Vectors() {}

    /// A vector of boxed values, as [Vector#get] gives them.
    public static FlatVector of(Type type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.of(type, MemoryBudget.unlimited());
        for (Object value : values) builder.append(value);
        return builder.build();
    }

    public static ConstantVector constant(Type type, @Nullable Object value, int size) {
        return new ConstantVector(of(type, Collections.singletonList(value)), size);
    }

    /// All values, boxed.
    public static List<@Nullable Object> toList(Vector vector) {
        FlatVector flat = vector.flatten(new Scratch());
        List<@Nullable Object> values = new ArrayList<>(flat.size());
        for (int row = 0; row < flat.size(); row++) values.add(flat.get(row));
        return values;
    }

    /// About how much heap a boxed value takes.
    public static long boxedBytes(@Nullable Object value) {
        return switch (value) {
            case null -> 0;
            case String text -> 2L * BYTES_PER_OBJECT + text.length();
            case List<?> list ->
                2L * BYTES_PER_OBJECT
                        + list.stream().mapToLong(Vectors::boxedBytes).sum();
            default -> BYTES_PER_OBJECT;
        };
    }

    /// About how much heap some rows take, a dictionary aside.
    public static long bytes(Vector vector, int from, int to) {
        long rows = (long) to - from;
        return switch (vector) {
            case TextVector text -> Integer.BYTES * rows + text.offsets()[to] - text.offsets()[from];
            case ListVector lists ->
                Integer.BYTES * rows + bytes(lists.elements(), lists.offsets()[from], lists.offsets()[to]);
            case DictionaryVector _ -> Integer.BYTES * rows;
            case ObjectVector _ -> 2L * BYTES_PER_OBJECT * rows;
            case LongVector _, DoubleVector _, ScaledVector _, ConstantVector _ -> Long.BYTES * rows;
        };
    }

    /// At least `length` zeros. Shared: never write to it.
    public static int[] zeros(int length) {
        return length <= ZEROS.length ? ZEROS : new int[length];
    }

    /// 0, 1, 2 and so on, at least `length` of them. Shared: never write to it.
    public static int[] sequence(int length) {
        return length <= SEQUENCE.length ? SEQUENCE : sequence(0, length, new Scratch());
    }

    /// `from`, `from + 1` and so on, `count` of them.
    public static int[] sequence(int from, int count, Scratch scratch) {
        int[] rows = scratch.ints(count);
        for (int i = 0; i < count; i++) rows[i] = from + i;
        return rows;
    }

    /// Whether there are rows, and each is the one after the last, so that they can be copied in one piece.
    public static boolean isRun(int[] rows, int count) {
        return count == 1
                || (count > 1 && rows[count - 1] - rows[0] == count - 1 && Runs.commonStep(rows, count - 1) == 1);
    }

    /// Which of `values` are `wanted`, or null if none is.
    public static boolean @Nullable [] equalTo(int wanted, int[] values, int count, Scratch scratch) {
        boolean[] flags = scratch.nulls(count);
        return Masks.equalTo(wanted, values, count, flags) ? flags : null;
    }

    /// Which rows are null, if any is. It reads no value that it need not.
    public static boolean @Nullable [] nulls(Vector vector, Scratch scratch) {
        return vector instanceof DictionaryVector(var ids, var dictionary, var size) && dictionary.nullId() >= 0
                ? equalTo(dictionary.nullId(), ids, size, scratch)
                : vector.flatten(scratch).nulls();
    }

    /// The rows that are null in either, without a copy where only one has nulls.
    public static boolean @Nullable [] eitherNull(
            boolean @Nullable [] left, boolean @Nullable [] right, int size, Scratch scratch) {
        if (left == null || right == null) return left == null ? right : left;
        boolean[] either = scratch.nulls(size);
        for (int row = 0; row < size; row++) either[row] = left[row] | right[row];
        return either;
    }

    /// Flat all the way down, so that a list's elements can be read at random.
    public static FlatVector flattenDeeply(Vector vector, Scratch scratch) {
        FlatVector flat = vector.flatten(scratch.child(0));
        if (!(flat instanceof ListVector list) || list.elements() instanceof TextVector) return flat;
        return new ListVector(
                list.offsets(), flattenDeeply(list.elements(), scratch.child(1)), list.nulls(), list.size());
    }

    /// The same values in arrays of `scratch`, sharing nothing that their producer will overwrite.
    public static Vector copy(Vector vector, Scratch scratch) {
        Vector whole = sharesBorrowedValues(vector) ? flattenDeeply(vector, scratch.child(1)) : vector;
        return whole.take(sequence(whole.size()), whole.size(), scratch.child(0));
    }

    /// The first row, in arrays that nothing will overwrite.
    public static FlatVector copyOfFirst(Vector vector) {
        return copy(vector.take(ZEROS, 1, new Scratch()), new Scratch()).flatten(new Scratch());
    }

    private static boolean sharesBorrowedValues(Vector vector) {
        return switch (vector) {
            case ConstantVector _ -> true;
            case DictionaryVector ids -> ids.dictionary().isBorrowed();
            case ListVector lists -> sharesBorrowedValues(lists.elements());
            case FlatVector _ -> false;
        };
    }

    static boolean @Nullable [] takeNulls(boolean @Nullable [] nulls, int[] rows, int count, Scratch scratch) {
        if (nulls == null) return null;
        boolean[] taken = scratch.nulls(count);
        boolean any = false;
        for (int i = 0; i < count; i++) {
            taken[i] = nulls[rows[i]];
            any |= taken[i];
        }
        return any ? taken : null;
    }

    static int[] takeOffsets(int[] offsets, int[] rows, int count, Scratch scratch) {
        int[] taken = scratch.offsets(count);
        long end = 0;
        for (int i = 0; i < count; i++) {
            end += offsets[rows[i] + 1] - offsets[rows[i]];
            taken[i + 1] = (int) end;
        }
        checkBatchLength(end);
        return taken;
    }

    /// Refuses more bytes or elements than an array holds, before their count wraps around.
    public static void checkBatchLength(long length) {
        if (length > MemoryBudget.MAX_ARRAY_LENGTH)
            throw new MemoryBudget.ExceededException(MemoryBudget.MAX_ARRAY_LENGTH);
    }
}
