package henge.query.exec;

import henge.query.plan.Kernel;
import henge.query.plan.ScalarFunction;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.Dictionary;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;

/// `(key)`: a column of the one row of a join's collected side that has the key, or null.
///
/// @param values the column, by row
record ColumnByKey(Type type, JoinIndex index, Dictionary values) implements ScalarFunction {
    @Override
    public String name() {
        return "joined";
    }

    @Override
    public Kernel newKernel() {
        JoinIndex.Matches matches = index.newMatches();
        Scratch scratch = new Scratch();
        return (arguments, size) -> {
            int[] positions = new int[size];
            int[] rows = new int[size];
            matches.find(Batch.of(size, arguments));
            int count = matches.next(positions, rows);
            Vector found = values.take(rows, count, scratch);
            return count == size ? found : amongNulls(found, positions, size);
        };
    }

    private Vector amongNulls(Vector found, int[] positions, int size) {
        VectorBuilder choices = VectorBuilder.of(type, MemoryBudget.unlimited());
        choices.appendNull();
        choices.appendAll(found);
        int[] picks = new int[size];
        for (int i = 0; i < found.size(); i++) picks[positions[i]] = i + 1;
        return choices.build().take(picks, size, new Scratch());
    }
}
