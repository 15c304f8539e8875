package henge.query.scan;

import com.google.common.base.Suppliers;
import henge.query.QueryException;
import henge.query.eval.Evaluator;
import henge.query.eval.Evaluators;
import henge.query.plan.Column;
import henge.query.plan.Comparison;
import henge.query.plan.Expr;
import henge.query.plan.Expr.Compare;
import henge.query.plan.Expr.IsNull;
import henge.query.plan.Expr.Literal;
import henge.query.plan.Expr.Not;
import henge.segment.column.RowBits;
import henge.segment.column.Rows;
import henge.segment.column.ValueDictionary;
import henge.segment.vector.Batch;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.TextVector;
import henge.segment.vector.Vector;
import henge.segment.vector.Vectors;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Finds the ids of a sorted dictionary for which a test has a certain truth: by binary search where the test compares
/// with literals, and otherwise by running it on every entry.
final class IdMatcher {
    /// A binary search costs about as much as testing this many entries.
    private static final int ENTRIES_PER_SEARCH = 32;

    private final ValueTest test;
    /// The test with any NOT or `<>` taken off.
    private final Expr positive;

    private final boolean negated;
    private final @Nullable TextVector named;
    private final byte[] requiredText;
    private final Supplier<Evaluator> evaluator;
    private final Scratch scratch = new Scratch();

    IdMatcher(ValueTest test) {
        this.test = test;
        positive = switch (test.test()) {
            case Not(var term) -> term;
            case Compare(var how, var left, var right)
            when how == Comparison.NOT_EQUAL -> new Compare(Comparison.EQUAL, left, right);
            default -> test.test();
        };
        negated = !positive.equals(test.test());
        named = test.namedValues(positive);
        requiredText = test.requiredText();
        evaluator = Suppliers.memoize(() -> Evaluators.compile(test.test(), List.of(test.value())));
    }

    /// The ids that decide a row: where the test is true or, for [ValueTest#none], where it is not false. Null if that
    /// would take testing more than `maxEntries`, or if the test fails on an entry, which no row in question
    /// may have.
    @Nullable
    BitSet match(ValueDictionary values, long maxEntries) {
        int size = values.size();
        BitSet ids = search(values);
        if (ids == null) return size <= maxEntries ? testAll(values) : null;
        boolean isNullTest = positive instanceof IsNull;
        if (negated) ids.flip(isNullTest ? 0 : 1, size);
        if (test.none() && !isNullTest) ids.set(0);
        return ids;
    }

    private @Nullable BitSet search(ValueDictionary values) {
        BitSet ids = new BitSet();
        if (named != null && named.size() <= 1 + values.size() / ENTRIES_PER_SEARCH) {
            for (int i = 0; i < named.size(); i++) {
                int id = values.search(named, i, scratch);
                if (id >= 0) ids.set(id);
            }
        } else if (positive instanceof IsNull(Column _)) {
            ids.set(0);
        } else if (positive instanceof Compare(var how, Column _, Literal(var type, String text))
                && how != Comparison.NOT_DISTINCT) {
            int found = values.search((TextVector) Vectors.of(type, List.of(text)), 0, scratch);
            int firstNotLess = found >= 0 ? found : ~found;
            int firstGreater = found >= 0 ? found + 1 : ~found;
            ids.set(1, firstNotLess, how.holds(-1));
            ids.set(firstNotLess, firstGreater, how.holds(0));
            ids.set(firstGreater, values.size(), how.holds(1));
        } else {
            return null;
        }
        return ids;
    }

    private @Nullable BitSet testAll(ValueDictionary values) {
        BitSet ids = new BitSet();
        RowBits candidates = RowBits.all(0, values.size());
        values.text().retainMayContain(candidates, requiredText, scratch.child(2));
        RowBits.Cursor cursor = candidates.cursor(scratch);
        try {
            for (Rows batch = cursor.next(); batch != null; batch = cursor.next()) {
                int count = batch.count();
                Vector entries = values.take(batch.toArray(scratch), count, scratch.child(0));
                LongVector truths = (LongVector)
                        evaluator.get().evaluate(Batch.of(count, entries)).flatten(scratch.child(1));
                for (int i = 0; i < count; i++)
                    if (truths.isNull(i) ? test.none() : truths.values()[i] != 0) ids.set(batch.get(i));
            }
            return ids;
        } catch (QueryException _) {
            return null;
        }
    }
}
