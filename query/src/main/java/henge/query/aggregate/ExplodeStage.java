package henge.query.aggregate;

import com.google.common.math.IntMath;
import henge.query.eval.Explosion;
import henge.segment.simd.Runs;
import henge.segment.vector.Batch;
import henge.segment.vector.ListVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Selection;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.Arrays;

/// Repeats each row for each element of one key.
final class ExplodeStage implements Stage {
    /// A longer explosion is passed on in pieces, so that a cross product is never held whole.
    private static final int MAX_PIECE_ROWS = 8 * Batch.ROWS;

    private static final int MIN_ROWS_BY_POSITION = 256;

    private final int key;
    private final boolean inAnyOrder;
    private final Stage next;
    private final Explosion explosion;
    private final Selection repeatedKeys = new Selection();
    private final Selection repeatedPayload = new Selection();
    private final Scratch scratch = new Scratch();

    /// @param inAnyOrder whether the measures allow a group's rows to come in another order than they are in
    ExplodeStage(int key, Type type, boolean inAnyOrder, Stage next) {
        this.inAnyOrder = inAnyOrder;
        this.key = key;
        this.next = next;
        this.explosion = new Explosion(type);
    }

    @Override
    public void add(Batch keys, Batch payload, Payload kind) {
        ListVector lists = (ListVector) keys.column(key).flatten(scratch.child(2));
        int length =
                !inAnyOrder || lists.size() < MIN_ROWS_BY_POSITION ? 0 : Runs.commonStep(lists.offsets(), lists.size());
        if (length > 0) passByPosition(keys, lists, length, payload, kind);
        else passByRow(keys, lists, payload, kind);
    }

    /// Lists of one length, as a dictionary's mostly are within a batch, go as all first elements, then all second, and
    /// so on. Nothing else has to be repeated.
    private void passByPosition(Batch keys, ListVector lists, int length, Batch payload, Payload kind) {
        int count = lists.size();
        int[] positions = scratch.ints(count);
        int runLength = IntMath.saturatedMultiply(keys.runLength(), length);
        for (int position = 0; position < length; position++) {
            for (int row = 0; row < count; row++) positions[row] = row * length + position;
            Vector elements = lists.elements().take(positions, count, scratch.child(1));
            next.add(withElements(keys, elements, runLength), payload, kind);
        }
    }

    private Batch withElements(Batch keys, Vector elements, int runLength) {
        Vector[] columns = new Vector[keys.width()];
        Arrays.setAll(columns, i -> i == key ? elements : keys.column(i));
        return Batch.ofRun(elements.size(), runLength, columns);
    }

    private void passByRow(Batch keys, ListVector lists, Batch payload, Payload kind) {
        Vector elements = explosion.explode(lists);
        if (elements.size() <= MAX_PIECE_ROWS) {
            pass(keys, elements, explosion.parents(), payload, kind);
            return;
        }
        for (int from = 0; from < elements.size(); from += MAX_PIECE_ROWS) {
            int count = Math.min(MAX_PIECE_ROWS, elements.size() - from);
            int[] parents = scratch.child(0).ints(count);
            System.arraycopy(explosion.parents(), from, parents, 0, count);
            Vector piece = elements.take(Vectors.sequence(from, count, scratch), count, scratch.child(1));
            pass(keys, piece, parents, payload, kind);
        }
    }

    private void pass(Batch keys, Vector elements, int[] parents, Batch payload, Payload kind) {
        int count = elements.size();
        Batch repeated = repeatedKeys.of(keys, parents, count);
        next.add(
                withElements(repeated, elements, repeated.runLength()),
                repeatedPayload.of(payload, parents, count),
                kind);
    }

    @Override
    public void finish() {
        next.finish();
    }
}
