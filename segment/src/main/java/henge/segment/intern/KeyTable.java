package henge.segment.intern;

import henge.segment.MemoryBudget;
import henge.segment.vector.Batch;
import henge.segment.vector.DictionaryVector;
import henge.segment.vector.Scratch;
import henge.segment.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/// Numbers distinct rows of key columns from 0, in order of arrival.
///
/// Each column's values become ordinals. The first two ordinals are numbered as a pair, that number is paired with the
/// third, and so on. Every step works on ints, and picks an array or a hash table by itself. A single key that has an
/// interner to itself needs no step, as its ordinals are in order of arrival already.
public final class KeyTable {
    private static final int NO_NULL = Integer.MAX_VALUE;

    private final List<Interner> interners;
    private final PairTable[] steps;
    /// Without steps: the number that null took. The ordinals up to it are one more than their numbers.
    private int nullNumber = NO_NULL;

    /// @param interners one per key column, at least one. Only a lasting one may have other users.
    public KeyTable(List<Interner> interners, MemoryBudget budget) {
        this.interners = interners;
        steps = new PairTable[interners.size() == 1 && interners.getFirst().isLasting() ? 1 : interners.size() - 1];
        Arrays.setAll(steps, _ -> new PairTable(budget));
    }

    /// Makes room for about so many rows of keys, which saves growing step by step.
    public void expect(int rows) {
        if (steps.length == 0) interners.getFirst().expect(rows);
        else steps[steps.length - 1].expect(rows);
    }

    public int size() {
        if (steps.length > 0) return steps[steps.length - 1].size();
        return interners.getFirst().size() - (nullNumber == NO_NULL ? 1 : 0);
    }

    /// Whether several keys' ordinals fill so much of their space that an array holds it all.
    public boolean isDirect() {
        return interners.size() > 1 && steps[steps.length - 1].isDirect();
    }

    /// For the one thread that adds rows.
    public Cursor adding() {
        return new Cursor(true);
    }

    /// For any thread, once no more rows are added. A new row gives [Interner#ABSENT].
    public Cursor finding() {
        return new Cursor(false);
    }

    /// One key column of the first `count` of `numbers`.
    public DictionaryVector key(int column, int[] numbers, int count, Scratch scratch) {
        int[] ordinals = scratch.ints(count);
        if (steps.length == 0) toOrdinals(numbers, count, ordinals);
        else unpair(column, numbers, count, ordinals);
        return new DictionaryVector(ordinals, interners.get(column), count);
    }

    private void toOrdinals(int[] numbers, int count, int[] ordinals) {
        for (int i = 0; i < count; i++) {
            ordinals[i] = numbers[i] == nullNumber ? Interner.NULL : numbers[i] + (numbers[i] < nullNumber ? 1 : 0);
        }
    }

    private void unpair(int column, int[] numbers, int count, int[] ordinals) {
        int[] current = numbers;
        int last = Math.max(0, column - 1);
        for (int step = steps.length - 1; step > last; step--) {
            for (int i = 0; i < count; i++) ordinals[i] = steps[step].left(current[i]);
            current = ordinals;
        }
        PairTable pairs = steps[last];
        if (column == 0) for (int i = 0; i < count; i++) ordinals[i] = pairs.left(current[i]);
        else for (int i = 0; i < count; i++) ordinals[i] = pairs.right(current[i]);
    }

    /// One thread's coders and buffers.
    public final class Cursor {
        private final boolean add;
        private final Coder[] coders = new Coder[interners.size()];
        private final Scratch scratch = new Scratch();

        private Cursor(boolean add) {
            this.add = add;
            Arrays.setAll(coders, i -> add ? Coder.adding(interners.get(i)) : Coder.finding(interners.get(i)));
        }

        /// The number of each row of `keys`, valid until the next call.
        public int[] numbers(Batch keys) {
            int count = keys.size();
            int[] numbers = scratch.ints(count);
            int known = steps.length == 0 && add ? size() : 0;
            int[] left = coders[0].encode(keys.column(0));
            if (steps.length == 0) toNumbers(left, count, known, numbers);
            for (int step = 0; step < steps.length; step++) {
                int[] right =
                        coders.length == 1 ? Vectors.zeros(count) : coders[step + 1].encode(keys.column(step + 1));
                if (add) steps[step].add(left, right, count, numbers);
                else steps[step].find(left, right, count, numbers);
                left = numbers;
            }
            return numbers;
        }

        /// @param known how many numbers there were before this batch
        private void toNumbers(int[] ordinals, int count, int known, int[] numbers) {
            boolean[] nulls = Vectors.equalTo(Interner.NULL, ordinals, count, scratch);
            if (nulls != null && add && nullNumber == NO_NULL) {
                nullNumber = known;
                for (int i = 0; !nulls[i]; i++) nullNumber = Math.max(nullNumber, ordinals[i]);
            }
            int limit = nullNumber;
            // The maximum keeps ABSENT as it is, and makes null that too for now.
            for (int i = 0; i < count; i++)
                numbers[i] = Math.max(Interner.ABSENT, ordinals[i] - 1 + ((limit - Math.max(0, ordinals[i])) >>> 31));
            if (nulls != null && limit != NO_NULL) for (int i = 0; i < count; i++) if (nulls[i]) numbers[i] = limit;
        }
    }
}
