package henge.query.aggregate;

import henge.query.eval.Explosion;
import henge.segment.vector.Batch;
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

    private final int key;
    private final Stage next;
    private final Explosion explosion;
    private final Selection repeatedKeys = new Selection();
    private final Selection repeatedPayload = new Selection();
    private final Scratch scratch = new Scratch();

    ExplodeStage(int key, Type type, Stage next) {
        this.key = key;
        this.next = next;
        this.explosion = new Explosion(type);
    }

    @Override
    public void add(Batch keys, Batch payload, Payload kind) {
        Vector elements = explosion.explode(keys.column(key));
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
        Vector[] columns = new Vector[keys.width()];
        Arrays.setAll(columns, i -> i == key ? elements : repeated.column(i));
        next.add(Batch.ofRun(count, repeated.runLength(), columns), repeatedPayload.of(payload, parents, count), kind);
    }

    @Override
    public void finish() {
        next.finish();
    }
}
