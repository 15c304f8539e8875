package henge.query.eval;

import com.google.common.base.Suppliers;
import henge.query.QueryException;
import henge.query.plan.Supervisor;
import henge.segment.MemoryBudget;
import henge.segment.intern.Coder;
import henge.segment.intern.Interner;
import henge.segment.intern.NumberIds;
import henge.segment.vector.Batch;
import henge.segment.vector.ConstantVector;
import henge.segment.vector.Dictionary;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.FlatVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vector;
import henge.segment.vector.VectorBuilder;
import henge.segment.vector.Vectors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// An expression of one column, which over a dictionary is run on entries and not on rows.
///
/// With more rows than entries, all entries are computed at once, and the rows get ids into the *distinct* results. A
/// condition then has at most three, and a key such as a list's length very few. Otherwise nothing is computed yet: the
/// rows keep their ids, into a dictionary whose entries are computed on demand. A column that is only shown thus pays
/// for the rows that are shown.
final class PerEntry implements Evaluator {
    private static final int MAX_MAPPED_ENTRIES = 1 << 20;

    private final int column;
    private final Type type;
    private final Supplier<Evaluator> rowBody;
    /// Apart from the other, since entries may be asked for while the rows of a later batch are in use.
    private final Supplier<Evaluator> entryBody;

    private final NumberIds numberIds = new NumberIds();
    private final Scratch scratch = new Scratch();
    private @Nullable Computed computed;
    private @Nullable FlatVector constantInput;
    private @Nullable FlatVector constantResult;

    /// @param body compiles the expression for batches of that one column
    PerEntry(int column, Type type, Supplier<Evaluator> body) {
        this.column = column;
        this.type = type;
        this.rowBody = Suppliers.memoize(body::get);
        this.entryBody = Suppliers.memoize(body::get);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Dictionaries and constants are told apart by identity.
    public Vector evaluate(Batch batch) {
        Vector input = batch.column(column);
        if (input instanceof DictionaryVector rows) {
            if (computed == null || computed.base != rows.dictionary()) computed = new Computed(rows.dictionary());
            return computed.of(rows, batch.runLength());
        }
        if (input instanceof ConstantVector(var value, var size) && size > 0) {
            if (constantResult == null || constantInput != value) {
                Vector result = rowBody.get().evaluate(Batch.of(1, value.take(Vectors.zeros(1), 1, new Scratch())));
                constantResult = Vectors.copyOfFirst(result);
                constantInput = value;
            }
            return new ConstantVector(constantResult, size);
        }
        return rowBody.get().evaluate(Batch.of(input.size(), input));
    }

    private final class Computed implements Dictionary {
        private final Dictionary base;
        private long rowsSeen;
        private boolean mayMap;
        /// The result of each entry of the base.
        private @Nullable DictionaryVector results;

        Computed(Dictionary base) {
            this.base = base;
            // A copy of lists would lose their elements' ids.
            this.mayMap = type.layout() != Type.Layout.LIST && base.size() <= MAX_MAPPED_ENTRIES;
        }

        Vector of(DictionaryVector rows, int runLength) {
            rowsSeen += rows.size();
            if (mayMap && Math.max(rowsSeen, runLength) >= size()) {
                mayMap = false;
                results = computeAll();
            }
            return results != null
                    ? results.take(rows.ids(), rows.size(), scratch.child(2))
                    : new DictionaryVector(rows.ids(), this, rows.size());
        }

        @Override
        public int size() {
            return base.size();
        }

        @Override
        public boolean isBorrowed() {
            return base.isBorrowed();
        }

        @Override
        public Vector take(int[] ids, int count, Scratch into) {
            return Vectors.copy(compute(ids, count), into);
        }

        private Vector compute(int[] ids, int count) {
            Vector entries = base.take(ids, count, scratch.child(0));
            return entryBody.get().evaluate(Batch.of(count, entries.flatten(scratch.child(1))));
        }

        /// Null if an entry fails, as no selected row may have it, or if the results are large.
        private @Nullable DictionaryVector computeAll() {
            MemoryBudget budget = new MemoryBudget(MemoryBudget.DEFAULT_LIMIT / 16);
            // Equal doubles and decimals may still be written differently, so those are all kept.
            boolean merges = type.layout() == Type.Layout.LONG || type.layout() == Type.Layout.TEXT;
            Interner distinct = Interner.of(type, budget);
            Coder coder = Coder.adding(distinct);
            VectorBuilder all = VectorBuilder.of(type, budget);
            int size = size();
            int[] ids = merges ? new int[size] : Vectors.sequence(size);
            try {
                for (int from = 0; from < size; from += Batch.ROWS) {
                    int count = Math.min(Batch.ROWS, size - from);
                    Vector values = compute(Vectors.sequence(from, count, scratch), count);
                    if (merges) System.arraycopy(coder.encode(numberIds.of(values)), 0, ids, from, count);
                    else all.appendAll(values);
                }
                return new DictionaryVector(ids, merges ? distinct : Dictionary.of(all.build()), size);
            } catch (QueryException | MemoryBudget.ExceededException _) {
                Supervisor.current().checkpoint();
                return null;
            }
        }
    }
}
