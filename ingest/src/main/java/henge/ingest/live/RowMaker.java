package henge.ingest.live;

import henge.ingest.shape.Frame;
import henge.query.QueryException;
import henge.query.SqlState;
import henge.query.eval.Evaluator;
import henge.query.eval.Evaluators;
import henge.query.plan.Column;
import henge.query.plan.Expr;
import henge.query.plan.Exprs;
import henge.query.schema.ColumnDefinition;
import henge.query.schema.TableDefinition;
import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.BatchBuilder;
import henge.segment.vector.Scratch;
import henge.segment.vector.Selection;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/// Computes the rows that a statement stores, and collects them. A failure names its row and column.
final class RowMaker {
    /// A frame is worked on whole, so it should fit the processor's cache.
    private static final int FULL_ROWS = 1 << 15;

    private static final long FULL_BYTES = 4 << 20;

    private final TableDefinition definition;
    private final Evaluator[] values;
    private MemoryBudget memory = MemoryBudget.unlimited();
    private BatchBuilder rows;

    RowMaker(TableDefinition definition, List<Expr> values, List<Column> layout) {
        this.definition = definition;
        this.values = new Evaluators(layout, null).compileAll(values);
        rows = newRows();
    }

    private BatchBuilder newRows() {
        return new BatchBuilder(Exprs.map(definition.columns(), ColumnDefinition::type), memory);
    }

    /// @param numbers gives the number by which a message calls a row
    void add(Batch source, IntToLongFunction numbers) {
        Vector[] columns = new Vector[values.length];
        for (int i = 0; i < columns.length; i++) {
            ColumnDefinition column = definition.columns().get(i);
            columns[i] = evaluate(values[i], source, column, numbers);
            boolean[] nulls = column.notNull() ? Vectors.nulls(columns[i], new Scratch()) : null;
            for (int row = 0; nulls != null && row < source.size(); row++) {
                if (nulls[row])
                    throw SqlState.NOT_NULL_VIOLATION
                            .error("it may not be null")
                            .inCell(numbers.applyAsLong(row), column.name());
            }
        }
        rows.appendAll(Batch.of(source.size(), columns));
    }

    private static Vector evaluate(Evaluator value, Batch source, ColumnDefinition column, IntToLongFunction numbers) {
        try {
            // A dictionary's entries are computed, and so can fail, only when they are read.
            return value.evaluate(source).flatten(new Scratch());
        } catch (QueryException failure) {
            for (int row = 0; row < source.size() && failure.isAboutValues(); row++) {
                try {
                    value.evaluate(new Selection().of(source, new int[] {row}, 1))
                            .flatten(new Scratch());
                } catch (QueryException own) {
                    throw own.inCell(numbers.applyAsLong(row), column.name());
                }
            }
            throw failure;
        }
    }

    boolean isFull() {
        return rows.size() >= FULL_ROWS || memory.used() >= FULL_BYTES;
    }

    int size() {
        return rows.size();
    }

    /// The rows so far, which it then no longer has.
    Frame take() {
        Frame frame = new Frame(
                definition.fields(),
                IntStream.range(0, values.length).mapToObj(rows::column).toList(),
                rows.size());
        memory = MemoryBudget.unlimited();
        rows = newRows();
        return frame;
    }
}
