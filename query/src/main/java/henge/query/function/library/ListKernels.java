package henge.query.function.library;

import static henge.query.function.library.TextKernels.write;
import static java.nio.charset.StandardCharsets.UTF_8;

import henge.query.function.Builtin;
import henge.query.plan.Kernel;
import henge.query.plan.ValueSet;
import henge.segment.intern.Coder;
import henge.segment.intern.Interner;
import henge.segment.simd.Runs;
import henge.segment.vector.FlatVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextBuilder;
import henge.segment.vector.TextVector;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import henge.segment.vector.Vectors;

/// The list functions that grouping and filtering lean on. They work on offsets, so elements that come as ids into a
/// dictionary leave as ids into the same one.
final class ListKernels {
    private static final byte[] NULL_TEXT = "null".getBytes(UTF_8);

    private ListKernels() {}

    /// `(list)`.
    static Kernel length() {
        Scratch scratch = new Scratch();
        return (arguments, size) -> {
            ListVector lists = lists(arguments, scratch);
            int[] offsets = lists.offsets();
            long[] lengths = scratch.longs(size);
            for (int row = 0; row < size; row++) lengths[row] = (long) offsets[row + 1] - offsets[row];
            return new LongVector(lengths, lists.nulls(), size);
        };
    }

    /// `(list, index)`, where the first element has the index `first`.
    static Kernel element(Type type, int first) {
        Scratch scratch = new Scratch();
        VectorBuilder sparse = Builtin.newBuilder(type);
        return (arguments, size) -> {
            ListVector lists = lists(arguments, scratch);
            LongVector indexes = (LongVector) arguments[1].flatten(scratch.child(1));
            int[] positions = scratch.ints(size);
            boolean[] absent = scratch.nulls(size);
            int found = 0;
            for (int row = 0; row < size; row++) {
                long index = indexes.values()[row] - first;
                absent[row] = indexes.isNull(row) || index < 0 || index >= lists.length(row);
                if (!absent[row]) positions[found++] = lists.offsets()[row] + (int) index;
            }
            Vector taken = lists.elements().take(positions, found, scratch.child(2));
            if (found == size) return taken;
            // The elements' dictionary need not have a null to point at.
            FlatVector values = Vectors.flattenDeeply(taken, scratch.child(3));
            sparse.truncate(0);
            for (int row = 0, next = 0; row < size; row++) {
                if (absent[row]) sparse.appendNull();
                else sparse.append(values, next++);
            }
            return sparse.build();
        };
    }

    /// `(list)`: its elements that are, or else are not, in `set`. Null where none is left.
    static Kernel filter(ValueSet set, boolean keepListed) {
        Scratch scratch = new Scratch();
        Coder coder = Coder.finding(set.interner());
        return (arguments, size) -> {
            ListVector lists = lists(arguments, scratch);
            int[] ordinals = coder.encode(lists.elements());
            int[] positions = scratch.ints(lists.offsets()[size]);
            int[] offsets = scratch.offsets(size);
            boolean[] empty = scratch.nulls(size);
            int[] keptBefore = scratch.child(2).offsets(lists.offsets()[size]);
            // One loop over all elements, with no branch. An element is listed if its ordinal is above this.
            int unlisted = set.hasNull() ? Interner.ABSENT : Interner.NULL;
            int flip = keepListed ? 0 : 1;
            int kept = 0;
            for (int at = 0, end = lists.offsets()[size]; at < end; at++) {
                positions[kept] = at;
                kept += (unlisted - ordinals[at]) >>> 31 ^ flip;
                keptBefore[at + 1] = kept;
            }
            for (int row = 1; row <= size; row++) offsets[row] = keptBefore[lists.offsets()[row]];
            Runs.repeats(offsets, size, empty);
            return new ListVector(offsets, lists.elements().take(positions, kept, scratch.child(1)), empty, size);
        };
    }

    /// `(list of text, separator)`.
    static Kernel join() {
        return Builtin.eachRow(Type.VARCHAR, (columns, row, builder) -> {
            ListVector lists = (ListVector) columns[0];
            TextBuilder out = (TextBuilder) builder;
            if (lists.isNull(row) || columns[1].isNull(row)) {
                out.appendNull();
                return;
            }
            TextVector elements = (TextVector) lists.elements();
            for (int at = lists.offsets()[row]; at < lists.offsets()[row + 1]; at++) {
                if (at > lists.offsets()[row]) write((TextVector) columns[1], row, out);
                if (elements.isNull(at)) out.write(NULL_TEXT, 0, NULL_TEXT.length);
                else write(elements, at, out);
            }
            out.endValue();
        });
    }

    private static ListVector lists(Vector[] arguments, Scratch scratch) {
        return (ListVector) arguments[0].flatten(scratch.child(0));
    }
}
