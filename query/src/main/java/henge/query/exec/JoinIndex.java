package henge.query.exec;

import static java.util.Objects.requireNonNull;

import henge.query.plan.Exprs;
import henge.segment.MemoryBudget;
import henge.segment.intern.DenseLongs;
import henge.segment.intern.Interner;
import henge.segment.intern.KeyTable;
import henge.segment.vector.Batch;
import henge.segment.vector.Buckets;
import henge.segment.vector.LongVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Type;
import henge.segment.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The collected side of a join, by the values of its keys. Without keys, every row matches.
final class JoinIndex {
    private final @Nullable DenseLongs denseKeys;
    private final @Nullable KeyTable hashedKeys;
    /// The rows of key number `k` are bucket `k`.
    private final Buckets rowsByKey;

    /// @param keys the values of the keys, for those rows that can match at all
    /// @param rows which rows those are
    /// @param nullsMatch whether some key is compared by IS NOT DISTINCT FROM
    JoinIndex(List<Type> types, Batch keys, int[] rows, boolean nullsMatch, MemoryBudget budget, QueryRun run) {
        int count = keys.size();
        budget.reserve(4L * Integer.BYTES * count);
        int[] numbers = new int[count];
        long[] longs =
                types.size() == 1 && !nullsMatch && keys.column(0) instanceof LongVector only ? only.values() : null;
        denseKeys = longs != null && run.takesShortcuts() ? DenseLongs.of(longs, count, budget) : null;
        hashedKeys = denseKeys != null || types.isEmpty()
                ? null
                : new KeyTable(Exprs.map(types, type -> Interner.of(type, budget)), budget);
        if (denseKeys != null) denseKeys.find(requireNonNull(longs), count, new int[count], numbers);
        if (hashedKeys != null) hash(keys, hashedKeys, numbers, run);
        rowsByKey = Buckets.of(
                numbers, count, denseKeys != null ? denseKeys.size() : hashedKeys != null ? hashedKeys.size() : 1);
        Arrays.setAll(rowsByKey.rows(), at -> rows[rowsByKey.rows()[at]]);
    }

    private static void hash(Batch keys, KeyTable table, int[] numbers, QueryRun run) {
        KeyTable.Cursor cursor = table.adding();
        Operator batches = Source.of(keys).open();
        int done = 0;
        for (Batch batch = batches.next(); batch != null; done += batch.size(), batch = batches.next()) {
            run.checkpoint();
            System.arraycopy(cursor.numbers(batch), 0, numbers, done, batch.size());
        }
    }

    /// A key that is a dense number and tells the rows apart by itself, or -1.
    static int uniqueKey(Batch keys, MemoryBudget budget) {
        for (int key = 0; key < keys.width(); key++) {
            if (keys.column(key) instanceof LongVector longs
                    && DenseLongs.of(longs.values(), longs.size(), budget) instanceof DenseLongs dense
                    && dense.size() == longs.size()) {
                return key;
            }
        }
        return -1;
    }

    /// Whether no two rows have the same keys.
    boolean isUnique() {
        return rowsByKey.rows().length == rowsByKey.starts().length - 1;
    }

    Matches newMatches() {
        return new Matches();
    }

    /// One thread's pairs of a row of its batch and a collected row with the same keys.
    final class Matches {
        private final KeyTable.@Nullable Cursor cursor = hashedKeys == null ? null : hashedKeys.finding();

        private final Scratch scratch = new Scratch();
        /// The rows of the batch that have a match, and the numbers of their keys.
        private int[] positions = {};

        private int[] numbers = {};
        private int count;
        private int next;
        private int pairsOfNext;

        void find(Batch keys) {
            positions = scratch.ints(keys.size());
            numbers = scratch.child(0).ints(keys.size());
            count = denseKeys != null
                    ? findDense(denseKeys, (LongVector) keys.column(0).flatten(scratch.child(1)))
                    : findHashed(keys);
            next = 0;
        }

        private int findDense(DenseLongs known, LongVector keys) {
            int found = known.find(keys.values(), keys.size(), positions, numbers);
            if (keys.nulls() == null) return found;
            int kept = 0;
            for (int i = 0; i < found; i++) {
                if (keys.isNull(positions[i])) continue;
                positions[kept] = positions[i];
                numbers[kept++] = numbers[i];
            }
            return kept;
        }

        private int findHashed(Batch keys) {
            int[] all = cursor == null ? Vectors.zeros(keys.size()) : cursor.numbers(keys);
            int found = 0;
            for (int row = 0; row < keys.size(); row++) {
                positions[found] = row;
                numbers[found] = all[row];
                found += ~all[row] >>> 31;
            }
            return found;
        }

        boolean hasMore() {
            return next < count;
        }

        /// Writes as many of the next pairs as fit, and returns how many.
        int next(int[] batchRows, int[] collectedRows) {
            if (!isUnique()) return nextOfSeveral(batchRows, collectedRows);
            int pairs = Math.min(batchRows.length, count - next);
            int[] rows = rowsByKey.rows();
            System.arraycopy(positions, next, batchRows, 0, pairs);
            for (int i = 0; i < pairs; i++) collectedRows[i] = rows[numbers[next + i]];
            next += pairs;
            return pairs;
        }

        private int nextOfSeveral(int[] batchRows, int[] collectedRows) {
            int[] starts = rowsByKey.starts();
            int pairs = 0;
            for (; next < count; next++, pairsOfNext = 0) {
                int key = numbers[next];
                for (int at = starts[key] + pairsOfNext; at < starts[key + 1]; at++) {
                    if (pairs == batchRows.length) {
                        pairsOfNext = at - starts[key];
                        return pairs;
                    }
                    batchRows[pairs] = positions[next];
                    collectedRows[pairs++] = rowsByKey.rows()[at];
                }
            }
            return pairs;
        }
    }
}
