package henge.query.eval;

import henge.query.QueryException;
import henge.query.plan.ValueSet;
import henge.segment.intern.Coder;
import henge.segment.intern.Interner;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.util.Arrays;

/// The conditions of one operand: IN, IS NULL, NOT and [Expr.Attempt].
final class Tests {
    private Tests() {}

    static Evaluator in(Evaluator value, ValueSet set) {
        Coder coder = Coder.finding(set.interner());
        Scratch scratch = new Scratch();
        boolean isEmpty = set.size() == 0 && !set.hasNull();
        return batch -> {
            int size = batch.size();
            int[] ordinals = coder.encode(value.evaluate(batch));
            long[] found = scratch.longs(size);
            boolean[] unknown = scratch.nulls(size);
            boolean anyUnknown = false;
            for (int row = 0; row < size; row++) {
                found[row] = -(long) ordinals[row] >>> 63;
                unknown[row] = (ordinals[row] == Interner.NULL) | (ordinals[row] == Interner.ABSENT & set.hasNull());
                anyUnknown |= unknown[row];
            }
            return new LongVector(found, anyUnknown && !isEmpty ? unknown : null, size);
        };
    }

    static Evaluator isNull(Evaluator value) {
        Scratch scratch = new Scratch();
        return batch -> {
            int size = batch.size();
            boolean[] nulls = Vectors.nulls(value.evaluate(batch), scratch.child(0));
            long[] results = scratch.longs(size);
            if (nulls == null) Arrays.fill(results, 0, size, 0);
            else for (int row = 0; row < size; row++) results[row] = nulls[row] ? 1 : 0;
            return new LongVector(results, null, size);
        };
    }

    static Evaluator attempt(Evaluator condition) {
        Scratch scratch = new Scratch();
        return batch -> {
            try {
                return condition.evaluate(batch).flatten(scratch);
            } catch (QueryException failure) {
                if (!failure.isAboutValues()) throw failure;
                return Vectors.constant(Type.BOOLEAN, 1L, batch.size());
            }
        };
    }

    static Evaluator not(Evaluator term) {
        Scratch scratch = new Scratch();
        return batch -> {
            LongVector truths = (LongVector) term.evaluate(batch).flatten(scratch.child(0));
            long[] values = truths.values();
            long[] results = scratch.longs(truths.size());
            for (int row = 0; row < truths.size(); row++) results[row] = values[row] ^ 1;
            return new LongVector(results, truths.nulls(), truths.size());
        };
    }
}
