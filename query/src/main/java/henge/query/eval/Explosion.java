package henge.query.eval;

import henge.query.plan.Supervisor;
import henge.segment.simd.Runs;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.ListVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import henge.segment.vector.Vectors;
import org.jspecify.annotations.Nullable;

/// Turns a column of lists into a column of their elements, and remembers the row that each came from.
public final class Explosion {
    private final Type type;
    private final Scratch scratch = new Scratch();
    private @Nullable VectorBuilder withNull;
    private int[] parents = {};

    /// @param type an ARRAY, whose null or empty lists give nothing, or a MULTI, whose null or empty cells give a null
    public Explosion(Type type) {
        this.type = type;
    }

    /// The elements, valid as long as `cells` is and until the next call.
    public Vector explode(Vector cells) {
        ListVector lists = (ListVector) cells.flatten(scratch.child(0));
        int[] offsets = lists.offsets();
        int empty = 0;
        for (int row = 0; row < lists.size(); row++) empty += (offsets[row + 1] - offsets[row] - 1) >>> 31;
        int total = offsets[lists.size()];
        if (empty > 0 && type.isMulti()) return explodeWithNulls(lists, total + empty);
        findParents(offsets, lists.size());
        Vector elements = lists.elements();
        return elements.size() == total ? elements : elements.take(Vectors.sequence(total), total, scratch.child(1));
    }

    /// The row of each element.
    public int[] parents() {
        return parents;
    }

    private void findParents(int[] offsets, int size) {
        parents = scratch.ints(offsets[size] + Runs.FILL_OVERRUN);
        Runs.fillRuns(offsets, size, parents);
    }

    private Vector explodeWithNulls(ListVector lists, int total) {
        int[] offsets = lists.offsets();
        int[] padded = scratch.offsets(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            padded[row + 1] = padded[row] + Math.max(1, offsets[row + 1] - offsets[row]);
        }
        findParents(padded, lists.size());
        DictionaryVector elements = elementsAndNull(lists);
        int[] ids = scratch.child(1).ints(total);
        int nullId = elements.dictionary().isBorrowed()
                ? elements.size()
                : elements.dictionary().nullId();
        for (int at = 0; at < total; at++) {
            int row = parents[at];
            int source = at - padded[row] + offsets[row];
            ids[at] = source < offsets[row + 1] ? elements.ids()[source] : nullId;
        }
        return new DictionaryVector(ids, elements.dictionary(), total);
    }

    /// The elements as ids in a dictionary that has a null: its own or, in a borrowed copy, one after the last.
    private DictionaryVector elementsAndNull(ListVector lists) {
        if (lists.elements() instanceof DictionaryVector ids && ids.dictionary().nullId() >= 0) return ids;
        if (withNull == null)
            withNull = VectorBuilder.of(type.elementType(), Supervisor.current().budget());
        withNull.truncate(0);
        withNull.appendAll(lists.elements());
        int count = withNull.size();
        withNull.appendNull();
        return new DictionaryVector(Vectors.sequence(count), withNull.build(), count);
    }
}
