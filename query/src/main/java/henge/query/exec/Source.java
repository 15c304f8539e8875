package henge.query.exec;

import henge.segment.vector.Batch;
import henge.segment.vector.Selection;
import henge.segment.vector.Vectors;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Rows that one or more threads may share out between them.
///
/// @param operators gives an operator for one thread; together they give each row once
/// @param work about how many rows must be looked at
/// @param expectedRows about how many it will give, by what it has seen so far
/// @param shareable false if it must be opened only once, to keep its order or because it has one stream
record Source(Supplier<Operator> operators, long work, LongSupplier expectedRows, boolean shareable) {
    Source(Supplier<Operator> operators, long work, boolean shareable) {
        this(operators, work, () -> work, shareable);
    }

    static Source of(Operator operator, long rows) {
        return new Source(() -> operator, rows, false);
    }

    /// The first `count` rows of `order`, out of a batch of any size.
    static Source of(Batch rows, int[] order, int count) {
        Selection selection = new Selection();
        int[] chosen = new int[Math.min(count, Batch.ROWS)];
        return of(
                new Operator() {
                    private int done;

                    @Override
                    public @Nullable Batch next() {
                        int size = Math.min(Batch.ROWS, count - done);
                        if (size == 0) return null;
                        System.arraycopy(order, done, chosen, 0, size);
                        done += size;
                        return selection.of(rows, chosen, size);
                    }
                },
                count);
    }

    static Source of(Batch rows) {
        return of(rows, Vectors.sequence(rows.size()), rows.size());
    }

    Operator open() {
        return operators.get();
    }

    /// Puts a step after each thread's operator.
    Source then(UnaryOperator<Operator> step) {
        return new Source(() -> step.apply(open()), work, expectedRows, shareable);
    }

    Source unshared() {
        return new Source(operators, work, expectedRows, false);
    }
}
